package export

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/numbered"
	"kebiao/internal/format/shiguang"
	"kebiao/internal/format/wakeup"
	"kebiao/schedule"
)

// phoneTable lays a schedule out for WakeUp and 拾光, whose cells are too small to repeat a campus that all lessons share.
func phoneTable(s *schedule.Schedule) (*numbered.Table, numbered.Changes, error) {
	oneCampus := appfile.CommonCampus(s) != ""
	t, changes, err := numbered.Flatten(s, func(l *schedule.Lesson) string { return place(when(!oneCampus, l.Meeting.Campus), l.Location) })
	if err != nil {
		return nil, changes, err
	}
	t.Name = plainText(title(s))
	for i := range t.Rows {
		r := &t.Rows[i]
		r.Name, r.Teacher, r.Room, r.Note = plainText(r.Name), plainText(r.Teacher), plainText(r.Room), plainText(r.Note)
	}
	return t, changes, nil
}

// solid returns a course's colour as RRGGBB, dark enough for white text.
func (c colour) solid() string {
	if c == neutralColour {
		return c.Ink.Hex()
	}
	return fromHSL(c.Hue, .6, .33).Hex()
}

func writeWakeUp(w io.Writer, s *schedule.Schedule, _ Options) error {
	t, _, err := phoneTable(s)
	if err != nil {
		return err
	}
	colours := coursePalette(s)
	return wakeup.WriteBackup(w, t, func(name string) string { return strings.ToLower(colours.of(name).solid()) })
}

func writeWakeUpCSV(w io.Writer, s *schedule.Schedule, _ Options) error {
	t, _, err := phoneTable(s)
	if err != nil {
		return err
	}
	return wakeup.WriteCSV(w, t)
}

func writeShiguang(w io.Writer, s *schedule.Schedule, _ Options) error {
	t, _, err := phoneTable(s)
	if err != nil {
		return err
	}
	return shiguang.Write(w, t)
}

// coursesWith names the courses of the rows that match.
func coursesWith(t *numbered.Table, matches func(numbered.Row) bool) []string {
	var names []string
	for _, r := range t.Rows {
		if matches(r) {
			names = append(names, r.Name)
		}
	}
	return names
}

func hasOwnTime(r numbered.Row) bool { return r.Time != (schedule.Span{}) }

// phoneNotes returns a format's notes: its own, and then those that hold for every phone app.
func phoneNotes(own func(*schedule.Schedule, *numbered.Table) []Note) func(*schedule.Schedule, Options) []Note {
	return func(s *schedule.Schedule, _ Options) []Note {
		t, changes, err := phoneTable(s)
		if err != nil {
			return nil
		}
		return slices.Concat(own(s, t), phoneLosses(s, changes), phoneChanges(s, t, changes))
	}
}

func wakeUpNotes(_ *schedule.Schedule, t *numbered.Table) []Note {
	return noteNaming(coursesWith(t, hasOwnTime), Note{
		Chinese: "这些课不按作息表的时间上，写成了自定义时间；旧版 WakeUp 会按节次的时间显示：",
		English: "these lessons do not follow the bells and have custom times, which old versions of WakeUp ignore: "})
}

func shiguangNotes(s *schedule.Schedule, t *numbered.Table) []Note {
	return slices.Concat(noteNaming(coursesWith(t, hasOwnTime), Note{
		Chinese: "这些课不按作息表的时间上，写成了自定义时间，因此拾光课程表 1.1.11 及更早的版本无法导入这个文件：",
		English: "these lessons do not follow the bells and have custom times, so 拾光课程表 1.1.11 and older reject the file: "}), remarksLost(s))
}

func wakeUpCSVNotes(s *schedule.Schedule, t *numbered.Table) []Note {
	var bells []string
	for i, span := range t.Periods {
		bells = append(bells, fmt.Sprintf("%d=%s", i+1, span))
	}
	notes := []Note{{Loss: true,
		Chinese: fmt.Sprintf("CSV 不含开学日期和上下课时间。请在应用中把第1周周一设为 %s，各节时间设为 %s；改用 --to wakeup 则不必设置。", t.Start, strings.Join(bells, "、")),
		English: fmt.Sprintf("the CSV holds no start and no bells. In the app, set week 1's Monday to %s and the periods to %s; --to wakeup needs no such setting", t.Start, strings.Join(bells, ", "))}}
	return slices.Concat(notes,
		noteNaming(coursesWith(t, hasOwnTime), Note{Loss: true,
			Chinese: "这些课不按作息表的时间上，只能放在相近的节次，应用中显示的时间会不准：",
			English: "these lessons do not follow the bells and stand in the nearest periods, so the app shows a wrong time for them: "}),
		noteNaming(coursesWith(t, func(r numbered.Row) bool {
			return slices.ContainsFunc([]string{r.Name, r.Teacher, r.Room}, wakeup.LooksLikeFormula)
		}), Note{
			Chinese: "这些课有文字会被表格软件当作公式，已在前面加了一个单引号：",
			English: "these courses have text that a spreadsheet would run as a formula, so an apostrophe was put before it: "}),
		remarksLost(s))
}

