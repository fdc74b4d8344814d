package export_test

import (
	"strconv"
	"strings"
	"testing"

	"kebiao/ingest"
	"kebiao/internal/assets"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/normalize"
	"kebiao/schedule"
)

// needFont asks for the installed font, since where lines break depends on it.
func needFont(t testing.TB) {
	t.Helper()
	if assets.Lacking(assets.Fonts(), assets.Folders()) != nil {
		testenv.Missing(t, "the font of kebiao setup")
	}
}

func eachPrintFormat(t *testing.T, test func(t *testing.T, format string)) {
	for _, format := range []string{"docx", "pdf"} {
		t.Run(format, func(t *testing.T) {
			if format == "pdf" {
				needFont(t)
			}
			test(t, format)
		})
	}
}

func timetablesIn(data []byte) ([]*schedule.Schedule, error) {
	doc, err := ingest.Read(data, ingest.Options{})
	if err != nil {
		return nil, err
	}
	return normalize.Timetables(doc, normalize.Options{Near: schedule.NewDate(2026, 9, 1)})
}

// lessonsByPeriod lists a lesson once for each of its periods, since a grid does not tell one double lesson from two single ones.
func lessonsByPeriod(t *testing.T, s *schedule.Schedule) (lessons []string) {
	t.Helper()
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	for _, m := range s.Meetings {
		slots := []schedule.Slot{m.Slot}
		if m.Time != (schedule.Span{}) {
			// Read from a grid, a lesson with a time of its own gains the periods that it lies across.
			slots[0] = schedule.Slot{Time: m.Time}
		}
		if m.Time == (schedule.Span{}) && len(m.Periods) > 0 {
			slots = nil
			for _, period := range m.Periods {
				slots = append(slots, schedule.Slot{Periods: []int{period}})
			}
		}
		for _, slot := range slots {
			time, estimated := s.Bells.Extent(slot)
			if estimated {
				time = schedule.Span{}
			}
			lessons = append(lessons, strings.Join([]string{m.Day.String(), slot.PeriodText(), time.String(),
				schedule.Weeks{List: m.Weeks.In(s.Term.Weeks)}.String(), m.Name, m.Location, m.Teacher}, " | "))
		}
	}
	for _, u := range s.Unscheduled {
		lessons = append(lessons, strings.Join([]string{u.Name, u.Weeks.String(), u.Location, u.Teacher}, " | "))
	}
	return lessons
}

// printedDiff prints a schedule, reads it as any other file, and says how the lessons differ.
func printedDiff(t *testing.T, s *schedule.Schedule, format string) string {
	t.Helper()
	data := []byte(render(t, s, format, options()))
	read, err := timetablesIn(data)
	if err != nil {
		return err.Error()
	} else if len(read) != 1 {
		return strconv.Itoa(len(read)) + " timetables"
	}
	read[0].Term = s.Term
	return scheduletest.Diff(lessonsByPeriod(t, read[0]), lessonsByPeriod(t, s))
}

func TestPrintoutsReadBack(t *testing.T) {
	eachPrintFormat(t, func(t *testing.T, format string) {
		for _, name := range []string{"school"} {
			t.Run(name, func(t *testing.T) {
				if diff := printedDiff(t, sample(t, name), format); diff != "" {
					t.Error("\n" + diff)
				}
			})
		}
		for seed := range uint64(40) {
			t.Run(strconv.Itoa(int(seed)), func(t *testing.T) {
				if diff := printedDiff(t, scheduletest.Weekly(t, seed), format); diff != "" {
					t.Error("\n" + diff)
				}
			})
		}
	})
}
