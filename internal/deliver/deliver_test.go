package deliver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kebiao/internal/message"
	"kebiao/internal/testenv"
)

func hostile() Notice {
	return Notice{ID: "n1", Kind: "lesson", Due: time.Date(2026, 9, 7, 7, 45, 0, 0, time.UTC), Title: `-rf $(touch x) "高数"`, Body: "<at>`id`</at> & {title} %PATH% \\n"}
}

func script(t *testing.T, text string, args ...string) *Command {
	t.Helper()
	testenv.Program(t, "sh")
	t.Chdir(t.TempDir())
	if err := os.WriteFile("notify", []byte("#!/bin/sh\n"+text), 0o777); err != nil {
		t.Fatal(err)
	}
	c, err := NewCommand(append([]string{"./notify"}, args...))
	if err != nil || !filepath.IsAbs(c.Words[0]) {
		t.Fatal(c, err)
	}
	return c
}

func TestACommandGetsTheTextAsData(t *testing.T) {
	c, n := script(t, `{ printf '%s|' "$@" "$KEBIAO_TITLE" "$KEBIAO_BODY"; cat; } > got`, "--to", "{title}", "{body}"), hostile()
	// The script finds cat as it would have when the command was set.
	t.Setenv("PATH", "")
	if err := c.Send(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile("got")
	if want := strings.Join([]string{"--to", " " + n.Title, n.Body, n.Title, n.Body, n.Text() + "\n"}, "|"); string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if files, _ := os.ReadDir("."); len(files) != 2 {
		t.Errorf("the text was run: %v", files)
	}
}

func TestACommandRunsWhereItWasSet(t *testing.T) {
	c := script(t, `test -f "$1"`, "notify")
	t.Chdir(t.TempDir())
	if err := c.Send(t.Context(), hostile()); err != nil {
		t.Errorf("a relative argument is not found: %v", err)
	}
	c.Dir, c.Words[1] = filepath.Join(c.Dir, "gone"), c.Words[0]
	if err := c.Send(t.Context(), hostile()); err != nil {
		t.Errorf("a folder that is gone stops the command: %v", err)
	}
}

func TestPlaceholdersNeverReachAShell(t *testing.T) {
	for line, safe := range map[string]bool{
		"openclaw --message {text}": true, "sh notify.sh": true, "sh -c {text}": false, "env bash -c {body}": false, "curl -d x={text}": false,
		`C:\npm\openclaw.CMD {text}`: false, "PowerShell.exe -Command {title}": false, "ssh desk notify {text}": false, "{text}": false, "": false,
	} {
		if err := (&Command{Words: strings.Fields(line)}).Check(); (err == nil) != safe {
			t.Errorf("%s gives %v", line, err)
		}
	}
	for _, goos := range []string{"windows", "darwin"} {
		if err := notifier(goos).Check(); err != nil {
			t.Errorf("%s: %v", goos, err)
		}
	}
}

func TestCommandsThatFail(t *testing.T) {
	if err := script(t, "echo no route >&2; exit 3").Send(t.Context(), hostile()); err == nil || !strings.Contains(err.Error(), "exit status 3 no route") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := script(t, "exec sleep 60").Send(ctx, hostile()); !errors.Is(err, message.DeliverTimedOut.With("")) {
		t.Errorf("got %v", err)
	}
}

func TestOutputIsBoundedAndDecoded(t *testing.T) {
	for text, want := range map[string]string{`printf '\307\347 20\r\n'`: "晴 20", `yes 晴 | tr -d '\n' | head -c 300000`: strings.Repeat("晴", headSize/3)} {
		if got, err := script(t, text).Output(t.Context(), ""); got != want || err != nil {
			t.Errorf("%s gives %.40q, %v", text, got, err)
		}
	}
}

func TestWebhookFormats(t *testing.T) {
	n := hostile()
	n.Title, n.Body = "高数", "<at>"
	for format, want := range map[string]string{
		"":         `application/json n1 {"id":"n1","kind":"lesson","due":"2026-09-07T07:45:00Z","title":"高数","body":"\u003cat\u003e","text":"高数\n\u003cat\u003e"}`,
		"text":     "text/plain; charset=utf-8 n1 高数\n<at>",
		"dingtalk": `application/json n1 {"msgtype":"text","text":{"content":"高数\n＜at\u003e"}}`,
		"feishu":   `application/json n1 {"msg_type":"text","content":{"text":"高数\n＜at\u003e"}}`,
	} {
		var got []string
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			got = append(got, fmt.Sprintf("%s %s %s", r.Header.Get("Content-Type"), r.Header.Get("Idempotency-Key"), body))
			fmt.Fprint(w, `{"errcode":0,"errmsg":"ok"}`)
		}))
		err := (&Webhook{server.URL, format}).Send(t.Context(), n)
		if server.Close(); err != nil || !slices.Equal(got, []string{want}) {
			t.Errorf("%q posts %q, %v", format, got, err)
		}
	}
	if got := (&Webhook{URL: "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=k"}).format(); got != weComFormat {
		t.Errorf("the host gives the format %s", got)
	}
}

func TestWebhookFailuresKeepTheAddressSecret(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"429": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) },
		"503": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"302": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusFound) },
		"EOF": func(_ http.ResponseWriter, r *http.Request) { _, _ = io.ReadAll(r.Body); panic(http.ErrAbortHandler) },
		"invalid webhook": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"errcode":93000,"errmsg":"invalid webhook"}`)
		},
	} {
		server := httptest.NewServer(handler)
		err := (&Webhook{server.URL + "/s3cret?key=s3cret", weComFormat}).Send(t.Context(), hostile())
		if server.Close(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
