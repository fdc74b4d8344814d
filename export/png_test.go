package export

import (
	"os"
	"strings"
	"testing"
	"time"

	"kebiao/export/internal/typeset"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func composed(t *testing.T, s *schedule.Schedule, opts Options) *picture {
	t.Helper()
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	p, err := newPicture(typeset.Roughly, s, opts)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestCardsSayWhatIsHeld(t *testing.T) {
	const data = `{"schedule":{"term":{"start":"2026-09-07","weeks":16,"calendar":{"2026-10-10":"2026-10-05"},"origin":{"start":"estimate"}},
		"time_layout":{"periods":[{"start":"08:00","end":"08:45"},{"start":"11:00","end":"11:45"},{"start":"14:00","end":"14:45"}]},
		"courses":[{"name":"语文","day":"周一","period":"1节","weeks":"1-16周","location":"东楼201"},
			{"name":"实验","day":"周一","period":"2-3节","weeks":"1周"},{"name":"电影","day":"周四","period":"4节","weeks":"1-4周"}],
		"events":[{"title":"期末考试","kind":"exam","date":"2026-12-29","start":"09:00","end":"11:00"}]}}`
	at := func(day, hour, minute int) time.Time { return time.Date(2026, 9, day, hour-8, minute, 0, 0, time.UTC) }
	on := func(card Card, month, day int) Options {
		return Options{Card: card, Today: schedule.NewDate(2026, month, day), Now: at(1, 23, 0)}
	}
	for name, c := range map[string]struct {
		opts Options
		// want is in order; what begins with ! must be absent.
		want string
	}{
		"the term":                 {on("", 10, 5), "课程表 08:00-08:45 周一 语文 1-16周 东楼201 实验 电影 !开学日期 !10月"},
		"the week with no date":    {Options{Card: WeekCard}, "语文 1-16周 !开学日期"},
		"a week with a holiday":    {on(WeekCard, 10, 7), "第5周 10月5日至10月10日 语文 补课 周六：补10月5日 开学日期 !实验 !电影"},
		"today in the term's zone": {Options{Card: DayCard, Now: at(7, 1, 0)}, "9月7日周一 第1周 08:00 语文 11:00 11:45 实验 14:00 实验 开学日期 !电影 !作息时间"},
		"an estimated time":        {on(DayCard, 9, 10), "估计 电影 作息时间"},
		"a holiday":                {on(DayCard, 10, 1), "法定假日 没有课 !电影"},
		"before the term":          {on(DayCard, 8, 1), "开学前 没有课"},
		"a lesson about to begin":  {Options{Card: NextCard, Now: at(7, 8, 0)}, "下一节课 9月7日 08:00 语文 再下一节：11:00实验"},
		"after lunch":              {Options{Card: NextCard, Now: at(7, 11, 1)}, "14:00 实验 再下一节：9月10日 电影 !语文 !11:00"},
		"another day's first":      {on(NextCard, 9, 14), "9月14日 08:00 语文"},
		"past a working weekend":   {on(NextCard, 9, 19), "9月21日 语文 9月20日周日是调休上班日"},
		"an exam":                  {on(NextCard, 12, 22), "下一项 12月29日 09:00 期末考试"},
		"nothing left":             {on(NextCard, 12, 30), "已经没有课了 !语文"},
	} {
		s, err := schedule.ReadJSON([]byte(data))
		if err != nil {
			t.Fatal(err)
		}
		var text string
		for _, label := range composed(t, s, c.opts).page.Labels {
			text += strings.Join(strings.Fields(label.Text), "")
		}
		rest := text
		for part := range strings.FieldsSeq(c.want) {
			unwanted, negated := strings.CutPrefix(part, "!")
			_, after, found := strings.Cut(rest, part)
			if negated && strings.Contains(text, unwanted) || !negated && !found {
				t.Errorf("%s: expected %s of %s", name, part, text)
			} else if found {
				rest = after
			}
		}
	}
}

func TestCardsKeepTheirTextInside(t *testing.T) {
	for seed := range uint64(30) {
		s := scheduletest.Random(t, seed)
		for _, card := range []Card{"", WeekCard, DayCard, NextCard} {
			page := composed(t, s, Options{Card: card, Today: s.Term.DateOf(2, s.Meetings[0].Day)}).page
			for _, l := range page.Labels {
				right := l.X + typeset.Measure(typeset.Roughly).Width(l.Text, l.Bold)*l.Size
				if l.X < cardMargin || right > page.Width-cardMargin+.01 || l.Y < cardMargin || l.Y > page.Height-cardMargin {
					t.Errorf("seed %d, card %q: %q lies in the margin", seed, card, l.Text)
				}
			}
		}
	}
}

func TestEachCourseIsDrawnInOneColourOfItsOwn(t *testing.T) {
	data, err := os.ReadFile("testdata/crowded.json")
	if err != nil {
		t.Fatal(err)
	}
	s, err := schedule.ReadJSON(data)
	if err != nil {
		t.Fatal(err)
	}
	fills, courses := map[string]typeset.Colour{}, map[typeset.Colour]string{}
	for _, cell := range drawnGrid(termGrid(s)).Cells {
		for _, panel := range cell.Panels {
			name := panel.Paragraphs[0].Text
			if cell.Row == 0 || cell.Col == 0 {
				continue
			}
			if fill, seen := fills[name]; seen && fill != panel.Fill || !seen && courses[panel.Fill] != "" {
				t.Errorf("%s is drawn in %v, which is that of %q", name, panel.Fill, courses[panel.Fill])
			}
			fills[name], courses[panel.Fill] = panel.Fill, name
			if shared := len(cell.Panels) > 1 && cell.RowSpan > 1; shared && !strings.Contains(panel.Paragraphs[1].Text, "节") {
				t.Errorf("%s shares several rows and does not say its periods", name)
			}
		}
	}
	if len(fills) < 15 {
		t.Errorf("only %d courses are drawn", len(fills))
	}
}