func remarksLost(s *schedule.Schedule) []Note {
	var names []string
	for _, m := range s.Meetings {
		if m.Note != "" {
			names = append(names, m.Name)
		}
	}
	return noteNaming(names, Note{Loss: true, Chinese: "这些课的备注没有写入：", English: "the remarks on these courses are left out: "})
}

func phoneLosses(s *schedule.Schedule, changes numbered.Changes) []Note {
	var events, topics []string
	for _, e := range s.Events {
		events = append(events, e.Title)
	}
	for _, m := range s.Meetings {
		if len(m.Topics) > 0 {
			topics = append(topics, m.Name)
		}
	}
	return slices.Concat(
		noteNaming(events, Note{Loss: true, Chinese: "考试等单次日程没有写入：", English: "exams and other single events are left out: "}),
		unscheduledLost(s.Unscheduled),
		noteNaming(topics, Note{Loss: true, Chinese: "这些课的每周内容没有写入：", English: "the weekly topics of these courses are left out: "}),
		noteNaming(changes.TooFar, Note{Loss: true, Chinese: "这些课有的日期离本学期太远，没有写入：", English: "lessons of these courses are too far from the term, and are left out: "}))
}

func unscheduledLost(courses []schedule.Unscheduled) []Note {
	var names []string
	for _, u := range courses {
		names = append(names, u.Name)
	}
	return noteNaming(names, Note{Loss: true, Chinese: "没有固定时间的课程没有写入：", English: "courses with no weekday and period are left out: "})
}

func phoneChanges(s *schedule.Schedule, t *numbered.Table, changes numbered.Changes) []Note {
	var notes []Note
	add := func(condition bool, chinese, english string) {
		if condition {
			notes = append(notes, Note{Chinese: chinese, English: english})
		}
	}
	add(changes.Renumbered,
		"应用的节次只能从1连续编号，早读等没有编号的时段也各占一节，因此节次的数字与原课表不同，时间不变。",
		"the app numbers periods from 1 without gaps, unnumbered ones such as 早读 included, so the numbers differ from the timetable's; the times do not")
	campus := appfile.CommonCampus(s)
	add(campus != "", "所有课都在"+campus+"，因此教室前没有写校区。", "all lessons are at "+campus+", so the rooms do not name the campus")
	add(changes.WeeksAhead > 0,
		fmt.Sprintf("第1周周一之前也有课，因此应用中的第1周从 %s 算起，周次比原课表大%d，日期不变。", t.Start, changes.WeeksAhead),
		fmt.Sprintf("there are lessons before week 1's Monday, so the app counts from %s and its week numbers are higher by %d; the dates are the same", t.Start, changes.WeeksAhead))
	add(s.Term.SundayFirst && len(coursesWith(t, func(r numbered.Row) bool { return r.Day == schedule.Sunday })) > 0,
		"应用中每周从周一开始，周日的课算在前一周，日期不变。",
		"weeks begin on Monday in the app, so Sunday's lessons count in the week before; the dates are the same")
	add(s.Term.Origin.Start == schedule.FromEstimate && slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == schedule.CodeHolidays }),
		"节假日的课是按估计的开学日期从周次中去掉的。开学日期不对时，请加 --start 重新导出；只在应用里改日期会漏课。",
		"holidays were taken out of the weeks by an estimated start. If it is wrong, export again with --start; changing it only in the app would hide lessons")
	return notes
}

// noteNaming completes a note with some of the names. With none, there is nothing to say.
func noteNaming(names []string, note Note) []Note {
	const most = 6
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) == 0 {
		return nil
	}
	shown, more := names[:min(len(names), most)], len(names) > most
	note.Chinese += strings.Join(shown, "、") + when(more, fmt.Sprintf("等%d项", len(names))) + "。"
	note.English += strings.Join(shown, ", ") + when(more, fmt.Sprintf(" and %d more", len(names)-most))
	return []Note{note}
}
