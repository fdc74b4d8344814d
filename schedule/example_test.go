package schedule_test

import (
	"fmt"
	"log"

	"kebiao/schedule"
)

func Example() {
	s, err := schedule.ReadJSON([]byte(`{"schedule": {
		"term": {"start": "2026-09-07"},
		"courses": [{"name": "高等数学", "day": "周四", "period": "1-2节", "weeks": "3-5周"}]}}`))
	if err != nil {
		log.Fatal(err)
	}
	if err := s.Settle(); err != nil {
		log.Fatal(err)
	}
	x, err := s.Expand()
	if err != nil {
		log.Fatal(err)
	}
	for _, l := range x.Lessons {
		fmt.Println(l.Date, l.Extent(), l.Meeting.Name)
	}
	for _, r := range s.Review {
		fmt.Println(r.Kind, r.Code, r.Dates)
	}
	// Output:
	// 2026-09-24 08:00-09:40 高等数学
	// 2026-10-08 08:00-09:40 高等数学
	// assumption bells []
	// assumption holidays [2026-10-01]
	// assumption makeup-day [2026-09-20]
	// assumption makeup-day [2026-10-10]
}
