package decode

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

// Pages yields each page of a file as a file of its own, which is valid until
// the next. Only a TIFF has several.
func Pages(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		isTIFF := len(data) >= 8 && (bytes.HasPrefix(data, []byte("II")) || bytes.HasPrefix(data, []byte("MM")))
		if !yield(data) || !isTIFF {
			return
		}
		order, page := byteOrder(data), slices.Clone(data)
		for seen := []uint32{order.Uint32(data[4:])}; ; {
			next := nextDirectory(after(data, seen[len(seen)-1]), order)
			if next == 0 || slices.Contains(seen, next) {
				return
			}
			seen = append(seen, next)
			if order.PutUint32(page[4:], next); !yield(page) {
				return
			}
		}
	}
}

// nextDirectory returns the offset that ends a directory, or 0.
func nextDirectory(directory []byte, order binary.ByteOrder) uint32 {
	if len(directory) < 2 {
		return 0
	}
	if end := after(directory, 2+entrySize*uint32(order.Uint16(directory))); len(end) >= 4 {
		return order.Uint32(end)
	}
	return 0
}
