package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"kebiao/internal/notation"
)

const surnames = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏" +
	"付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文施洪辛柯庄温樊葛邢安齐伍庞颜倪聂章鲁岳翟殷詹申耿关兰" +
	"焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦" +
	"戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原" +
	"栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍" +
	"辜羊阿乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭干但尉冶斯元束檀衣信展阴昝智幸奉植衡富尧闭由傅萧阎牛贝侍郗钮" +
	"酆汲邴糜松弓牧隗宓蓬仰钭韶蓟怀鄂咸籍苍双莘贡逄扶堵宰郦璩濮寿郏宦鱼慎庾暨弘禄殳沃蔚越夔厍融訾毋蒯竺"

// commonSurnames is how much of surnames is common enough to stand for a teacher alone: 语文(王).
const commonSurnames = 60 * len("王")

var (
	compoundSurnames = dictionary{spaced: "欧阳 司马 上官 诸葛 东方 皇甫 尉迟 公孙 慕容 令狐 司徒 夏侯 宇文 长孙 端木 南宫 西门 轩辕 申屠 闻人 澹台 呼延"}
	titles           = dictionary{spaced: "老师 教师 教授 副教授 助理教授 讲师 高级讲师 助理讲师 助教 研究员 副研究员 助理研究员 工程师 高级工程师 高工 " +
		"实验师 高级实验师 助理实验师 教练 博士 院士 先生 女士 外聘 未定级 未定职 未定义 无职称 正高级 副高级 正高 副高 馆员 副研究馆员"}
	// weakTitles stand where a title would, but are common words too.
	weakTitles    = dictionary{spaced: "其他 其它 中级 初级"}
	teachingParts = dictionary{spaced: "主 主讲 辅讲 兼 外 无"}
	staffWords    = dictionary{spaced: "外教 班主任 辅导员 教研组 教研室 课程组 导师 导师组 外聘 网络教师 多位教师 外聘教师"}
	// givenWords are words in courses' names that are usual given names too.
	givenWords  = dictionary{spaced: "国文 英文 文明 文学 国防 国学 创新 健康 安全 自然 学习 世界 文化 国际"}
	latinTitles = dictionary{spaced: "mr mrs ms miss dr prof professor"}
	givenNames  = dictionary{spaced: "Adam Alan Alex Alice Amy Andrew Ann Anna Anne Anthony Ben Bill Bob Brian Carol Catherine Charles Chris Christopher Daniel David " +
		"Edward Elizabeth Emily Emma Eric Frank George Helen Henry Jack James Jane Jason Jennifer Jessica Jim Joe John Joseph Julia Karen Kate Kevin " +
		"Laura Linda Lisa Lucy Maria Mark Martin Mary Matthew Michael Mike Nancy Patrick Paul Peter Richard Robert Ryan Sam Sarah Scott Simon " +
		"Stephen Steve Steven Susan Thomas Tim Tom Tony William"}
)

// soundCharacters spell the names of people from Xinjiang, Tibet and Inner Mongolia, which have no surname.
const soundCharacters = "阿依古丽买提艾力尔拉姆木孜克卓玛扎西次仁旦巴特其格娜乌兰热吐努娅迪麦合沙哈斯图雅琪塔达娃央措桑布顿珠尼洛曲吉萨日勒朝鲁都帕夏甫江汗肉米亚莎妮"

// IsEnglishName reports whether a word is a common given name, or a title that stands before one.
func IsEnglishName(word string) bool {
	return givenNames.has(word) || latinTitles.has(lower(strings.TrimSuffix(word, "."))) && word != strings.ToUpper(word)
}

// IsTitle reports whether a word is one that may follow a teacher's name: 教授, 讲师.
func IsTitle(word string) bool { return titles.has(word) || weakTitles.has(word) }

// stripTitle removes what follows a name: 老师, 讲师(高校), (副教授), [主讲], *.
// It reports whether that was a title.
func stripTitle(text string) (name string, titled bool) {
	for {
		text = strings.TrimSpace(text)
		if open := lastAside(text); open > 0 {
			aside := text[open+1 : len(text)-1]
			titled = titled || titles.within(aside)
			if !titled && !titles.ends(text[:open]) && !describesTeacher(aside) {
				return text, titled
			}
			text = text[:open]
			continue
		}
		if staffWords.has(text) {
			return text, titled
		}
		title := titles.suffix(text)
		titled = titled || title != ""
		if title == "" {
			title = weakTitles.suffix(text)
		}
		// 王老师 is all that is known of that teacher, so the title stays.
		if title == "" || utf8.RuneCountInString(text)-utf8.RuneCountInString(title) < 2 {
			if unstarred := strings.TrimSuffix(text, "*"); utf8.RuneCountInString(unstarred) > 1 && !strings.HasSuffix(unstarred, "*") {
				text = unstarred
			}
			return text, titled
		}
		text = strings.TrimSuffix(text, title)
	}
}

