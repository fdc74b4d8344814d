// Package officetest helps the tests of the Office readers.
package officetest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"kebiao/ingest/internal/document"
)

// Zip returns an archive of named parts.
func Zip(t testing.TB, parts map[string]string) []byte {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := w.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = part.Write([]byte(parts[name]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// Links returns a relationships part. Each link is "id kind target".
func Links(links ...string) string {
	out := `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	for _, link := range links {
		f := strings.Fields(link)
		out += `<Relationship Id="` + f[0] + `" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/` + f[1] + `" Target="` + f[2] + `"/>`
	}
	return out + `</Relationships>`
}

// Pack returns values in little-endian order: an int in 16 bits, a string in
// UTF-16, and anything else at its own size.
func Pack(values ...any) []byte {
	var out []byte
	for _, v := range values {
		switch typed := v.(type) {
		case int:
			v = uint16(typed)
		case string:
			v = utf16.Encode([]rune(typed))
		}
		var err error
		if out, err = binary.Append(out, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
	return out
}

// Expect compares the result of a reader with a dump.
func Expect(t testing.TB, d *document.Document, err error, want string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	Check(t, d, nil)
	if got := strings.TrimSpace(document.Dump(d)); got != strings.TrimSpace(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, strings.TrimSpace(want))
	}
}

// Check fails unless a reader gave a named cause, or a well-formed document.
func Check(t testing.TB, d *document.Document, err error) {
	t.Helper()
	if err != nil {
		causes := []error{document.ErrEmpty, document.ErrDamaged, document.ErrEncrypted, document.ErrPicture, document.ErrTooLarge, errors.ErrUnsupported}
		if !slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) }) {
			t.Fatalf("error with no cause: %v", err)
		}
		return
	}
	for _, s := range d.Sections {
		for _, b := range s.Blocks {
			if b.Table != nil {
				checkTable(t, b.Table)
			} else if len(b.Paragraph.Lines) == 0 {
				t.Fatal("empty paragraph")
			}
		}
	}
}

func checkTable(t testing.TB, table *document.Table) {
	t.Helper()
	var open []document.Cell
	for i, c := range table.Cells {
		if c.Row < 0 || c.Col < 0 || c.RowSpan < 1 || c.ColSpan < 1 || c.Row+c.RowSpan > table.Rows || c.Col+c.ColSpan > table.Cols {
			t.Fatalf("cell %+v is outside a table of %dx%d", c, table.Rows, table.Cols)
		}
		if before := table.Cells[max(i-1, 0)]; before.Row > c.Row || before.Row == c.Row && before.Col > c.Col {
			t.Fatalf("cell %+v is out of order", c)
		}
		open = slices.DeleteFunc(open, func(o document.Cell) bool { return o.Row+o.RowSpan <= c.Row })
		for _, o := range open {
			if o.Col < c.Col+c.ColSpan && c.Col < o.Col+o.ColSpan {
				t.Fatalf("cells %+v and %+v overlap", o, c)
			}
		}
		open = append(open, c)
	}
}
