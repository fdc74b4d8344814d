package fullcalendar_test

import (
	"testing"

	"kebiao/internal/format/fullcalendar"
	"kebiao/internal/scheduletest"
)

const anotherPage = `[
 {"id":1,"title":"数学","start":"2026-09-07T00:00:00Z","end":"2026-09-07T01:40:00Z","extendedProps":{"teacher":"张明","location":"A101"}},
 {"id":2,"title":"数学","start":"2026-09-14 08:00","end":"2026-09-14 09:40","extendedProps":{"teacher":"张明","location":"A101"}},
 {"title":"运动会","start":"2026-09-18"},
 {"title":"英语","daysOfWeek":[2],"startTime":"08:00"}]`

func TestEventsOfAnotherPage(t *testing.T) {
	got, err := fullcalendar.Read([]byte(anotherPage))
	if err != nil || !fullcalendar.Detect([]byte(anotherPage)) {
		t.Fatalf("not read: %v", err)
	}
	if got := scheduletest.Outline(got[0]); got != "2026-09-07 / 数学 周一 08:00-09:40 1-2周 A101 张明 / 2026-09-18 运动会 / unplaced-text week-numbers" {
		t.Errorf("got %s", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(anotherPage))
	f.Fuzz(func(t *testing.T, data []byte) {
		if schedules, err := fullcalendar.Read(data); err == nil {
			scheduletest.CheckSound(t, schedules...)
		}
	})
}
