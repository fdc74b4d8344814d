package region

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
)

// A label is the text of a cell read as if it headed a row or a column.
type label struct {
	Coordinates
	// clocks are the times of day in it, in order. Zero stands for a start that is not given.
	clocks []int
	// bare is set where the periods are numbers with no unit.
	bare    bool
	isBreak bool
	// isShared is set for the header of a column that several days share.
	isShared bool
	field    lexicon.Role
	// rest is the folded text that is none of the above.
	rest string
	// plain is all of the text, folded and squeezed.
	plain string
}

const longestLabel = 64

func (l *label) numbered() bool { return len(l.Periods.List) > 0 && l.rest == "" }

// slotted reports whether the label gives a time of day and nothing that a lesson would.
func (l *label) slotted() bool {
	return l.rest == "" && (len(l.Periods.List) > 0 || l.clocks != nil || l.Part != "")
}

// isOther reports whether the label has text that is neither a coordinate nor a period's name.
func (l *label) isOther() bool { return l.rest != "" && l.Name == "" }

// namesPlace reports whether a label that ends like the name of a field is a room itself: 音乐教室.
func (l *label) namesPlace() bool {
	return l.field == lexicon.Room && lexicon.KnownField(l.rest) == lexicon.NoRole
}

// namesSlots reports whether the label is a header such as 节次 or 时间.
func (l *label) namesSlots() bool { return l.field == lexicon.Periods || l.field == lexicon.When }

// isPartOnly reports whether the label gives 上午, 下午 or 晚上 and no more of the time.
func (l *label) isPartOnly() bool {
	return l.Part != "" && l.rest == "" && l.Periods.List == nil && l.clocks == nil
}

func (l *label) isTimesOnly() bool {
	return l.laneKind() == slotLane && l.clocks != nil && !l.numbered() && l.Name == ""
}

func isDayLabel(l *label) bool { return (len(l.Days) == 1 || l.isShared) && l.rest == "" }

func isDateLabel(l *label) bool { return l.Dates != nil && l.rest == "" }

func isOneDateLabel(l *label) bool { return len(l.Dates) == 1 && l.rest == "" }

func isOwnerLabel(l *label) bool { return l.Owner != "" }

func readLabel(text string) *label {
	folded := closeMinutes(notation.Fold(uncircled(text)))
	squeezed := lexicon.Squeeze(string(folded))
	l := &label{plain: squeezed}
	if len(folded) > longestLabel && len([]rune(squeezed)) > longestLabel || strings.Contains(squeezed, "周一:") && heading.Read(text).Start.Day != 0 {
		l.rest = squeezed
		return l
	}
	if squeezed == "单" || squeezed == "双" {
		weeks, _ := notation.ParseWeeks(squeezed)
		l.Weeks = &weeks
		return l
	}
	l.field = lexicon.Field(squeezed)
	l.takeClocks(folded)
	l.takeTokens(joinHan(folded))
	if class := classIn(text); class != "" && l.clocks == nil && l.Days == nil {
		return &label{Coordinates: classWithWeeks(strings.Join(strings.Fields(class), "")), rest: squeezed, plain: squeezed}
	}
	switch {
	case lexicon.IsGrade(squeezed):
		return &label{Coordinates: Coordinates{Grade: strings.Join(strings.Fields(text), "")}, rest: squeezed, plain: squeezed}
	case l.rest == "" && l.Part == "中午" && len(l.Periods.List) == 0:
		l.Part, l.Name, l.rest, l.isBreak = "", "中午", "中午", true
	case l.rest == "":
	case l.bare && len(l.Periods.List) == 1 && strings.HasPrefix(l.rest, "眼") && strings.ContainsAny(text, "\n(（"):
		// The eye exercises begin or end a period, and have no number of their own.
		l.rest = ""
	case lexicon.IsBreak(l.rest) && (l.bare || len(l.Periods.List) == 0):
		l.Name, l.isBreak, l.Periods = l.rest, true, notation.Periods{}
	case l.rest == "早" || l.rest == "晚" || l.rest == "午" || l.rest == OtherTimes && l.clocks != nil || lexicon.IsPeriodName(l.rest) && l.field != lexicon.Teacher && len([]rune(l.rest)) <= 8:
		l.nameByRest()
	}
	return l
}

