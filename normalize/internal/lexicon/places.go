package lexicon

import (
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
)

var (
	placeWords = dictionary{spaced: "楼 馆 室 厅 机房 场 堂 中心 基地 泳池 车间 工厂 教室 阶教 大厦 琴房 球房 健身房 舞蹈房 练功房 形体房 工坊 工作坊 校外 校内 " +
		"创客空间 影棚 病房 面点房 面点间 操作间 菜间 附院 少年宫 阁 斋 阶 户外 室外 本班 医院 跑道 平台"}
	buildingWords = dictionary{spaced: "楼 馆 室 厅 机房 场 教 座 栋 幢 阶 苑 区 院 堂 中心 多媒体 号 园 房"}
	onlinePlaces  = dictionary{spaced: "线上 在线 网课 网络 线上教学 线上授课 线上课程 网络教学 网络授课 网上 网络课程 在线课程 腾讯会议 腾讯课堂 钉钉 雨课堂 学习通 智慧树 超星 " +
		"尔雅 慕课 mooc zoom teams online"}
	latinPlaces = dictionary{spaced: "room rm hall lab building gym library field classroom studio centre center theatre court pool auditorium playground"}
	noPlaces    = dictionary{spaced: "未排地点 未排教室 未安排 未安排教室 未安排地点 无地点 无教室 不排教室 不占用教室 地点待定 教室待定 待定 待通知 未定 另行通知"}
	blanks      = dictionary{spaced: "无 空 暂无 暂无课程 无课 不排课 不开放 闭馆 没课 空课 空闲 休 null none nil nan n/a na tba tbd free x 待确认"}
	offices     = dictionary{spaced: "处 科 办 办公室 学院 系 部 教研室 学校 大学 中学 小学 组"}
	campusWords = dictionary{spaced: "校区 本部 校园 分校 大学城"}
)

// IsBlank reports whether text only says that there is nothing: 无, 待定, /, ---.
func IsBlank(text string) bool {
	text = lower(Squeeze(text))
	return strings.Trim(text, "-/\\_.·、,;*×=()[]{}—╱／") == "" || blanks.has(strings.TrimRight(text, "-!。")) || noPlaces.has(text)
}

// IsNoPlace reports whether text stands for a room that is not yet known.
func IsNoPlace(text string) bool { return noPlaces.has(text) }

// IsRoom reports whether text can only be a place on the ground, and not a way of teaching such as 线上.
func IsRoom(text string) bool {
	return AsPlace(text) == Certain || utf8.RuneCountInString(text) > 2 && strings.ContainsAny(text[len(text)-len("楼"):], "楼馆室厅场房")
}

// IsOnlyRoom reports whether a remark is a numbered room, and no sentence that has one in it.
func IsOnlyRoom(text string) bool {
	s, end := shapeOf(text), strings.TrimRight(text, "室")
	if s.han+s.latin+s.digits > 12 || strings.ContainsAny(text, " ,;:周节在到至改去的带群考疑级需用材") || IsNoPlace(text) || s.han == 0 && s.latin > 1 {
		return false
	}
	return s.digits > 0 && notation.IsDigit(rune(end[len(end)-1])) && IsRoom(text)
}

// PlaceIn returns the room that a sentence leads up to with 在, 到 or 地点, or nothing.
func PlaceIn(sentence string) string {
	const longest = 14
	for i := range sentence {
		lead := Words("地点为 地点在 地点: 地点 教室为 教室: 在 到 至 为").Prefix(sentence[i:])
		if lead == "" {
			continue
		}
		rest, _, _ := strings.Cut(strings.TrimSpace(sentence[i+len(lead):]), ",")
		for place := []rune(rest)[:min(utf8.RuneCountInString(rest), longest)]; len(place) > 2; place = place[:len(place)-1] {
			if text := string(place); !Words("上 课 进 行 内 里").Ends(text) && IsRoom(text) {
				return text
			}
		}
	}
	return ""
}

