package mcpserver

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"kebiao/internal/httpguard"
)

func TestToolsAreDescribedInChinese(t *testing.T) {
	c := connect(t, false)
	for tool, err := range c.Tools(t.Context(), nil) {
		check(t, err)
		if !strings.ContainsFunc(tool.Description, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s is described as %q", tool.Name, tool.Description)
		}
		// Every conversation pays for the schemas.
		if schema, _ := json.Marshal(tool.InputSchema); len(schema) > 20_000 || bytes.Contains(schema, []byte(`"path"`)) {
			t.Errorf("%s has a schema of %d bytes, or offers a path to a distant client", tool.Name, len(schema))
		}
	}
	guide, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "schedule://guide"})
	if check(t, err); !strings.Contains(guide.Contents[0].Text, "coverage") {
		t.Errorf("the guide is %q", guide.Contents[0].Text)
	}
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func TestLocalClientNamesFiles(t *testing.T) {
	c, folder := connect(t, true), t.TempDir()
	c.schemas = c.listSchemas()
	c.run(fmt.Sprintf(`
> schedule_convert {"path":"../../testdata/总课表.xlsx","import":true}
! {"field":"only","message":"~高一"}
> schedule_convert {"path":"../../testdata/没有.pdf"}
! {"code":"missing","message":"~没有.pdf"}
> schedule_convert {"path":"../../testdata/课程表.pdf","start":"2026-09-07","import":true,"to":["ics"],"outputDir":%s,"returnQuery":{"to":"2026-09-15"}}
= {"files":[{"path":"~课程表.ics","content":"-"},{"format":"json"},{"format":"report"}],"query":{"#agenda":2}}
`, quoted(folder)))
	if calendar := readFile(t, filepath.Join(folder, "课程表.ics")); !strings.Contains(calendar, "高等数学") {
		t.Errorf("the calendar is %q", calendar)
	}
}

func TestFilesTravelAsBase64(t *testing.T) {
	pdf := base64.StdEncoding.EncodeToString([]byte(readFile(t, "../../testdata/课程表.pdf")))
	result := connect(t, false).call("schedule_convert", `{"to":["xlsx"],"contentBase64":"data:application/pdf;base64,`+pdf+`"}`)
	if result.IsError || len(result.Content) != 2 {
		t.Fatal(textOf(result))
	}
	workbook := result.Content[1].(*mcp.EmbeddedResource).Resource.Blob
	if _, err := zip.NewReader(bytes.NewReader(workbook), int64(len(workbook))); err != nil {
		t.Errorf("the attachment is no workbook: %v", err)
	}
}

func TestBothTransportsAreGuarded(t *testing.T) {
	guard, err := httpguard.New("127.0.0.1:0", "secret")
	check(t, err)
	listener, err := guard.Listen()
	check(t, err)
	server := &httptest.Server{Listener: listener, Config: httpguard.NewServer(newServer(t, new(time.Now())).Handler(guard))}
	server.Start()
	defer server.Close()
	const list = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	for name, c := range map[string]struct {
		change func(*http.Request)
		want   int
	}{
		"the token":      {func(*http.Request) {}, http.StatusOK},
		"no token":       {func(r *http.Request) { r.Header.Del("Authorization") }, http.StatusUnauthorized},
		"another token":  {func(r *http.Request) { r.Header.Set("Authorization", "Bearer secreT") }, http.StatusUnauthorized},
		"another site":   {func(r *http.Request) { r.Header.Set("Origin", "http://site.example") }, http.StatusForbidden},
		"a rebound name": {func(r *http.Request) { r.Host = "site.example" }, http.StatusForbidden},
	} {
		for path, method := range map[string]string{StreamablePath: http.MethodPost, SSEPath: http.MethodGet} {
			request, err := http.NewRequestWithContext(t.Context(), method, server.URL+path, strings.NewReader(list))
			check(t, err)
			request.Header = http.Header{"Authorization": {"Bearer secret"}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
			if method == http.MethodGet {
				request.Body, request.ContentLength = nil, 0
			}
			c.change(request)
			response, err := server.Client().Do(request)
			check(t, err)
			if response.Body.Close(); response.StatusCode != c.want {
				t.Errorf("%s with %s: status %d, want %d", path, name, response.StatusCode, c.want)
			}
		}
	}
	huge := httptest.NewRequest(http.MethodPost, server.URL+StreamablePath, strings.NewReader(strings.Repeat(" ", maxRequestBytes)+list))
	huge.Header = http.Header{"Authorization": {"Bearer secret"}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	recorder := httptest.NewRecorder()
	if server.Config.Handler.ServeHTTP(recorder, huge); recorder.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge request got status %d", recorder.Code)
	}
}