// lastAside returns where the bracket opens that ends text, with others inside it as in 王明(讲师(高校)), or -1.
func lastAside(text string) int {
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		switch text[i] {
		case ')', ']':
			depth++
		case '(', '[':
			depth--
		}
		if depth <= 0 {
			if i < len(text)-1 {
				return i
			}
			return -1
		}
	}
	return strings.LastIndexAny(text, "([")
}

// describesTeacher reports whether an aside gives a teacher's part, staff number or weeks.
func describesTeacher(aside string) bool {
	return aside == "" || weakTitles.has(aside) || teachingParts.has(aside) || shapeOf(aside).digits >= 4 || strings.HasSuffix(aside, "周")
}

// splitPeople cuts a list of names, leaving whole the spaced names of people from abroad.
func splitPeople(text []rune) (spans [][2]int) {
	start, depth := 0, 0
	for i := 0; i <= len(text); i++ {
		cut := i == len(text)
		if !cut {
			switch r := text[i]; r {
			case '(', '[':
				depth++
			case ')', ']':
				depth--
			case ' ':
				// 王 明 is one name, padded to the width of three characters.
				cut = depth <= 0 && utf8.RuneCountInString(Squeeze(string(text[start:i]))) > 1 && i+1 < len(text) && notation.IsHan(text[i+1]) && !notation.IsLatin(text[i-1]) && !beginsWithTitle(text[i+1:])
			default:
				cut = depth <= 0 && !notation.IsHan(r) && strings.ContainsRune(",、;/\n&+", r)
			}
		}
		if cut {
			for start < i && text[start] == ' ' {
				start++
			}
			if i > start {
				spans = append(spans, [2]int{start, i})
			}
			start = i + 1
		}
	}
	return spans
}

func beginsWithTitle(text []rune) bool {
	end := 0
	for end < len(text) && notation.IsHan(text[end]) {
		end++
	}
	return titles.has(string(text[:end]))
}

// People returns the names in printed text, without their titles.
func People(printed string) []string {
	raw, folded := []rune(printed), notation.Fold(printed)
	for i, r := range raw {
		if r == '\n' {
			folded[i] = r
		}
	}
	var names []string
	for _, span := range splitPeople(folded) {
		text := string(folded[span[0]:span[1]])
		// A staff number may come first: [20031]王明.
		if end := strings.IndexByte(text, ']'); text[0] == '[' && end > 0 && end < len(text)-1 {
			span[0], text = span[0]+utf8.RuneCountInString(text[:end+1]), text[end+1:]
		}
		name, _ := stripTitle(text)
		if IsBlank(name) || titles.has(name) || shapeOf(name).digits == len(name) {
			continue
		}
		kept := strings.TrimSpace(string(raw[span[0] : span[0]+utf8.RuneCountInString(name)]))
		if shapeOf(name).latin == 0 {
			kept = strings.Join(strings.Fields(kept), "")
		}
		names = append(names, kept)
	}
	return names
}

// AsPeople says how much text looks like one name or a list of names.
func AsPeople(text string) Likeness {
	if s := shapeOf(text); s.other == 0 && !strings.Contains(text, " ") {
		return AsPerson(text)
	}
	folded, most := []rune(text), Unlike
	for _, span := range splitPeople(folded) {
		like := AsPerson(string(folded[span[0]:span[1]]))
		if like == Unlike {
			return Unlike
		}
		most = max(most, like)
	}
	return most
}

// EndsWithPossibleName reports whether text ends with brackets around what is shaped like a name, though it may be a common word: 素描(文明).
func EndsWithPossibleName(text string) bool {
	aside := strings.Trim(text[max(lastAside(text), 0):], " ()[]")
	if aside == text {
		return false
	}
	runes := []rune(aside)
	return len(runes) > 1 && len(runes) < 4 && shapeOf(aside).han == len(runes) && strings.ContainsRune(surnames, runes[0]) && !modifiers.has(aside)
}

// LeadingPerson returns the name, with a common surname, that a room begins with: the 张明 of 张明A101.
func LeadingPerson(room string) string {
	runes := []rune(room)
	for n := min(len(runes)-2, 3); n >= 2; n-- {
		name := string(runes[:n])
		if shapeOf(name).han == n && strings.ContainsRune(surnames[:commonSurnames], runes[0]) && !buildingWords.within(name) && AsPerson(name) >= Likely && AsPlace(string(runes[n:])) >= Likely {
			return name
		}
	}
	return ""
}

