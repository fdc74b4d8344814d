package web

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kebiao/ingest"
	"kebiao/internal/message"
	"kebiao/internal/scantest"
	"kebiao/internal/store"
	"kebiao/internal/web/internal/editor"
	"kebiao/internal/web/internal/handoff"
)

func TestOnlyThePageItselfIsAnswered(t *testing.T) {
	s := startSite(t, message.English, t.TempDir(), "an-invented-long-token")
	for _, c := range []struct {
		request string
		headers []string
		want    int
	}{
		{"POST /api/session", nil, http.StatusOK},
		{"POST /api/session", []string{"Origin", s.url}, http.StatusOK},
		{"POST /api/session", []string{"Origin", "http://other.example"}, http.StatusForbidden},
		{"GET /", []string{"Host", "rebound.example"}, http.StatusForbidden},
		{"GET /", []string{"Authorization", ""}, http.StatusOK},
		{"POST /api/agenda", []string{"Authorization", ""}, http.StatusUnauthorized},
		{"POST /api/read", []string{"Authorization", "Bearer wrong"}, http.StatusUnauthorized},
		{"GET /api/session", nil, http.StatusNotFound},
		{"GET /lib/", nil, http.StatusNotFound},
		{"GET /%2e%2e/sample.pdf", nil, http.StatusNotFound},
		{"GET /calendar/.ics", nil, http.StatusNotFound},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		response, _ := s.fetch(method, s.url+path, []byte("{}"), c.headers...)
		if response.StatusCode != c.want || !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s with %q gives %d and %q, want %d", c.request, c.headers, response.StatusCode, response.Header, c.want)
		}
	}
	for _, body := range []string{"", "{", `{"week": "one"}`, `{"path": "x"}`} {
		if response, _ := s.fetch(http.MethodPost, s.url+"/api/view", []byte(body)); response.StatusCode != http.StatusBadRequest {
			t.Errorf("%q gives %d", body, response.StatusCode)
		}
	}
	if out := try[editor.View](s, "view", ViewRequest{Draft: Draft{Data: "{}"}}); out.Problem == nil {
		t.Error("a draft with no timetable is shown")
	}
}

func zipOf(t *testing.T, count int, content []byte) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := range count {
		w, _ := archive.Create(fmt.Sprintf("同学%d/课表.txt", i))
		_, _ = w.Write(content)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func TestUploadsAreBoundedAndNotKept(t *testing.T) {
	temporary := t.TempDir()
	s := newSite(t, message.English)
	t.Setenv("TMPDIR", temporary)
	if files := s.upload("class.zip", zipOf(t, 3, readFile(t, samples+"群消息.txt"))); len(files) != 3 || files[2].File != "同学2/课表.txt" || files[2].Done != 3 {
		t.Errorf("a zip of three gives %+v", files)
	}
	if files := s.upload("school.zip", zipOf(t, maxFiles+1, nil)); len(files) != 1 || !strings.Contains(files[0].Problem.Text, "over 500 files") {
		t.Errorf("too many files give %+v", files)
	}
	huge, answer := httptest.NewRequest(http.MethodPost, s.url+"/api/read", io.MultiReader()), httptest.NewRecorder()
	huge.ContentLength = ingest.MaxFileBytes + 1
	if s.ServeHTTP(answer, huge); answer.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("too large a file gives %d", answer.Code)
	}
	if out := try[Download](s, "export", ExportRequest{Drafts: make([]Draft, maxTimetables+1), Format: "ics"}); !strings.Contains(out.Problem.Text, "too large") {
		t.Errorf("too many timetables give %+v", out.Problem)
	}
	for _, folder := range []string{temporary, s.folder} {
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	}
}

func TestANameIsNeitherOpenedNorFetched(t *testing.T) {
	s := newSite(t, message.English)
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("an address was fetched") }))
	defer other.Close()
	path, _ := filepath.Abs(samples + "我的课表.html")
	for _, name := range []string{path, other.URL + "/a.html"} {
		for _, content := range []string{"", name, `<frameset><frame src="` + name + `"></frameset>`} {
			if files := s.upload(name, []byte(content)); len(files) != 1 || files[0].Problem == nil {
				t.Errorf("%q called %s gives %+v", content, name, files)
			}
		}
	}
}

func TestEveryFormatIsDownloaded(t *testing.T) {
	scantest.NeedOCR(t) // The same installation has the font.
	s := newSite(t, message.Chinese)
	d := s.draftOf("班级课表.md")
	d.Stem = `../CON:`
	for _, format := range ask[Session](s, "session", None{}).Formats {
		got := ask[Download](s, "export", ExportRequest{Drafts: []Draft{d}, Format: format.Name})
		said := strings.Join(slices.Concat(got.Steps, got.Notes, got.Warnings), "\n")
		if len(got.Data) == 0 || strings.ContainsAny(got.Name, "/:") || format.About == "" || strings.Contains(said, " --") {
			t.Errorf("%s gives %s of %d bytes, and says\n%s", format.Name, got.Name, len(got.Data), said)
		}
		if format.Name == calendarFormat && !strings.Contains(said, "开学日期只是估计") {
			t.Errorf("the calendar does not say what it rests on:\n%s", said)
		}
	}
}

