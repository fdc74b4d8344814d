package mhtml

import (
	"encoding/base64"
	"errors"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/internal/testenv"
)

const head = "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=\"--=_B\"\r\n\r\npreamble\r\n"

func entity(location, kind, encoding, body string) string {
	return "----=_B\r\nContent-Location: " + location + "\r\nContent-Type: " + kind + "\r\nContent-Transfer-Encoding: " + encoding + "\r\n\r\n" + body + "\r\n"
}

const end = "----=_B--\r\n"

func TestRead(t *testing.T) {
	gbk := base64.StdEncoding.EncodeToString([]byte("<p>\xD6\xDC\xD2\xBB"))
	for _, c := range []struct{ name, file, want string }{
		{"quoted-printable", head + entity("a.htm", "text/html", "quoted-printable", "<p title=3D\"\">=E5=91=\r\n=A8一 a=z") + end, "text 周一 a=z"},
		{"base64 and a false charset", head + entity("a.htm", `text/html; charset="utf-8"`, "BASE64", gbk[:4]+"\r\n"+gbk[4:]) + end, "text 周一"},
		{"base64 with a stray character", head + entity("a.htm", "text/html", "base64", gbk[:8]+"!\r\n "+gbk[8:]) + end, "text 周一"},
		{"not encoded after all", head + entity("a.htm", "text/html", "quoted-printable", `<p id="a">x=80`) + end, "text x=80"},
		{"frame and style by id", head + entity("https://example.com/", "text/html", "binary", `<iframe src="cid:f@x"></iframe>`) +
			"----=_B\nContent-ID: <f@x>\nContent-Type: text/html\n\n<link rel=stylesheet href=cid:s@x><p>甲<p class=h>乙\n" +
			entity("cid:s@x", "text/css", "binary", ".h{display:none}") + end, "text 甲|text {乙}"},
		{"sheets", head + entity(`file:///C:/1/t.htm`, "text/html", "8bit", `<!--<x:Name>一班</x:Name><x:WorksheetSource HRef="t.files/s1.htm"/>-->`) +
			entity(`file:///C:\1\t.files\s1.htm`, "text/html", "8bit", "<p>甲") + end, "sheet 一班|text 甲"},
		{"sloppy", "\nMime-Version: 1.0\ncontent-type:Multipart/Related; boundary=wrong\n--B\ncontent-type:text/html\n<p>甲</html>", "text 甲"},
		{"one part", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>甲", "text 甲"},
		{"cut off", head + entity("a.htm", "text/html", "8bit", "<p>甲"), "text 甲|omitted 3 page 0"},
	} {
		doc, err := Read([]byte(c.file))
		if err != nil || !Detect([]byte(c.file)) {
			t.Errorf("%s: not detected, or %v", c.name, err)
		} else if got := strings.ReplaceAll(strings.TrimSpace(document.Dump(doc)), "\n", "|"); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestUnreadable(t *testing.T) {
	for file, want := range map[string]error{
		head: document.ErrDamaged,
		head + entity("a.htm", "text/html", "8bit", "<iframe src=b.htm></iframe>") + end: document.ErrMissingPart,
	} {
		if _, err := Read([]byte(file)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestLinkedBinaryPartIsDecodedOnce(t *testing.T) {
	file := []byte(head + entity("a.htm", "text/html", "8bit", strings.Repeat("<link rel=stylesheet href=b.css>", 300)+"甲") +
		entity("b.css", "text/css", "binary", strings.Repeat("\x01", 1<<20)) + end)
	var err error
	used := testenv.Allocated(func() { _, err = Read(file) })
	if err != nil || used > 20*uint64(len(file)) {
		t.Errorf("got %v after allocating %d bytes", err, used)
	}
}
