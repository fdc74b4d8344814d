package termfile

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"kebiao/schedule"
)

func period(number int, name string, start, end schedule.Clock) schedule.Period {
	return schedule.Period{Number: number, Name: name, Span: schedule.Span{Start: start, End: end}}
}

func mustParse(t *testing.T, data []byte) Settings {
	t.Helper()
	s, err := Parse(data)
	if err != nil {
		t.Fatalf("%v in\n%s", err, data)
	}
	return s
}

func TestEverySettingSurvivesSaving(t *testing.T) {
	day := func(month, day int) schedule.Date { return schedule.NewDate(2026, month, day) }
	pause := func(start schedule.Clock) schedule.Period {
		return schedule.Period{Name: "眼保健操", Break: true, Span: schedule.Span{Start: start, End: start + 5}}
	}
	want := Settings{Start: day(9, 7), Weeks: 20, SundayFirst: new(true), Holidays: schedule.NoHolidays,
		Off: []schedule.Date{day(11, 5), day(11, 6), day(12, 1)}, Makeups: map[schedule.Date]schedule.Date{day(10, 10): day(10, 6)},
		Bells: schedule.Bells{
			Periods: []schedule.Period{period(0, "早读: #\"\n", 420, 440), period(0, "", 445, 470), period(1, "", 480, 525), pause(530), pause(900)},
			Switches: []schedule.BellSwitch{
				{Name: "- 冬令时", Season: schedule.Season{From: 1001, Until: 430}, Periods: []schedule.Period{period(1, "", 490, 535)}},
				{From: day(10, 1), Until: day(11, 1), Days: []schedule.Weekday{schedule.Friday, schedule.Sunday}, Building: "null",
					Periods: []schedule.Period{period(0, "晚自习", 1140, 1200)}}}},
		Rooms: map[string]string{"逸": "逸夫楼", "01": "*1号楼", "~": "true"}}
	if got := mustParse(t, Write(want, Guesses{})); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestEstimatesAreOnlyComments(t *testing.T) {
	half := period(2, "", 535, 580)
	half.EndEstimated = true
	s := Settings{Bells: schedule.Bells{Periods: []schedule.Period{period(1, "", 480, 525), half},
		Switches: []schedule.BellSwitch{{Building: "东", Periods: []schedule.Period{half}}}},
		BellReview: []schedule.ReviewItem{{Code: CodeBellSeason}}}
	data := Write(s, Guesses{Start: schedule.NewDate(2026, 8, 31), Weeks: 19})
	got := mustParse(t, data)
	if got.Start != 0 || got.Weeks != 0 || len(got.Bells.Periods) != 1 || got.Bells.Switches != nil {
		t.Errorf("an estimate became a fact: %+v", got)
	}
	if len(got.BellReview) != 1 || got.BellReview[0].Kind != schedule.Assumption {
		t.Errorf("the assumed dates are no longer marked: %+v", got.BellReview)
	}
	confirmed := mustParse(t, regexp.MustCompile(`(?m)^( *)# (.*未经确认)`).ReplaceAll(data, []byte("$1$2")))
	if confirmed.Start.String() != "2026-08-31" || confirmed.Weeks != 19 || len(confirmed.Bells.Periods) != 2 {
		t.Errorf("removing the marks gives %+v", confirmed)
	}
}

func TestTheExamplesWorkOnceUncommented(t *testing.T) {
	blank := Write(Settings{}, Guesses{})
	if got := mustParse(t, blank); !reflect.DeepEqual(got, Settings{}) {
		t.Errorf("a blank file says %+v", got)
	}
	got := mustParse(t, regexp.MustCompile(`(?m)^(  )# |^# ([a-z_]+:)`).ReplaceAll(blank, []byte("$1$2")))
	if got.Start == 0 || len(got.Off) != 2 || len(got.Makeups) != 1 || len(got.Bells.Periods) != 2 || len(got.Bells.Switches) != 3 || len(got.Rooms) != 1 {
		t.Errorf("the examples say %+v", got)
	}
}

func TestSpellingsAndEncodings(t *testing.T) {
	want := mustParse(t, []byte("version: 1\nstart: 2026-09-07\noff: [2026-11-05]\nbells: {1: 08:00-08:45, 2: 14:00-14:45}\n"))
	for _, bells := range []string{"8：00－8：45，2:00-2:45", "[08:00-08:45, 14:00-14:45]", "{第二节: 14:00~14:45, 第1节: 8:00-8:45}"} {
		for _, e := range []encoding.Encoding{unicode.UTF8BOM, simplifiedchinese.GBK, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
			data, err := e.NewEncoder().Bytes([]byte("version: 1\r\nstart: 2026年9月7日\r\noff: 2026/11/5\r\nbells: " + bells))
			if err != nil {
				t.Fatal(err)
			}
			if got := mustParse(t, data); !reflect.DeepEqual(got, want) {
				t.Errorf("%s in %v gives %+v", bells, e, got)
			}
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"begin: 2026-09-07":                    `line 2: unknown key "begin"`,
		"weeks: 18\nweeks: 20":                 `line 3: "weeks" is given twice`,
		"start: 9月7日":                          `line 2: "9月7日" is not a date`,
		"weeks: 61":                            `line 2: "61" is not a number`,
		"weeks: [18]":                          "line 2: a single value",
		"sunday_first: 也许":                     `line 2: "也许" is not one of true, false`,
		"holidays: us":                         `line 2: "us" is not one of cn, none`,
		"off:\n- 2026-10-01\n- 2026-10-09..x":  `line 4: "x" is not a date`,
		"off: 2026-10-01..2027-10-01":          "line 2: \"2026-10-01..2027-10-01\" must end",
		"makeup: 2026-10-10":                   `line 2: lines like "key: value"`,
		"bells:\n 1: 8:00-8:45\n 2: 8:30-9:15": "line 4: period 2 (08:30-09:15) begins before period 1",
		"bells:\n 1: 8:00-8:45\n 一: 9:00-9:45": `line 4: "一" is given twice`,
		"bells:\n 1-2: 8:00-9:40":              `line 3: "1-2" is neither`,
		"bells:\n 1:":                          `line 3: "" is not a start`,
		"switches:\n- bells: {1: 8:00-8:45}":   "line 3: a switch needs",
		"switches:\n- building: 东楼":            "line 3: a switch needs",
		"switches:\n- name: a\n  days: [周八]":   `line 4: "周八" is not a weekday`,
		"switches:\n- season: 夏天":              `line 3: "夏天" is not a season`,
		"switches: &a [*a]":                    "line 2: lines like",
		"rooms: {逸: }":                         "line 2: a room alias",
		"weeks: 18\n\tstart: x":                "line 2: this is not valid YAML",
		"---\nweeks: 18":                       "line 2: a term file holds one document",
		"switches:\n- {from: 2026-10-02, until: 2026-10-01, bells: 8:00-8:45}": "line 3: until is before from",
	} {
		if _, err := Parse([]byte("version: 1\n" + text + "\n")); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	for text, want := range map[string]string{"": "version: 1", "weeks: 18": "version: 1", "课表": "version: 1", "new: 1\nversion: 2": `line 2: version "2"`} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("version: 1\nstart: 2026-09-07\nbells: {早读: 7:20-7:45}\nswitches: [{days: 周五, bells: 8:00-8:45}]\nrooms: {a: b}")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Parse([]byte(text)); err == nil && len(text) < 500 {
			mustParse(t, Write(s, Guesses{}))
		}
	})
}
