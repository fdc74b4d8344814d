package docx

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

func build(t testing.TB, body string, more map[string]string) []byte {
	parts := map[string]string{"word/document.xml": "<w:document><w:body>" + body + "</w:body></w:document>"}
	maps.Copy(parts, more)
	return officetest.Zip(t, parts)
}

func r(text string) string { return "<r><t>" + text + "</t></r>" }

func p(text string) string { return "<p>" + r(text) + "</p>" }

func tc(props, text string) string { return "<tc><tcPr>" + props + "</tcPr>" + p(text) + "</tc>" }

func fld(kind string) string { return `<r><fldChar fldCharType="` + kind + `"/></r>` }

func numbered(list string) string {
	return `<p><pPr><numPr><numId val="` + list + `"/></numPr></pPr></p>`
}

const picture = `<p><r><pict><shape style="width:6in;height:300pt"><imagedata r:id="r1"/></shape></pict></r></p>`

var cases = map[string]struct {
	body  string
	parts map[string]string
	want  string
}{
	"fields and changes": {
		body: "<p>" + fld("begin") + r("IF") + fld("begin") + fld("separate") + r("inner") + fld("end") + fld("separate") + r("甲") + fld("end") +
			"<del>" + r("gone") + "</del><moveFrom>" + r("gone") + "</moveFrom><ins>" + r("乙") + "</ins><sdt><sdtContent>" + r("丙") + "</sdtContent></sdt></p>" +
			"<p><pPr><rPr><del/></rPr></pPr>" + r("丁") + "</p>" + p("戊") + "<p>" + fld("begin") + "</p>" + p("己"),
		want: "text 甲乙丙\ntext 丁戊\ntext 己",
	},
	"SmartArt and charts": {
		body: p("课表") + `<p><r><drawing><inline><graphic><graphicData><dgm:relIds r:dm="r1"/></graphicData></graphic></inline></drawing>` +
			`<drawing><graphicData><c:chart r:id="r2"/></graphicData></drawing><drawing><graphicData><c:chart r:id="lost"/></graphicData></drawing></r></p>`,
		parts: map[string]string{
			"word/_rels/document.xml.rels": officetest.Links("r1 diagramData data.xml", "r2 chart chart.xml"),
			"word/data.xml":                "<dataModel><ptLst><pt><t><p>" + r("周") + r("一") + "</p></t></pt><pt><t>" + p("书法") + "</t></pt></ptLst></dataModel>",
			"word/chart.xml":               "<chartSpace><title>" + p("课时") + "</title><cat><pt><v>语文</v></pt></cat></chartSpace>",
		},
		want: "text 课表\nomitted 4 page 0 周一 书法\nomitted 4 page 0 课时 语文\nomitted 4 page 0",
	},
	"special runs": {
		body: `<p><r><t>1</t><noBreakHyphen/><t>8</t><sym font="Wingdings" char="F082"/><ruby><rt>` + r("yin") + "</rt><rubyBase>" + r("音") + "</rubyBase></ruby></r></p>",
		want: "text 1-8②音",
	},
	"symbol with a fallback": {
		body: `<p><r><t>周次</t></r><r><mc:AlternateContent><mc:Choice Requires="w16se"><w16se:symEx w16se:font="宋体" w16se:char="2460"/></mc:Choice>` +
			`<mc:Fallback><t>①</t></mc:Fallback></mc:AlternateContent><w16se:symEx w16se:char="1F4D6"/></r></p>`,
		want: "text 周次①📖",
	},
	"embedded text that cannot be decoded": {
		body:  p("课表") + `<altChunk r:id="r1"/>`,
		parts: map[string]string{"word/_rels/document.xml.rels": officetest.Links("r1 aFChunk a.txt"), "word/a.txt": "\x01\x02\x03\x04"},
		want:  "text 课表\nomitted 3 page 0 word/a.txt",
	},
	"text box is read once": {
		body: `<p><r><mc:AlternateContent><mc:Choice><drawing><txbxContent>` + p("甲") + `</txbxContent></drawing></mc:Choice>
			<mc:Fallback><pict><txbxContent>` + p("甲") + `</txbxContent></pict></mc:Fallback></mc:AlternateContent>
			<pict><shape style="width:400pt;height:400pt"><imagedata o:title=""/><textpath string="乙"/></shape></pict></r></p>`,
		want: "text 甲\ntext 乙",
	},
	"merges": {
		body: `<tbl><tr><trPr><gridBefore val="1"/></trPr>` + tc(`<hMerge val="restart"/>`, "a") + tc("<hMerge/>", "") + "</tr>" +
			"<tr><trPr><del/></trPr>" + tc("", "gone") + "</tr>" +
			"<sdt><sdtContent><tr>" + tc(`<vMerge val="restart"/>`, "b") + tc(`<gridSpan val="2"/>`, "c") + "</tr></sdtContent></sdt>" +
			"<tr>" + tc("<vMerge/>", "b") + tc("<vMerge/>", "d") + "</tr></tbl>",
		want: "table 3x3\n  0,1+1x2 a\n  1,0+2x1 b\n  1,1+1x2 c\n  2,1 d",
	},
	"widths in place of a grid": {
		body: "<tbl><tr>" + tc(`<tcW w="2000"/>`, "a") + tc(`<tcW w="1000"/>`, "b") + "</tr><tr>" + strings.Repeat(tc(`<tcW w="1000"/>`, "c"), 3) + "</tr></tbl>",
		want: "table 2x3\n  0,0+1x2 a\n  0,2 b\n  1,0 c\n  1,1 c\n  1,2 c",
	},
	"floating table": {
		body: `<tbl><tblPr><tblpPr vertAnchor="page" tblpY="1900"/></tblPr><tr>` + tc("", "a") + "</tr></tbl>" + p("title") + p("note"),
		want: "text title\ntable 1x1\n  0,0 a\ntext note",
	},
	"lists continue and restart": {
		body: numbered("1") + numbered("2") + numbered("3") + numbered("3") + numbered("0"),
		parts: map[string]string{"word/numbering.xml": `<numbering><abstractNum abstractNumId="7"><lvl ilvl="0"><start val="1"/><lvlText val="第%1节"/></lvl></abstractNum>
			<num numId="1"><abstractNumId val="7"/></num><num numId="2"><abstractNumId val="7"/></num>
			<num numId="3"><abstractNumId val="7"/><lvlOverride ilvl="0"><startOverride val="5"/></lvlOverride></num></numbering>`},
		want: "text 第1节\ntext 第2节\ntext 第5节\ntext 第6节",
	},
	"each section has its header": {
		body: `<p><pPr><sectPr><headerReference r:id="a"/><headerReference type="first" r:id="b"/></sectPr></pPr>` + r("甲") + "</p>" +
			p("乙") + `<sectPr><headerReference r:id="b"/></sectPr>`,
		parts: map[string]string{
			"word/_rels/document.xml.rels": officetest.Links("a header a.xml", "b header b.xml"),
			"word/a.xml":                   "<hdr>" + p("一班") + "</hdr>",
			"word/b.xml":                   "<hdr>" + p("二班") + "</hdr>",
		},
		want: "aside 一班\ntext 甲\naside 二班\ntext 乙",
	},
	"embedded files": {
		body: `<altChunk r:id="a"/><altChunk r:id="b"/><altChunk r:id="c"/>`,
		parts: map[string]string{
			"word/_rels/document.xml.rels": officetest.Links("a aFChunk a.html", "b aFChunk b.mht", "c aFChunk c.rtf"),
			"word/a.html":                  "<p>甲</p><table><tr><td>a<td>b<tr><td>c<td>d</table>",
			"word/b.mht":                   "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=x\r\n\r\n--x\r\nContent-Type: text/html\r\n\r\n<p>乙</p>\r\n--x--\r\n",
			"word/c.rtf":                   `{\rtf1 a}`,
		},
		want: "text 甲\ntable 2x2\n  0,0 a\n  0,1 b\n  1,0 c\n  1,1 d\ntext 乙\nomitted 3 page 0 word/c.rtf",
	},
	"picture": {body: p("甲") + picture, want: "text 甲\nomitted 1 page 0"},
}

