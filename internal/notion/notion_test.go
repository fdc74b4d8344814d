package notion

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"kebiao/internal/message"
	"kebiao/internal/notion/notiontest"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// A bench is a client and a stand-in that share a clock, which only sleeping moves.
type bench struct {
	*notiontest.Server
	t      *testing.T
	client *Client
	opts   Options
}

func newBench(t *testing.T) *bench {
	server := notiontest.Start()
	client, err := NewClient(server.URL, notiontest.Token)
	if err != nil {
		t.Fatal(err)
	}
	var elapsed atomic.Int64
	client.now = func() time.Time {
		return time.Date(2026, 9, 1, 8, 0, 0, 0, time.UTC).Add(time.Duration(elapsed.Load()))
	}
	client.sleep = func(ctx context.Context, d time.Duration) error {
		elapsed.Add(int64(max(d, 0)))
		return ctx.Err()
	}
	server.Now = client.now
	t.Cleanup(func() {
		server.Close()
		if len(server.Breaches) > 0 {
			t.Errorf("the client broke the API's rules: %q", server.Breaches)
		}
	})
	return &bench{server, t, client, Options{Database: notiontest.Database}}
}

func (b *bench) try(s *schedule.Schedule) (Result, error) {
	b.t.Helper()
	if err := s.Settle(); err != nil {
		b.t.Fatal(err)
	}
	b.Requests = nil
	return b.client.Sync(b.t.Context(), s, b.opts)
}

