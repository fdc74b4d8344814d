package charset

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func encode(t *testing.T, set candidate, text string) []byte {
	t.Helper()
	data, err := set.codec.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestDecode(t *testing.T) {
	const simplified, traditional = "节次,星期一\n1,高等数学", "節次,星期一\n1,微積分與統計"
	for _, c := range []struct {
		set        candidate
		mark, text string
	}{
		{utf8Set, "", simplified}, {utf8Set, "\xEF\xBB\xBF", simplified}, {utf8Set, "", `<meta charset=gb2312>` + simplified},
		{utf16LE, "\xFF\xFE", simplified}, {utf16BE, "\xFE\xFF", simplified},
		{utf16LE, "", simplified}, {utf16BE, "", traditional}, {utf16LE, "", "Mon Math"}, {utf16LE, "", "星期三高等数学第二节课"},
		{gb18030, "", simplified}, {gb18030, "", traditional}, {gb18030, "", "周一"}, {gb18030, "", "周一 体育 王𠮷"},
		{gb18030, "\xEF\xBB\xBF", simplified}, {gb18030, "", `<meta charset=utf-8>` + simplified}, {gb18030, "", `<meta charset=big5>` + simplified},
		{gb18030, "", strings.Repeat("x", 2*sampleBytes) + simplified},
		{big5, "", traditional}, {big5, "", "週一"}, {big5, "", `<meta charset=gb2312>` + traditional},
		{western, "", "Mon Café 1–16\nTue Math 2–8"},
	} {
		got := Decode(append([]byte(c.mark), encode(t, c.set, c.text)...), "")
		if got.Encoding != c.set.name || got.Content != c.text {
			t.Errorf("%s %.40q: got %s %.40q", c.set.name, c.text, got.Encoding, got.Content)
		}
	}
}

func TestBadBytesDoNotChangeTheGuess(t *testing.T) {
	for _, set := range []candidate{utf8Set, gb18030, big5} {
		half := encode(t, set, "星期一 高等數學 第一教室\r\n")
		got := Decode([]byte(string(half)+"\xFF\n"+string(half)), "")
		if want := "星期一 高等數學 第一教室\n\uFFFD\n星期一 高等數學 第一教室\n"; got.Encoding != set.name || got.Content != want {
			t.Errorf("%s: got %+v", set.name, got)
		}
	}
}

func TestRandomBytesAreNotText(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for range 50 {
		data := make([]byte, 500)
		_, _ = random.Read(data)
		if got := Decode(data, ""); got.Encoding != "" {
			t.Fatalf("read as %s", got.Encoding)
		}
	}
}
