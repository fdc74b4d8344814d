package draw

import (
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"
	"unicode/utf16"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// This file writes the few glyphs of a document as a TrueType font. fpdf takes
// neither collections nor CFF outlines, which most systems' Chinese fonts are,
// and it would parse a whole font again for each document.

// A point is a point of a TrueType contour, with y growing upwards.
type point struct {
	x, y    int
	onCurve bool
}

type vector struct{ x, y float64 }

func vectorOf(p fixed.Point26_6) vector { return vector{float64(p.X) / 64, float64(p.Y) / 64} }

func (v vector) towards(w vector, part float64) vector {
	return vector{v.x + (w.x-v.x)*part, v.y + (w.y-v.y)*part}
}

func (v vector) point(onCurve bool) point {
	return point{int(math.Round(v.x)), -int(math.Round(v.y)), onCurve}
}

// contoursOf converts an outline to lines and quadratic curves.
func contoursOf(outline sfnt.Segments) (contours [][]point) {
	var at vector
	for _, s := range outline {
		a, b, c := vectorOf(s.Args[0]), vectorOf(s.Args[1]), vectorOf(s.Args[2])
		if s.Op == sfnt.SegmentOpMoveTo || contours == nil {
			contours = append(contours, nil)
		}
		contour := &contours[len(contours)-1]
		switch s.Op {
		case sfnt.SegmentOpQuadTo:
			*contour, at = append(*contour, a.point(false), b.point(true)), b
		case sfnt.SegmentOpCubeTo:
			*contour, at = appendCubic(*contour, [4]vector{at, a, b, c}, 2), c
		default:
			*contour, at = append(*contour, a.point(true)), a
		}
	}
	for i, contour := range contours {
		// A contour closes by itself.
		if n := len(contour); n > 1 && contour[0] == contour[n-1] {
			contours[i] = contour[:n-1]
		}
	}
	return contours
}

// appendCubic halves a cubic curve so many times, and takes a quadratic for each piece.
func appendCubic(contour []point, c [4]vector, halvings int) []point {
	if halvings == 0 {
		control := c[0].towards(c[1], 1.5).towards(c[3].towards(c[2], 1.5), .5)
		return append(contour, control.point(false), c[3].point(true))
	}
	first, between, last := c[0].towards(c[1], .5), c[1].towards(c[2], .5), c[2].towards(c[3], .5)
	before, after := first.towards(between, .5), between.towards(last, .5)
	middle := before.towards(after, .5)
	contour = appendCubic(contour, [4]vector{c[0], first, before, middle}, halvings-1)
	return appendCubic(contour, [4]vector{middle, after, last, c[3]}, halvings-1)
}

// words appends 16-bit values.
func words(data []byte, values ...int) []byte {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return data
}

// longs appends 32-bit values.
func longs(data []byte, values ...uint32) []byte {
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, v)
	}
	return data
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

// glyphData returns an entry of the glyf table, and the glyph's left side bearing.
func glyphData(contours [][]point) (data []byte, bearing int) {
	points := slices.Concat(contours...)
	if len(points) == 0 {
		return nil, 0
	}
	low, high := points[0], points[0]
	var flags, xs, ys []byte
	var last point
	for _, p := range points {
		low.x, low.y, high.x, high.y = min(low.x, p.x), min(low.y, p.y), max(high.x, p.x), max(high.y, p.y)
		if flags = append(flags, 0); p.onCurve {
			flags[len(flags)-1] = 1
		}
		xs, ys, last = words(xs, p.x-last.x), words(ys, p.y-last.y), p
	}
	data = words(nil, len(contours), low.x, low.y, high.x, high.y)
	end := -1
	for _, contour := range contours {
		end += len(contour)
		data = words(data, end)
	}
	const noInstructions = 0
	return padded(slices.Concat(words(data, noInstructions), flags, xs, ys)), low.x
}

const (
	ascent, descent = 880, -120
	version1        = 1 << 16
)

// trueType returns a font of glyphs by their 16-bit codes.
func trueType(glyphs map[rune]glyph, copyright string) []byte {
	codes := slices.Sorted(maps.Keys(glyphs))
	ordered := []glyph{missingGlyph()}
	for _, code := range codes {
		ordered = append(ordered, glyphs[code])
	}
	var glyf, hmtx []byte
	var mostPoints, mostContours, widest int
	loca := longs(nil, 0)
	for _, g := range ordered {
		contours := contoursOf(g.outline)
		data, bearing := glyphData(contours)
		glyf = append(glyf, data...)
		loca, hmtx = longs(loca, uint32(len(glyf))), words(hmtx, g.advance, bearing)
		mostPoints, mostContours, widest = max(mostPoints, len(slices.Concat(contours...))), max(mostContours, len(contours)), max(widest, g.advance)
	}
	const magic, longOffsets, noGlyphNames = 0x5F0F3CF5, 1, 3 << 16
	head := words(longs(nil, version1, version1, 0, magic), 3, em)
	head = words(longs(head, 0, 0, 0, 0), -em, -em/2, widest+em/2, 3*em/2, 0, 8, 2, longOffsets, 0)
	return fontFile(map[string][]byte{
		"cmap": characterMap(codes), "glyf": glyf, "head": head, "hmtx": hmtx, "loca": loca, "name": nameTable(copyright),
		"hhea": words(longs(nil, version1), ascent, descent, 0, widest, 0, 0, widest, 1, 0, 0, 0, 0, 0, 0, 0, len(ordered)),
		"maxp": words(longs(nil, version1), len(ordered), mostPoints, mostContours, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
		"post": longs(nil, noGlyphNames, 0, 0, 0, 0, 0, 0, 0),
	})
}

// searchHints returns the three figures with which TrueType precedes a sorted list.
func searchHints(count, itemSize int) []int {
	log := bits.Len(uint(count)) - 1
	return []int{itemSize << log, log, itemSize * (count - 1<<log)}
}

// Windows and its Unicode encoding, as the cmap and name tables number them.
const windows, unicodeEncoding = 3, 1

// characterMap gives the sorted codes the glyphs from 1 on, in format 4 with a segment for each.
func characterMap(codes []rune) []byte {
	var ends, deltas []byte
	for i, code := range codes {
		ends, deltas = words(ends, int(code)), words(deltas, i+1-int(code))
	}
	ends, deltas = words(ends, 0xFFFF), words(deltas, 1)
	segments := len(codes) + 1
	table := words(longs(words(nil, 0, 1, windows, unicodeEncoding), 12), 4, 16+8*segments, 0, 2*segments)
	return slices.Concat(words(table, searchHints(segments, 2)...), ends, words(nil, 0), ends, deltas, make([]byte, 2*segments))
}

func nameTable(copyright string) []byte {
	const english, headerSize = 0x409, 18
	var text []byte
	for _, unit := range utf16.Encode([]rune(copyright)) {
		text = words(text, int(unit))
	}
	return append(words(nil, 0, 1, headerSize, windows, unicodeEncoding, english, int(sfnt.NameIDCopyright), len(text), 0), text...)
}

// fontFile joins tables. It leaves out their checksums, which fpdf works out when it embeds the font.
func fontFile(tables map[string][]byte) []byte {
	const entrySize = 16
	directory := words(words(longs(nil, version1), len(tables)), searchHints(len(tables), entrySize)...)
	start := len(directory) + entrySize*len(tables)
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		directory = longs(append(directory, tag...), 0, uint32(start+len(body)), uint32(len(tables[tag])))
		body = padded(append(body, tables[tag]...))
	}
	return append(directory, body...)
}