func (b *bench) sync(s *schedule.Schedule, want Result) {
	b.t.Helper()
	if got, err := b.try(s); err != nil || got != want {
		b.t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
}

// spoil fails the next requests that begin with a prefix.
func (b *bench) spoil(prefix string, faults ...notiontest.Fault) {
	b.Fail = func(request string) (fault *notiontest.Fault) {
		if strings.HasPrefix(request, prefix) && len(faults) > 0 {
			fault, faults = &faults[0], faults[1:]
		}
		return fault
	}
}

func threeLessons(t *testing.T) *schedule.Schedule {
	return scheduletest.Sketch(t, scheduletest.UsualBells, "高等数学 周三 1-2节 1-3周 A101 张明")
}

func TestCreatesUpdatesAndTrashes(t *testing.T) {
	b, s := newBench(t), threeLessons(t)
	s.Events = []schedule.Event{{Title: "期末考试", Kind: "exam", Date: schedule.NewDate(2027, 1, 5)}, {Title: "聚餐", Date: schedule.NewDate(2026, 9, 9)}}
	b.sync(s, Result{Created: 4})
	want := map[string]string{"名称": "高等数学", "日期": "2026-09-09T00:00:00.000+00:00 2026-09-09T01:40:00.000+00:00", "类型": "课程", "地点": "A101",
		"教师": "张明", "节次": "1-2节", "周次": "1", "说明": "", "链接": "", "kebiao_id": s.Term.ID + "/" + s.Meetings[0].ID + "/w1"}
	if got := b.Rows[0].Cells; !maps.Equal(got, want) {
		t.Errorf("the first row is %v", got)
	}
	if exam := b.Rows[3].Cells; exam["类型"] != "考试" || exam["日期"] != "2027-01-05" {
		t.Errorf("the exam is %v", exam)
	}

	if b.sync(s, Result{Unchanged: 4}); b.Writes() > 0 {
		t.Errorf("a second run made the requests %q", b.Requests)
	}

	s.Meetings[0].Teacher = ""
	s.Exceptions = []schedule.Exception{{Meeting: s.Meetings[0].ID, Date: schedule.NewDate(2026, 9, 16), Cancelled: true}}
	b.sync(s, Result{Updated: 2, Trashed: 1, Unchanged: 1})
	if len(b.Rows) != 4 || !b.Rows[1].Trashed || b.Rows[0].Cells["教师"] != "" {
		t.Errorf("the rows are %v, %v of %d", b.Rows[0], b.Rows[1], len(b.Rows))
	}

	// A corrected start moves the rows, and makes none anew.
	s.Exceptions = nil
	s.Term.Start -= 7
	b.sync(s, Result{Created: 1, Updated: 3})
}

func TestOnlyChangedCellsAreSent(t *testing.T) {
	cells := properties{"日期": {Type: dateType, Date: &dateRange{Start: "2026-09-09T08:00:00+08:00"}}, "地点": {Type: textType, Text: textItems("B202")}}
	old := properties{"日期": {Type: dateType, Date: &dateRange{Start: "2026-09-09T00:00:00.000Z"}}, "地点": {Type: textType, Text: textItems("A101")}}
	if got := slices.Collect(maps.Keys(cells.changedFrom(old))); !slices.Equal(got, []string{"地点"}) {
		t.Errorf("%q would be sent", got)
	}
}

func TestAnyScheduleSettlesAfterOneRun(t *testing.T) {
	for seed := range uint64(12) {
		b, s := newBench(t), scheduletest.Random(t, seed)
		first, err := b.try(s)
		if err != nil || first.Created != len(b.Rows) {
			t.Fatalf("seed %d: %+v, %v", seed, first, err)
		}
		b.sync(s, Result{Unchanged: first.Created})
	}
}

func TestRowsAreReadPageByPage(t *testing.T) {
	var lessons []string
	for day := range 14 {
		lessons = append(lessons, fmt.Sprintf("课%d %s %d节 1-16周", day, schedule.Weekday(day%7+1), day/7+1))
	}
	b, s := newBench(t), scheduletest.Sketch(t, scheduletest.UsualBells, lessons...)
	s.Term.Holidays = schedule.NoHolidays
	b.sync(s, Result{Created: 224})
	b.sync(s, Result{Unchanged: 224})
}

func TestTextStaysText(t *testing.T) {
	b, s := newBench(t), threeLessons(t)
	s.Meetings[0].Name = strings.Join(scheduletest.HostileTexts(), "")
	s.Meetings[0].Location = "a" + strings.Repeat("𠮷", 2500)
	s.Meetings[0].Note = strings.Repeat("<", 300_000)
	b.sync(s, Result{Created: 3})
	if got := b.Rows[0].Cells; got["名称"] != s.Meetings[0].Name || got["地点"] != s.Meetings[0].Location || !strings.HasSuffix(got["说明"], "<…") {
		t.Errorf("the row is %.80q", got)
	}
	b.sync(s, Result{Unchanged: 3})
}

func TestOtherRowsAreLeftAlone(t *testing.T) {
	b, s := newBench(t), threeLessons(t)
	b.Columns["心得"] = "rich_text"
	b.sync(s, Result{Created: 3})
	b.Rows[0].Cells["心得"] = "带计算器"
	others := []*notiontest.Row{
		b.Add("person", map[string]string{"名称": "高等数学"}),
		b.Add(notiontest.Bot, map[string]string{"名称": "上学期", "kebiao_id": "other-term/x/w1"}),
		b.Add("person", b.Rows[0].Cells),
		b.Add("person", b.Rows[2].Cells),
	}
	s.Meetings[0].Location, s.Meetings[0].Weeks.List = "B202", []int{1, 2}
	b.sync(s, Result{Updated: 2, Trashed: 1, Copies: 2})
	b.sync(s, Result{Unchanged: 2, Copies: 2})
	for _, row := range others {
		if row.Trashed || row.Cells["地点"] == "B202" {
			t.Errorf("%v was touched", row)
		}
	}
	if b.Rows[0].Cells["心得"] != "带计算器" {
		t.Error("the user's own column was changed")
	}
}

func TestTermsWithSimilarIDsKeepApart(t *testing.T) {
	b := newBench(t)
	for _, id := range []string{"2026/autumn", "2026", "2026%2Fautumn", "2026/AUTUMN"} {
		s := threeLessons(t)
		s.Term.ID = id
		b.sync(s, Result{Created: 3})
	}
}

func TestFailuresMakeNoDuplicate(t *testing.T) {
	for name, faults := range map[string][]notiontest.Fault{
		"rate limit":            {{Status: 429, RetryAfter: "90"}},
		"rate limit by date":    {{Status: 429, RetryAfter: "Tue, 01 Sep 2026 08:03:00 GMT"}},
		"overload and conflict": {{Status: 529, RetryAfter: "5"}, {Status: 409}},
		"server errors":         {{Status: 500}, {Status: 502}, {Status: 503}},
		"timeout after success": {{Status: 504, Applied: true}},
		"dropped before":        {{}, {}},
		"dropped after":         {{Applied: true}},
	} {
		for _, prefix := range []string{"GET", "PATCH /data_sources", "POST /data_sources", "POST /pages", "PATCH /pages"} {
			t.Run(name+" on "+prefix, func(t *testing.T) {
				b, s := newBench(t), threeLessons(t)
				b.spoil(prefix, faults...)
				b.sync(s, Result{Created: 3})
				s.Meetings[0].Weeks.List = []int{1, 2}
				b.sync(s, Result{Trashed: 1, Unchanged: 2})
				b.spoil(prefix, faults...)
				s.Meetings[0].Location = "B202"
				b.sync(s, Result{Updated: 2})
				if len(b.Rows) != 3 || len(b.Live()) != 2 {
					t.Errorf("%d rows were made, and %d are left", len(b.Rows), len(b.Live()))
				}
			})
		}
	}
}

func TestACreateThatLandsLateIsTrashed(t *testing.T) {
	b, s := newBench(t), threeLessons(t)
	b.spoil("POST /pages", notiontest.Fault{Status: 504, Late: true})
	if b.sync(s, Result{Created: 3}); len(b.Rows) != 4 || len(b.Live()) != 3 {
		t.Errorf("%d rows were made, and %d are left", len(b.Rows), len(b.Live()))
	}
	b.sync(s, Result{Unchanged: 3})
}

func TestAFailedRunIsCompletedByTheNext(t *testing.T) {
	b, s := newBench(t), threeLessons(t)
	b.Fail = func(string) *notiontest.Fault {
		if len(b.Rows) == 0 {
			return nil
		}
		return &notiontest.Fault{Status: 503}
	}
	got, err := b.try(s)
	if got.Created != 1 || !errors.Is(err, message.NotionRefused.With(0, "")) || strings.Contains(err.Error(), notiontest.Token) {
		t.Fatalf("got %+v, %v", got, err)
	}
	b.Fail = nil
	b.sync(s, Result{Created: 2, Unchanged: 1})
}

func TestRefusalsChangeNothing(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(*bench)
		want    error
	}{
		"wrong token":  {func(b *bench) { b.client.token = "ntn_other" }, message.NotionUnauthorized.With()},
		"not shared":   {func(b *bench) { b.opts.Database = strings.Repeat("f", 32) }, message.NotionNotShared.With()},
		"no rights":    {func(b *bench) { b.spoil("GET /data", notiontest.Fault{Status: 403}) }, message.NotionForbidden.With("")},
		"two sources":  {func(b *bench) { b.OtherSources = []string{"作业"} }, message.NotionWhichSource.With("")},
		"wrong column": {func(b *bench) { b.Columns["周次"] = "select" }, message.NotionColumnType.With("", "", "")},
		"long pause":   {func(b *bench) { b.spoil("", notiontest.Fault{Status: 429, RetryAfter: "3600"}) }, message.NotionLongWait.With(0)},
		"redirect":     {func(b *bench) { b.spoil("", notiontest.Fault{Status: http.StatusTemporaryRedirect}) }, message.NotionRefused.With(0, "")},
		"cut list":     {func(b *bench) { b.sync(threeLessons(t), Result{Created: 3}); b.QueryLimit = 2 }, message.NotionIncomplete.With()},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			c.prepare(b)
			_, err := b.try(threeLessons(t))
			if !errors.Is(err, c.want) || strings.Contains(err.Error(), b.client.token) {
				t.Errorf("got %v", err)
			}
			if b.Writes() > 0 || slices.Contains(b.Requests, "GET /elsewhere") {
				t.Errorf("the requests were %q", b.Requests)
			}
		})
	}
}

