package agenda

import (
	"encoding/json"
	"fmt"
	"testing"

	"kebiao/schedule"
)

func TestEstimatesMakeAClashOnlyPossible(t *testing.T) {
	d := newDesk(t)
	s := d.file("a", maths, "化学 周一 2节 1-16周")
	s.Bells.Periods = nil
	d.importAs("", s)
	d.mutate(`{"op":"put","entity":{"kind":"event","title":"体检","start":"2026-09-14T08:00:00+08:00","end":"2026-09-14T08:30:00+08:00"}}`)
	conflicts := d.ask(Query{Views: []View{ConflictsView}}).Conflicts
	if len(conflicts) != 2 || conflicts[0].B.Title != "体检" || conflicts[0].Certainty != "possible" || conflicts[1].Certainty != "confirmed" {
		t.Errorf("got %+v", conflicts)
	}
}

// BenchmarkQuery asks for all views of 120 days. Each course has two meetings
// in 16 weeks, so the conflicts grow with the square of the courses.
func BenchmarkQuery(b *testing.B) {
	for _, courses := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(courses), func(b *testing.B) {
			d := newDesk(b)
			var lessons []string
			for i := range 2 * courses {
				first := 1 + i/5%5*2
				lessons = append(lessons, fmt.Sprintf("课程%d %s %d-%d节 1-16周 A%d", i/2, schedule.Weekday(1+i%5), first, first+1, i))
			}
			d.importAs("", d.file("a", lessons...))
			query := Query{Range: Range{From: weekTwo - 7, To: weekTwo - 7 + MaxDays}}
			for _, view := range View("").Values() {
				query.Views = append(query.Views, View(view))
			}
			var answer *Answer
			for b.Loop() {
				answer = d.ask(query)
				_, err := json.Marshal(answer)
				d.check(err)
			}
			held := float64(answer.Pagination[AgendaView].Total)
			b.ReportMetric(held, "lessons")
			b.ReportMetric(float64(answer.Pagination[ConflictsView].Total), "conflicts")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/held, "ns/lesson")
		})
	}
}
