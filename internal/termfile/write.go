package termfile

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"kebiao/schedule"
)

// Guesses are values that nobody has confirmed. Write shows them as comments,
// as it does estimated periods, so that saving never turns one into a fact.
type Guesses struct {
	Start schedule.Date
	Weeks int
}

const unconfirmed = "  # 未经确认：核对后删去行首的 # 才会生效"

// Write returns a term file. Like every document that kebiao writes, it is in Chinese.
func Write(s Settings, guesses Guesses) []byte {
	var f file
	f.line("# kebiao 学期设置，可以发给全班同学共用：kebiao convert 课程表.pdf --term 本文件")
	f.term(s, guesses)
	f.days(s)
	f.bells(s)
	f.list("教室简称与全称，例如 逸201 写成 逸夫楼201", "rooms", len(s.Rooms), "逸: 逸夫楼")
	for _, short := range slices.Sorted(maps.Keys(s.Rooms)) {
		f.line("  %s: %s", quote(short), quote(s.Rooms[short]))
	}
	return f.Bytes()
}

// WriteAnswers returns a term file with only what prompts ask for: the start, the length and the bells.
func WriteAnswers(s Settings) []byte {
	var f file
	f.line("# kebiao 保存的回答，只在课表没有写明时使用。删除本文件即可清除。")
	f.term(s, Guesses{})
	f.bells(s)
	return f.Bytes()
}

type file struct{ bytes.Buffer }

func (f *file) line(format string, args ...any) { fmt.Fprintf(f, format+"\n", args...) }

func (f *file) section(comment string) { f.line("\n# %s", comment) }

// list begins a key with several values, and shows an example if there are none.
func (f *file) list(comment, key string, length int, example ...string) {
	f.section(comment)
	f.line("%s:", key)
	if length == 0 {
		for _, line := range example {
			f.line("  # %s", line)
		}
	}
}

func (f *file) term(s Settings, guesses Guesses) {
	f.line("# 以 # 开头的行不生效。冒号用英文的，后面留一个空格。")
	f.line("version: %d", version)
	setting(f, "第1周的周一", "start", s.Start, guesses.Start, "2026-09-07")
	setting(f, "学期共多少周", "weeks", s.Weeks, guesses.Weeks, "18")
}

// setting writes a key with one value: the fact, or as a comment the guess or else an example.
func setting[T comparable](f *file, comment, key string, fact, guess T, example string) {
	var none T
	f.section(comment)
	switch {
	case fact != none:
		f.line("%s: %v", key, fact)
	case guess != none:
		f.line("# %s: %v%s", key, guess, unconfirmed)
	default:
		f.line("# %s: %s", key, example)
	}
}

func (f *file) days(s Settings) {
	sundayFirst := ""
	if s.SundayFirst != nil {
		sundayFirst = strconv.FormatBool(*s.SundayFirst)
	}
	setting(f, "每周是否从周日开始", "sunday_first", sundayFirst, "", "true")
	setting(f, "cn：跳过法定节假日；none：节假日照常上课", "holidays", s.Holidays, "", "none")
	f.list("停课的日子：一天，或 起..止", "off", len(s.Off), "- 2026-11-05..2026-11-06")
	for _, run := range s.OffRuns() {
		if len(run) == 1 {
			f.line("  - %s", run[0])
		} else {
			f.line("  - %s..%s", run[0], run[len(run)-1])
		}
	}
	f.list("调休：前一个日期上后一个日期的课，后一个日期不上课", "makeup", len(s.Makeups), "2026-10-10: 2026-10-06")
	for _, day := range slices.Sorted(maps.Keys(s.Makeups)) {
		f.line("  %s: %s", day, s.Makeups[day])
	}
}

func (f *file) bells(s Settings) {
	periods := s.Bells.Periods
	breaks := slices.DeleteFunc(slices.Clone(periods), func(p schedule.Period) bool { return !p.Break })
	f.list("上下课时间：节次或名称，起-止", "bells", len(periods)-len(breaks), "早读: 07:20-07:45", "1: 08:00-08:45")
	f.periods("  ", periods)
	if len(breaks) > 0 {
		f.list("有名称的休息时间", "breaks", len(breaks))
	}
	for _, p := range breaks {
		f.period("  ", "- "+quote(p.Name), p)
	}
	f.switches(s)
}

func (f *file) periods(indent string, periods []schedule.Period) {
	for _, p := range periods {
		if p.Name == "" {
			f.period(indent, strconv.Itoa(p.Number), p)
		} else if !p.Break {
			f.period(indent, quote(p.Name), p)
		}
	}
}

func (f *file) period(indent, key string, p schedule.Period) {
	if isConfirmed(p) {
		f.line("%s%s: %s", indent, key, p.Span)
	} else {
		f.line("%s# %s: %s%s", indent, key, p.Span, unconfirmed)
	}
}

func isConfirmed(p schedule.Period) bool { return !p.StartEstimated && !p.EndEstimated }

func (f *file) switches(s Settings) {
	// A switch without one confirmed period would not be read back.
	switches := slices.DeleteFunc(slices.Clone(s.Bells.Switches), func(w schedule.BellSwitch) bool {
		return !slices.ContainsFunc(w.Periods, func(p schedule.Period) bool { return isConfirmed(p) && !p.Break })
	})
	f.list("作息切换：条件都满足时，改用其中列出的时间。条件有 from、until、season、days、building", "switches", len(switches),
		"- season: 10-01..04-30", "  bells: {5: 14:00-14:45}",
		"- days: [周五]", "  bells: {1: 07:45-08:30}",
		"- building: 东楼", "  bells: {3: 10:20-11:05}")
	for _, w := range switches {
		lead := "  - "
		key := func(present bool, name string, value any) {
			if present {
				f.line("%s%s: %s", lead, name, value)
				lead = "    "
			}
		}
		var days []string
		for _, day := range w.Days {
			days = append(days, day.String())
		}
		key(w.Name != "", "name", quote(w.Name))
		key(w.From != 0, "from", w.From)
		key(w.Until != 0, "until", w.Until)
		key(w.Season != schedule.Season{}, "season", w.Season)
		key(days != nil, "days", "["+strings.Join(days, ", ")+"]")
		key(w.Building != "", "building", quote(w.Building))
		f.line("%sbells:", lead)
		f.periods("      ", w.Periods)
	}
	if slices.ContainsFunc(s.BellReview, func(r schedule.ReviewItem) bool { return r.Code == CodeBellSeason }) {
		f.section("上面的切换日期是估计的，核对后请删去下面这一行")
		f.line("switch_dates_assumed: true")
	}
}

// quote keeps a user's text from being read as YAML. Go's escapes are also YAML's.
func quote(text string) string {
	plain := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if plain && text != "" && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}