func TestDryRunOnAChosenSource(t *testing.T) {
	b := newBench(t)
	b.OtherSources = []string{"作业"}
	b.opts.Source, b.opts.DryRun = "课表", true
	if b.sync(threeLessons(t), Result{Created: 3}); b.Writes() > 0 {
		t.Errorf("the requests were %q", b.Requests)
	}
}

func TestDatabaseID(t *testing.T) {
	const id, view = notiontest.Database, "ffffffffffffffffffffffffffffffff"
	for link, want := range map[string]string{
		id: id, "01234567-89ab-cdef-0123-456789ABCDEF": id,
		"https://notion.example/me/" + id + "?v=" + view: id,
		"https://notion.example/Cafe-" + id + "#" + view: id,
		"https://notion.example/?v=" + view:              "", "ntn_" + id: "", id + "0": "",
	} {
		if got, err := DatabaseID(link); got != want || (err == nil) != (want != "") {
			t.Errorf("%s gives %q, %v", link, got, err)
		}
	}
}

func TestTheTokenNeverTravelsInTheClear(t *testing.T) {
	if _, err := NewClient("http://notion.example/v1", "ntn_x"); !errors.Is(err, message.NotionBadAddress.With()) {
		t.Errorf("got %v", err)
	}
	if _, err := NewClient("https://notion.example/v1", "ntn_x\nntn_y"); !errors.Is(err, message.NotionBadToken.With()) {
		t.Errorf("got %v", err)
	}
}
