package normalize_test

import (
	"fmt"
	"log"

	"kebiao/ingest"
	"kebiao/normalize"
)

func ExampleTimetables() {
	doc, err := ingest.Read([]byte(`节次,周一,周二
1-2,高等数学 林岚 1-16周 教A301,
3-4,,大学英语 季祺 2-16周(双) 外语楼402`), ingest.Options{Name: "课表.csv"})
	if err != nil {
		log.Fatal(err)
	}
	timetables, err := normalize.Timetables(doc, normalize.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range timetables[0].Meetings {
		fmt.Println(m.Day, m.Label(), m.Name, m.Teacher, m.Location, m.Weeks.Label())
	}
	// Output:
	// 周一 1-2节 高等数学 林岚 教学楼A-301 1-16周
	// 周二 3-4节 大学英语 季祺 外语楼402 2-16周(双)
}