// TrailingPerson returns the name that follows a whole course's at the end of text, or nothing: the 李思齐 of 数据结构李思齐.
func TrailingPerson(text string) string {
	runes := []rune(text)
	for n := min(len(runes)-2, 3); n >= 2; n-- {
		course, name := string(runes[:len(runes)-n]), string(runes[len(runes)-n:])
		if !strings.ContainsRune(surnames, runes[len(runes)-n]) || shapeOf(name).han != n {
			continue
		}
		// A long course need not be a known one, if the surname is common.
		long := len(runes)-n > 4 && strings.ContainsRune(surnames[:commonSurnames], runes[len(runes)-n]) && !courseEndings.ends(name)
		// After a comma, a name that is a common word as well will do.
		parted := strings.TrimRight(course, " ,，")
		if like := AsPerson(name); (like >= Likely && !courseWords.within(name) || like > Unlike && strings.ContainsAny(course[len(parted):], ",，")) && (AsCourse(notation.Folded(parted)) == Certain || long) {
			return name
		}
	}
	return ""
}

// AsPerson says how much text looks like one person's name.
func AsPerson(text string) Likeness {
	name, titled := stripTitle(text)
	if s := shapeOf(name); s.latin == 0 {
		name = strings.TrimSuffix(Squeeze(name), "等")
	}
	s, length := shapeOf(name), utf8.RuneCountInString(name)
	first, _ := utf8.DecodeRuneInString(name)
	surnamed := strings.ContainsRune(surnames, first)
	switch {
	case length == 0 || titles.has(name):
		return Unlike
	case titled && (s.han <= 4 && s.digits == 0 && (s.han == 0 || s.latin < 2) || strings.ContainsAny(name, "·•")) && (surnamed || !courseWords.within(name)):
		return Certain
	case staffWords.has(name) || strings.HasPrefix(name, "外教") && s.han == 2:
		return Likely
	case length > 1 && length <= 5 && strings.Trim(strings.TrimPrefix(name, string(first)), "xX*某×") == "" && (surnamed || strings.ContainsRune("xX*某×", first)):
		return Likely
	case s.digits > 1 || s.digits == 1 && (!surnamed || s.han > 3):
		return Unlike
	case s.han == 0:
		return asLatinName(name)
	case s.latin > 1:
		return Unlike
	case s.other > 0:
		if s.other == strings.Count(name, "·")+strings.Count(name, "•") && !courseWords.within(name) {
			return Likely
		}
		return Unlike
	}
	return asHanName(name, s, surnamed)
}

func asHanName(name string, s shape, surnamed bool) Likeness {
	common := courseWords.within(name) || placeWords.ends(name) && (s.han > 2 || !surnamed) || modifiers.has(name)
	switch {
	case s.han == 1 && len(name) == len("王") && strings.Contains(surnames[:commonSurnames], name) && name != "高":
		return Likely
	case s.han == 1 && len(name) == len("王") && strings.Contains(surnames[:3*commonSurnames], name) && !Words("高 文 史 单 常 成").Has(name):
		return Possible
	case strings.HasSuffix(name, "教") && strings.ContainsAny(name, "一二三四五六七八九"):
		// 闵一教 is a building.
		return Unlike
	case s.han > 2 && s.han < 9 && strings.Trim(name, soundCharacters) == "":
		return Likely
	case (s.han == 3 && surnamed || s.han == 4 && compoundSurnames.has(name[:len("欧阳")])) && givenWords.ends(name):
		return Likely
	// Whatever word follows it, a surname of two characters begins few courses.
	case s.han == 4 && common && compoundSurnames.has(name[:len("欧阳")]) && !strings.ContainsAny(name[:len("欧阳")], "东西南北"):
		return Possible
	case s.han < 2 || s.han > 4 || common && (!surnamed || s.han == 4 || modifiers.has(name)):
		return Unlike
	// 文教 and 南校 are a building and a campus.
	case s.han == 2 && (strings.HasSuffix(name, "教") || strings.HasSuffix(name, "校")):
		return Unlike
	case common || s.digits+s.latin > 0:
		return Possible
	case s.han > 2 && compoundSurnames.has(name[:len("欧阳")]), s.han < 4 && surnamed:
		return Likely
	case s.han == 4 && !surnamed:
		return Unlike
	}
	return Possible
}

func asLatinName(name string) Likeness {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == '.' })
	if len(words) > 1 && latinTitles.has(lower(words[0])) {
		return Certain
	}
	if len(name) < 3 || len(words) == 0 || len(words) > 5 || AsCourse(name) >= Likely {
		return Unlike
	}
	for _, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); !unicode.IsUpper(first) {
			return Unlike
		}
	}
	if givenNames.has(words[0]) {
		return Likely
	}
	return Possible
}
