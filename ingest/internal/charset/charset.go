// Package charset turns bytes into text. It trusts the bytes over any declared
// character set, because saved pages often declare the wrong one.
package charset

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// Text is decoded bytes.
type Text struct {
	// Content is valid UTF-8 with LF line ends, and U+FFFD for each bad sequence.
	Content string
	// Encoding names the character set. It is empty, as is Content, if the bytes
	// are not text in any known one.
	Encoding string
}

type candidate struct {
	name  string
	codec encoding.Encoding
}

var (
	utf8Set = candidate{"UTF-8", unicode.UTF8}
	utf16LE = candidate{"UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	utf16BE = candidate{"UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	gb18030 = candidate{"GB18030", simplifiedchinese.GB18030}
	big5    = candidate{"Big5", traditionalchinese.Big5}
	western = candidate{"Windows-1252", charmap.Windows1252}
)

const sampleBytes = 256 << 10

// Decode finds the character set of data and decodes it. The declared name, or
// else one that the data gives in its own markup, only breaks ties.
func Decode(data []byte, declared string) Text {
	set, body, ok := detect(data, declared)
	if !ok {
		return Text{}
	}
	// Exports are sometimes padded with NULs, or end in the DOS end-of-file mark.
	content := strings.TrimRight(set.decode(body), "\x00\x1A")
	if isBinary(content) {
		return Text{}
	}
	// Unlike a Replacer, these copy nothing if there is nothing to replace.
	for _, lineEnd := range []string{"\r\r\n", "\r\n", "\r"} {
		content = strings.ReplaceAll(content, lineEnd, "\n")
	}
	content = strings.ReplaceAll(strings.ReplaceAll(content, "\uFEFF", ""), "\x00", "")
	return Text{Content: content, Encoding: set.name}
}

func (c candidate) decode(data []byte) string {
	if c.name == utf8Set.name && utf8.Valid(data) {
		return string(data)
	}
	// These decoders put U+FFFD for bad input and never fail.
	text, _ := c.codec.NewDecoder().Bytes(data)
	return string(text)
}

// detect returns the character set and the data without its byte order mark.
func detect(data []byte, declared string) (set candidate, body []byte, ok bool) {
	if body, ok := bytes.CutPrefix(data, []byte("\xFF\xFE")); ok {
		return utf16LE, body, true
	}
	if body, ok := bytes.CutPrefix(data, []byte("\xFE\xFF")); ok {
		return utf16BE, body, true
	}
	// A UTF-8 mark proves nothing: exporters write one before GBK to please Excel.
	data = bytes.TrimPrefix(data, []byte("\xEF\xBB\xBF"))
	head := data[:min(len(data), sampleBytes)]
	if bytes.IndexByte(bytes.TrimRight(head, "\x00"), 0) >= 0 {
		if set, score := best(head, plausibleOfAll, utf16LE, utf16BE); score > 0.8 {
			return set, data, true
		}
	}
	if utf8.Valid(data) {
		return utf8Set, data, true
	}

	sets := []candidate{utf8Set, gb18030, big5}
	if declaresBig5(head, declared) {
		sets = []candidate{utf8Set, big5, gb18030}
	}
	sample := wideSample(data)
	set, score := best(sample, plausibleOfWide, sets...)
	if score >= 0.75 {
		return set, data, true
	}
	if wide, wideScore := best(head, plausibleOfAll, utf16LE, utf16BE); wideScore > 0.95 {
		return wide, data, true
	}
	if highBytesStandAlone(sample) {
		return western, data, true
	}
	// Mostly ASCII with a few bad bytes is still text.
	return set, data, score >= 0.4 || len(sample) < 64 && len(data) > 4*len(sample)
}

// best returns the candidate that scores highest, the earliest of equals.
func best(sample []byte, score func(string) float64, sets ...candidate) (winner candidate, top float64) {
	top = -1
	for _, set := range sets {
		if s := score(set.decode(sample)); s > top {
			winner, top = set, s
		}
	}
	return winner, top
}

// wideSample gathers the stretches that are not ASCII, each with the two bytes
// after it, since a page may open with megabytes of script.
func wideSample(data []byte) []byte {
	var sample []byte
	trailing := 0
	for _, b := range data {
		if b >= utf8.RuneSelf {
			trailing = 3
		}
		if trailing > 0 {
			trailing--
			if sample = append(sample, b); len(sample) == sampleBytes {
				break
			}
		}
	}
	return sample
}

func declaresBig5(head []byte, declared string) bool {
	if declared != "" {
		return strings.Contains(strings.ToLower(declared), "big5")
	}
	return bytes.Contains(bytes.ToLower(head[:min(len(head), 2048)]), []byte("big5"))
}

// highBytesStandAlone reports the pattern of accents and dashes in Western text.
func highBytesStandAlone(sample []byte) bool {
	var high, paired int
	for i, b := range sample {
		if b >= utf8.RuneSelf {
			high++
			if i > 0 && sample[i-1] >= utf8.RuneSelf {
				paired++
			}
		}
	}
	return paired*8 < high
}

func isBinary(content string) bool {
	controls := 0
	for i := range len(content) {
		if b := content[i]; b < ' ' && (b < '\t' || b > '\r') && b != '\x1B' {
			controls++
		}
	}
	return controls*50 > len(content)
}
