package kedazi_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	format "kebiao/internal/format/kedazi"
	"kebiao/internal/kedazi"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/store"
	"kebiao/schedule"
)

type saved struct {
	*testing.T
	*agenda.Service
}

func newStore(t *testing.T) saved {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return saved{t, &agenda.Service{Store: db, Now: func() time.Time { return time.Date(2026, 3, 10, 0, 0, 0, 0, time.UTC) }}}
}

func (s saved) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s saved) sample(name string) string {
	data, err := os.ReadFile("testdata/" + name)
	s.must(err)
	return string(data)
}

// load imports a file, and returns the messages about it.
func (s saved) load(text string) (review string) {
	s.Helper()
	source, err := pipeline.Read(pipeline.Input{Name: "file.json", Data: []byte(text)}, pipeline.ReadOptions{})
	s.must(err)
	s.must(pipeline.Terms{Today: schedule.DateOf(s.Now())}.Settle(source))
	receipt, err := s.ImportSchedule(s.Context(), agenda.Document{Schedule: source.Timetables[0].Schedule})
	s.must(err)
	for _, item := range receipt.Review {
		review += item.Message + "\n"
	}
	return review + strings.Join(receipt.Warnings, "\n")
}

func (s saved) export(name string) kedazi.File {
	s.Helper()
	files, err := s.ExportKedazi(s.Context(), "")
	s.must(err)
	return files[slices.IndexFunc(files, func(f kedazi.File) bool { return f.Name == name })]
}

func (s saved) edit(change func(*agenda.Draft)) {
	s.Helper()
	_, err := s.Edit(s.Context(), "edit", agenda.Write{}, func(d *agenda.Draft) error { change(d); return nil })
	s.must(err)
}

func change[T entity.Entity](s saved, title string, edit func(T)) {
	s.Helper()
	s.edit(func(d *agenda.Draft) {
		e, err := agenda.Named(entity.All[T](d.Book), title)
		s.must(err)
		e = entity.Copy(e)
		edit(e)
		d.Put(e)
	})
}

// lessons describes every lesson that is held.
func (s saved) lessons() (lines []string) {
	book, err := s.Book(s.Context())
	s.must(err)
	all, err := book.Occurrences(s.Now().AddDate(-1, 0, 0), s.Now().AddDate(1, 0, 0))
	s.must(err)
	for _, o := range all {
		line := fmt.Sprint(o.Start.Format("01-02 15:04 "), o.Title, " ", o.Location)
		for _, t := range o.Topics {
			line += " " + t.Group + t.Title
		}
		lines = append(lines, line)
	}
	return lines
}

