package region

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// shareTimes gives a line such as 上课时间：每周三第7-8节 to the table beside it, if that has no times of its own.
func shareTimes(regions []*Region) []*Region {
	var kept []*Region
	// Beside a timetable, a list of courses is its key, or has those that need no time.
	hasTimetable := slices.ContainsFunc(regions, func(r *Region) bool { return r.Kind == Grid || r.Kind == List })
	needs := func(r *Region, at Coordinates) bool {
		return r.lacksTimes() && (r.Kind != Catalogue || !hasTimetable && (at.Days != nil || at.Dates != nil))
	}
	for i, r := range regions {
		if at, before, ok := r.sharedTime(); ok {
			beside := []*Region{nearestTable(slices.All(regions[i+1:])), nearestTable(slices.Backward(regions[:i]))}
			if j := slices.IndexFunc(beside, func(table *Region) bool { return table != nil && needs(table, at) }); j >= 0 {
				beside[j].takeTime(at)
				r.Text = before
			}
		}
		if r.Kind != Loose || r.Text != "" {
			kept = append(kept, r)
		}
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

// nearestTable returns the first region that is more than a line, unless it is far away.
func nearestTable(regions iter.Seq2[int, *Region]) *Region {
	const farthest = 4
	lines := 0
	for _, r := range regions {
		if !r.IsLine() {
			return r
		}
		if lines++; lines > farthest {
			break
		}
	}
	return nil
}

func (r *Region) takeTime(at Coordinates) {
	if r.Kind == Catalogue {
		r.Kind = List
	}
	for i := range r.Entries {
		r.Entries[i].At = r.Entries[i].At.with(at)
	}
}

func (r *Region) lacksTimes() bool {
	return (r.Kind == Grid || r.slotless) && len(r.Entries) > 0 && !slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.At.HasSlot() })
}
