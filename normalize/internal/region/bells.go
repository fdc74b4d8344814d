package region

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
)

// fewestBells is how many timed periods make a table of bells.
const fewestBells = 3

// bellsOf gives a bell its times: one span, or one for each of its periods.
func bellsOf(b Bell, clocks []int) []Bell {
	if len(clocks) == 0 || b.Name == OtherTimes || b.Name == "" && b.Periods.List == nil {
		return nil
	}
	if b.Periods.List != nil {
		b.Name, b.Break = "", false
	}
	if n := len(b.Periods.List); n < 2 || len(clocks) != 2*n {
		b.Time = spanOf(clocks)
		return []Bell{b}
	}
	var bells []Bell
	for i, period := range b.Periods.List {
		one := b
		one.Periods.List, one.Time = []int{period}, spanOf(clocks[2*i:2*i+2])
		bells = append(bells, one)
	}
	return bells
}

// isVariant reports whether a heading says when or where its times hold.
func isVariant(text string) bool {
	// The cells of a timetable are asked too, and are spared the grammars.
	const longest = 60
	folded := notation.Folded(text)
	return strings.ContainsAny(folded, "夏冬春秋月楼馆") ||
		len(text) <= longest && (lexicon.AsCampus(folded) >= lexicon.Likely || notation.Mentioned(text).Days != nil || datetime.ReadSeason(text) != datetime.Season{})
}

// bellTable reads the rows that pair a period with its times.
func (v view) bellTable() *Region {
	r := &Region{Kind: BellTable}
	var taken []*box
	variants := map[int]string{}
	for row := range v.rows() {
		boxes := slices.DeleteFunc(v.across(row, 0, v.cols()), func(b *box) bool { return b.used })
		if slices.ContainsFunc(boxes, func(b *box) bool { return b.label.clocks != nil }) {
			if bells, ok := v.bellRow(row, boxes, variants); ok {
				r.Bells, taken = append(r.Bells, bells...), append(taken, boxes...)
			}
			continue
		}
		for _, b := range boxes {
			// A title alone in its row speaks for all the columns, if it names one season.
			from, to := v.left(b), v.right(b)
			if len(boxes) == 1 {
				if from, to = 0, v.cols(); !namesOneSeason(b.text) {
					continue
				}
			}
			for col := from; col < to && isVariant(b.text) && v.top(b) == row; col++ {
				if len(boxes) > 1 && strings.Contains(b.text, "月") && namesOneSeason(variants[col]) && !namesOneSeason(b.text) {
					variants[col] += b.text
				} else {
					variants[col] = strings.Join(strings.Fields(b.text), "")
				}
			}
			if b.label.field != lexicon.NoRole {
				taken = append(taken, b)
			}
		}
	}
	// A few bells will do if they are all that the table holds, under a header.
	headed := len(r.Bells) > 0 && len(r.Bells) == v.rows()-1 && taken[0].label.field == lexicon.Periods
	if countNumbered(r.Bells) < fewestBells && !headed {
		return nil
	}
	for _, b := range taken {
		r.take(b)
	}
	return r
}

func namesOneSeason(text string) bool {
	return strings.Contains(text, "夏") != strings.Contains(text, "冬")
}

func countNumbered(bells []Bell) (n int) {
	for _, b := range bells {
		if b.Periods.List != nil {
			n++
		}
	}
	return n
}

// bellRow reads names and times that alternate along a row, either first. A
// row that also names a day or a course is a lesson.
func (v view) bellRow(row int, boxes []*box, variants map[int]string) (bells []Bell, ok bool) {
	boxes = slices.DeleteFunc(slices.Clone(boxes), func(b *box) bool {
		l := b.label
		partOfDay := l.clocks == nil && l.Periods.List == nil && (l.rest == "" && l.Days == nil || l.Name == "中午" && v.bottom(b)-v.top(b) > 1)
		duration := strings.Contains(b.text, "分") && l.Name == "" && l.clocks == nil || strings.Contains(b.text, "min")
		return partOfDay || duration
	})
	timeFirst := boxes[0].label.slotted() && boxes[0].label.Periods.List == nil
	if timeFirst {
		i := slices.IndexFunc(boxes, func(b *box) bool { return b.label.clocks == nil })
		if i < 0 {
			return nil, true
		}
		boxes = slices.Concat(boxes[i:i+1], boxes[:i], boxes[i+1:])
	}
	var current *band
	finish := func() {
		if current == nil {
			return
		}
		for _, c := range current.clocks {
			bells = append(bells, bellsOf(Bell{Periods: current.Periods, Name: current.Name, Break: current.isBreak, Variant: c.variant}, c.clocks)...)
		}
	}
	for i, b := range boxes {
		l := b.label
		if i > 0 && lexicon.Words("同左 同前 同夏季 同冬季").Has(b.text) {
			l = boxes[i-1].label
		}
		inPeriod := current != nil && current.Periods.List != nil && !current.label.label.bare
		if l.Days != nil || l.Weeks != nil || inPeriod && l.isOther() && max(lexicon.AsCourse(l.rest), lexicon.AsPlace(l.rest)) >= lexicon.Likely {
			return nil, false
		}
		if l.Periods.List != nil || l.rest != "" && clocksBySeason(b.text) == nil {
			finish()
			current = &band{isBreak: l.isBreak || l.Name == "", label: b}
			if current.Name = cmp.Or(l.Name, l.rest); l.rest == "" {
				current.Periods = l.Periods
			}
		}
		if seasons := clocksBySeason(b.text); seasons != nil && current != nil {
			current.clocks = append(current.clocks, seasons...)
		} else if l.clocks != nil && current != nil && v.top(b) == row {
			// Times that are merged across the seasons' columns hold in each.
			for col, seen := v.left(b), ""; col < v.right(b); col++ {
				if col == v.left(b) || variants[col] != seen {
					current.addBellClocks(variants[col], l.clocks)
				}
				seen = variants[col]
			}
		}
	}
	finish()
	return bells, true
}

