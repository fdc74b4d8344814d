package agenda

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/scheduletest"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// weekTwo is the Monday of week 2 of a sketched term, and today.
var weekTwo = schedule.NewDate(2026, 9, 14)

var china = time.FixedZone("", 8*60*60)

// A desk is a service and the test that uses it.
type desk struct {
	testing.TB
	*Service
}

func deskAt(t testing.TB, path string) desk {
	db, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return desk{t, &Service{Store: db, Now: func() time.Time { return weekTwo.At(0, china) }}}
}

func newDesk(t testing.TB) desk { return deskAt(t, filepath.Join(t.TempDir(), "db")) }

func (d desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// file returns a timetable as read from a file of that name, not yet settled.
func (d desk) file(name string, lessons ...string) *schedule.Schedule {
	s := scheduletest.Sketch(d, scheduletest.UsualBells, lessons...)
	s.Meta.SourceFile = name
	return s
}

func (d desk) importAs(mode Mode, s *schedule.Schedule) Receipt {
	d.Helper()
	d.check(s.Settle())
	receipt, err := d.ImportSchedule(d.Context(), Document{Schedule: s, Mode: mode})
	d.check(err)
	return receipt
}

func (d desk) change(edit func(*Draft) error) {
	d.Helper()
	_, err := d.Edit(d.Context(), "test", Write{}, edit)
	d.check(err)
}

// mutate applies operations that are written as JSON.
func (d desk) mutate(operations string) {
	d.Helper()
	var m Mutation
	d.check(entity.Unmarshal([]byte(`{"operations":[`+operations+`]}`), &m).Err())
	_, err := d.Mutate(d.Context(), m)
	d.check(err)
}

func (d desk) ask(q Query) *Answer {
	d.Helper()
	answer, err := d.Query(d.Context(), q)
	d.check(err)
	return answer
}

// wantWeek compares this week's agenda with lines such as "周一 08:00 高数 A101".
func (d desk) wantWeek(want ...string) {
	d.Helper()
	var got []string
	for _, o := range d.ask(Query{}).Agenda {
		start, _ := o.Bounds()
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", o.Date.Weekday(), start.Format("15:04"), o.Title, o.Location)))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		d.Fatalf("the week is\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
