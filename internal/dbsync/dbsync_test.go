package dbsync

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"

	"kebiao/internal/dbsync/dbtest"
	"kebiao/internal/message"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// A bench is one database, which is read back through the server's own client.
type bench struct {
	*testing.T
	server   dbtest.Server
	database string
}

func (b bench) try(s *schedule.Schedule, neighbours ...string) (Result, error) {
	a, err := ParseAddress(b.server.URL(b.database))
	if err != nil {
		return Result{}, err
	}
	return Sync(b.Context(), a, s, neighbours...)
}

func (b bench) sync(s *schedule.Schedule) Result {
	b.Helper()
	scheduletest.Expand(b, s)
	result, err := b.try(s)
	if err != nil {
		b.Fatal(err)
	}
	return result
}

func (b bench) query(statement string) string {
	b.Helper()
	return b.server.Query(b, b.database, statement)
}

func (b bench) want(statement string, rows ...string) {
	b.Helper()
	if got, want := b.query(statement), strings.Join(rows, "\n"); got != want {
		b.Errorf("%s gives\n%s\nwant\n%s", statement, got, want)
	}
}

const everything = "SELECT * FROM courses ORDER BY 1, 2; SELECT * FROM schedules ORDER BY 1, 2; SELECT * FROM time_layouts ORDER BY 1, 2;"

func sample(t testing.TB) *schedule.Schedule {
	s := scheduletest.Sketch(t, "8:00-8:45,8:55-9:40", "高等数学 周二 1-2节 4-6周 A101 张明")
	s.Term.Holidays = schedule.MainlandHolidays
	s.Term.Calendar = map[schedule.Date]schedule.Date{schedule.NewDate(2026, 10, 10): schedule.NewDate(2026, 10, 6)}
	s.Meetings[0].Credits = 3.5
	s.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "形势与政策"}}}
	s.Events = []schedule.Event{{Title: "期末考试", Kind: "exam", Date: schedule.NewDate(2027, 1, 5)}}
	return s
}

func TestServers(t *testing.T) {
	for name, start := range map[string]func(testing.TB) dbtest.Server{"PostgreSQL": dbtest.Postgres, "MariaDB": dbtest.MariaDB} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := start(t)
			for database, test := range map[string]func(bench){
				"": writesTheDefaultDatabase, "again": repeats, "moved": takesOverAnExam, "atomic": failsAsAWhole, "foreign_table": sparesForeignTables,
				"random": takesAnySchedule, "o'dd\"`课表": keepsTextAsText, "overlap": overlaps, "secret": hidesThePassword,
			} {
				t.Run(database, func(t *testing.T) { test(bench{t, server, database}) })
			}
		})
	}
}

func writesTheDefaultDatabase(b bench) {
	if got := b.sync(sample(b)); got.Courses != 2 || got.Schedules != 4 {
		b.Errorf("got %+v", got)
	}
	b.database = "schedule_management"
	b.want("SELECT name, teacher, weekday, periods, start_time, weeks, credits FROM courses ORDER BY COALESCE(weekday, 9);",
		"高等数学\t张明\t2\t1-2节\t08:00:00\t4-6周\t3.5", "形势与政策\tNULL\tNULL\tNULL\tNULL\tNULL\tNULL")
	b.want("SELECT s.kind, s.start_date, s.end_time, c.teacher FROM schedules s LEFT JOIN courses c ON c.term_id = s.term_id AND c.id = s.meeting_id WHERE NOT estimated ORDER BY 2;",
		"lesson\t2026-09-29\t09:40:00\t张明", "lesson\t2026-10-10\t09:40:00\t张明", "lesson\t2026-10-13\t09:40:00\t张明", "exam\t2027-01-05\tNULL\tNULL")
	b.want("SELECT number, label, start_time, end_time FROM time_layouts WHERE type = 'class' ORDER BY id;", "1\t第1节\t08:00:00\t08:45:00", "2\t第2节\t08:55:00\t09:40:00")
}

func repeats(b bench) {
	s, other := sample(b), sample(b)
	other.Meta.Owner = "林岚"
	b.sync(s)
	b.sync(other)
	before := b.query(everything)
	b.sync(s)
	b.want(everything, before)
	s.Meetings[0].Location, s.Meetings[0].Weeks.List = "B202", []int{4}
	b.sync(s)
	b.want("SELECT location, COUNT(*) FROM schedules WHERE kind = 'lesson' GROUP BY location ORDER BY 1;", "A101\t3", "B202\t1")
}

