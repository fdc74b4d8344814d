package web

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/scheduletest"
	"kebiao/internal/web/internal/editor"
	"kebiao/schedule"
)

func (s *site) saveDraft(d Draft) Saving {
	s.t.Helper()
	return ask[Saving](s, "save", SaveRequest{Draft: d})
}

func (s *site) cardOf(d Draft, week int, name string) editor.Card {
	s.t.Helper()
	for _, stack := range ask[editor.View](s, "view", ViewRequest{d, week}).Stacks {
		if at := slices.IndexFunc(stack.Cards, func(c editor.Card) bool { return c.Name == name }); at >= 0 {
			stack.Cards[at].Target.Once = week > 0
			return stack.Cards[at]
		}
	}
	s.t.Fatalf("week %d has no %s", week, name)
	return editor.Card{}
}

func (s *site) moved(d Draft, week int, name string, day, first, last int) Draft {
	s.t.Helper()
	card := s.cardOf(d, week, name)
	return s.edited(d, editor.Edit{Move: &editor.Move{Target: card.Target, From: card.Place, To: editor.Place{Day: day, First: first, Last: last}}})
}

func (s *site) lessonsOf(d Draft) []scheduletest.Lesson {
	s.t.Helper()
	t, err := d.open()
	if err != nil {
		s.t.Fatal(err)
	}
	return scheduletest.Lessons(s.t, t.Schedule)
}

func TestTheSubscriptionOutlastsARestartAndOpensNothingElse(t *testing.T) {
	const token = "an-invented-long-token"
	first := startSite(t, message.English, t.TempDir(), token)
	path := ask[Subscription](first, "subscription", SubscriptionRequest{}).Path
	if response, _ := first.fetch(http.MethodGet, first.url+path, nil); response.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("with nothing saved it gives %d", response.StatusCode)
	}
	d := first.draftOf("群消息.txt")
	if ask[Saving](first, "save", SaveRequest{Draft: d, DryRun: true}); !ask[Agenda](first, "agenda", AgendaRequest{}).Empty {
		t.Error("asking what a save would do has saved it")
	}
	first.saveDraft(d)

	s := startSite(t, message.English, first.folder, token)
	_, calendar := s.fetch(http.MethodGet, s.url+path, nil, "Authorization", "")
	wantFirst(t, calendar, "线性代数", "2026-09-09 10:00-11:40 教学楼A-108")
	secret := strings.TrimSuffix(strings.TrimPrefix(path, calendarPath), calendarSuffix)
	if response, _ := s.fetch(http.MethodPost, s.url+"/api/agenda", []byte("{}"), "Authorization", "Bearer "+secret); response.StatusCode != http.StatusUnauthorized {
		t.Errorf("as a token, the secret gives %d", response.StatusCode)
	}
	same, renewed := ask[Subscription](s, "subscription", SubscriptionRequest{}), ask[Subscription](s, "subscription", SubscriptionRequest{Renew: true})
	for path, want := range map[string]int{path: http.StatusNotFound, renewed.Path: http.StatusOK, calendarPath + token + calendarSuffix: http.StatusNotFound} {
		if response, _ := s.fetch(http.MethodGet, s.url+path, nil); response.StatusCode != want {
			t.Errorf("%s gives %d, want %d", path, response.StatusCode, want)
		}
	}
	if same.Path != path {
		t.Errorf("the address changed from %s to %s", path, same.Path)
	}
}

func TestEachEditToTheSavedTimetableIsSavedAsShown(t *testing.T) {
	s := newSite(t, message.English)
	s.saveDraft(s.draftOf("课程表.pdf"))
	retyped := func(d Draft, name string, change func(*editor.Form)) Draft {
		card := s.cardOf(d, 0, name)
		change(&card.Form)
		return s.edited(d, editor.Edit{Lesson: &editor.Change{Target: card.Target, Form: card.Form}})
	}
	term := func(f editor.TermForm) func(Draft) Draft {
		return func(d Draft) Draft { return s.edited(d, editor.Edit{Term: &f}) }
	}
	for i, change := range []func(Draft) Draft{
		func(d Draft) Draft { return s.moved(d, 2, "线性代数", 6, 0, 1) },
		func(d Draft) Draft { return s.moved(d, 0, "线性代数", 5, 6, 7) },
		func(d Draft) Draft {
			return s.edited(d, editor.Edit{Delete: new(s.cardOf(d, 3, "高等数学A(一)").Target)})
		},
		term(editor.TermForm{Start: "2026-08-31", Weeks: "20"}),
		term(editor.TermForm{Calendar: &editor.Calendar{Days: []editor.SpecialDay{{Date: "2026-10-10", Follows: "2026-10-06"}}}}),
		term(editor.TermForm{Calendar: &editor.Calendar{SkipHolidays: true}}),
		func(d Draft) Draft {
			return s.edited(d, editor.Edit{Bells: &editor.BellsForm{Times: []editor.Bell{{Period: "1", Start: "0750", End: "0835"}}}})
		},
		func(d Draft) Draft {
			return retyped(d, "高等数学A(一)", func(f *editor.Form) { f.Name = "数学分析" })
		},
		func(d Draft) Draft {
			return retyped(d, "线性代数", func(f *editor.Form) { f.Name, f.Location, f.Weeks = "代数", "", "1-22" })
		},
		func(d Draft) Draft { return s.edited(d, editor.Edit{Restore: new(s.cardOf(d, 2, "代数").Target)}) },
		func(d Draft) Draft {
			return s.edited(d, editor.Edit{Place: &editor.Placement{Unscheduled: 1, To: editor.Place{Day: 7, First: 0, Last: 1}}})
		},
		func(d Draft) Draft {
			return s.edited(d, editor.Edit{Delete: new(s.cardOf(d, 0, "数学分析").Target)})
		},
		func(d Draft) Draft {
			return s.edited(d, editor.Edit{Lesson: &editor.Change{Form: editor.Form{Name: "数学分析", Day: 6, Start: "19:00", End: "20:00"}}})
		},
	} {
		opened := ask[Draft](s, "saved", None{})
		edited := change(opened)
		if saving := s.saveDraft(edited); len(saving.Changes) == 0 {
			t.Errorf("edit %d is described as %+v", i, saving)
		}
		if diff := scheduletest.Diff(s.lessonsOf(ask[Draft](s, "saved", None{})), s.lessonsOf(edited)); diff != "" {
			t.Fatalf("edit %d is saved otherwise:\n%s", i, diff)
		}
		if out := try[Saving](s, "save", SaveRequest{Draft: opened}); out.Problem == nil {
			t.Fatalf("a copy from before edit %d is saved over it", i)
		}
	}
}