// IsOffice reports whether text names a part of a school that signs notices.
func IsOffice(text string) bool { return offices.ends(text) }

// DescribesPlace reports whether text in brackets after a room may say more of that room: 多媒体, 南区, 东.
func DescribesPlace(text string) bool {
	return len(text) <= len("东") || buildingWords.ends(text) || AsPlace(text) > Unlike && AsPerson(text) < Likely || strings.ContainsAny(text, "层侧")
}

// AsPlace says how much text looks like a room.
func AsPlace(text string) Likeness {
	lowered := lower(text)
	core := withoutAsides(text)
	s, unnumbered := shapeOf(core), strings.TrimRight(core, "0123456789 ()")
	switch {
	case noPlaces.has(text):
		return Certain
	case onlinePlaces.has(lowered) || onlinePlaces.has(lower(core)):
		return Likely
	case strings.HasSuffix(core, "班") && core != "本班" || s.longestNumber > 6 || IsYears(text) || IsSectionName(text) || strings.Contains(core, "教授") || s.digits == 0 && Words("教授) 讲师)").Ends(text) && !placeWords.ends(core):
		return Unlike
	case s.han == 0:
		return asLatinPlace(lowered, s)
	case s.latin > 4 && AsCourse(core[:strings.IndexFunc(core, notation.IsHan)]) >= Likely:
		// An English word is more of a course's name.
		return Unlike
	// 楼-105 has lost the name of its building.
	case s.han == 1 && strings.HasPrefix(core, "楼"):
		return Possible
	case s.han == 1 && strings.HasSuffix(core, "区"), IsNumberedClass(core) && namesMajor(core):
		return Possible
	case s.digits > 0 && buildingWords.within(core) && (s.longestNumber > 1 || !courseWords.ends(unnumbered)):
		return Certain
	case placeWords.ends(strings.TrimRight(core, "ABCDEFGH东西南北中一二三四五六七八九区座层侧 -")):
		if courseWords.ends(core) {
			return Possible
		}
		return Likely
	case s.han == 2 && s.digits+s.latin == 0 && strings.Trim(core, "一二三四五六七八九东西南北") == core[len("一"):] && Words("教 操").Ends(core):
		return Likely
	case s.digits > 0 && placeWords.ends(unnumbered) && !courseWords.ends(unnumbered):
		return Likely
	case s.longestNumber >= 3 && !strings.ContainsAny(core, "级届") && !beginsWithYear(core):
		return Likely
	case s.digits > 0 && !courseWords.within(core), placeWords.within(core) && !courseWords.within(core), onlinePlaces.within(lowered) && !courseWords.within(core):
		return Possible
	}
	return Unlike
}

func asLatinPlace(lowered string, s shape) Likeness {
	for word := range strings.FieldsSeq(lowered) {
		if latinPlaces.has(strings.TrimSuffix(word, ".")) {
			return Likely
		}
	}
	switch {
	case s.digits == 0 || s.latin > 5 || strings.ContainsAny(lowered, ":,") || s.longestNumber < 3 && strings.Contains(lowered, "/"):
		return Unlike
	case s.longestNumber > 4 || s.digits < 3 && s.latin == 0 || s.digits < 2:
		return Possible
	case s.latin+s.other > 0:
		return Certain
	}
	return Likely
}

// AsCampus says how much text looks like a campus.
func AsCampus(text string) Likeness {
	core := withoutAsides(text)
	s := shapeOf(core)
	switch {
	case s.digits+s.latin+s.other > 0 || s.han > 9 || strings.ContainsAny(core, "楼馆室 "):
		return Unlike
	case campusWords.ends(core):
		return Certain
	case s.han >= 2 && s.han <= 4 && strings.HasSuffix(core, "区"):
		return Likely
	}
	return Unlike
}

// EndsCampus reports whether a campus's name ends where text does.
func EndsCampus(text string) bool { return campusWords.ends(text) }

