package export_test

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/assets"
	"kebiao/internal/scheduletest"
	"kebiao/internal/testenv"
	"kebiao/schedule"
)

// needFont asks for the installed font, since where lines break depends on it.
func needFont(t testing.TB) {
	t.Helper()
	if assets.Lacking(assets.Fonts(), assets.Folders()) != nil {
		testenv.Missing(t, "the font of kebiao setup")
	}
}

func eachPrintFormat(t *testing.T, test func(t *testing.T, format string)) {
	for _, format := range []string{"docx", "pdf"} {
		t.Run(format, func(t *testing.T) {
			if format == "pdf" {
				needFont(t)
			}
			test(t, format)
		})
	}
}

func printNotes(s *schedule.Schedule, name string, opts export.Options) string {
	format, _ := export.Lookup(name)
	var b strings.Builder
	for _, note := range format.Notes(s, opts) {
		if note.Loss {
			b.WriteString("loss: ")
		}
		b.WriteString(note.English + "\n")
	}
	return b.String()
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

func TestPrintedTextStaysText(t *testing.T) {
	eachPrintFormat(t, func(t *testing.T, format string) {
		for _, text := range append(scheduletest.HostileTexts(), "{{.Grid}}", "</w:t>]]>", `) Tj \(`, "{nb}") {
			s := sample(t, "school")
			s.Meta.Owner, s.Meta.Notes = "甲"+text, []string{"乙" + text}
			m := &s.Meetings[0]
			m.Name, m.Teacher, m.Location = "丙"+text, "丁"+text, "戊\x00\x1b\uFFFE"+text
			got := unspaced(documentText(t, render(t, s, format, options())))
			for _, field := range "甲乙丙丁戊" {
				expect(t, got, string(field)+unspaced(text))
			}
		}
	})
}

func TestPrintoutsHoldWhatTheGridCannot(t *testing.T) {
	eachPrintFormat(t, func(t *testing.T, format string) {
		s := sample(t, "student")
		s.Meetings[0].Note = "带计算器"
		got := documentText(t, render(t, s, format, options()))
		expect(t, got, "军事技能", "示波器", "调课与停课", "考试与其他日程", "冬季作息", s.Meetings[0].Name+"：带计算器", "<待定> a|b *", "08:00-08:45", "!19:00")
		expect(t, printNotes(s, format, options()), "estimated bell times are not printed", "!loss")
	})
}

func TestPrintersAreRepeatableAndChangeNothing(t *testing.T) {
	needFont(t)
	for seed := range uint64(12) {
		s, formats := scheduletest.Random(t, seed), []string{"pdf", "docx"}
		if seed == 0 {
			formats = append(formats, "png")
		}
		for _, format := range formats {
			if render(t, s, format, options()) != render(t, scheduletest.Random(t, seed), format, options()) {
				t.Errorf("seed %d: %s differs between runs", seed, format)
			}
		}
		if !reflect.DeepEqual(s, scheduletest.Random(t, seed)) {
			t.Errorf("seed %d: the schedule was changed", seed)
		}
	}
}

func TestAnEmptyScheduleIsPrinted(t *testing.T) {
	eachPrintFormat(t, func(t *testing.T, format string) {
		expect(t, documentText(t, render(t, parse(t, `"courses":[]`), format, options())), "课程表", "周五")
	})
}

// stacked returns a schedule with so many lessons in each double period of Monday.
func stacked(t *testing.T, lessons int) *schedule.Schedule {
	var courses []string
	for i := range 4 * lessons {
		courses = append(courses, fmt.Sprintf(`{"name":"选修%c","day":"周一","period":"%d-%d节","weeks":"%d周","location":"东楼201","teacher":"张明"}`, '课'+i, i%4*2+1, i%4*2+2, 1+i/4))
	}
	return parse(t, `"courses":[`+strings.Join(courses, ",")+`]`)
}

func TestAnOverfullPDFSaysSoAndLosesNothing(t *testing.T) {
	needFont(t)
	for lessons, want := range map[int]string{4: "!page", 9: "runs over several", 28: "longer than A4"} {
		s := stacked(t, lessons)
		expectReadBack(t, s, "pdf")
		expect(t, printNotes(s, "pdf", options()), want)
	}
}

func TestAMissingGlyphIsNoted(t *testing.T) {
	needFont(t)
	s := parse(t, `"courses":[{"name":"喆鑫Ⅷ😀\ufe0f","day":"周一","period":"1节"}]`)
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"pdf", "png"} {
		expect(t, printNotes(s, format, options()), "loss: the font lacks these characters, which are drawn as boxes: 😀 (U+1F600)\n")
	}
}

