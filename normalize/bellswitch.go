package normalize

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// Schools that change their bells keep summer time between the May and October holidays.
var (
	usualSummer = schedule.Season{From: 501, Until: 930}
	usualWinter = schedule.Season{From: 1001, Until: 430}
	springTerm  = schedule.Season{From: 201, Until: 731}
	autumnTerm  = schedule.Season{From: 801, Until: 131}
)

// A variant is what the heading over some bell times says.
type variant struct {
	heading        string
	season         datetime.Season
	days           []schedule.Weekday
	summer, winter bool
}

// readVariant reads a heading. One of the remarks may give the dates of the season that it names.
func readVariant(heading string, remarks ...string) variant {
	v := variant{heading: heading, season: datetime.ReadSeason(heading), summer: strings.Contains(heading, "夏"), winter: strings.Contains(heading, "冬")}
	for i, folded := 0, notation.Fold(heading); i < len(folded); i++ {
		days, n := notation.ScanWeekdays(folded[i:])
		for _, day := range days {
			v.days = append(v.days, schedule.Weekday(day))
		}
		i += max(n-1, 0)
	}
	for _, clause := range strings.FieldsFunc(strings.Join(remarks, "。"), func(r rune) bool { return strings.ContainsRune("，,；;。\n", r) }) {
		if said := readVariant(clause); v.summer != v.winter && said.summer == v.summer && said.winter == v.winter {
			v.season = cmp.Or(v.season, said.season)
		}
	}
	return v
}

func (v variant) isSeasonal() bool {
	return v.summer || v.winter || v.season != datetime.Season{} || strings.ContainsAny(v.heading, "春秋")
}

// usualSeason guesses when the times hold, by the heading's words or else by the one date that it gives.
func (v variant) usualSeason() schedule.Season {
	inAutumn := func(day int) bool { return day >= 801 }
	switch isAutumn := strings.Contains(v.heading, "秋"); {
	case v.summer:
		return usualSummer
	case v.winter:
		return usualWinter
	case v.season == datetime.Season{} && strings.Contains(v.heading, "学期"):
		if isAutumn {
			return autumnTerm
		}
		return springTerm
	case isAutumn || inAutumn(v.season.From) || v.season.Until != 0 && !inAutumn(v.season.Until):
		return usualWinter
	}
	return usualSummer
}

// usualness ranks variants for the place of the main table.
func usualness(heading string) int {
	switch v := readVariant(heading); {
	case v.summer:
		return -1
	case lexicon.Words("其他 其余").Within(heading):
		return 9
	case strings.Contains(heading, "春秋"):
		return 1
	default:
		return len(v.days)
	}
}

// switchesFor says when or where the times under a heading hold. Assumed is what had to be guessed, if anything.
func (b *printedBells) switchesFor(heading string, periods []schedule.Period) (switches []schedule.BellSwitch, assumed string) {
	v := readVariant(heading, b.remarks...)
	s := schedule.BellSwitch{Name: heading, Days: v.days, Periods: periods}
	if !v.isSeasonal() && v.days == nil {
		for _, s.Building = range buildingsIn(heading) {
			switches = append(switches, s)
		}
		return switches, ""
	}
	if v.isSeasonal() {
		printed, usual := b.seasonOf(v), v.usualSeason()
		s.Season = schedule.Season{From: cmp.Or(printed.From, usual.From), Until: cmp.Or(printed.Until, usual.Until)}
		if printed.From == 0 || printed.Until == 0 {
			assumed = fmt.Sprintf("作息表没有写全「%s」的起止日期，暂按每年%d月%d日至%d月%d日处理。请用 --save-term 导出学期文件后更正。",
				heading, s.Season.From/100, s.Season.From%100, s.Season.Until/100, s.Season.Until%100)
		}
	}
	return []schedule.BellSwitch{s}, assumed
}

// seasonOf completes a variant's dates: of two seasons, each ends where the other begins.
func (b *printedBells) seasonOf(v variant) datetime.Season {
	var others []datetime.Season
	for _, table := range b.tables {
		if other := readVariant(table.variant, b.remarks...); other.heading != v.heading && other.isSeasonal() {
			others = append(others, other.season)
		}
	}
	if len(others) != 1 {
		return v.season
	}
	// 10月8日前 leaves that day to 10月8日起.
	if v.season.Until == others[0].From {
		v.season.Until = 0
	}
	return datetime.Season{From: cmp.Or(v.season.From, shiftDay(others[0].Until, 1)), Until: cmp.Or(v.season.Until, shiftDay(others[0].From, -1))}
}

// shiftDay moves a day that is written as month*100+day. Zero stays zero.
func shiftDay(day, by int) int {
	const leapYear = 2000
	if day == 0 {
		return 0
	}
	_, month, dayOfMonth := (schedule.NewDate(leapYear, day/100, day%100) + schedule.Date(by)).Civil()
	return month*100 + dayOfMonth
}

// buildingsIn reads 东楼、南楼上课时间. The names in 1、2号楼 share their last word.
func buildingsIn(heading string) []string {
	names := strings.FieldsFunc(strings.TrimSuffix(strings.TrimSuffix(heading, "时间"), "上课"), func(r rune) bool { return strings.ContainsRune("、，,/及和", r) })
	isNumber := func(r rune) bool {
		return !notation.IsHan(r) || strings.ContainsRune("第一二三四五六七八九十东南西北", r)
	}
	for i := len(names) - 2; i >= 0; i-- {
		if strings.TrimFunc(names[i], isNumber) == "" && len([]rune(names[i])) <= 2 {
			names[i] += strings.TrimLeftFunc(names[i+1], isNumber)
		}
	}
	return names
}

// addRemark keeps text beside the bells that may date their seasons, and doubts one that moves them.
func (b *printedBells) addRemark(p *part) {
	if !strings.ContainsAny(p.Text, "夏冬月") {
		return
	}
	b.remarks = append(b.remarks, p.Text)
	// 请提前10分钟到教室 moves no bell.
	moves := lexicon.Words("顺延 推迟 推后 延后 提前").Within(p.Text) && lexicon.Words("分钟 小时").Within(p.Text) && !lexicon.Words("请 钟到 钟进").Within(p.Text)
	if moves && readVariant(p.Text).isSeasonal() && !slices.ContainsFunc(p.review, func(r schedule.ReviewItem) bool { return r.Kind == schedule.Doubt }) {
		b.unapplied = append(b.unapplied, item(schedule.Doubt, codeUnreadText, p.source(p.Pos, p.Text), "这段说明像是改变了一部分日子的作息时间，没有采用，请核对。"))
	}
}
