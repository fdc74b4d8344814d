package wording

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"testing"

	"kebiao/ingest"
	"kebiao/internal/message"
)

func zipOf(t *testing.T, name, content string) string {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	part, err := w.Create(name)
	if err == nil {
		_, err = io.WriteString(part, content)
	}
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestRefusalsAreSaidInChinese(t *testing.T) {
	for _, c := range []struct{ data, want string }{
		{"Rar!\x1A\x07\x00", "不支持这种文件（RAR 压缩包）"},
		{"\x01\x02\x03\x04", "不支持这种文件（二进制数据，或编码不明的文字）"},
		{zipOf(t, "OFD.xml", "<a/>"), "不支持这种文件（OFD 版式文档）"},
		{zipOf(t, "word/document.xml", "<document><body/></document>"), "文件是空的（里面没有文字）"},
		{"<html><script>load()</script>", "文件是空的（网页里没有文字，内容可能要由脚本加载）"},
		{"%PDF-1.7\n1 0 obj\n<<>>\nendobj\n2 0 obj\n<<", "文件已损坏或不完整（PDF 缺少结尾，可能没有下载完）"},
		{"PK\x03\x04cut", "文件已损坏或不完整（技术细节：zip: not a valid zip file）"},
		{"GIF89a\xFF\xFF\xFF\xFF\x00\x00\x00", "文件太大（最多 120000000 像素）"},
		{strings.Repeat("a", ingest.MaxTextBytes+1), "文件太大（最多 32 MB）"},
	} {
		_, err := ingest.Read([]byte(c.data), ingest.Options{})
		if got := Explain(err).Cause.In(message.Chinese); got != c.want {
			t.Errorf("%.20q: got %s, want %s", c.data, got, c.want)
		}
	}
}

// A finding is told by its English, so rewording it in a reader alone would lose its Chinese.
func TestFindingsAreTheReadersOwnWords(t *testing.T) {
	var source []byte
	readers := os.DirFS("../../ingest")
	err := fs.WalkDir(readers, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		code, err := fs.ReadFile(readers, path)
		source = append(source, code...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range findings() {
		words := finding.In(message.English)
		has := func(literal string) bool { return bytes.Contains(source, []byte(strconv.Quote(literal))) }
		if !has(words) && !has("%w: "+words) && !has(words+": %w") {
			t.Errorf("no reader says %q", words)
		}
	}
}