// AsClasses says how much text looks like a class of students, or a list of them.
func AsClasses(text string) Likeness {
	best := Unlike
	parts := make([]string, 0, 8)
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' || r == '、' }) {
		parts = append(parts, part)
	}
	// A long list may be cut short in the middle of a name.
	if n := len(parts); n > 1 && (strings.HasSuffix(text, "..") || strings.HasSuffix(text, "…")) {
		parts = parts[:n-1]
	}
	for _, part := range parts {
		like := AsClass(strings.TrimSpace(part))
		if like == Unlike && shapeOf(part).han > 0 {
			return Unlike
		}
		best = max(best, like)
	}
	if best == Possible && len(parts) > 1 {
		return Likely
	}
	return best
}

// AsClass says how much text looks like the name of one class: 高一(3)班, 七2, 计科2301.
func AsClass(text string) Likeness {
	// English words, or several Chinese ones, are a course's name or a list.
	if s := shapeOf(text); s.latin > 4 && s.han < 2 && text != strings.ToUpper(text) && !strings.HasPrefix(lower(text), "class") || listsCourses(text) {
		return Unlike
	}
	text = Squeeze(text)
	if strings.Contains(text, "班") {
		text = withoutAsides(text)
	}
	s, length := shapeOf(text), utf8.RuneCountInString(text)
	if length < 2 || length > 30 || s.han == 1 && strings.HasSuffix(text, "日") || strings.ContainsAny(text, ":/") || strings.HasSuffix(text, "表") || strings.Contains(text, "学期") || s.longestNumber > 4 && strings.Contains(text, "级") && !beginsWithYear(text) {
		return Unlike
	}
	if stem, ok := strings.CutSuffix(strings.TrimRight(text, ")"), "班"); ok {
		last, _ := utf8.DecodeLastRuneInString(stem)
		switch {
		case strings.ContainsRune("本全各分合上下值跟早晚走行政学该每同", last):
			return Unlike
		case s.digits+s.latin > 0 || strings.ContainsAny(stem, "一二三四五六七八九十甲乙丙丁"):
			return Certain
		}
		return Likely
	}
	if IsGradeAndNumber(text) || isYearMajorAndNumber(text) {
		return Likely
	}
	if lowered := lower(text); strings.HasPrefix(lowered, "class") && s.digits > 0 {
		return Likely
	}
	switch {
	case s.han == 0 || s.longestNumber < 2 || buildingWords.within(text):
		return Unlike
	case strings.ContainsAny(text, "级届") || beginsWithYear(text):
		return Likely
	case wordsAfterNumber(text) > 2 && !notation.IsDigit(rune(text[0])) || Words("分钟 周 节").Within(text):
		// A class's number begins or ends it, but for a word such as 卓越.
		return Unlike
	}
	return Possible
}

func wordsAfterNumber(text string) (han int) {
	return shapeOf(text[strings.IndexFunc(text, notation.IsDigit):]).han
}

func listsCourses(text string) bool {
	if strings.Contains(text, "班") || shapeOf(text).han < 4 || !strings.ContainsAny(text, " \n\t") {
		return false
	}
	words := strings.Fields(text)
	return len(words) > 2 && courseWords.within(words[0]) && courseWords.within(words[1])
}

// IsNumberedClass matches a subject with a year and a class's number, which
// many rooms resemble: 会计2401, 机械24-1, 法学2401-2403.
func IsNumberedClass(text string) bool {
	number := strings.TrimLeftFunc(text, notation.IsHan)
	stem, digits := strings.TrimSuffix(text, number), number
	if len(number) > 4 && number[4] == '-' && (len(number) == len("2401-03") || len(number) == len("2401-2403") && number[:2] == number[5:7]) {
		digits = number[:4]
	}
	if len(number) > 3 && number[2] == '-' {
		digits = number[:2] + "0" + number[3:]
	}
	return len(stem) >= len("会计") && len(digits) >= 4 && len(digits) <= 6 && shapeOf(digits).digits == len(digits) &&
		digits[:2] >= "15" && digits[:2] < "40" && (majors.has(stem) || !buildingWords.within(text)) && !strings.ContainsAny(text, "年月周期")
}

