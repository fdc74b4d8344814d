package export_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kebiao/internal/browsertest"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

// fullCalendarPage loads the events as the loading note says, and marks each element that shows one.
const fullCalendarPage = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="lib/skeleton.css"><link rel="stylesheet" href="lib/themes/classic/theme.css">
<link rel="stylesheet" href="lib/themes/classic/palette.css">
<script src="lib/all/global.js"></script><script src="lib/themes/classic/global.js"></script><script src="lib/locales/zh-cn/global.js"></script>
<body style="font-family:sans-serif"><div id="view"></div><script>
const drawn = () => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
async function show(timeZone) {
  window.calendar?.destroy();
  await new Promise(loaded => {
    window.calendar = new FullCalendar.Calendar(document.getElementById('view'), {
      events: 'events.json', initialView: 'timeGridWeek', initialDate: '2026-09-14', locale: 'zh-cn', timeZone,
      slotMinTime: '07:00', slotMaxTime: '22:00', height: 'auto', eventClass: 'lesson', eventsSet: events => events.length && loaded()});
    calendar.render();
  });
  await drawn();
  return calendar.getEvents().filter(e => !e.allDay).map(e =>
    [e.startStr.slice(0, 16), e.endStr.slice(11, 16), e.title, e.extendedProps.teacher ?? ''].join(' '));
}
async function cards(date) {
  calendar.gotoDate(date);
  await drawn();
  return [...document.querySelectorAll('.lesson')].filter(card => card.offsetHeight > 0).map(card => card.textContent);
}
</script>`

func TestFullCalendarShowsTheLessons(t *testing.T) {
	const library = "../node_modules/fullcalendar"
	if _, err := os.Stat(library); err != nil {
		testenv.Missing(t, "node_modules/fullcalendar")
	}
	s := sample(t, "student")
	s.Meetings[0].Name = `<img src=x onerror="console.error(1)">`
	events := render(t, s, "fullcalendar", options())
	mux := http.NewServeMux()
	mux.Handle("/lib/", http.StripPrefix("/lib/", http.FileServer(http.Dir(library))))
	mux.HandleFunc("/events.json", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, events) })
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, fullCalendarPage) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	tab := browsertest.Start(t).NewTab(t, browsertest.Desktop)
	tab.Do(chromedp.Navigate(server.URL))

	lessons := scheduletest.Lessons(t, s)
	exam := s.Events[0]
	want := []string{fmt.Sprintf("%sT%s %s %s ", exam.Date, exam.Time.Start, exam.Time.End, exam.Title)}
	for _, l := range lessons {
		want = append(want, fmt.Sprintf("%sT%s %s %s %s", l.Date, l.Span.Start, l.Span.End, l.Name, l.Teacher))
	}
	for _, zone := range []string{"UTC", "local"} {
		if diff := scheduletest.Diff(browsertest.Eval[[]string](tab, "show('"+zone+"')"), want); diff != "" {
			t.Errorf("in the zone %s:\n%s", zone, diff)
		}
	}
	// The second week is an ordinary one, and the fifth has holidays and a make-up day.
	for _, monday := range []schedule.Date{s.Term.DateOf(2, schedule.Monday), s.Term.DateOf(5, schedule.Monday)} {
		cards := browsertest.Eval[[]string](tab, "cards('"+monday.String()+"')")
		tab.Screenshot("fullcalendar-" + monday.String())
		week := slices.DeleteFunc(slices.Clone(lessons), func(l scheduletest.Lesson) bool { return l.Date.Monday() != monday })
		if len(cards) != len(week) || len(week) == 0 {
			t.Errorf("the week of %s shows %q, want %d lessons", monday, cards, len(week))
		}
		for _, l := range week {
			expect(t, strings.Join(cards, "\n"), l.Name)
		}
	}
	for date, want := range map[string]int{"2026-12-21": 0, "2026-12-28": 1, "2027-01-04": 1, "2027-01-11": 0} {
		if cards := browsertest.Eval[[]string](tab, "cards('"+date+"')"); strings.Count(strings.Join(cards, ""), "军事技能") != want {
			t.Errorf("the week of %s shows %q, want the practice %d times", date, cards, want)
		}
	}
}

func TestFullCalendarSaysWhatItLoses(t *testing.T) {
	s := parse(t, `"courses":[],"unscheduled":[{"name":"网课"},{"name":"军训","weeks":"1周","whole_weeks":true}]`)
	expect(t, appNotes(t, s, "fullcalendar"), "loss=true", "网课", "!军训")
	expect(t, render(t, parse(t, `"courses":[]`), "fullcalendar", options()), "[]")
}
