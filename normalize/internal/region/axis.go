package region

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A lane is one row or column of labels. An axis reads lanes that run down
// its view, so the axis across the top of a grid uses the view turned.
type lane struct {
	boxes []*box
	kind  laneKind
	// head is the text that says what the labels are, such as 节次.
	head string
	// days are those that a second lane of times is for.
	days []int
}

type laneKind uint8

const (
	noLane laneKind = iota
	slotLane
	dayLane
	ownerLane
	gradeLane
	weeksLane
	fieldLane
	// A subjectLane gives the course of all the lessons in each row.
	subjectLane
)

func (l *label) laneKind() laneKind {
	switch {
	case l.Owner != "":
		return ownerLane
	case l.Grade != "":
		return gradeLane
	case l.isOther():
		if l.field != lexicon.NoRole && l.field != lexicon.Note {
			return fieldLane
		}
	case l.Days != nil:
		return dayLane
	case l.Weeks != nil && (l.Weeks.List != nil || l.Periods.List == nil && l.Name == "") || l.Dates != nil:
		return weeksLane
	case l.slotted() || l.Name != "":
		return slotLane
	}
	return noLane
}

// commonestKind returns the kind of most of the boxes, if more than share of them have it.
func commonestKind(boxes []*box, share float64) laneKind {
	var counts [fieldLane + 1]int
	for _, b := range boxes {
		counts[b.label.laneKind()]++
	}
	counts[noLane] = 0
	kind := slices.Index(counts[:], slices.Max(counts[:]))
	if float64(counts[kind]) <= share*float64(len(boxes)) {
		return noLane
	}
	return laneKind(kind)
}

func (l lane) count(is func(*label) bool) (n int) {
	for _, b := range l.boxes {
		if is(b.label) {
			n++
		}
	}
	return n
}

// namesOwners reports whether labels of no known kind are, by their header, majors, grades or rooms with a timetable each.
func (l lane) namesOwners() bool {
	if lexicon.Words("专业 方向 班型 年级").Ends(l.head) || l.head == "教室" {
		return l.kind == noLane
	}
	isRoom := func(l *label) bool { return lexicon.IsRoom(l.plain) && (l.field == lexicon.NoRole || l.namesPlace()) }
	return lexicon.Words("室 场地").Ends(l.head) && lexicon.KnownField(l.head) == lexicon.NoRole && l.count(isRoom) == len(l.boxes)
}

func (l lane) timed() bool { return l.count(func(l *label) bool { return l.clocks != nil }) > 0 }

// A band is a run of rows with the same coordinates.
type band struct {
	Coordinates
	from, to int
	// labelEnd is where the band's own label ends.
	labelEnd int
	isBreak  bool
	// clocks holds the times printed for the band under each heading.
	clocks []bandClocks
	label  *box
	// subject is the label that names the course, if one does.
	subject *box
	// row counts from 1 in Region.Rows.
	row int
}

type bandClocks struct {
	variant string
	clocks  []int
	// through is the last band that the times cover, if they cover several.
	through *band
}

// An axis is one side of a grid.
type axis struct {
	v        view
	from, to int
	bands    []*band
	// slots are the bands before they were divided by day or owner.
	slots []*band
	// fields are the roles that labels such as 教师 give to single rows.
	fields     map[int]lexicon.Role
	renumbered bool
	lanes      []lane
}

func newAxis(v view, lanes []lane, from, to int) *axis {
	a := &axis{v: v, from: from, to: to, lanes: lanes, fields: map[int]lexicon.Role{}}
	a.readSlots()
	return a
}

// primary returns the lane that numbers the periods most finely, or else the one that best tells rows apart.
func (a *axis) primary() (best lane) {
	for _, is := range []func(*label) bool{(*label).numbered, func(l *label) bool { return l.clocks != nil }, func(l *label) bool { return l.Name != "" || l.Part != "" }} {
		most := 0
		for _, l := range a.lanes {
			if n := 2 * l.count(is); n > 0 && (l.kind == slotLane || l.kind == dayLane && n >= len(l.boxes)) {
				if l.count(func(l *label) bool { return l.bare }) == 0 && l.head != "序号" {
					n++
				}
				if n > most {
					best, most = l, n
				}
			}
		}
		if most > 0 {
			break
		}
	}
	return best
}

