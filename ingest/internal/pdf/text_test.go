package pdf

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
)

func compositeFont(encoding, entries, faceEntries string) string {
	return fmt.Sprintf("<</Type/Font/Subtype/Type0/Encoding %s%s/DescendantFonts[<</Subtype/CIDFontType2%s>>]>>", encoding, entries, faceEntries)
}

// trueTypeFont has only a cmap table, which gives glyphs 1 and 2 to 丁 and 丂.
func trueTypeFont() string {
	var b []byte
	for _, n := range []uint16{
		1, 0, 1, 0, 0, 0, 'c'<<8 | 'm', 'a'<<8 | 'p', 0, 0, 0, 28, 0, 36,
		0, 1, 3, 1, 0, 12,
		4, 24, 0, 2, 0, 0, 0, 0x4E02, 0, 0x4E01, 0x10000 - 0x4E00, 0,
	} {
		b = binary.BigEndian.AppendUint16(b, n)
	}
	return string(b)
}

func TestFonts(t *testing.T) {
	identity := compositeFont("/Identity-H", "/ToUnicode 4 0 R", "")
	for _, c := range []struct{ name, font, stream, shown, want string }{
		{"UCS2", songFont, "", "<8BED6587>", "语文"},
		{"UTF16", compositeFont("/UniCNS-UTF16-H", "", ""), "", "<8A9ED840DC0B0031>", "語𠀋1"},
		{"UniJIS", compositeFont("/UniJIS-UCS2-H", "", ""), "", "<56FD8A9E>", "国語"},
		{"GBK", compositeFont("/GBK-EUC-H", "", ""), "", "<D3EF41CEC4>", "语A文"},
		{"GBK2K", compositeFont("/GBK2K-H", "", ""), "", "<8139EE39D3EF>", "㐀语"},
		{"GBpc", compositeFont("/GBpc-EUC-H", "", ""), "", "<D3EF31>", "语1"},
		{"Big5", compositeFont("/ETen-B5-H", "", ""), "", "<B0EAA4E531>", "國文1"},
		{"GB1 CIDs", compositeFont("/Identity-H", "", "/CIDSystemInfo<</Ordering(GB1)>>"), "", "<03AC125600121257>", "啊座1亍"},
		{"bfchar and bfrange", identity, "1 beginbfchar <0001> <8BED> endbfchar 2 beginbfrange <0002> <0003> <0031> " +
			"<0004> <0005> [<5468> <00660069>] endbfrange", "<00010002000300040005>", "语12周fi"},
		{"radicals", identity, "5 beginbfchar <0001><2F24> <0002><2EC4> <0003><F9B5> <0004><FB01> <0005><2F3E> endbfchar",
			"<00010002000300040005>", "大西例fi户"},
		{"mixed code lengths", compositeFont("4 0 R", "/ToUnicode 4 0 R", ""), "2 begincodespacerange <00> <7F> <8000> <FFFF> " +
			"endcodespacerange 2 beginbfchar <01> <0033> <8001> <5468> endbfchar", "<01800101>", "3周3"},
		{"TrueType cmap", compositeFont("/Identity-H", "", "/FontDescriptor<</FontFile2 4 0 R>>"), trueTypeFont(), "<00020001>", "丂丁"},
		{"differences", "<</Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/uni5468/endash/eacute/f_i]>>>>", "",
			`(\001\002\003\004 \(A\))`, "周–éfi (A)"},
		{"Type 3", "<</Subtype/Type3/FontMatrix[.01 0 0 -.01 0 0]/FirstChar 1/Widths[100 100]/ToUnicode 4 0 R>>",
			"1 beginbfrange <01> <02> [<8BED> <6587>] endbfrange", "<0102>", "语文"},
		{"GBK in a simple font", "<</Subtype/TrueType/BaseFont/#CB#CE#CC#E5/Encoding/WinAnsiEncoding>>", "", "<D3EFCEC431>", "语文1"},
		{"bold name", "<</Subtype/Type1/BaseFont/Times-Bold>>", "", "(Mon)", "*Mon*"},
	} {
		t.Run(c.name, func(t *testing.T) {
			content := "BT /F 10 Tf 100 500 Td " + c.shown + " Tj ET"
			wantDump(t, draft{font: c.font, extra: []string{stream("", c.stream)}, pages: []string{content}}.bytes(), "text "+c.want)
		})
	}
}

