package pipeline

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"kebiao/ingest"
	"kebiao/internal/message"
)

func serving(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestADownloadIsNamedAsTheServerSays(t *testing.T) {
	for disposition, want := range map[string]string{
		"": "export.do",
		"attachment; filename*=UTF-8''" + url.PathEscape("课表.xls"): "课表.xls",
		"attachment;filename=" + url.PathEscape("课表.xls"):          "课表.xls",
		"attachment; filename=" + gbk(t, "林岚 课表.xls"):              "林岚 课表.xls",
		`attachment; filename="../../a.xls"`:                       "a.xls",
	} {
		address := serving(t, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Disposition", disposition) })
		if in, err := download(address+"/kb/export.do;jsessionid=1?x=2", time.Minute); err != nil || in.Name != want {
			t.Errorf("%q gives %q, %v", disposition, in.Name, err)
		}
	}
}

func TestADownloadIsBounded(t *testing.T) {
	for name, test := range map[string]struct {
		handler http.HandlerFunc
		limit   time.Duration
		want    error
	}{
		"stalls": {func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}, 50 * time.Millisecond, message.DownloadTooSlow.With(0)},
		"declares too much": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(ingest.MaxFileBytes+1))
		}, time.Minute, ingest.ErrTooLarge},
		"never ends": {func(w http.ResponseWriter, _ *http.Request) {
			for piece, err := make([]byte, 1<<20), error(nil); err == nil; {
				_, err = w.Write(piece)
			}
		}, time.Minute, ingest.ErrTooLarge},
		"breaks off": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "1000")
			fmt.Fprint(w, oneLesson)
		}, time.Minute, io.ErrUnexpectedEOF},
		"goes in circles": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, r.URL.String(), http.StatusFound)
		}, time.Minute, message.TooManyRedirects.With(0)},
	} {
		_, err := download(serving(t, test.handler)+"/?key=SECRET", test.limit)
		if !errors.Is(err, test.want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("a server that %s gives %v", name, err)
		}
	}
}

func TestARedirectKeepsEncryptionAndTellsNoAddress(t *testing.T) {
	request := func(scheme string) *http.Request {
		return &http.Request{URL: &url.URL{Scheme: scheme}, Header: http.Header{"Referer": {"SECRET"}}}
	}
	if checkRedirect(request("http"), []*http.Request{request("https")}) == nil {
		t.Error("https may lead to http")
	}
	if next := request("https"); checkRedirect(next, []*http.Request{request("http")}) != nil || next.Referer() != "" {
		t.Error("http may not lead to https, or the referrer is sent")
	}
}

func TestAnAddressIsShownWithoutSecrets(t *testing.T) {
	for address, want := range map[string]string{
		"https://lin:p@ss@jw.example/kb.xls#x": "https://jw.example/kb.xls",
		"http://jw.example/kb;jsessionid=1":    "http://jw.example/kb?...",
		"webcal://jw.example/@lin.ics?key=1":   "webcal://jw.example/@lin.ics?...",
	} {
		if got := withoutSecrets(address); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
