package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// sideLanes reads the columns of labels between two columns.
func (g *grid) sideLanes(h header, from, to, end int) []lane {
	var lanes []lane
	var unknown []lane
	for col := from; col < to; col++ {
		l := lane{boxes: slices.DeleteFunc(g.turned().across(col, h.bottom, end), func(b *box) bool {
			return g.top(b) < h.bottom || g.isBanner(b) || b.used && b.label.laneKind() == noLane
		})}
		for row := h.top; row < h.bottom; row++ {
			if b := g.at(row, col); b != nil && g.right(b) <= to && g.left(b) >= from {
				l.head = b.plain
			}
		}
		// Titles and notes below the last label do not count against the lane.
		last := len(l.boxes)
		for last > 0 && l.boxes[last-1].label.laneKind() == noLane {
			last--
		}
		l.kind = commonestKind(l.boxes[:last], 0.45)
		if l.kind == slotLane {
			last = l.beforeLegend(last)
		}
		bare := l.count(func(l *label) bool { return l.bare }) > len(l.boxes)/2
		switch role := lexicon.Field(l.head); {
		case len(l.boxes) == 0, role == lexicon.Size || role == lexicon.Credits || role == lexicon.WeeklyHours:
		case role == lexicon.Name && l.kind == noLane && len(g.columns.slots) > 0:
			l.kind = subjectLane
			lanes = append(lanes, l)
		case bare && role == lexicon.Weeks && (len(g.columns.slots) > 0 || from+1 < to && col == from && g.hasSlotLane(h, col+1, to, end)):
			l.kind = weeksLane
			lanes = append(lanes, l)
		case len(g.columns.slots) > 0 && (l.kind == noLane || l.kind == slotLane && bare && (role != lexicon.Periods || g.columns.primary().count((*label).numbered) > 0)), role == lexicon.Classes && l.kind != slotLane && l.kind != ownerLane,
			col+1 < to && col < g.from && len(l.boxes) > 1 && l.namesOwners():
			l.kind = ownerLane
			unknown = append(unknown, l)
		case l.kind != noLane:
			l.boxes = l.boxes[:g.namedRowsEnd(l, last)]
			lanes = append(lanes, l.withParitiesApart()...)
		}
	}
	// Beside the periods, 序号 only counts the rows.
	if slices.ContainsFunc(lanes, func(l lane) bool { return l.head != "序号" && l.count((*label).numbered) > 0 }) {
		lanes = slices.DeleteFunc(lanes, func(l lane) bool { return l.head == "序号" })
	}
	return append(lanes, pickOwnerLane(lanes, unknown)...)
}

// shareOutTimes gives a further lane of other times to the days that its header names, or else to those after it.
func (g *grid) shareOutTimes(lanes []lane) {
	first := slices.IndexFunc(lanes, lane.timed)
	for i := first + 1; first >= 0 && i < len(lanes); i++ {
		l := &lanes[i]
		differs := slices.ContainsFunc(l.boxes, func(b *box) bool {
			usual := g.at(g.top(b), g.left(lanes[first].boxes[0]))
			return usual != nil && usual.label.Time.End > 0 && b.label.Time.End > 0 && usual.label.Time != b.label.Time
		})
		if !differs || strings.ContainsAny(l.head, "夏冬春秋") {
			continue
		}
		if l.days = notation.Mentioned(l.head).Days; l.days != nil || g.left(l.boxes[0]) < g.from {
			continue
		}
		var names []string
		for _, s := range g.columns.bands {
			if s.from > g.left(l.boxes[0]) && len(s.Days) == 1 && !slices.Contains(l.days, s.Days[0]) {
				l.days, names = append(l.days, s.Days[0]), append(names, schedule.Weekday(s.Days[0]).String())
			}
		}
		l.head = strings.Join(names, "、")
	}
}

