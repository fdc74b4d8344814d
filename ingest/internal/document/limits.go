package document

import "fmt"

// The limits on every reader, far above what a real timetable needs. A reader
// counts before it builds wherever it can, so that a refusal is cheap.
const (
	MaxFileBytes     = 100 << 20
	MaxUnpackedBytes = 100 << 20
	// MaxTextBytes bounds what is decoded in one piece: a text file, a web page
	// or a PDF stream.
	MaxTextBytes = 32 << 20
	MaxPages     = 2000
	MaxSheets    = 2000
	// MaxCells bounds the paragraphs, and the cells that hold text or span, in one file.
	MaxCells = 500_000
	// MaxDepth bounds the nesting of elements, tables and forms.
	MaxDepth = 256
)

// Limit returns an error that wraps ErrTooLarge if count is over the limit.
func Limit(count, limit int, things string) error {
	if count <= limit {
		return nil
	}
	return fmt.Errorf("%w: over %d %s", ErrTooLarge, limit, things)
}

// LimitBytes is Limit for a size, which it gives in megabytes.
func LimitBytes(size, limit int, of string) error {
	if size <= limit {
		return nil
	}
	return fmt.Errorf("%w: over %d MB %s", ErrTooLarge, limit>>20, of)
}

// LimitCells is Limit for MaxCells.
func LimitCells(count int) error { return Limit(count, MaxCells, "cells and paragraphs") }

// LimitDepth is Limit for MaxDepth.
func LimitDepth(depth int) error { return Limit(depth, MaxDepth, "levels of nesting") }

// LimitUnpacked is LimitBytes for MaxUnpackedBytes.
func LimitUnpacked(size int) error { return LimitBytes(size, MaxUnpackedBytes, "when unpacked") }

// LimitText is LimitBytes for MaxTextBytes.
func LimitText(size int) error { return LimitBytes(size, MaxTextBytes, "of text") }