// addBellClocks keeps a second whole time under the same heading apart, so that the conflict is seen.
func (s *band) addBellClocks(variant string, clocks []int) {
	if len(clocks) == 2 && len(s.Periods.List) == 1 && slices.ContainsFunc(s.clocks, func(c bandClocks) bool { return c.variant == variant && len(c.clocks) == 2 }) {
		s.clocks = append(s.clocks, bandClocks{variant: variant, clocks: clocks})
	} else {
		s.addClocks(variant, clocks, nil)
	}
}

// clocksBySeason reads 夏14:30-15:15 冬14:00-14:45, or the same with each season after its time.
func clocksBySeason(text string) (seasons []bandClocks) {
	if !strings.ContainsAny(text, "夏冬") {
		return nil
	}
	folded, beside := notation.Fold(text), []string{""}
	for i := 0; i < len(folded); i++ {
		if span, n := notation.ScanTimeRange(folded[i:]); n > 0 {
			seasons, beside, i = append(seasons, bandClocks{clocks: []int{span.Start, span.End}}), append(beside, ""), i+n-1
		} else if folded[i] == '夏' || folded[i] == '冬' {
			beside[len(beside)-1] = string(folded[i]) + "季"
		}
	}
	if beside[len(beside)-1] != "" {
		beside = beside[1:]
	}
	for i := range seasons {
		seasons[i].variant = beside[i]
	}
	return seasons
}

// gatherBells turns runs of loose lines such as 第1节 8:00-8:45 into tables of bells.
func gatherBells(regions []*Region) []*Region {
	var gathered []*Region
	variant := ""
	for i := 0; i < len(regions); {
		table := &Region{Kind: BellTable, Pos: regions[i].Pos}
		end := i
		for ; end < len(regions) && regions[end].IsLine(); end++ {
			bells, ok := bellLine(regions[end].Text)
			if !ok {
				break
			}
			table.Bells = append(table.Bells, bells...)
		}
		r := table
		if countNumbered(table.Bells) < fewestBells {
			r, end = regions[i], i+1
		}
		if r.Kind == Loose && namesOneSeason(r.Text) && len(r.Text) < 120 {
			variant = r.Text
		}
		for j := range r.Bells {
			if r.Kind == BellTable {
				r.Bells[j].Variant = cmp.Or(r.Bells[j].Variant, variant)
			}
		}
		gathered, i = append(gathered, r), end
	}
	return gathered
}

// readStrayBells reads the bells in the lines that are left, which were too few to make a table.
func readStrayBells(regions []*Region) []*Region {
	for _, r := range regions {
		if r.IsLine() && strings.ContainsAny(r.Text, ":：") {
			// The numbers may begin again after noon, and one line does not show where that is in the day's count.
			restarts := func(b Bell) bool { return b.Periods.List != nil && b.Periods.List[0] <= 4 && b.Time.Start >= 12*60 }
			if bells, ok := bellLine(r.Text); ok && !slices.ContainsFunc(bells, restarts) {
				r.Bells = bells
			}
		}
	}
	return regions
}

// bellLine reads a line that holds only periods and their times.
func bellLine(text string) (bells []Bell, ok bool) {
	if readLabel(text).isPartOnly() {
		return nil, true
	}
	folded := notation.Fold(text)
	if colon := slices.Index(folded, ':'); colon > 0 && colon < 12 && strings.ContainsAny(string(folded[:colon]), "注间息") && !notation.IsDigit(folded[colon-1]) {
		folded = folded[colon+1:]
	}
	start := 0
	for i := 0; i < len(folded); i++ {
		if _, n := notation.ScanTimeRange(folded[i:]); n > 0 && notation.IsDigit(folded[i]) && (i == 0 || !notation.IsDigit(folded[i-1])) {
			end := i + n
			if readLabel(string(folded[start:i])).laneKind() == noLane && strings.TrimSpace(string(folded[start:i])) == "" {
				end = len(folded)
			}
			l := readLabel(string(folded[start:end]))
			if l.Days != nil || l.Weeks != nil || l.isOther() || l.Name == "" && l.Periods.List == nil && l.Part == "" {
				return nil, false
			}
			s := band{Coordinates: l.Coordinates}
			s.addClocks("", l.clocks, nil)
			s.moveToEvening(nil)
			bells = append(bells, bellsOf(Bell{Periods: l.Periods, Name: cmp.Or(l.Name, l.Part), Break: l.isBreak}, s.clocks[0].clocks)...)
			start, i = end, end-1
		}
	}
	return bells, start > 0 && readLabel(string(folded[start:])).rest == ""
}
