package reminder

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"kebiao/internal/store"
)

func TestTheDefaultIsWrittenInTheFilesShape(t *testing.T) {
	data, err := json.Marshal(Default())
	const first = `{"briefings":[{"id":"morning","time":"06:40","label":"晨间简报","modules":["weather","courses","events","ddl"]},`
	const last = `],"advance":{"event":{"briefings":2},"moment":{"briefings":1,"heartbeat":true},"ddl":{"briefings":"all","urgent_days":3}}}`
	if err != nil || !strings.HasPrefix(string(data), first) || !strings.HasSuffix(string(data), last) {
		t.Errorf("got %s, %v", data, err)
	}
	for _, text := range []string{string(data), "{}", `{"briefings":null,"advance":{"ddl":{}}}`} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, Default()) {
			t.Errorf("%s gives %+v, %v", text, got, err)
		}
	}
}

func TestParseTakesTheOlderFormAndPartialRules(t *testing.T) {
	got, err := Parse([]byte(`{"briefings":{"night":{"time":"23:00","label":"晚安"},"dawn":{"time":"05:00","modules":["ddl"]}},"advance":{"moment":{"heartbeat":false}}}`))
	want := Default()
	want.Briefings, want.Advance.Moment.Heartbeat = []Briefing{{"night", 23 * 60, "晚安", nil}, {"dawn", 5 * 60, "", []string{"ddl"}}}, false
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{`[]`, `{"briefings":3}`, `{"briefings":[{"id":"a"}]}`, `{"briefings":[{"time":"07:00"}]}`, `{"briefings":[{"id":"a","time":"25:00"}]}`,
		`{"briefings":[{"id":"a","time":"07:00"},{"id":"a","time":"08:00"}]}`, `{"briefings":[{"id":"a","time":"07:00","run":"x"}]}`,
		`{"advance":{"event":{"briefings":-1}}}`, `{"advance":{"lesson_minutes":-5}}`, `{"command":"x"}`} {
		if got, err := Parse([]byte(text)); err == nil {
			t.Errorf("%s gives %+v", text, got)
		}
	}
}

func TestNoBriefingsStaysNone(t *testing.T) {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "a.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	err = db.Update(t.Context(), store.Request{Action: "test"}, func(tx *store.Tx) error {
		s, found, err := Load(tx)
		if err != nil || found || len(s.Briefings) != 4 {
			t.Errorf("a new store has %+v, %t, %v", s, found, err)
		}
		s.Briefings = s.Briefings[:0]
		if err := Save(tx, s); err != nil {
			return err
		}
		if s, found, err = Load(tx); !found || len(s.Briefings) != 0 {
			t.Errorf("got %+v, %t", s, found)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