var majors = dictionary{spaced: "计科 软工 网工 物联 信安 信管 信计 数媒 电气 电信 电商 机电 机制 车辆 土木 建环 给排水 测绘 化工 应化 高分子 食品 制药 临床 口腔 预防 " +
	"检验 影像 麻醉 工商 工管 人力 财管 国贸 公管 行管 社工 学前 小教 汉文 商英 应数 应物 光电 微电 测控 能动 园林 动医 农学 林学 视传 环设"}

func namesMajor(text string) bool { return majors.within(text) || courseWords.within(text) }

func beginsWithYear(text string) bool {
	return len(text) > 4 && text[:4] >= "2010" && text[:4] < "2060" && shapeOf(text[:5]).digits == 4
}

// IsSectionName matches a teaching class that is named after its course: 体育-0002.
func IsSectionName(text string) bool {
	dash := strings.LastIndexByte(text, '-')
	number := strings.TrimRight(text[dash+1:], "ABCDEFGH")
	if dash < 0 || len(number) < 2 || number[0] != '0' || strings.Trim(number, "0123456789") != "" || strings.ContainsAny(text, "/;") {
		return false
	}
	stem := text[:dash]
	return (AsCourse(stem) >= Likely || strings.HasPrefix(number, "00") && len(number) == 4 && shapeOf(stem).han > 1) && !placeWords.ends(stem)
}

// IsCourseSection reports whether text, though shaped like a class, may be a
// course with its section's number: 随机过程2班. A class begins with its year.
func IsCourseSection(text string) bool {
	stem := strings.TrimRight(strings.TrimSuffix(text, "班"), "0123456789")
	if len(text)-len(stem) > len("99班") || len(stem) <= len("会计") || shapeOf(stem[:2]).digits == 2 {
		return false
	}
	return AsCourse(stem) >= Likely
}

// IsGradeAndNumber matches a school class printed without 班: 高一3, 七(2), 三年级1, 二.4.
func IsGradeAndNumber(text string) bool {
	staged := strings.TrimLeft(text, "高初小")
	grade, size := utf8.DecodeRuneInString(staged)
	if !strings.ContainsRune("一二三四五六七八九", grade) && (staged == text || !strings.ContainsRune("123456", grade)) {
		return false
	}
	number := strings.Trim(strings.TrimLeft(staged[size:], "年级"), "().-·")
	return number != "" && len(number) <= 2 && strings.Trim(number, "0123456789") == ""
}

// isYearMajorAndNumber matches a vocational school's class: 25计2, 26电商1.
func isYearMajorAndNumber(text string) bool {
	if len(text) < len("25计2") || text[:2] < "20" || text[:2] >= "40" || !notation.IsDigit(rune(text[1])) {
		return false
	}
	major := strings.TrimRight(text[2:], "0123456789")
	number, s := len(text)-2-len(major), shapeOf(major)
	return number == 1 && s.han*len("计") == len(major) && s.han > 0 && s.han < 5 && !buildingWords.within(major) && !strings.ContainsAny(major, "年月日周节人东南西北")
}

// IsGrade reports whether text names a year of students and no class: 高一, 三年级, 2024级.
func IsGrade(text string) bool {
	text = Squeeze(text)
	if stem, ok := strings.CutSuffix(text, "级"); ok {
		stem = strings.TrimLeft(strings.TrimSuffix(stem, "年"), "高初小中学")
		return stem != "" && strings.Trim(stem, "0123456789一二三四五六七八九") == ""
	}
	stem := strings.TrimLeft(text, "高初大研")
	return len(text) == len("高一") && len(stem) == len("一") && strings.ContainsAny(stem, "一二三四")
}
