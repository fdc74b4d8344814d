package ole

import (
	"encoding/binary"
	"math"
	"unicode/utf16"
)

// Bytes is a little-endian structure. Fields beyond its end read as zero, as
// writers often leave out trailing ones; use Holds where that would mislead.
type Bytes []byte

// Holds reports whether the n bytes at offset exist.
func (b Bytes) Holds(offset, n int) bool {
	return offset >= 0 && n >= 0 && offset <= len(b) && n <= len(b)-offset
}

// Slice returns as many of the n bytes at offset as exist.
func (b Bytes) Slice(offset, n int) Bytes {
	rest := b.From(offset)
	return rest[:max(0, min(n, len(rest)))]
}

// From returns the bytes from offset on.
func (b Bytes) From(offset int) Bytes {
	if !b.Holds(offset, 0) {
		return nil
	}
	return b[offset:]
}

// U8 returns the byte at offset.
func (b Bytes) U8(offset int) int {
	if !b.Holds(offset, 1) {
		return 0
	}
	return int(b[offset])
}

// U16 returns the unsigned 16-bit number at offset.
func (b Bytes) U16(offset int) int { return b.U8(offset) | b.U8(offset+1)<<8 }

// I16 returns the signed 16-bit number at offset.
func (b Bytes) I16(offset int) int { return int(int16(b.U16(offset))) }

// I32 returns the signed 32-bit number at offset.
func (b Bytes) I32(offset int) int { return b.U16(offset) | b.I16(offset+2)<<16 }

// F64 returns the floating-point number at offset.
func (b Bytes) F64(offset int) float64 {
	if !b.Holds(offset, 8) {
		return 0
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(b[offset:]))
}

// Units returns the bytes as UTF-16 code units.
func (b Bytes) Units() []uint16 {
	units := make([]uint16, len(b)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(b[2*i:])
	}
	return units
}

// Text decodes UTF-16 code units.
func Text(units []uint16) string { return string(utf16.Decode(units)) }
