package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"kebiao/internal/agenda"
	"kebiao/internal/home"
	"kebiao/internal/httpguard"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/internal/web/internal/handoff"
	"kebiao/schedule"
)

const samples = "../../testdata/"

// A site is a running server with a home of its own.
type site struct {
	*Server
	t           *testing.T
	url, folder string
	token       string
	// stop ends the server, as closing its window does.
	stop func()
}

// testNow is during the first lesson of Wednesday in week 2 of the samples' term.
func testNow() time.Time {
	zone, _ := schedule.Term{}.Zone()
	return schedule.NewDate(2026, 9, 16).At(8*60+30, zone)
}

func newSite(t *testing.T, l message.Language) *site { return startSite(t, l, t.TempDir(), "") }

func startSite(t *testing.T, l message.Language, folder, token string) *site {
	guard, err := httpguard.New("127.0.0.1:0", token)
	if err != nil {
		t.Fatal(err)
	}
	withStore := func(use func(context.Context, *agenda.Service) error) error {
		db, err := store.Open(t.Context(), filepath.Join(folder, "kebiao.db"))
		if err != nil {
			return err
		}
		defer db.Close()
		return use(t.Context(), &agenda.Service{Store: db, Now: testNow})
	}
	server := New(Options{Guard: guard, Home: home.Find(func(string) string { return folder }), Language: l, Now: testNow, WithStore: withStore})
	// The tests' local network is a loopback address.
	server.networks = func() []handoff.Network {
		return []handoff.Network{{Name: "WLAN", Address: netip.MustParseAddr("127.0.0.1")}}
	}
	listening := httptest.NewServer(server)
	t.Cleanup(listening.Close)
	t.Cleanup(server.Close)
	return &site{server, t, listening.URL, folder, token, listening.Close}
}

// fetch sends a request with the site's token. Headers come as names and values in turn.
func (s *site) fetch(method, address string, body []byte, headers ...string) (*http.Response, []byte) {
	s.t.Helper()
	request, err := http.NewRequest(method, address, bytes.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response, content
}

func try[Result any](s *site, name string, request any) reply[Result] {
	s.t.Helper()
	body, _ := json.Marshal(request)
	_, content := s.fetch(http.MethodPost, s.url+"/api/"+name, body)
	var out reply[Result]
	if err := json.Unmarshal(content, &out); err != nil {
		s.t.Fatalf("%s answers %s", name, content)
	}
	return out
}

func ask[Result any](s *site, name string, request any) Result {
	s.t.Helper()
	out := try[Result](s, name, request)
	if out.Problem != nil {
		s.t.Fatalf("%s: %+v", name, out.Problem)
	}
	return *out.Result
}

// upload returns the last line about each file.
func (s *site) upload(name string, content []byte) (files []Reading) {
	s.t.Helper()
	_, answer := s.fetch(http.MethodPost, s.url+"/api/read?name="+url.QueryEscape(name), content)
	for text := range bytes.Lines(answer) {
		var line Reading
		if err := json.Unmarshal(text, &line); err != nil {
			s.t.Fatalf("reading %s gives %s", name, text)
		}
		if line.Drafts != nil || line.Problem != nil || line.Bells != nil {
			files = append(files, line)
		}
	}
	return files
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func (s *site) draftOf(sample string) Draft {
	s.t.Helper()
	return s.upload(sample, readFile(s.t, samples+sample))[0].Drafts[0]
}
