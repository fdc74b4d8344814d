package kedazi

import (
	"bytes"
	"encoding/json"
	"testing"

	"kebiao/schedule"
)

func TestMergeKeepsWhatWasNotRead(t *testing.T) {
	for _, c := range []struct{ original, then, now, want string }{
		{`{"b":"8:00","x":1}`, `{"a":"","b":"08:00"}`, `{"a":"","b":"08:00"}`, `{"b":"8:00","x":1}`},
		{`{"b":"8:00","x":1}`, `{"a":"","b":"08:00"}`, `{"a":"new","b":"08:00"}`, `{"b":"8:00","x":1,"a":"new"}`},
		{`{"o":{"2":{"s":1,"x":1},"3":{"s":1}}}`, `{"o":{"2":{"s":1},"3":{"s":1}}}`, `{"o":{"2":{"s":2}}}`, `{"o":{"2":{"s":2,"x":1}}}`},
		// The last change that kebiao knows of is undone, and one that it could not read stays.
		{`{"o":{"2":{"s":1},"bad":0}}`, `{"o":{"2":{"s":1}}}`, `{}`, `{"o":{"bad":0}}`},
		{`{"o":{"2":{"s":1,"x":1}}}`, `{"o":{"2":{"s":1}}}`, `{}`, `{}`},
	} {
		if got := Merge(json.RawMessage(c.original), json.RawMessage(c.then), json.RawMessage(c.now)); string(got) != c.want {
			t.Errorf("%s from %s to %s gave %s, want %s", c.original, c.then, c.now, got, c.want)
		}
	}
}

func TestTheNewWeekAndRoomAreFound(t *testing.T) {
	for text, want := range map[string]Override{
		`{"status":"postponed_to:13"}`:                    {PostponedTo: 13},
		`{"status":"postponed_to","to":"13"}`:             {PostponedTo: 13},
		`{"status":"postponed_to","note":"第11周顺延到第十三周"}`:  {PostponedTo: 13},
		`{"status":"postponed_to","note":"推迟到5月13日"}`:     {},
		`{"status":"room_change","note":"305室"}`:          {Location: "305室"},
		`{"status":"room_change","note":"装修，改在实验楼B2上课。"}`: {Location: "实验楼B2"},
		`{"status":"room_change","note":"教室待通知"}`:         {},
	} {
		var o Override
		if err := json.Unmarshal([]byte(text), &o); err != nil {
			t.Fatal(err)
		}
		if o.settle(); o.PostponedTo != want.PostponedTo || o.Location != want.Location {
			t.Errorf("%s gave week %d and room %q", text, o.PostponedTo, o.Location)
		}
	}
}

// FuzzRead checks that whatever is read can be placed, and survives the data file.
func FuzzRead(f *testing.F) {
	f.Add(`{"first_week_date":"2026-03-08","total_weeks":9,"holidays":[{"start":"2026-03-17"}],"makeup_days":[{"date":"2026-03-21","replace_weekday":1}],
		"courses":[{"name":"a","weekday":1,"time_start":"8:00","time_end":"9:00","weeks":[1,2],"parallel":true,"group":"A","schedule":{"1":{"topic":"t"}},
		"overrides":{"1":{"status":"postponed_to:2"},"2":{"status":"postponed_to:1"}}}]}`)
	f.Add(`{"version":2,"events":[{"id":1,"date":"2026-03-08","title":"a","type":"x","time":"23:00-1:00"},{"date":"2026-03-08","title":"b","type":"ddl","time":"24:00"},
		{"date":"2026-03-08","title":"c","type":"event","time":"23:59-0:00"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Read([]byte(text))
		if err != nil {
			return
		}
		if s.Term.Start == 0 {
			s.Term.Start = schedule.NewDate(2026, 3, 9)
		}
		var data bytes.Buffer
		if err = s.Settle(); err == nil {
			err = schedule.WriteJSON(&data, s)
		}
		if err == nil {
			_, err = schedule.ReadJSON(data.Bytes())
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