// classIn returns the text, or its first line, if that names a class. A course above its class is a lesson.
func classIn(text string) string {
	isClass := func(folded string) bool {
		return lexicon.AsClass(folded) >= lexicon.Likely && !strings.Contains(folded, "节")
	}
	firstLine, _, more := strings.Cut(text, "\n")
	first := notation.Folded(firstLine)
	switch {
	case isClass(notation.Folded(text)) && (strings.Contains(first, "级") || lexicon.AsCourse(lexicon.Squeeze(first)) < lexicon.Certain):
		return text
	case more && isClass(first) && lexicon.AsCourse(first) < lexicon.Likely:
		return firstLine
	}
	return ""
}

// classWithWeeks parts a class from the weeks in brackets after it: 会计1班（1-8周）.
func classWithWeeks(class string) Coordinates {
	if open := strings.LastIndexAny(class, "(（"); open > 0 && strings.Contains(class[open:], "周") {
		if weeks, ok := notation.ParseWeeks(class[open:]); ok {
			return Coordinates{Owner: class[:open], Weeks: &weeks}
		}
	}
	return Coordinates{Owner: class}
}

// uncircled returns ③④ as 3,4, and any text that has more than such numbers as it is.
func uncircled(text string) string {
	var numbers []string
	for _, r := range text {
		if notation.Circled(r) == 0 {
			return text
		}
		numbers = append(numbers, strconv.Itoa(notation.Circled(r)))
	}
	return strings.Join(numbers, ",")
}

// closeMinutes removes a break between the two digits of a time's minutes: 11:2⏎0.
func closeMinutes(folded []rune) []rune {
	for i := 2; i+1 < len(folded); i++ {
		if unicode.IsSpace(folded[i]) && folded[i-2] == ':' && notation.IsDigit(folded[i-1]) && notation.IsDigit(folded[i+1]) {
			folded = slices.Delete(folded, i, i+1)
		}
	}
	return folded
}

// nameByRest settles a label such as 早读, 晚自习2 or 第9节(晚自习).
func (l *label) nameByRest() {
	if len(l.Periods.List) > 0 && (!l.bare || l.Periods.List[0] > 4) {
		if l.Part == "" && strings.Contains(l.rest, "晚") {
			l.Part = "晚上"
		}
		l.Name, l.rest = l.rest, ""
		return
	}
	if l.Name = l.rest; l.Name == "自习" || l.Name == "辅导" {
		l.Name = l.Part + l.Name
	}
	l.Name += notation.Ranges(l.Periods.List)
	l.Periods = notation.Periods{}
}

// takeClocks notes the times of day and blanks them out.
func (l *label) takeClocks(folded []rune) {
	for i := range folded {
		if !notation.IsDigit(folded[i]) || i > 0 && notation.IsDigit(folded[i-1]) {
			continue
		}
		span, n := notation.ScanTimeRange(folded[i:])
		if n > 0 {
			l.clocks = append(l.clocks, span.Start, span.End)
		} else if span.Start, n = notation.ScanClock(folded[i:]); n > 0 {
			if span.Start < 5*60 {
				span.Start += 12 * 60
			}
			// 08:00起 gives only a start, and 09:40止 only an end.
			if i+n < len(folded) && strings.ContainsRune("起止", folded[i+n]) {
				if n++; folded[i+n-1] == '止' && l.clocks == nil {
					l.clocks = []int{0}
				}
			}
			l.clocks = append(l.clocks, span.Start)
		}
		for j := i; j < i+n; j++ {
			folded[j] = ' '
		}
	}
	l.Time = spanOf(l.clocks)
}

func spanOf(clocks []int) notation.TimeRange {
	if len(clocks) == 0 {
		return notation.TimeRange{}
	}
	span := notation.TimeRange{Start: clocks[0]}
	if last := clocks[len(clocks)-1]; last > span.Start {
		span.End = last
	}
	return span
}

// joinHan removes the spaces that only letter-spacing or wrapping put beside a Chinese character.
func joinHan(folded []rune) []rune {
	joined := make([]rune, 0, len(folded))
	for i, r := range folded {
		if r == ' ' || r == '\n' || r == '\t' {
			next := slices.IndexFunc(folded[i:], func(r rune) bool { return !unicode.IsSpace(r) })
			if len(joined) == 0 || next < 0 || joined[len(joined)-1] == ' ' || notation.IsHan(joined[len(joined)-1]) && notation.IsHan(folded[i+next]) {
				continue
			}
			r = ' '
		}
		joined = append(joined, r)
	}
	return joined
}