func TestRead(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d, err := Read(build(t, c.body, c.parts), nil)
			officetest.Expect(t, d, err, c.want)
		})
	}
}

func TestEmbeddedDocument(t *testing.T) {
	d, err := Read(build(t, `<altChunk r:id="a"/>`, map[string]string{
		"word/_rels/document.xml.rels": officetest.Links("a aFChunk a.docx"),
		"word/a.docx":                  string(build(t, p("甲"), nil)),
	}), nil)

	officetest.Expect(t, d, err, "text 甲")
}

func TestNothingToRead(t *testing.T) {
	for body, want := range map[string]error{picture: document.ErrPicture, "<p/>": document.ErrEmpty, "<p>": document.ErrDamaged} {
		if _, err := Read(build(t, body, nil), nil); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", body, err, want)
		}
	}
}

func TestFlatPackage(t *testing.T) {
	d, err := ReadFlat(`<pkg:package><pkg:part pkg:name="/word/document.xml"><pkg:xmlData>
		<document><body><p><pPr><pStyle val="2"/></pPr>` + r("甲") + `</p></body></document></pkg:xmlData></pkg:part>
		<pkg:part pkg:name="/word/styles.xml"><pkg:xmlData><styles><style styleId="1"><rPr><b/></rPr><basedOn val="2"/></style>
		<style styleId="2"><name val="heading 2"/><basedOn val="1"/></style></styles></pkg:xmlData></pkg:part></pkg:package>`)
	officetest.Expect(t, d, err, "heading2 *甲*")
}

func TestWord2003(t *testing.T) {
	d, err := ReadFlat(`<w:wordDocument><w:body><wx:sect><wx:sub-section><tbl>
		<tr><tc><tcPr><vmerge val="restart"/></tcPr><p><pPr><listPr><wx:t wx:val="第1节"/></listPr></pPr>
		<aml:annotation w:type="Word.Deletion"><aml:content>` + r("gone") + `</aml:content></aml:annotation>
		<r><aml:annotation w:type="Word.Comment"><aml:content>` + p("调课") + `</aml:content></aml:annotation><footnote>` + p("注") + `</footnote></r></p></tc></tr>
		<tr>` + tc("<vmerge/>", "") + `</tr></tbl></wx:sub-section><sectPr><hdr type="odd">` + p("页眉") + `</hdr></sectPr></wx:sect></w:body></w:wordDocument>`)
	officetest.Expect(t, d, err, "aside 页眉\ntable 2x1\n  0,0+2x1 第1节 // 调课\naside 注")
}

func FuzzBody(f *testing.F) {
	for _, c := range cases {
		f.Add(c.body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		d, err := ReadFlat("<wordDocument><body>" + body + "</body></wordDocument>")
		officetest.Check(t, d, err)
	})
}