// readSlots makes a band of each period, and gives it the times and the part of the day in the other lanes.
func (a *axis) readSlots() {
	primary := a.primary()
	const mostBlocks = 7
	numbered := primary.count((*label).numbered) > 0
	countsBlocks := primary.head == "大节" && primary.count(func(l *label) bool { return len(l.Periods.List) > 1 || l.numbered() && l.Periods.List[0] > mostBlocks }) == 0
	// Among numbered labels, one with only times belongs to the number above it, if most numbers have one or it heads no courses.
	timesBelow := 2*primary.count((*label).isTimesOnly) > primary.count(func(l *label) bool { return l.numbered() && l.Time.End == 0 })
	for _, b := range primary.boxes {
		l := b.label
		if last := len(a.slots) - 1; numbered && l.isTimesOnly() && (timesBelow || !a.headsCourses(b)) && last >= 0 && a.slots[last].Time.End == 0 && !a.timedBeside(a.slots[last].label) {
			a.slots[last].addClocks("", l.clocks, nil)
			a.slots[last].labelEnd = a.v.bottom(b)
		} else if l.field != lexicon.Note && (!numbered || l.Part == "" || l.numbered() || l.clocks != nil || l.Name != "" || a.headsCourses(b)) {
			s := a.addSlot(b)
			s.Periods.Blocks = s.Periods.Blocks || countsBlocks && len(s.Periods.List) == 1
		}
	}
	others := slices.DeleteFunc(slices.Clone(a.lanes), func(l lane) bool {
		return l.kind != slotLane || l.boxes[0] == primary.boxes[0] && len(l.boxes) == len(primary.boxes)
	})
	// A row with no number may be named in another lane: 早读, 午休.
	for _, l := range others {
		for _, b := range l.boxes {
			if b.label.Name != "" && !slices.ContainsFunc(a.slots, func(s *band) bool { return s.from < a.v.bottom(b) && a.v.top(b) < s.labelEnd }) {
				a.addSlot(b)
			}
		}
	}
	a.stretchSlots()
	for _, l := range others {
		a.attach(l)
	}
	a.attachParts(append(others, primary))
}

// isBreak reports whether a label's rows are a break. Some timetables have lessons at noon.
func (a *axis) isBreak(b *box) bool {
	if b.label.Name != "中午" {
		return b.label.isBreak || isRemarkLabel(b.plain)
	}
	for row := a.v.top(b); row < a.v.bottom(b); row++ {
		beside := a.v.starting(row, a.v.right(b), a.v.cols())
		// What differs from day to day is no rest.
		others := slices.DeleteFunc(slices.Clone(beside), func(b *box) bool {
			return b.label.isBreak || b.label.slotted() || b.isBlank() || len(b.plain) <= len("午") && !mayNameCourse(b.label)
		})
		if (lane{boxes: beside}).count(namesCourse) > 0 || changes(others) > 2 {
			return false
		}
	}
	return true
}

// headsCourses reports whether a label of one row has courses beside it, and no other label.
func (a *axis) headsCourses(b *box) bool {
	row := lane{boxes: a.v.starting(a.v.top(b), a.v.right(b), a.v.cols())}
	return a.v.bottom(b) == a.v.top(b)+1 && row.count(namesCourse) > 0 && row.count(func(l *label) bool { return l.laneKind() != noLane }) == 0
}

// timedBeside reports whether another lane gives a label's rows their own start and end.
func (a *axis) timedBeside(label *box) bool {
	return slices.ContainsFunc(a.lanes, func(l lane) bool {
		b := a.v.at(a.v.top(label), a.v.left(l.boxes[0]))
		return l.kind == slotLane && b != nil && b.label.Time.End > 0 && a.v.bottom(b) <= a.v.bottom(label)
	})
}

func (a *axis) addSlot(b *box) *band {
	l := b.label
	s := &band{from: max(a.v.top(b), a.from), labelEnd: min(a.v.bottom(b), a.to), label: b}
	s.Periods, s.Name, s.Part = l.Periods, l.Name, l.Part
	if l.laneKind() == slotLane {
		s.Weeks = l.Weeks
	}
	s.isBreak = a.isBreak(b)
	if l.isOther() {
		if s.Periods.List == nil || l.bare && l.clocks == nil {
			s.Periods, s.Name = notation.Periods{}, strings.Trim(l.rest+notation.Ranges(l.Periods.List), "0")
			// A data file takes a name that is a numeral, or begins with a digit, for a numbered period.
			if _, numeral := notation.ParsePeriods(s.Name); numeral || s.Name != "" && notation.IsDigit(notation.Fold(s.Name)[0]) {
				s.Name = "时段" + s.Name
			}
		}
	}
	if l.clocks != nil {
		s.addClocks("", l.clocks, nil)
	}
	i, _ := slices.BinarySearchFunc(a.slots, s.from, func(s *band, from int) int { return cmp.Compare(s.from, from) })
	a.slots = slices.Insert(a.slots, i, s)
	return s
}