func (l *label) takeTokens(text []rune) {
	var rest []rune
	for i := 0; i < len(text); {
		n := 0
		if !unicode.IsSpace(text[i]) && (i == 0 || !notation.IsLatin(text[i-1]) || !notation.IsLatin(text[i])) {
			n = l.takeToken(text[i:], len(rest) > 0)
		}
		if n == 0 && (unicode.IsLetter(text[i]) || notation.IsDigit(text[i])) {
			for rest, n = append(rest, text[i]), 1; notation.IsDigit(text[i]) && i+n < len(text) && notation.IsDigit(text[i+n]); n++ {
				rest = append(rest, text[i+n])
			}
		}
		i += max(n, 1)
	}
	l.rest = string(rest)
	if l.rest == "今天" || l.rest == "今日" || l.rest == "休" || l.rest == "课" || l.Periods.List != nil && !l.bare && isDuration(l.rest) {
		l.rest = ""
	}
}

func isDuration(text string) bool {
	return text != "分钟" && strings.TrimLeftFunc(text, notation.IsDigit) == "分钟"
}

// takeToken reads the coordinate at the start of text and returns its length, or 0.
func (l *label) takeToken(text []rune, afterWords bool) int {
	if period := notation.Circled(text[0]); period > 0 && l.clocks != nil && !afterWords {
		l.addPeriods(notation.Periods{List: []int{period}}, true)
		return 1
	}
	if !notation.MayBegin(text[0]) {
		return 0
	}
	if first, last, n := notation.ScanDateRange(text); n > 0 {
		l.Dates = append(l.Dates, first, last)
		return n
	}
	if date, n := notation.ScanDate(text); n > 0 {
		l.Dates = append(l.Dates, date)
		return n
	}
	if days, n := notation.ScanWeekdays(text); n > 0 {
		if !slices.Equal(days, l.Days) {
			l.Days = append(l.Days, days...)
		}
		return n
	}
	if part, n := notation.ScanDayPart(text); n > 0 {
		l.Part = part
		return n
	}
	if weeks, n := notation.ScanWeeks(text); n > 0 && notation.PeriodsBeforeParity(text) == 0 {
		l.Weeks = &weeks
		return n
	}
	if periods, n := notation.ScanPeriods(text); n > 0 {
		l.addPeriods(periods, false)
		return n
	}
	if date, n := notation.ScanAsideDate(text); n > 0 && l.Days != nil && l.Dates == nil && !date.MayBePeriods() {
		l.Dates = []notation.Date{date}
		return n
	}
	if start, n := notation.ScanMorningSlang(text); n > 0 {
		if l.clocks == nil {
			l.clocks, l.Time.Start = []int{start}, start
		}
		return n
	}
	// MON 一 names its day twice.
	if len(text) == 1 && notation.IsHan(text[0]) && len(l.Days) == 1 && notation.IsLatin(rune(l.plain[0])) {
		if day, ok := notation.ParseWeekday(string(text)); ok && day == l.Days[0] {
			return 1
		}
	}
	periods, n := notation.ScanBarePeriods(text)
	if date, length := notation.ScanShortDate(text); length > 0 && length >= n && l.Dates == nil {
		// After a weekday 9-7 is a date, but 3-4 are periods.
		likePeriods := text[0] != '0' && slices.Contains(text[:length], '-') && date.MayBePeriods()
		if n == 0 || l.Days != nil && l.Part == "" && !likePeriods {
			l.Dates = []notation.Date{date}
			return length
		}
	}
	if n > 0 && (n == len(text) || !afterWords && notation.IsDigit(text[0]) && !notation.IsLatin(text[n]) || !unicode.IsLetter(text[n])) {
		l.addPeriods(periods, text[0] != '第')
		return n
	}
	return 0
}

// addPeriods prefers the small periods to the block that they make up.
func (l *label) addPeriods(p notation.Periods, bare bool) {
	had := l.Periods.List
	followsOn := len(had) > 0 && p.List[0] == had[len(had)-1]+1
	// A bare number before marked periods only counts the rows.
	afterRowNumber := l.bare && !bare && len(had) == 1 && len(p.List) > 1
	finer := !p.Blocks && (l.Periods.Blocks || len(p.List) > len(had) && !followsOn)
	switch {
	case len(had) == 0 || afterRowNumber || finer:
		l.Periods, l.bare = p, bare
	case p.Blocks == l.Periods.Blocks && followsOn:
		l.Periods.List = slices.Concat(had, p.List)
	}
}
