package normalize_test

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/txtar"

	"kebiao/ingest"
	"kebiao/normalize"
	"kebiao/schedule"
)

// eachCase visits the inputs of TestCases, which are the fuzzers' seeds.
func eachCase(t testing.TB, visit func(name, input string)) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			input, _, _ := strings.Cut(string(file.Data), "=>\n")
			visit(file.Name, input)
		}
	}
}

// FuzzText reads text as the program does.
func FuzzText(f *testing.F) {
	eachCase(f, func(name, input string) {
		if filepath.Ext(name) != "" {
			f.Add(input)
		}
	})
	f.Fuzz(checkText)
}

// FuzzSketch reaches merges, wraps and styles, which text cannot express.
func FuzzSketch(f *testing.F) {
	eachCase(f, func(name, input string) {
		if filepath.Ext(name) == "" {
			f.Add(input)
		}
	})
	f.Fuzz(func(t *testing.T, drawing string) { checkReading(t, sketch(strings.ToValidUTF8(drawing, ""))) })
}

// FuzzCell keeps the grid sound, so that every input reaches the reading of cells.
func FuzzCell(f *testing.F) {
	eachCase(f, func(_, input string) {
		longest := ""
		for _, cell := range strings.FieldsFunc(input, func(r rune) bool { return r == '|' || r == '\n' }) {
			if len(cell) > len(longest) {
				longest = cell
			}
		}
		f.Add(longest)
	})
	f.Fuzz(func(t *testing.T, cell string) {
		cell = strings.NewReplacer("|", "/", "\n", "⏎").Replace(strings.ToValidUTF8(cell, ""))
		checkReading(t, sketch("|节次|周一|周二\n|1-2节|"+cell+"|高等数学⏎林知秋⏎1-16周⏎A101\n"))
	})
}

func TestOddPeriodsAndTimesSurviveTheirDataFile(t *testing.T) {
	for _, drawing := range []string{
		"||周一|周二|周三\n|1|语文|数学|英语\n|62|体育|音乐|美术\n",
		"||周一|周二|周三\n|一|语文|数学|英语\n|二-2|书法\n|三|体育|音乐|美术\n",
		"|课程名称|考试时间\n|民法|2027-01-12 09:00-11:00\n|刑法|2027-01-13 202早读\n",
		"周一：语文 数学 22.英语\n周二：物理 化学 生物\n",
		"|活动名称|开始时间|结束时间\n|编程马拉松|2026-10-17 09:00|2026-10-18 09:00\n|跨年活动|202-12-31 22:00|2027-01-01 00:30\n",
	} {
		checkReading(t, sketch(drawing))
	}
}

var splices = flag.Int("splices", 200, "how many inputs TestSplicedCases tries")

// TestSplicedCases swaps pieces between the cases. Unlike the fuzzer's changes
// to bytes, that keeps Chinese words whole.
func TestSplicedCases(t *testing.T) {
	var names []string
	var inputs [][]rune
	eachCase(t, func(name, input string) { names, inputs = append(names, name), append(inputs, []rune(input)) })
	for seed := range *splices {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		stretch := func(text []rune) (from, to int) {
			from = random.IntN(len(text) + 1)
			return from, min(from+random.IntN(1<<random.IntN(6)), len(text))
		}
		chosen := random.IntN(len(inputs))
		text := slices.Clone(inputs[chosen])
		for range 1 + random.IntN(8) {
			donor := inputs[random.IntN(len(inputs))]
			from, to := stretch(text)
			start, end := stretch(donor)
			text = slices.Replace(text, from, to, donor[start:end]...)
		}
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("%v\n%s", cause, debug.Stack())
				}
				if t.Failed() {
					t.Logf("input:\n%s", string(text))
				}
			}()
			if filepath.Ext(names[chosen]) == "" {
				checkReading(t, sketch(string(text)))
			} else {
				checkText(t, string(text))
			}
		})
	}
}

func checkText(t *testing.T, text string) {
	doc, err := ingest.Read([]byte(strings.ToValidUTF8(text, "")), ingest.Options{})
	if err == nil {
		checkReading(t, doc)
	} else if strings.Contains(err.Error(), "runtime error") {
		t.Fatal(err)
	}
}

// checkReading wants every timetable to settle, to give dated lessons, and to survive its data file.
func checkReading(t *testing.T, doc *ingest.Document) {
	if _, _, err := normalize.Bells(doc, options); err != nil && !errors.Is(err, normalize.ErrNoBells) {
		t.Fatalf("bells: %v", err)
	}
	schedules, err := normalize.Timetables(doc, options)
	if err != nil {
		return
	}
	for _, s := range schedules {
		s.Term.Start = schedule.NewDate(2026, 9, 7)
		if err := s.Settle(); err != nil {
			t.Fatalf("settle: %v", err)
		}
		if _, err := s.Expand(); err != nil {
			t.Fatalf("expand: %v", err)
		}
		var data bytes.Buffer
		if err := schedule.WriteJSON(&data, s); err != nil || !utf8.Valid(data.Bytes()) {
			t.Fatalf("write: %v", err)
		}
		again, err := schedule.ReadJSON(data.Bytes())
		if err != nil {
			t.Fatalf("read: %v", err)
		}
		if len(again.Meetings) != len(s.Meetings) {
			t.Fatalf("%d meetings came back as %d", len(s.Meetings), len(again.Meetings))
		}
	}
}