// same compares JSON by its values.
func (s saved) same(got []byte, want string) {
	s.Helper()
	var a, b any
	s.must(json.Unmarshal(got, &a))
	s.must(json.Unmarshal([]byte(want), &b))
	if !reflect.DeepEqual(a, b) {
		s.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (s saved) says(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

func TestWeeksFollowTheOrderOfPrecedence(t *testing.T) {
	s := newStore(t)
	s.says(s.load(s.sample("courses.json")), "school、courses.colour", "courses[4]", "第7周顺延")
	want := []string{
		"03-10 08:00 高等数学 A101", "03-17 08:00 高等数学 A101", "03-18 08:00 物理实验 201室 长度测量", "03-19 14:00 化学实验 化101、化102 1组滴定 2组重结晶",
		"03-26 14:00 化学实验 化102", "04-08 08:00 物理实验 305室 光栅", "04-15 08:00 物理实验 230室 声速",
		// The Tuesday of week 9 is a holiday, and its Saturday makes up for it.
		"04-28 08:00 高等数学 A101", "05-09 08:00 高等数学 A101", "05-12 08:00 高等数学 A101",
	}
	if got := s.lessons(); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	change(s, "化学实验", func(c *entity.Course) { c.Group = "1" })
	if got := strings.Join(s.lessons(), "\n"); !strings.Contains(got, "03-19 14:00 化学实验 化101 滴定\n04-08") {
		t.Errorf("with a group, got\n%s", got)
	}
}

func TestFilesComeBackAsTheyWere(t *testing.T) {
	s := newStore(t)
	for range 2 {
		for _, name := range []string{format.CoursesName, format.EventsName} {
			s.load(s.sample(name))
			file := s.export(name)
			if s.same(file.Data, s.sample(name)); file.Losses != nil {
				t.Errorf("%s: %v", name, file.Losses[0].In(message.English))
			}
		}
	}
}

func TestEditsShowInTheExport(t *testing.T) {
	s := newStore(t)
	s.load(s.sample("courses.json"))
	s.load(s.sample("schedule.json"))
	change(s, "高等数学", func(c *entity.Course) { c.Location = "B202" })
	change(s, "化学实验", func(c *entity.Course) { c.Group = "2" })
	change(s, "化学作业", func(e *entity.Event) { e.Status = entity.Done })
	change(s, "合唱排练", func(e *entity.Event) { e.Link = "https://example.org/" })
	change(s, "2026", func(term *entity.Term) { term.MapDay(schedule.NewDate(2026, 6, 19), nil) })
	s.edit(func(d *agenda.Draft) {
		lesson, err := agenda.FindLesson(d.Book, agenda.LessonName{Course: "高等数学", Date: schedule.NewDate(2026, 5, 9)})
		s.must(err)
		e := agenda.ExceptionTo(d.Book, lesson)
		e.Cancelled, e.Notes = true, "出差"
		d.Put(e)
	})
	// Importing the unchanged files again undoes nothing.
	s.load(s.sample("courses.json"))
	s.load(s.sample("schedule.json"))
	s.same(s.export(format.CoursesName).Data, strings.NewReplacer(`"A101"`, `"B202", "overrides": {"9": {"status": "cancelled", "note": "出差"}}`,
		`"唐宁"`, `"唐宁", "group": 2`, `"end": "2026-05-05"}`, `"end": "2026-05-05"}, {"name": "端午节", "start": "2026-06-19", "end": "2026-06-19"}`).Replace(s.sample("courses.json")))
	events := s.export(format.EventsName).Data
	s.same(events, strings.NewReplacer(`"active", "category": "作业"`, `"done", "category": "作业"`, `"", "priority"`, `"https://example.org/", "priority"`).Replace(s.sample("schedule.json")))
	s.load(string(events))
	s.same(s.export(format.EventsName).Data, string(events))
}

func TestAnyTermIsExported(t *testing.T) {
	s := newStore(t)
	s.load(`{"schedule": {"term": {"start": "2026-03-09", "weeks": 10, "calendar": {"2026-05-09": "2026-05-05"}},
		"time_layout": {"periods": [{"start": "08:00", "end": "08:45"}, {"start": "08:55", "end": "09:40"}]},
		"courses": [{"id": "a", "name": "高等数学", "day": "周二", "period": "1-2节", "weeks": "单周", "location": "A101"},
			{"name": "物理实验", "day": "周一", "period": "1节", "weeks": "2-5周", "topics": [{"week": 2, "group": "1组", "title": "单摆"}, {"week": 2, "group": "2组", "title": "声速"}]}],
		"exceptions": [{"meeting": "a", "date": "2026-03-24", "move_to": "2026-03-27", "period": "2节", "location": "C303"}, {"meeting": "a", "date": "2026-04-07", "move_to": "2026-04-14"}],
		"unscheduled": [{"name": "军事技能"}]}}`)
	file, other := s.export(format.CoursesName), newStore(t)
	if len(file.Losses) != 1 || !strings.Contains(file.Losses[0].In(message.English), "军事技能") {
		t.Errorf("losses: %v", file.Losses)
	}
	other.load(string(file.Data))
	times := func(lines []string) []string {
		for i, line := range lines {
			lines[i] = strings.TrimSpace(strings.TrimSuffix(line, " 1组 2组"))
		}
		return lines
	}
	if got, want := times(other.lessons()), times(s.lessons()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q from\n%s", got, want, file.Data)
	}
}

func TestOlderVersionsAreMigrated(t *testing.T) {
	s := newStore(t)
	s.says(s.load(`{"version": "1.0", "reminder": {"briefings": {"early": {"time": "06:00", "label": "早报", "modules": ["courses"]}}},
		"events": [{"id": "a", "date": "2026-05-17", "weekday": 6, "title": "班会", "type": "meeting", "time": "14:00-15:00"}]}`), "已迁移到 3.0", "「meeting」")
	s.same(s.export(format.EventsName).Data, `{"version": "3.0", "reminder": {"briefings": [{"id": "early", "time": "06:00", "label": "早报", "modules": ["courses"]}]},
		"events": [{"id": "a", "date": "2026-05-17", "title": "班会", "type": "event", "time": "14:00-15:00", "category": "meeting"}]}`)
	s = newStore(t)
	s.load(`{"version": "2.0", "events": []}`)
	s.says(string(s.export(format.EventsName).Data), `"3.0"`, "晨间简报", `"urgent_days": 3`)
}

func TestBadSettingsAreReportedAndKept(t *testing.T) {
	s, text := newStore(t), `{"version": "3.0", "reminder": {"volume": 3}, "events": []}`
	s.says(s.load(text), "reminder")
	s.same(s.export(format.EventsName).Data, text)
}

func TestAnExportIsImportedAgainWithNoCopies(t *testing.T) {
	s := newStore(t)
	s.load(s.sample("courses.json"))
	s.edit(func(d *agenda.Draft) {
		lesson, err := agenda.FindLesson(d.Book, agenda.LessonName{Course: "高等数学", Date: schedule.NewDate(2026, 3, 17)})
		s.must(err)
		e := agenda.ExceptionTo(d.Book, lesson)
		e.Date = schedule.NewDate(2026, 3, 20)
		d.Put(e)
	})
	want, file := s.lessons(), string(s.export(format.CoursesName).Data)
	s.load(file)
	if got := s.lessons(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	s.same(s.export(format.CoursesName).Data, file)
}