func TestAZipKeepsNamesakesApartAndNamesWhatItLacks(t *testing.T) {
	s := newSite(t, message.English)
	d := s.draftOf("群消息.txt")
	got := ask[Download](s, "export", ExportRequest{Drafts: []Draft{d, {Name: "Broken"}, d}, Format: "md"})
	archive, err := zip.NewReader(bytes.NewReader(got.Data), int64(len(got.Data)))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	if strings.Join(names, " ") != "群消息.md 群消息.report.md 群消息-2.md 群消息-2.report.md" || !strings.Contains(strings.Join(got.Warnings, " "), "Broken is left out") {
		t.Errorf("it holds %q, and warns %q", names, got.Warnings)
	}
}

func (s *site) edited(d Draft, e editor.Edit) Draft {
	s.t.Helper()
	return ask[Edited](s, "edit", EditRequest{Draft: d, Edit: e}).Draft
}

func TestAnAnswerIsRememberedOnceItIsTakenButNotForTheSample(t *testing.T) {
	s := newSite(t, message.English)
	termOfNext := func() editor.TermView {
		return ask[editor.View](s, "view", ViewRequest{Draft: s.draftOf("课程表.pdf")}).Term
	}
	d := s.edited(s.draftOf("课程表.pdf"), editor.Edit{Term: &editor.TermForm{CurrentWeek: "3"}})
	asSample := d
	asSample.Sample = true
	ask[Download](s, "export", ExportRequest{Drafts: []Draft{asSample}, Format: calendarFormat})
	if term := termOfNext(); !term.Estimated.Start {
		t.Errorf("before it is taken, the next file has %+v", term)
	}
	ask[Download](s, "export", ExportRequest{Drafts: []Draft{d}, Format: calendarFormat})
	if term := termOfNext(); !term.Recalled.Start || term.Start.String() != "2026-08-31" {
		t.Errorf("the next file has %+v", term)
	}
}

func TestThePhoneIsOfferedOneCalendarAtATime(t *testing.T) {
	s := newSite(t, message.English)
	request := PhoneRequest{Draft: s.draftOf("群消息.txt")}
	first, second := ask[PhoneOffer](s, "phone", request), ask[PhoneOffer](s, "phone", request)
	_, calendar := s.fetch(http.MethodGet, second.URL, nil)
	wantFirst(t, calendar, "线性代数", "2026-09-09 10:00-11:40 教学楼A-108")
	ask[None](s, "phone/close", None{})
	for _, offer := range []PhoneOffer{first, second} {
		// The port can be taken again only if the offer has let it go.
		if freed, err := net.Listen("tcp", strings.Split(offer.URL, "/")[2]); err != nil {
			t.Errorf("an offer is still open: %v", err)
		} else {
			freed.Close()
		}
	}
	s.networks = func() []handoff.Network { return nil }
	if out := try[PhoneOffer](s, "phone", request); !strings.Contains(out.Problem.Text, "no local network") {
		t.Errorf("with no network: %+v", out.Problem)
	}
}

func TestTheSampleIsTheProjects(t *testing.T) {
	if !bytes.Equal(sample, readFile(t, samples+"课程表.pdf")) {
		t.Error("copy testdata/课程表.pdf to sample.pdf")
	}
}

func TestChineseProblemsKeepEnglishDetailsApart(t *testing.T) {
	english := regexp.MustCompile(`[a-z]+ [a-z]+`)
	s := newSite(t, message.Chinese)
	for name, content := range map[string]string{"a.xlsx": "PK\x03\x04cut off", "b.png": "\x89PNG\r\n", "c.json": `{"schedule":{"courses":[{"day":"周一"}]}}`,
		"d.yaml": "version: 9\nsubjects: []\nschedules: []\n"} {
		if p := s.upload(name, []byte(content))[0].Problem; english.MatchString(p.Text+p.Hint) || p.Detail == "" {
			t.Errorf("%s gives %+v", name, p)
		}
	}
	for err, want := range map[error]string{
		fmt.Errorf("%w: over 300 pages", ingest.ErrTooLarge):                    "文件太大（最多 300 页）。",
		fmt.Errorf("my files/sheet one.htm: %w", ingest.ErrMissingPart):         "（my files/sheet one.htm）。",
		&store.Error{Path: "kebiao.sqlite", Err: errors.New("disk is on fire")}: "kebiao.sqlite：无法读写。",
	} {
		if p := problemOf(err, message.Chinese); !strings.HasSuffix(p.Text, want) {
			t.Errorf("%v gives %+v", err, p)
		}
		if p := problemOf(err, message.English); p.Detail != "" {
			t.Errorf("in English, %v gives %+v", err, p)
		}
	}
}