func TestAFileThatIsSavedAgainIsSavedAsShownOrSaysSo(t *testing.T) {
	s := newSite(t, message.English)
	d := s.draftOf("课程表.pdf")
	noHolidays := s.edited(d, editor.Edit{Term: &editor.TermForm{Calendar: &editor.Calendar{}}})
	// Each return to d is an undo. Only the last is not followed: the store keeps a choice about holidays.
	drafts := []Draft{d, s.moved(d, 2, "线性代数", 6, 0, 1), d, s.moved(d, 0, "线性代数", 5, 6, 7), d,
		s.edited(d, editor.Edit{Delete: new(s.cardOf(d, 0, "线性代数").Target)}), d, noHolidays, d}
	for i, shown := range drafts {
		plan := ask[Saving](s, "save", SaveRequest{Draft: shown, DryRun: true})
		s.saveDraft(shown)
		diff := scheduletest.Diff(s.lessonsOf(ask[Draft](s, "saved", None{})), s.lessonsOf(shown))
		warned, departs := strings.Contains(strings.Join(plan.Warnings, ""), "not be quite as shown"), i == len(drafts)-1
		if warned != departs || (diff != "") != departs {
			t.Errorf("draft %d is saved with %q and differs by\n%s", i, plan.Warnings, diff)
		}
	}
}

func TestALaterEditionRespectsEditsOnThePage(t *testing.T) {
	s := newSite(t, message.English)
	s.saveDraft(s.draftOf("群消息.txt"))
	s.saveDraft(s.moved(ask[Draft](s, "saved", None{}), 0, "线性代数", 5, 0, 1))
	edition := strings.Replace(string(readFile(t, samples+"群消息.txt")), "教A108", "教A109", 1)
	s.saveDraft(s.upload("群消息.txt", []byte(edition))[0].Drafts[0])
	if card := s.cardOf(ask[Draft](s, "saved", None{}), 0, "线性代数"); card.When != "Fri periods 1-2" || card.Location != "教学楼A-109" {
		t.Errorf("it is at %s in %s", card.When, card.Location)
	}
}

func TestTheAgenda(t *testing.T) {
	s := newSite(t, message.English)
	s.saveDraft(s.moved(s.moved(s.draftOf("群消息.txt"), 2, "线性代数", 3, 4, 5), 2, "高等数学", 3, 0, 1))
	err := s.opts.WithStore(func(ctx context.Context, service *agenda.Service) error {
		_, err := service.Edit(ctx, "test", agenda.Write{}, func(d *agenda.Draft) error {
			trip, fair, day := entity.NewEvent(), entity.NewEvent(), schedule.DateOf(testNow())
			trip.Title, trip.Start, trip.End = "夜车", day.At(15*60, testNow().Location()), (day+1).At(6*60, testNow().Location())
			fair.Title, fair.Date, fair.AllDay = "书市", day+1, true
			d.Put(trip)
			d.Put(fair)
			return nil
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	week := ask[Agenda](s, "agenda", AgendaRequest{Span: "week"})
	var got []string
	for _, day := range week.Days {
		for _, item := range day.Items {
			got = append(got, strings.Join([]string{day.Date.String()[8:], item.Title, item.Time, item.State, strings.Repeat("|", item.Lanes)}, " "))
		}
	}
	want := []string{"14 程序设计基础 14:00-15:40 finished |", "16 高等数学 08:00-09:40 running |", "16 线性代数 14:00-15:40 postponed ||",
		"16 夜车 15:00-24:00 upcoming ||", "17 夜车 00:00-06:00 upcoming |", "17 书市  upcoming "}
	if !slices.Equal(got, want) || week.Week != 2 || week.FirstHour != 0 || week.LastHour != 24 {
		t.Errorf("got %q in week %d, from %d to %d", got, week.Week, week.FirstHour, week.LastHour)
	}
	month := ask[Agenda](s, "agenda", AgendaRequest{Span: "month", Date: schedule.NewDate(2026, 12, 31)})
	if len(month.Days) != 35 || !month.Days[0].Outside || month.Next.String() != "2027-01-01" {
		t.Errorf("December has %d days, and is followed by %s", len(month.Days), month.Next)
	}
	for _, search := range []string{"法治", "郑守正", "c-101"} {
		if found := ask[Agenda](s, "agenda", AgendaRequest{Span: "week", Search: search}); found.NextMatch.String() != "2026-09-23" {
			t.Errorf("%s is next on %s", search, found.NextMatch)
		}
	}
}