func (s *band) addClocks(variant string, clocks []int, through *band) {
	i := slices.IndexFunc(s.clocks, func(c bandClocks) bool { return c.variant == variant })
	if i < 0 {
		i, s.clocks = len(s.clocks), append(s.clocks, bandClocks{variant: variant, through: through})
	}
	if c := &s.clocks[i]; len(c.clocks) < 2*max(1, len(s.Periods.List)) {
		c.clocks = slices.Concat(c.clocks, clocks)
	}
	s.Time = spanOf(s.clocks[0].clocks)
}

// moveToEvening reads 7:00 as 19:00 in a band that is said to be late in the day, or has only its time and follows the afternoon.
func (s *band) moveToEvening(before *band) {
	follows := before != nil && s.Periods.List == nil && s.Name == "" && s.Part == "" && s.sameRun(before) && before.Time.Start >= 13*60 && s.Time.Start+12*60 > before.Time.Start
	if s.Part != "下午" && s.Part != "晚上" && !strings.Contains(s.Name, "晚") && !follows || s.clocks == nil {
		return
	}
	s.clocks = slices.Clone(s.clocks)
	for i, c := range s.clocks {
		s.clocks[i].clocks = slices.Clone(c.clocks)
		for j, clock := range c.clocks {
			if c.clocks[0] < 11*60 && 0 < clock && clock < 12*60 {
				s.clocks[i].clocks[j] += 12 * 60
			}
		}
	}
	s.Time = spanOf(s.clocks[0].clocks)
}

// stretchSlots lets each band reach to the next, since a label often marks only the first of its rows.
func (a *axis) stretchSlots() {
	var heights []int
	for i, s := range a.slots {
		if s.to = s.labelEnd; i+1 < len(a.slots) {
			s.to = a.slots[i+1].from
			heights = append(heights, s.to-s.from)
		}
	}
	if len(heights) > 0 {
		last := a.slots[len(a.slots)-1]
		slices.Sort(heights)
		last.to = min(max(last.to, last.from+heights[(len(heights)-1)/2]), a.to)
	}
}

func (a *axis) slotsIn(from, to int) []*band { return touching(a.slots, from, to) }

// touching returns the bands that touch some rows.
func touching(bands []*band, from, to int) []*band {
	first, _ := slices.BinarySearchFunc(bands, from, func(s *band, row int) int { return cmp.Compare(s.to-1, row) })
	end := first
	for end < len(bands) && bands[end].from < to {
		end++
	}
	return bands[first:end]
}

// attach gives the bands the times and names in a lane beside their numbers.
func (a *axis) attach(l lane) {
	variant := ""
	if strings.ContainsAny(l.head, "夏冬春秋") || l.days != nil {
		variant = l.head
	}
	for _, b := range l.boxes {
		slots := a.slotsIn(a.v.top(b), a.v.bottom(b))
		if len(slots) == 1 && slots[0].label == b {
			continue
		}
		// A time in a row of its own, below a period that has one, is an unnumbered period.
		timed := len(slots) == 1 && a.v.top(b) >= slots[0].labelEnd && slots[0].Time.End > 0 && slots[0].clocks[0].variant == variant && len(slots[0].Periods.List) < 2
		if (len(slots) == 0 || timed) && len(b.label.clocks) > 1 {
			end := a.v.bottom(b)
			if timed {
				end, slots[0].to = slots[0].to, a.v.top(b)
			}
			a.addSlot(b).to = end
			continue
		}
		if len(slots) > 0 && b.label.clocks != nil {
			slots[0].addClocks(variant, b.label.clocks, slots[len(slots)-1])
		}
		for _, s := range slots {
			if !b.label.isBreak || s.Periods.List == nil {
				s.Name, s.isBreak = cmp.Or(s.Name, b.label.Name), s.isBreak || a.isBreak(b)
			}
		}
	}
}

// attachParts notes which bands are in the morning, the afternoon and the evening.
func (a *axis) attachParts(lanes []lane) {
	for _, l := range lanes {
		parts := slices.DeleteFunc(slices.Clone(l.boxes), func(b *box) bool { return b.label.Part == "" || b.label.numbered() })
		// A label in the middle of its rows does not say where they begin.
		if len(parts) == 0 || len(a.slotsIn(a.from, a.v.top(parts[0]))) > 0 && a.slotsIn(a.from, a.v.top(parts[0]))[0].Periods.List != nil && parts[0].label.Part == "上午" {
			continue
		}
		for i, b := range parts {
			end := a.to
			if i+1 < len(parts) {
				end = a.v.top(parts[i+1])
			}
			for _, s := range a.slotsIn(a.v.top(b), end) {
				if s.from >= a.v.top(b) {
					s.Part = cmp.Or(s.Part, b.label.Part)
				}
			}
		}
	}
}
