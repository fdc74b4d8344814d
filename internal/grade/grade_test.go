package grade

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"kebiao/internal/brief/brieftest"
	"kebiao/internal/message"
	"kebiao/internal/store"
)

func TestMarks(t *testing.T) {
	for text, want := range map[string]string{"92": "92=92", "８７．５分": "87.5=87.5", "0": "0=0", "100": "100=100", " 良好 ": "良好=85", "不及格": "不及格=0",
		"a−": "A-=87", "Ｂ＋": "B+=83", "通过": "通过", "pass": "PASS", "缓考": "缓考", "101": "", "-1": "", "NaN": "", "1e2": "", "很好": "", " ": ""} {
		got, score, err := readMark(text)
		if score != nil {
			got += "=" + Number(*score)
		}
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q and %v", text, got, err)
		}
	}
}

func TestTheAverageSaysWhatItLeavesOut(t *testing.T) {
	course := func(title, fields string) string {
		return fmt.Sprintf(`{"kind":"course","termId":"autumn","title":%q%s}`, title, fields)
	}
	db := brieftest.NewStore(t, brieftest.Term, course("甲", `,"credits":0.1`), course("乙", `,"credits":0.1`), course("丙", ""), course("丁", `,"credits":2`),
		course("戊", ""), course("零", `,"credits":0`), course("退", `,"credits":9,"status":"dropped"`), course("跑步", `,"category":"activity"`))
	apply := func(changes string) (string, error) {
		var parsed []Change
		if err := json.Unmarshal([]byte(changes), &parsed); err != nil {
			t.Fatal(err)
		}
		outcome, err := Apply(t.Context(), db, store.Request{Now: brieftest.At(t, "12-01 12:00")}, message.English, "", parsed...)
		r := outcome.Result
		average, _ := json.Marshal(r.Average)
		return fmt.Sprintf("%s of %d; %d %d %d%s", average, r.Counted, r.LackMark, r.LackCredits, r.Unscored, strings.Join(r.Warnings, "")), err
	}
	for _, c := range [][2]string{
		{`[{"course":"零","mark":50}]`, "null of 1; 5 2 0"},
		// In floats this average is 85.00499….
		{`[{"course":"甲","mark":85},{"course":"乙","mark":"85.01"},{"course":"丙","mark":"A"},{"course":"丁","mark":"合格"}]`, "85.01 of 3; 1 2 1"},
		{`[{"course":"丙","credits":0.2},{"course":"丙","rating":3}]`, "89 of 4; 1 1 1"},
		{`[{"course":"丙","credits":9},{"course":"丁","mark":"还行"}]`, `丁: "还行" is not a mark`},
		{`[{"course":"丙","credits":-1}]`, "丙: credits: -1 is not from 0"},
		{`[{"course":"丙","rating":6}]`, "丙: rating: 6 is not from 1 to 5"},
		{`[{"course":"退","mark":60}]`, "nothing that is saved"},
		{`[{"course":"丁","mark":"还行","score":70}]`, "73.17 of 5; 1 1 0"},
		{`[{"course":"丁","mark":3.7}]`, "17.92 of 5; 1 1 0丁: 3.7 counts as that much out of 100"},
		{`[{"course":"丁","clear":true}]`, "89 of 4; 2 1 0"},
	} {
		got, err := apply(c[0])
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c[1]) {
			t.Errorf("%s gave %s", c[0], got)
		}
	}
}
