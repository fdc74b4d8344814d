package office

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

const workbookDump = `
sheet 高一
aside 青禾中学
text 高一3班
table 6x4
  1,0 第1节
  1,1+2x2 *几何*¦林知秋⏎~旧教室~ // 带绘图工具
  1,3 {草稿}
  2,0 第2节
  3,0 2026-09-07
  3,1 08:05
  3,2 体育
  4,0 {2.5}
  5,0 #DIV/0!
aside 教务处
omitted 1 page 0`

const documentDump = `
aside 青禾中学
heading1 高一3班
text 秋季	课表¦{草稿}
text 九月起执行
table 3x3
  0,0 节次¶星期
  0,1+1x2 周一
  1,0 第一节
  1,1+2x1 *几何*⏎林知秋¶~旧教室~ // 带绘图工具
  1,2 书法⏎单周¶陶艺⏎双周
  2,0 第二节
  2,2 体育
text 作息
table 1x2
  0,0 早读
  0,1 7:30
aside 教务处
aside 	雨天在室内
omitted 1 page 0`

var samples = map[string]string{
	"workbook.xls": workbookDump, "workbook.xlsx": workbookDump,
	"document.doc": documentDump, "document.docx": documentDump,
}

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func read(data []byte) (*document.Document, error) { return Read(data, nil) }

func TestOldAndNewFormatsReadAlike(t *testing.T) {
	for name, want := range samples {
		t.Run(name, func(t *testing.T) {
			d, err := read(sample(t, name))
			officetest.Expect(t, d, err, want)
			if "."+d.Format != filepath.Ext(name) {
				t.Errorf("format %q", d.Format)
			}
		})
	}
}

func TestDefaultPassword(t *testing.T) {
	for _, name := range []string{"protected.xls", "protected.xlsx"} {
		d, err := read(sample(t, name))
		officetest.Expect(t, d, err, workbookDump)
	}
	if _, err := read(sample(t, "secret.xls")); !errors.Is(err, document.ErrEncrypted) {
		t.Errorf("secret.xls: %v", err)
	}
	secret, err := excelize.Encrypt(sample(t, "workbook.xlsx"), &excelize.Options{Password: "secret"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := read(secret); !errors.Is(err, document.ErrEncrypted) {
		t.Errorf("xlsx with another password: %v", err)
	}
}

func TestPositions(t *testing.T) {
	for name, want := range map[string]document.Pos{
		"workbook.xls": {Sheet: "高一", Table: 1, Row: 6, Col: 1},
		"document.doc": {Table: 2, Row: 1, Col: 2},
	} {
		d, err := read(sample(t, name))
		if err != nil {
			t.Fatal(err)
		}
		var last document.Pos
		for _, b := range d.Sections[0].Blocks {
			if b.Table != nil {
				last = b.Table.Cells[len(b.Table.Cells)-1].Pos
			}
		}
		if last != want {
			t.Errorf("%s: the last cell is at %+v, want %+v", name, last, want)
		}
	}
}

func TestCutOffFilesAreDamaged(t *testing.T) {
	for name := range samples {
		data := sample(t, name)
		for size := 2; size < len(data); size += 97 {
			if _, err := read(data[:size]); !errors.Is(err, document.ErrDamaged) {
				t.Errorf("%s cut to %d bytes: %v", name, size, err)
			}
		}
	}
}

// renamed returns the sample .doc with another name for its main stream.
func renamed(t *testing.T, name string) []byte {
	data := sample(t, "document.doc")
	entry := data[bytes.LastIndex(data, officetest.Pack("WordDocument")):]
	copy(entry, officetest.Pack(name, 0))
	entry[64] = byte(2*len(name) + 2)
	return data
}

// patched returns the sample .doc with other bytes in its Word header.
func patched(t *testing.T, offset int, with ...byte) []byte {
	data := sample(t, "document.doc")
	copy(data[bytes.Index(data, []byte{0xEC, 0xA5})+offset:], with)
	return data
}

func rawZip(t *testing.T, header zip.FileHeader) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	_, err := w.CreateRaw(&header)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestRefusals(t *testing.T) {
	withMain := func(name string) []byte {
		return officetest.Zip(t, map[string]string{"_rels/.rels": officetest.Links("r1 officeDocument " + name), name: "<x/>"})
	}
	for _, c := range []struct {
		data   []byte
		cause  error
		detail string
	}{
		{withMain("ppt/presentation.xml"), errors.ErrUnsupported, "PowerPoint"},
		{withMain("xl/workbook.bin"), errors.ErrUnsupported, ".xlsb"},
		{officetest.Zip(t, map[string]string{"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), errors.ErrUnsupported, ".ods"},
		{officetest.Zip(t, map[string]string{"mimetype": "application/vnd.oasis.opendocument.text"}), errors.ErrUnsupported, ".odt"},
		{officetest.Zip(t, map[string]string{"a.txt": "a"}), errors.ErrUnsupported, "zip archive"},
		{rawZip(t, zip.FileHeader{Name: "word/document.xml", UncompressedSize64: 1 << 30}), document.ErrTooLarge, "when unpacked"},
		{rawZip(t, zip.FileHeader{Name: "a.txt", Flags: 1}), document.ErrEncrypted, "password"},
		{renamed(t, "EncryptedPackage"), document.ErrEncrypted, "password"},
		{renamed(t, "PowerPoint Document"), errors.ErrUnsupported, "PowerPoint"},
		{renamed(t, "Other"), errors.ErrUnsupported, "neither a workbook"},
		{patched(t, 2, 104, 0), errors.ErrUnsupported, "Word 95"},
		{patched(t, 11, 0x13), document.ErrEncrypted, "password"},
	} {
		if _, err := read(c.data); !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.detail) {
			t.Errorf("got %v, want %v with %q", err, c.cause, c.detail)
		}
	}
}

func FuzzCompound(f *testing.F) {
	f.Add(sample(f, "protected.xls"))
	f.Add(sample(f, "workbook.xls"))
	f.Add(sample(f, "document.doc"))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := readCompound(data, nil)
		officetest.Check(t, d, err)
	})
}

func BenchmarkRead(b *testing.B) {
	for name := range samples {
		data := sample(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := read(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
