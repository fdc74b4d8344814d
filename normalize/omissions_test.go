package normalize_test

import (
	"testing"

	"kebiao/ingest"
	"kebiao/normalize"
	"kebiao/schedule"
)

func TestDiagramIsDoubtedIfItNamesATime(t *testing.T) {
	for text, isDoubt := range map[string]bool{"周三 书法": true, "第9节 合唱": true, "课时 语文 数学": false, "": false} {
		doc, err := ingest.Read([]byte("节次,周一,周二\n1,语文,数学\n2,英语,体育\n"), ingest.Options{})
		if err != nil {
			t.Fatal(err)
		}
		doc.Omissions = []ingest.Omission{{Kind: ingest.OmittedDiagram, Detail: text}}
		schedules, err := normalize.Timetables(doc, options)
		if err != nil {
			t.Fatal(err)
		}
		var got []bool
		for _, item := range schedules[0].Review {
			if item.Code == "omitted-content" {
				got = append(got, item.Kind == schedule.Doubt)
			}
		}
		if len(got) != 1 || got[0] != isDoubt {
			t.Errorf("%q: got %+v", text, schedules[0].Review)
		}
	}
}
