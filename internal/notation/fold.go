// Package notation holds the grammars of weeks, periods, weekdays, clock
// times, dates and semesters, as timetables print them.
//
// A Scan function reads from the start of folded text and returns how many
// runes it took, or 0. A Parse function folds its text and must use all of it.
package notation

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
)

// Fold maps text to the characters that the grammars are written in: half
// width, one kind of dash, Simplified Chinese. Each rune maps to one rune, so
// an offset in the result is also an offset in the printed text.
func Fold(text string) []rune {
	runes, table := []rune(text), simplified()
	for i, r := range runes {
		if r >= firstHan && r <= lastHan {
			runes[i] = cmp.Or(rune(table[r-firstHan]), r)
		} else if r >= '~' {
			runes[i] = FoldRune(r)
		}
	}
	return runes
}

// Folded is Fold for callers that want a string.
func Folded(text string) string { return strings.Map(FoldRune, text) }

// FoldRune is Fold for one rune.
func FoldRune(r rune) rune {
	switch {
	case r == '~' || r == '～':
		return '-'
	case r < 0x80:
		return r
	case r >= firstHan && r <= lastHan:
		return cmp.Or(rune(simplified()[r-firstHan]), r)
	case r >= '！' && r <= '｝':
		return r - '！' + '!'
	case r >= '‐' && r <= '―', r == '−', r == '﹣', r == '〜', r == '∼', r == '─':
		return '-'
	case r == '︰' || r == '∶' || r == '﹕':
		return ':'
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// traditionalPairs covers the characters of keywords, subjects, buildings and
// surnames. Folded text is only matched against, never shown.
const traditionalPairs = "週周節节單单雙双課课師师樓楼學学時时間间點点級级專专業业號号碼码數数稱称選选" +
	"試试驗验實实習习體体館馆場场區区廳厅機机電电腦脑語语樂乐術术藝艺歷历會会動动導导讀读輔辅禮礼" +
	"從从開开連连續续後后個个備备註注類类別别質质總总講讲長长員员組组無无線线網网絡络臺台綜综階阶" +
	"寫写書书畫画國国華华勞劳與与發发訊讯資资設设計计論论訓训練练軍军踐践調调補补結结訖讫編编製制" +
	"兩两為为隊队團团閱阅餐餐飯饭掃扫潔洁護护聽听筆笔檢检際际環环經经濟济統统義义務务視视覺觉鄉乡" +
	"陳陈張张劉刘黃黄楊杨趙赵吳吴孫孙鄭郑謝谢許许馬马羅罗韓韩馮冯鄧邓蕭萧葉叶蘇苏呂吕盧卢蔣蒋賴赖" +
	"莊庄鍾钟鐘钟譚谭陸陆顧顾龍龙錢钱湯汤龔龚閻阎萬万嚴严溫温賈贾鄒邹韋韦賀贺顏颜藍蓝簡简紀纪歐欧" +
	"陽阳塗涂魯鲁聶聂龐庞齊齐喬乔關关畢毕範范東东園园棟栋廈厦層层興兴" +
	"識识話话圖图衛卫廣广劇剧鋼钢聲声運运戲戏貿贸銷销營营財财審审稅税銀银險险醫医藥药診诊規规劃划" +
	"創创職职輯辑邏逻倫伦漢汉譯译賞赏鑒鉴礎础構构據据庫库處处測测應应積积幾几離离態态細细傳传聞闻產产憲宪"

const firstHan, lastHan = 0x4E00, 0x9FFF

var simplified = sync.OnceValue(func() []uint16 {
	pairs, table := []rune(traditionalPairs), make([]uint16, lastHan-firstHan+1)
	for i := 0; i+1 < len(pairs); i += 2 {
		table[pairs[i]-firstHan] = uint16(pairs[i+1])
	}
	return table
})

// IsHan reports whether r is a Chinese character.
func IsHan(r rune) bool {
	return r >= firstHan && r <= lastHan || r > 0x2E00 && unicode.Is(unicode.Han, r)
}

// IsDigit reports whether r is an ASCII digit.
func IsDigit(r rune) bool { return r >= '0' && r <= '9' }

// IsLatin reports whether r is an ASCII letter.
func IsLatin(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }

// Closer returns the bracket that closes open, or 0 if open is no bracket.
func Closer(open rune) rune {
	switch open {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	case '<':
		return '>'
	case '【':
		return '】'
	case '〔':
		return '〕'
	case '〈':
		return '〉'
	}
	return 0
}

// MayBegin reports whether weeks, periods, a weekday, a date or a time of day can
// begin with r. It spares trying each grammar at each character.
func MayBegin(r rune) bool {
	if r < firstHan {
		return IsDigit(r) || IsLatin(r) || Closer(r) != 0
	}
	return strings.ContainsRune("两零一二三四五六七八九十日第单双奇偶逢每全前后隔上中下晚早夜傍从自周星礼连春夏秋冬", r)
}