func TestTheFontComesFromTheOptionsOrIsAnError(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can the system's fonts be hidden")
	}
	needFont(t)
	font, _ := assets.RegularFont.Read()
	for _, name := range []string{"KEBIAO_ASSETS", "HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"} {
		t.Setenv(name, t.TempDir())
	}
	s := scheduletest.Weekly(t, 1)
	for _, name := range []string{"pdf", "png"} {
		format, _ := export.Lookup(name)
		if err := format.Write(io.Discard, s, options()); !errors.Is(err, export.ErrNoFont) || !strings.Contains(err.Error(), "kebiao setup") {
			t.Errorf("%s with no font: %v", name, err)
		}
		if err := format.Write(io.Discard, s, export.Options{Font: font[:5000]}); !errors.Is(err, assets.ErrUnusableFont) {
			t.Errorf("%s with a cut-off font: %v", name, err)
		}
	}
	expect(t, documentText(t, render(t, s, "pdf", export.Options{Font: font})), s.Meetings[0].Name)
	expect(t, documentText(t, render(t, s, "docx", options())), s.Meetings[0].Name)
}

func TestADayCardIsAsWideAsAPhone(t *testing.T) {
	needFont(t)
	opts := export.Options{Card: export.DayCard, Today: schedule.NewDate(2026, 9, 7)}
	if picture, err := png.Decode(strings.NewReader(render(t, sample(t, "crowded"), "png", opts))); err != nil || picture.Bounds().Dx() != 1080 {
		t.Errorf("got %T, %v", picture, err)
	}
}

func TestPDFAndWordTakeOnePage(t *testing.T) {
	if testing.Short() {
		t.Skip("LibreOffice is slow to start")
	}
	needFont(t)
	office, pdftotext, folder := testenv.Program(t, "soffice"), testenv.Program(t, "pdftotext"), t.TempDir()
	profile := "-env:UserInstallation=file:///" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + "/profile"
	convert := exec.Command(office, profile, "--headless", "--convert-to", "pdf", "--outdir", "word", "crowded.docx", "school.docx")
	convert.Dir = folder
	for _, file := range []string{"crowded.docx", "school.docx", "crowded.pdf", "school.pdf"} {
		name, format, _ := strings.Cut(file, ".")
		if err := os.WriteFile(filepath.Join(folder, file), []byte(render(t, sample(t, name), format, options())), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, file := range []string{"word/crowded.pdf", "word/school.pdf", "crowded.pdf", "school.pdf"} {
		text, err := exec.Command(pdftotext, "-raw", "-enc", "UTF-8", filepath.Join(folder, file), "-").Output()
		if pages := strings.Count(string(text), "\f"); err != nil || pages != 1 {
			t.Errorf("%s has %d pages (%v)", file, pages, err)
		}
		for _, m := range sample(t, strings.TrimSuffix(filepath.Base(file), ".pdf")).Meetings {
			expect(t, unspaced(string(text)), unspaced(m.Name), unspaced(m.Location))
		}
	}
}

func BenchmarkPrint(b *testing.B) {
	needFont(b)
	s := scheduletest.Weekly(b, 3)
	for _, name := range []string{"pdf", "docx", "png"} {
		format, _ := export.Lookup(name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := format.Write(io.Discard, s, options()); err != nil {
					b.Fatal(err)
				}
				format.Notes(s, options())
			}
		})
	}
}
