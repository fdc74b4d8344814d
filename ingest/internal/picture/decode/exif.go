package decode

import (
	"bytes"
	"encoding/binary"

	"kebiao/ingest/internal/picture/raster"
)

// entrySize is the length of an entry in a directory of TIFF tags.
const entrySize = 12

func byteOrder(header []byte) binary.ByteOrder {
	if header[0] == 'I' {
		return binary.LittleEndian
	}
	return binary.BigEndian
}

// orientation returns what a file's EXIF data says, or Upright.
func orientation(data []byte) raster.Orientation {
	const orientationTag = 0x0112
	exif := findEXIF(data)
	if len(exif) < 8 {
		return raster.Upright
	}
	order := byteOrder(exif)
	directory := after(exif, order.Uint32(exif[4:]))
	if len(directory) < 2 {
		return raster.Upright
	}
	entries := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == orientationTag && value >= 1 && value <= 8 {
			return raster.Orientation(value)
		}
	}
	return raster.Upright
}

// findEXIF returns the data from the start of its TIFF header, or nil.
func findEXIF(data []byte) []byte {
	const signature = "Exif\x00\x00"
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case starts("II"), starts("MM"):
		return data
	case starts("\xFF\xD8"):
		for data = data[2:]; len(data) > 4 && data[0] == 0xFF; data = after(data, 2+uint32(binary.BigEndian.Uint16(data[2:]))) {
			if exif, ok := bytes.CutPrefix(data[4:], []byte(signature)); ok {
				return exif
			}
		}
	case starts("\x89PNG"):
		for data = after(data, 8); len(data) > 12; data = after(data[12:], binary.BigEndian.Uint32(data)) {
			if string(data[4:8]) == "eXIf" {
				return data[8:]
			}
		}
	case starts("RIFF"):
		for data = after(data, 12); len(data) > 8; data = after(data[8:], (binary.LittleEndian.Uint32(data[4:])+1)&^1) {
			if starts("EXIF") {
				return bytes.TrimPrefix(data[8:], []byte(signature))
			}
		}
	}
	return nil
}

func after(data []byte, n uint32) []byte { return data[min(uint64(n), uint64(len(data))):] }
