package templates

import (
	"archive/zip"
	"bytes"
	"embed"
	"time"
)

//go:embed word
var wordParts embed.FS

// Word returns the template of the Word timetable, as a .docx file.
func Word() []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, part := range [][2]string{
		{"content-types.xml", "[Content_Types].xml"},
		{"package.rels", "_rels/.rels"},
		{"document.xml", "word/document.xml"},
		{"document.rels", "word/_rels/document.xml.rels"},
		{"styles.xml", "word/styles.xml"},
		{"settings.xml", "word/settings.xml"},
	} {
		// Neither reading what is embedded nor writing to memory fails.
		data, _ := wordParts.ReadFile("word/" + part[0])
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: part[1], Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		_, _ = entry.Write(data)
	}
	_ = archive.Close()
	return packed.Bytes()
}
