package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"kebiao/internal/httpguard"
)

// visit has the console's browser call look, and then ends the server.
func visit(t *testing.T, c *console, look func(address string) error) {
	if c.usualPort == 0 {
		// The real usual port may be the user's own kebiao.
		free, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		c.usualPort = free.Addr().(*net.TCPAddr).Port
		_ = free.Close()
	}
	ctx, stop := context.WithCancel(t.Context())
	c.lifetime, c.browse = ctx, func(address string) error {
		defer stop()
		return look(address)
	}
}

func post(t *testing.T, address string) string {
	t.Helper()
	response, err := http.Post(address, "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func TestFromExplorerThePageOpensWithWhatWasDropped(t *testing.T) {
	for _, test := range []struct {
		dropped    []string
		timetables int
	}{{nil, 0}, {[]string{"下载/课表.json"}, 1}, {[]string{filepath.FromSlash("下载/全班"), "gone.pdf"}, 2}} {
		c, printed := testConsole(t, "k", "下载/课表.json", "下载/全班/甲.json", "下载/全班/乙.json")
		c.fromExplorer, c.interactive, c.width = true, true, usualWidth
		var read, again string
		visit(t, c, func(address string) error {
			read, again = post(t, address+"api/opened"), post(t, address+"api/opened")
			return nil
		})
		if status := c.run("", test.dropped); status != statusDone || !strings.Contains(printed.String(), "keep this window open") {
			t.Errorf("%q gives status %d and prints\n%s", test.dropped, status, printed)
		}
		if strings.Count(read, `"drafts"`) != test.timetables || strings.Contains(read, "no such file") != (len(test.dropped) == 2) || again != "" {
			t.Errorf("for %q the page reads\n%s\nand then\n%s", test.dropped, read, again)
		}
		if left, _ := c.stdin.ReadString(0); left != "k" || exists("下载/课表.md") {
			t.Errorf("%q was asked about or converted in the terminal", test.dropped)
		}
	}
}

func TestASecondStartOpensThePageOfTheFirst(t *testing.T) {
	first, _ := testConsole(t, "", "课表.json")
	visit(t, first, func(taken string) error {
		for args, want := range map[string]bool{"serve": true, "serve --db other.db": false, "serve --date 2026-09-07": false, "serve 课表.json": false} {
			second, printed := testConsole(t, "")
			second.home, second.usualPort = first.home, first.usualPort
			var opened string
			visit(t, second, func(address string) error { opened = address; return nil })
			status := second.run("", strings.Fields(args))
			if status != statusDone || (opened == taken) != want || strings.Contains(printed.String(), "running already") != want {
				t.Errorf("beside %s, %q opens %q with status %d: %s", taken, args, opened, status, printed)
			}
		}
		return nil
	})
	first.run("", []string{"serve"})
}

func TestAServerForAnotherStoreTakesAnotherPortAndSaysSo(t *testing.T) {
	first, _ := testConsole(t, "")
	second, printed := testConsole(t, "")
	visit(t, first, func(taken string) error {
		second.usualPort = first.usualPort
		visit(t, second, func(address string) error {
			if subscription := post(t, address+"api/subscription"); address == taken || !strings.Contains(subscription, "usual port") {
				t.Errorf("after %s comes %s, with %s", taken, address, subscription)
			}
			return errors.New("no browser")
		})
		second.run("", []string{"serve"})
		return nil
	})
	first.run("", []string{"serve"})
	for _, want := range []string{"is in use", "the page is at http://127.0.0.1:", "open that address yourself"} {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("%q is not in\n%s", want, printed)
		}
	}
}

func TestServeRefusesWhatItCannotDoSafely(t *testing.T) {
	t.Setenv(httpguard.TokenVariable, "")
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, test := range []struct {
		flags, says string
		status      int
	}{
		{"--host 192.0.2.7", "needs a token", statusUsage},
		{"--port 70000", "--port cannot be", statusUsage},
		{fmt.Sprint("--port ", taken.Addr().(*net.TCPAddr).Port), "cannot listen on " + taken.Addr().String(), statusFailed},
	} {
		c, printed := testConsole(t, "")
		if status := c.run("", strings.Fields("serve --no-open "+test.flags)); status != test.status || !strings.Contains(printed.String(), test.says) {
			t.Errorf("%s gives status %d: %s", test.flags, status, printed)
		}
	}
}
