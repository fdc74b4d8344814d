package region

import (
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// shareTimes gives a line such as 上课时间：每周三第7-8节 to the table beside it, if that has no times of its own.
func shareTimes(regions []*Region) []*Region {
	var kept []*Region
	for i, r := range regions {
		at, before, ok := r.sharedTime()
		if ok && (giveTime(slices.All(regions[i+1:]), at) || giveTime(slices.Backward(regions[:i]), at)) {
			if r.Text = before; before == "" {
				continue
			}
		}
		kept = append(kept, r)
	}
	return kept
}

// sharedTime reads the labelled time that ends a line, and returns the rest of the line with it.
func (r *Region) sharedTime() (at Coordinates, before string, ok bool) {
	if r.Kind != Loose || !strings.Contains(r.Text, "时间") {
		return at, "", false
	}
	lead, value, found := strings.Cut(notation.Folded(r.Text), "时间:")
	start := strings.LastIndexByte(lead, ' ') + 1
	kind := lead[start:]
	if !found || kind != "" && !lexicon.Words("上课 授课 活动 服务 辅导").Has(kind) && !lexicon.IsPeriodName(kind) {
		return at, "", false
	}
	l := readLabel(strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(value), "每天"), "每"))
	before = strings.TrimSpace(string([]rune(r.Text)[:utf8.RuneCountInString(lead[:start])]))
	return l.Coordinates, before, l.slotted() && len(l.clocks) <= 2 && len(l.Dates) < 2
}

// giveTime reports whether the nearest table, a few lines away, needed the time.
func giveTime(regions func(func(int, *Region) bool), at Coordinates) bool {
	const farthest = 4
	lines := 0
	for _, r := range regions {
		if lines++; lines <= farthest && (r.Kind == Loose || r.Kind == Remark) {
			continue
		}
		if !r.lacksTimes() || r.Kind == Catalogue && at.Days == nil && at.Dates == nil {
			return false
		}
		if r.Kind == Catalogue {
			r.Kind = List
		}
		for i := range r.Entries {
			r.Entries[i].At = r.Entries[i].At.with(at)
		}
		return true
	}
	return false
}

func (r *Region) lacksTimes() bool {
	return (r.Kind == Grid || r.untimed) && len(r.Entries) > 0 && !slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.At.HasSlot() })
}
