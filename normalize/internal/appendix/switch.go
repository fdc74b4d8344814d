package appendix

import (
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// ReadSwitch reads a title that ends in when and where its bells hold, such as
// 冬季作息（2026-10-01 起，周一、周五，东楼）. It reports whether all the conditions are exact.
func ReadSwitch(title string) (w schedule.BellSwitch, ok bool) {
	title = strings.TrimSpace(title)
	open := strings.LastIndex(title, "（")
	if open <= 0 || !strings.HasSuffix(title, "）") {
		return w, false
	}
	w.Name = title[:open]
	for condition := range strings.SplitSeq(strings.TrimSuffix(title[open+len("（"):], "）"), "，") {
		if !addCondition(&w, condition) {
			return w, false
		}
	}
	return w, true
}

func addCondition(w *schedule.BellSwitch, printed string) bool {
	text := plain(printed)
	var err error
	if from, found := strings.CutSuffix(strings.TrimSuffix(text, "执行"), "起"); found {
		w.From, err = schedule.ParseDate(strings.TrimPrefix(from, "自"))
		return err == nil
	}
	if until, found := strings.CutSuffix(text, "止"); found {
		w.Until, err = schedule.ParseDate(strings.Trim(until, "到至为"))
		return err == nil
	}
	if season, found := strings.CutPrefix(text, "每年"); found {
		first, last, _ := strings.Cut(season, "至")
		from, hasFrom := notation.ParseDate(first)
		until, hasUntil := notation.ParseDate(last)
		w.Season = schedule.Season{From: from.Month*100 + from.Day, Until: until.Month*100 + until.Day}
		return hasFrom && hasUntil
	}
	if _, n := notation.ScanWeekdays([]rune(text)); n > 0 {
		return addDays(w, text)
	}
	isPlace := w.Building == "" && !strings.Contains(text, "、") && max(lexicon.AsPlace(text), lexicon.AsCampus(text)) >= lexicon.Likely
	w.Building = strings.TrimSpace(printed)
	return isPlace
}

// addDays reads 周一至周三、周五.
func addDays(w *schedule.BellSwitch, text string) bool {
	for part := range strings.SplitSeq(text, "、") {
		days, n := notation.ScanWeekdays([]rune(part))
		if n == 0 || n < len([]rune(part)) {
			return false
		}
		for _, day := range days {
			w.Days = append(w.Days, schedule.Weekday(day))
		}
	}
	return true
}