func TestTextOperators(t *testing.T) {
	a, b := ucs2("甲"), ucs2("乙")
	object := func(operators string) string { return "BT /F 10 Tf 100 500 Td " + operators + " ET\n" }
	diagonal := "BT /F 40 Tf .7 .7 -.7 .7 90 480 Tm " + ucs2("内部资料") + " Tj ET\n"
	for _, c := range []struct{ name, content, want string }{
		{"kerning", object("[" + a + " -50 " + b + "] TJ"), "text 甲乙"},
		{"gap in TJ", object("[" + a + " -600 " + b + " -3000 " + a + "] TJ"), "text 甲 乙  ¦甲"},
		{"letter spacing", object("5 Tc " + ucs2("课程表") + " Tj"), "text 课程表"},
		{"scale", object("50 Tz " + ucs2("甲甲") + " Tj 16 0 Td " + b + " Tj"), "text 甲甲 乙"},
		{"leading", object("14 TL " + a + " Tj " + b + " ' 0 0 " + a + ` " T* ` + b + " Tj"), "text 甲\ntext 乙\ntext 甲\ntext 乙"},
		{"rise", object(a + " Tj 20 Ts " + b + " Tj"), "text 乙\ntext 甲"},
		{"stroked bold", object("2 Tr " + a + " Tj 0 Tr " + b + " Tj"), "text *甲*¦乙"},
		{"overprinted", show(100, 500, "语文11") + show(100.3, 500, "语文11"), "text *语文11*"},
		{"overprinted glyph", show(100, 500, "语") + show(100.3, 500.2, "语") + show(110, 500, "文"), "text *语*¦文"},
		{"invisible", object(a + " Tj 3 Tr " + b + " Tj"), "text 甲"},
		{"actual text", object("/Span<</ActualText<FEFF4E19>>>BDC " + a + " Tj EMC " + b + " Tj"), "text 丙乙"},
		{"watermark", diagonal + show(100, 500, "语文"), "text 语文"},
		{"marked watermark", "/Artifact<</Subtype/Watermark>>BDC " + show(100, 400, "样张") + "EMC " + show(100, 500, "语文"), "text 语文"},
		{"painted over", show(100, 500, "语文") + "1 g 98 496 30 15 re f 0 g " + show(100, 500, "数学"), "text 数学"},
		{"struck", show(100, 500, "语文数学") + "100 503 m 120 503 l S", "text ~语文~¦数学"},
		{"inline image", "BI /W 2/H 2/BPC 8/CS/G ID (<\xFF EI \xFF\x01( EI\n" + show(100, 500, "语文"), "text 语文"},
		{"other page's text", show(100, 500, "语文") + "20 400 560 300 re W n " + show(100, 380, "数学"), "text 语文"},
		{"turned word before a clip", show(100, 500, "语文数学") + "BT /F 10 Tf 0 1 -1 0 100 300 Tm " + ucs2("上午") + " Tj ET 20 400 560 300 re W n", "text 语文数学\ntext 上午"},
		{"turned word", show(100, 500, "语文数学") + "BT /F 10 Tf 0 1 -1 0 100 300 Tm " + ucs2("上午") + " Tj ET", "text 语文数学\ntext 上午"},
	} {
		t.Run(c.name, func(t *testing.T) { wantDump(t, onePage(c.content).bytes(), c.want) })
	}
}

func TestClippedTextStaysInItsCell(t *testing.T) {
	content := smallTable + "q 200 650 100 50 re W n " + show(210, 640, "九月七日") + "Q"
	wantDump(t, onePage(content).bytes(), strings.Replace(smallDump, "周一", "周一¶九月七日", 1))
}

func TestOverlongGlyphIsUndecoded(t *testing.T) {
	const content, want = "BT /F 10 Tf 100 500 Td (\x01abc) Tj ET", "text \uFFFDabc\nomitted 2 page 1"
	named := "<</Subtype/Type1/Encoding<</Differences[1/" + strings.Repeat("a_", 1000) + "a]>>>>"
	wantDump(t, draft{font: named, pages: []string{content}}.bytes(), want)
	mapped := stream("", "1 beginbfchar <01> <"+strings.Repeat("0061", 1000)+"> endbfchar")
	wantDump(t, draft{font: "<</Subtype/Type1/ToUnicode 4 0 R>>", extra: []string{mapped}, pages: []string{content}}.bytes(), want)
}