func takesOverAnExam(b bench) {
	for _, term := range []string{"earlier", "a classmate's", "later"} {
		s := sample(b)
		s.Term.ID, s.Events[0].ID = term, "final"
		scheduletest.Expand(b, s)
		var neighbours []string
		if term == "later" {
			neighbours = []string{"earlier"}
		}
		if _, err := b.try(s, neighbours...); err != nil {
			b.Fatal(err)
		}
	}
	b.want("SELECT term_id FROM schedules WHERE kind = 'exam' ORDER BY 1;", "a classmate's", "later")
	b.want("SELECT COUNT(*) FROM schedules WHERE term_id = 'earlier';", "3")
}

func failsAsAWhole(b bench) {
	s := sample(b)
	b.sync(s)
	before := b.query(everything)
	// The last table to be written refuses its rows.
	b.query("ALTER TABLE time_layouts ADD CONSTRAINT early CHECK (start_time >= '08:00:00');")
	s.Meetings[0].Location, s.Bells.Periods[0].Start = "B202", 7*60
	if _, err := b.try(s); !errors.Is(err, message.SQLFailed.With("", "")) || !strings.Contains(err.Error(), "time_layouts") {
		b.Errorf("got %v", err)
	}
	b.want(everything, before)
	if _, err := b.server.Try(b.database, "ALTER TABLE courses ENGINE=MyISAM;"); err == nil {
		if _, err := b.try(s); !errors.Is(err, message.SQLNoTransactions.With("")) {
			b.Errorf("got %v", err)
		}
		b.want(everything, before)
	}
}

func sparesForeignTables(b bench) {
	s := sample(b)
	b.sync(s)
	b.query("DROP TABLE courses; DROP TABLE schedules; CREATE TABLE schedules (id INTEGER, term_id TEXT); INSERT INTO schedules VALUES (7, '" + s.Term.ID + "');")
	if _, err := b.try(s); !errors.Is(err, message.SQLForeignTable.With("", "")) {
		b.Errorf("got %v", err)
	}
	b.want("SELECT id FROM schedules;", "7")
	if _, err := b.server.Try(b.database, "SELECT 1 FROM courses;"); err == nil {
		b.Error("a table was created all the same")
	}
}

func takesAnySchedule(b bench) {
	want := 0
	for seed := range uint64(12) {
		s := scheduletest.Random(b, seed)
		s.Term.ID = fmt.Sprint("term-", seed)
		b.sync(s)
		want += len(scheduletest.Expand(b, s).Lessons)
	}
	b.want("SELECT COUNT(*) FROM schedules WHERE kind = 'lesson';", fmt.Sprint(want))
}

func keepsTextAsText(b bench) {
	s := sample(b)
	name := `'); DROP TABLE courses; -- \ $1 ? 𠮷` + strings.Join(scheduletest.HostileTexts(), "")
	s.Meetings[0].Name, s.Meetings[0].Note = name, "a\x00b\xff"
	b.sync(s)
	b.want("SELECT name, note FROM courses WHERE weekday = 2;", strings.ReplaceAll(name, "\x00", "\uFFFD")+"\ta\uFFFDb\uFFFD")
}

func overlaps(b bench) {
	s := sample(b)
	scheduletest.Expand(b, s)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if _, err := b.try(s); err != nil {
				b.Error(err)
			}
		})
	}
	runs.Wait()
	b.want("SELECT COUNT(*) FROM schedules;", "4")
}

func hidesThePassword(b bench) {
	s := sample(b)
	scheduletest.Expand(b, s)
	wrong, _ := url.Parse(b.server.URL(b.database))
	wrong.User = url.UserPassword("kebiao", "wr0ng")
	for _, text := range []string{wrong.String(), wrong.String() + "?sslmode=wr0ng"} {
		a, err := ParseAddress(text)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := Sync(b.Context(), a, s); err == nil || strings.Contains(err.Error()+a.String(), "wr0ng") {
			b.Errorf("%s gives %v", a, err)
		}
	}
}

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"postgresql://me:pw@db.example":              "postgresql://me@db.example/schedule_management",
		"postgres://db.example?dbname=x&password=pw": "postgres://db.example/x",
		"mariadb://me:p@w@db.example:3307/school":    "mariadb://me@db.example:3307/school",
		"mysql://me:12/pw@db.example":                "",
		"mysql://me:12#pw@db.example":                "",
		"mysql://me:12?pw@db.example":                "",
		"mysql://me:pw%@db.example":                  "",
		"me:pw@tcp(db.example)/school":               "",
		"sqlite://pw.db":                             "",
	} {
		a, err := ParseAddress(text)
		if want == "" && (err == nil || strings.Contains(err.Error(), "pw")) || want != "" && (err != nil || a.String() != want) {
			t.Errorf("%s gives %s, %v", text, a, err)
		}
	}
}
