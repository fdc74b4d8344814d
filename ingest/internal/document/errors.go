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
	ErrOverprinted = errors.New("the lines of text are printed on top of one another")
	ErrMissingPart = errors.New("the content is in another file")
)

// OmissionsFor returns what a file inside another leaves out by failing with err, which may
// be nil. Only a limit fails the outer file too.
func OmissionsFor(err error, pos Pos, name string) ([]Omission, error) {
	switch {
	case err == nil, errors.Is(err, ErrEmpty):
		return nil, nil
	case errors.Is(err, ErrTooLarge):
		return nil, err
	case errors.Is(err, ErrPicture):
		return []Omission{{Kind: OmittedPicture, Pos: pos}}, nil
	}
	return []Omission{{Kind: OmittedPart, Pos: pos, Detail: name}}, nil
}
