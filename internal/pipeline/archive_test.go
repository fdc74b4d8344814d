package pipeline

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"kebiao/ingest"
)

const oneLesson = `{"schedule": {"courses": [{"name": "语文", "day": "周一", "period": "1节"}]}}`

// zipOf stores the content under each header. A size that a header declares is kept, true or not.
func zipOf(t *testing.T, content []byte, headers ...zip.FileHeader) []byte {
	t.Helper()
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, header := range headers {
		header.CRC32, header.CompressedSize64 = header.CRC32+crc32.ChecksumIEEE(content), uint64(len(content))
		if header.UncompressedSize64 == 0 {
			header.UncompressedSize64 = header.CompressedSize64
		}
		member, err := archive.CreateRaw(&header)
		if err == nil {
			_, err = member.Write(content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// readArchive maps the name of each input in an archive to the error in reading it.
func readArchive(t *testing.T, data []byte) map[string]error {
	t.Helper()
	finder := Finder{Shelf: &Shelf{}, Stdin: func() io.Reader { return bytes.NewReader(data) }}
	defer finder.Shelf.Close()
	results := map[string]error{}
	for _, item := range finder.Find([]string{StdinName}) {
		_, results[strings.TrimPrefix(filepath.ToSlash(item.Name), "-/")] = item.Read(ReadOptions{})
	}
	return results
}

func gbk(t *testing.T, text string) string {
	t.Helper()
	encoded, err := simplifiedchinese.GBK.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestNamesInAnArchive(t *testing.T) {
	const declaresUTF8, fromUnix = 0x800, 3 << 8
	unicodePath := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len("𠮷田.json")), 0, 1}, crc32.ChecksumIEEE([]byte("__.json")))
	for want, header := range map[string]zip.FileHeader{
		"一组/林岚.json": {Name: gbk(t, `一组\林岚.json`)},
		// The first is valid UTF-8 by chance, and the second ends in the byte of a backslash.
		"谢伟.json":    {Name: gbk(t, "谢伟.json")},
		"運誠.json":    {Name: gbk(t, "運誠.json")},
		"季祺.json":    {Name: "季祺.json"},
		"Zoë.json":   {Name: "Zoë.json", CreatorVersion: fromUnix},
		"Éva.json":   {Name: "Éva.json", Flags: declaresUTF8},
		"𠮷田.json":    {Name: "__.json", Extra: append(unicodePath, "𠮷田.json"...)},
		"etc/a.json": {Name: "../../etc/a.json"},
	} {
		results := readArchive(t, zipOf(t, []byte(oneLesson), header))
		if err, found := results[want]; err != nil || !found {
			t.Errorf("want %s, got %v", want, results)
		}
	}
}

func TestAFileWithAGBKNameGivesLegibleOutputs(t *testing.T) {
	path := filepath.Join(t.TempDir(), gbk(t, "林岚.json"))
	if runtime.GOOS != "linux" || os.WriteFile(path, []byte(oneLesson), 0o666) != nil {
		t.Skip("this file system takes only Unicode names")
	}
	if source, err := fileItem(path).Read(ReadOptions{}); err != nil || source.Stem != "林岚" {
		t.Errorf("got %v, %v", source, err)
	}
}

func TestABadMemberFailsAlone(t *testing.T) {
	const encrypted, lzma = 1, 14
	results := readArchive(t, zipOf(t, []byte(oneLesson), zip.FileHeader{Name: "good"}, zip.FileHeader{Name: "locked", Flags: encrypted},
		zip.FileHeader{Name: "lzma", Method: lzma}, zip.FileHeader{Name: "flipped", CRC32: 1},
		zip.FileHeader{Name: "longer than it says", UncompressedSize64: 5}, zip.FileHeader{Name: "huge", UncompressedSize64: 1 << 40}))
	for name, want := range map[string]error{"good": nil, "locked": ingest.ErrEncrypted, "lzma": errors.ErrUnsupported,
		"flipped": ingest.ErrDamaged, "longer than it says": ingest.ErrDamaged, "huge": ingest.ErrTooLarge} {
		if err, found := results[name]; !found || !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestAnArchiveIsBounded(t *testing.T) {
	nested := func(depth int) []byte {
		data := zipOf(t, []byte(oneLesson), zip.FileHeader{Name: "a.json"})
		for range depth - 1 {
			data = zipOf(t, data, zip.FileHeader{Name: "inner.zip"})
		}
		return data
	}
	large := zip.FileHeader{Name: "a", UncompressedSize64: ingest.MaxFileBytes}
	for name, test := range map[string]struct {
		data []byte
		want error
	}{
		"deepest":  {nested(maxArchiveDepth), nil},
		"too deep": {nested(maxArchiveDepth + 1), ingest.ErrTooLarge},
		"too many": {zipOf(t, nil, slices.Repeat([]zip.FileHeader{{Name: "a"}}, maxMembers+1)...), ingest.ErrTooLarge},
		"a bomb":   {zipOf(t, nil, slices.Repeat([]zip.FileHeader{large}, plainBytes/ingest.MaxFileBytes+1)...), ingest.ErrTooLarge},
		"clutter":  {zipOf(t, nil, zip.FileHeader{Name: "__MACOSX/a.json"}, zip.FileHeader{Name: "~$a.xlsx"}), ErrNoFiles},
		"cut off":  {nested(1)[:60], ingest.ErrDamaged},
	} {
		results := readArchive(t, test.data)
		if len(results) != 1 {
			t.Errorf("%s gives %d inputs", name, len(results))
		}
		for _, err := range results {
			if !errors.Is(err, test.want) {
				t.Errorf("%s: got %v, want %v", name, err, test.want)
			}
		}
	}
}
