package pdf

import (
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	f.Add(onePage(smallTable).bytes())
	f.Add(withObject(pictureObject, smallTable, smallTable, scannedPage).bytes())
	f.Add(draft{font: compositeFont("/Identity-H", "", "/FontDescriptor<</FontFile2 4 0 R>>"),
		extra: []string{stream("", trueTypeFont())}, pages: []string{smallTable}}.bytes())
	f.Fuzz(checkRead)
}

// FuzzContent keeps the file sound, so that every input is interpreted and laid out.
func FuzzContent(f *testing.F) {
	f.Add(smallTable, smallTable)
	f.Add(smallText, "q 0 1 -1 0 800 0 cm "+smallTable+"Q")
	f.Add(smallTable+"1 g 100 600 90 40 re f 0.5 0.2 0.1 rg 200 600 100 50 re B", "BT /F 12 Tf 2 Tr 3 Tc 14 TL 90 Tz 1 0 0 1 50 50 Tm [<4E00> -900 <4E8C>] TJ T* <4E09> ' ET")
	f.Add("q 90 590 150 200 re W n "+smallTable+"Q 1 1 m 9 9 20 20 30 1 c h f*", "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI "+smallText)
	f.Fuzz(func(t *testing.T, first, second string) { checkRead(t, draft{pages: []string{first, second}}.bytes()) })
}

// FuzzFont takes the same data as a character map and as a font program.
func FuzzFont(f *testing.F) {
	f.Add(trueTypeFont())
	f.Add("1 begincodespacerange <0000> <FFFF> endcodespacerange 1 beginbfchar <8282> <8282> endbfchar " +
		"2 beginbfrange <5468> <5469> <5468> <4E00> <4E01> [<4E00> <4E01>] endbfrange 1 begincidrange <0000> <FFFF> 0 endcidrange")
	f.Fuzz(func(t *testing.T, data string) {
		for _, font := range []string{
			compositeFont("/Identity-H", "", "/FontDescriptor<</FontFile2 4 0 R>>"),
			compositeFont("4 0 R", "/ToUnicode 4 0 R", ""),
		} {
			checkRead(t, draft{font: font, extra: []string{stream("", data)}, pages: []string{smallTable}}.bytes())
		}
	})
}

func checkRead(t *testing.T, data []byte) {
	// Only the library may panic, and it does so with errors of its own.
	noFault := func(err error) {
		if err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Fatal(err)
		}
	}
	doc, err := Read(data, nil)
	if noFault(err); err != nil {
		return
	}
	checkDocument(t, doc)
	// Read makes an omission of a page that fails.
	if s, err := openSource(data); err == nil && len(doc.Omissions) > 0 {
		for i := range s.nodes {
			_, err := s.paint(i + 1)
			noFault(err)
		}
	}
}
