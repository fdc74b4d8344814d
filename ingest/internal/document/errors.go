package document

import "errors"

// The causes for which a file cannot be read. Readers wrap one of them, or
// errors.ErrUnsupported for a sound file of a kind that is not read.
var (
	ErrEmpty       = errors.New("the file is empty")
	ErrDamaged     = errors.New("the file is damaged or cut off")
	ErrEncrypted   = errors.New("the file is protected by a password")
	ErrPicture     = errors.New("the file is a picture or a scan")
	ErrTooLarge    = errors.New("the file is too large")
	ErrMissingPart = errors.New("the content is in another file")
)

// Bounds on every reader, far above what a real timetable needs.
const (
	MaxFileBytes     = 100 << 20
	MaxUnpackedBytes = 200 << 20
	MaxPages         = 2000
	MaxSheets        = 2000
	// MaxCells bounds the cells that hold text or span, in one file.
	MaxCells = 1_000_000
	// MaxDepth bounds the nesting of elements, tables and forms.
	MaxDepth = 256
)
