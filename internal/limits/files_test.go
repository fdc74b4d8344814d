package limits

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
)

// must unwraps the result of writing to memory, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// each joins what a function gives for the numbers from 1 to n.
func each(n int, piece func(i int) string) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		b.WriteString(piece(i))
	}
	return b.String()
}

// rows returns n cells, 50 to a row.
func rows(n int, start, cell, end string) string {
	const width = 50
	return strings.Repeat(start+strings.Repeat(cell, width)+end, (n+width-1)/width)
}

func nested(depth int, start, content, end string) string {
	return strings.Repeat(start, depth) + content + strings.Repeat(end, depth)
}

// pack returns values in little-endian order: an int in 16 bits, and anything else at its own size.
func pack(values ...any) (out []byte) {
	for _, v := range values {
		if n, ok := v.(int); ok {
			v = uint16(n)
		}
		out = must(binary.Append(out, binary.LittleEndian, v))
	}
	return out
}

func zipOf(parts map[string]string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	w.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		must(io.WriteString(must(w.Create(name)), parts[name]))
	}
	must(0, w.Close())
	return b.Bytes()
}

// xlsxOf takes the content of the shared strings and of each worksheet.
func xlsxOf(shared string, sheets ...string) []byte {
	const relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	parts := map[string]string{
		"xl/workbook.xml": `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + relationships + `"><sheets>` +
			each(len(sheets), func(i int) string { return fmt.Sprintf(`<sheet name="Sheet%d" sheetId="%[1]d" r:id="r%[1]d"/>`, i) }) + `</sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			each(len(sheets), func(i int) string {
				return fmt.Sprintf(`<Relationship Id="r%d" Type="%s/worksheet" Target="sheet%[1]d.xml"/>`, i, relationships)
			}) + `</Relationships>`,
		"xl/styles.xml":        `<styleSheet><fonts><font/><font><b/></font></fonts><cellXfs><xf/><xf fontId="1"/></cellXfs></styleSheet>`,
		"xl/sharedStrings.xml": "<sst>" + shared + "</sst>",
	}
	for i, sheet := range sheets {
		parts[fmt.Sprintf("xl/sheet%d.xml", i+1)] = "<worksheet>" + sheet + "</worksheet>"
	}
	return zipOf(parts)
}

func docxOf(body string) []byte {
	return zipOf(map[string]string{"word/document.xml": "<w:document><w:body>" + body + "</w:body></w:document>"})
}

// xlsOf returns the records of a worksheet with that many numbers.
func xlsOf(cells int) []byte {
	const begin, numbers, end, width = 0x0809, 0x00BD, 0x000A, 250
	out := pack(begin, 8, 0x0600, 0x0010, 0, 0)
	values := bytes.Repeat(pack(0, int32(7<<2|2)), width)
	for row := range (cells + width - 1) / width {
		out = append(out, pack(numbers, len(values)+6, row, 0, values, width-1)...)
	}
	return append(out, pack(end, 0)...)
}

// docOf returns a Word 97 document with that ASCII text.
func docOf(text string) []byte {
	const textStart, narrow, pieceTable = 1024, 1 << 30, 33
	pieces := pack(byte(2), int32(16), int32(0), int32(len(text)), 0, int32(2*textStart|narrow), 0)
	main := make([]byte, textStart)
	copy(main, pack(0xA5EC, 0x00C1))
	copy(main[32:], pack(14))
	copy(main[62:], pack(22, [3]int32{}, int32(len(text))))
	copy(main[152:], pack(93))
	copy(main[154+8*pieceTable:], pack(int32(0), int32(len(pieces))))
	return compoundOf(map[string][]byte{"WordDocument": append(main, text...), "0Table": pieces})
}

// compoundOf lays out a compound file: the header, the directory, the streams, and the table that chains their sectors.
func compoundOf(streams map[string][]byte) []byte {
	const sector, endOfChain, tableSector, none = 4096, int32(-2), int32(-3), int32(-1)
	padded := func(data []byte) []byte { return append(data, make([]byte, -len(data)&(sector-1))...) }
	entry := func(name string, kind byte, right, child, start int32, size int) []byte {
		var units [32]uint16
		copy(units[:], utf16.Encode([]rune(name)))
		return pack(units, 2*len(name)+2, kind, byte(1), none, right, child, [36]byte{}, start, int64(size))
	}
	directory, chain := entry("Root Entry", 5, none, 1, endOfChain, 0), []int32{endOfChain}
	var content []byte
	for i, name := range slices.Sorted(maps.Keys(streams)) {
		data, right := padded(streams[name]), int32(i+2)
		if i == len(streams)-1 {
			right = none
		}
		directory, content = append(directory, entry(name, 2, right, none, int32(len(chain)), len(data))...), append(content, data...)
		for range len(data)/sector - 1 {
			chain = append(chain, int32(len(chain)+1))
		}
		chain = append(chain, endOfChain)
	}
	places := slices.Repeat([]int32{none}, 109)
	tables := 0
	for ; tables*sector/4 < len(chain); tables++ {
		places[tables], chain = int32(len(chain)), append(chain, tableSector)
	}
	header := pack([]byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), [16]byte{}, 0x3E, 4, 0xFFFE, 12, 6, [6]byte{},
		[]int32{1, int32(tables), 0, 0, sector, endOfChain, 0, endOfChain, 0}, places)
	return slices.Concat(padded(header), padded(directory), content, padded(pack(chain)))
}

// pdfOf returns pages that all have that content. The forms are named /X0, /X1 and so on, and the font /F.
func pdfOf(pages int, content string, forms ...string) []byte {
	stream := func(entries, data string) string {
		var b bytes.Buffer
		w := must(zlib.NewWriterLevel(&b, zlib.BestSpeed))
		must(io.WriteString(w, data))
		must(0, w.Close())
		return fmt.Sprintf("<</Length %d/Filter/FlateDecode%s>>\nstream\n%s\nendstream", b.Len(), entries, &b)
	}
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/MediaBox[0 0 600 800]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<<" +
			each(len(forms), func(i int) string { return fmt.Sprintf("/X%d %d 0 R", i-1, 3+i) }) + ">>>>/Kids[" +
			each(pages, func(i int) string { return fmt.Sprintf("%d 0 R ", 3+len(forms)+i) }) + "]>>",
		stream("", content),
	}
	for _, form := range forms {
		objects = append(objects, stream("/Subtype/Form", form))
	}
	objects = append(objects, slices.Repeat([]string{"<</Type/Page/Parent 2 0 R/Contents 3 0 R>>"}, pages)...)
	return []byte("%PDF-1.4\n" + each(len(objects), func(i int) string { return fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i, objects[i-1]) }) +
		"trailer\n<</Root 1 0 R>>\n%%EOF\n")
}

// pngOf returns only the header of a picture, which is all that a refusal may look at.
func pngOf(width, height uint32) []byte {
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), width), height), 8, 2, 0, 0, 0)
	return binary.BigEndian.AppendUint32(append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), header...), crc32.ChecksumIEEE(header))
}

// tiffOf returns white pages that share their pixels.
func tiffOf(pages int) []byte {
	const side, long = 1000, 4
	out := append(pack([]byte("II"), 42, int32(8+side*side)), bytes.Repeat([]byte{0xFF}, side*side)...)
	tags := [][2]int{{256, side}, {257, side}, {258, 8}, {262, 1}, {273, 8}, {278, side}, {279, side * side}}
	for page := range pages {
		out = append(out, pack(len(tags))...)
		for _, tag := range tags {
			out = append(out, pack(tag[0], long, int32(1), int32(tag[1]))...)
		}
		next := len(out) + 4
		if page == pages-1 {
			next = 0
		}
		out = append(out, pack(int32(next))...)
	}
	return out
}