// withParitiesApart makes a lane of the 单周 and 双周 that stand among periods, where they part the rows of one.
func (l lane) withParitiesApart() []lane {
	parities := lane{kind: weeksLane}
	for _, b := range l.boxes {
		if b.label.laneKind() == weeksLane && b.label.Dates == nil && b.label.Weeks.Parity != notation.AnyParity {
			parities.boxes = append(parities.boxes, b)
		}
	}
	if l.kind != slotLane || len(parities.boxes) < 2 {
		return []lane{l}
	}
	l.boxes = slices.DeleteFunc(l.boxes, func(b *box) bool { return slices.Contains(parities.boxes, b) })
	return []lane{l, parities}
}

// beforeLegend returns how many of a lane's first labels belong to its periods. Owners and days after
// the last period head something else, and so do field names, unless the other periods have them too.
func (l lane) beforeLegend(labels int) int {
	end := labels
	for l.boxes[end-1].label.laneKind() != slotLane {
		end--
	}
	hasFields := slices.ContainsFunc(l.boxes[:end], func(b *box) bool { return b.label.laneKind() == fieldLane })
	for labels > end && (l.boxes[labels-1].label.laneKind() == ownerLane || isDayLabel(l.boxes[labels-1].label) && !l.boxes[labels-1].label.HasSlot() ||
		!hasFields && l.boxes[labels-1].label.laneKind() != slotLane && l.boxes[end].label.laneKind() == fieldLane) {
		labels--
	}
	return labels
}

// namedRowsEnd extends a lane past its last known label over the short names that follow on, such as 社团 or 一班.
func (g *grid) namedRowsEnd(l lane, last int) int {
	for last < len(l.boxes) {
		b := l.boxes[last]
		row := lane{boxes: g.starting(g.top(b), g.from, g.to)}
		courses := row.count(namesCourse)
		// A row of duties or of dress has no course in it, and no name of one.
		taught := l.kind != slotLane || row.count(mayNameCourse) > 0 || mayNameCourse(b.label)
		if g.top(b) > g.bottom(l.boxes[last-1]) || !mayNameRow(b, courses > 1) || !taught || len(row.boxes) < 2 && (courses == 0 || g.spansWeek(row.boxes[0])) {
			break
		}
		last++
	}
	return last
}

// namesCourse reports whether a cell that is no label has a course's name, and is no sentence.
func namesCourse(l *label) bool {
	return l.laneKind() == noLane && lexicon.AsCourse(l.rest) == lexicon.Certain && !lexicon.IsProse(l.rest)
}

func mayNameCourse(l *label) bool { return lexicon.AsCourse(l.plain) >= lexicon.Likely }

// mayNameRow reports whether a box is a name, and no field, remark or title. It must be short unless courses stand beside it.
func mayNameRow(b *box, besideCourses bool) bool {
	name := b.label.rest
	return (len([]rune(name)) <= 6 || besideCourses && len([]rune(name)) <= 14) && b.label.field == lexicon.NoRole && b.label.Days == nil && !isRemarkLabel(name) && !isSignOff(name) && heading.Read(b.text) == heading.Facts{}
}

// isSignOff reports whether a label heads a form's row for approval.
func isSignOff(label string) bool {
	return lexicon.Words("意见 签字 签名 审核 审批 盖章").Within(label)
}

func (g *grid) hasSlotLane(h header, from, to, end int) bool {
	return slices.ContainsFunc(g.sideLanes(h, from, to, end), func(l lane) bool { return l.kind == slotLane })
}

// pickOwnerLane chooses among columns of unrecognized labels the one that names the rows' owners.
func pickOwnerLane(known, unknown []lane) []lane {
	if slices.ContainsFunc(known, func(l lane) bool { return l.kind == ownerLane }) {
		return nil
	}
	for _, wanted := range [][]lexicon.Role{{lexicon.Classes}, {lexicon.Teacher, lexicon.Student}, {lexicon.Room}} {
		for _, l := range unknown {
			if slices.Contains(wanted, lexicon.Field(l.head)) {
				return []lane{l}
			}
		}
	}
	told := slices.ContainsFunc(known, func(l lane) bool { return l.kind != fieldLane && l.kind != slotLane })
	for _, l := range slices.Backward(unknown) {
		if len(l.boxes) > 1 && l.head != "序号" && !told {
			return []lane{l}
		}
	}
	return nil
}
