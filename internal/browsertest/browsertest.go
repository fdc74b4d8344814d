// Package browsertest drives the Chromium on PATH for tests of web pages.
// An error on a page's console fails the test.
package browsertest

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"kebiao/internal/testenv"
)

// patience is generous, since it only keeps a broken page from hanging the run.
const patience = 4 * time.Minute

// A Browser is one Chromium process. Starting it is slow, so subtests share it.
type Browser struct{ ctx context.Context }

// Start runs Chromium with an empty profile until the test ends. Under -short it skips the test.
func Start(t testing.TB) *Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")),
		chromedp.DisableGPU, chromedp.StartTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		// A test's pages are files or on loopback, so no other name needs to resolve.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"))
	allocator, stopProcess := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		// A Chromium that is killed leaves a folder behind in the temporary directory.
		closing, giveUp := context.WithTimeout(ctx, patience)
		defer giveUp()
		_ = chromedp.Cancel(closing)
		stop()
		stopProcess()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return &Browser{ctx}
}

// A Screen is the size of a window in CSS pixels.
type Screen struct {
	Width, Height int64
	Touch         bool
}

// The usual screens.
var (
	Desktop = Screen{Width: 1280, Height: 800}
	Phone   = Screen{Width: 360, Height: 740, Touch: true}
)

// A Tab is one page. Its methods end the test on any error.
type Tab struct {
	t      testing.TB
	ctx    context.Context
	screen Screen
	// tolerated holds parts of the console errors that the test brings about itself.
	tolerated []string
}

// NewTab opens a blank tab until the test ends.
func (b *Browser) NewTab(t testing.TB, screen Screen) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx)
	t.Cleanup(closeTab)
	tab := &Tab{t: t, ctx: ctx, screen: screen}
	tab.watchConsole()
	var touch []chromedp.EmulateViewportOption
	if screen.Touch {
		touch = append(touch, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	tab.Do(chromedp.EmulateViewport(screen.Width, screen.Height, touch...))
	// Focus must work in a tab that another has covered.
	tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
		return err
	}))
	return tab
}

func (tab *Tab) watchConsole() {
	// Messages arrive in order, so once this one is in, none is missed.
	const lastMessage = "browsertest: done"
	messages, problems := chromedp.Console(tab.ctx), make(chan []string, 1)
	go func() {
		var found []string
		for m, err := range messages {
			if err != nil || m.Text == lastMessage {
				break
			}
			if (m.Type == chromedp.ConsoleError || m.IsException()) && !strings.HasSuffix(m.URL, "/favicon.ico") {
				found = append(found, m.String())
			}
		}
		problems <- found
	}()
	tab.t.Cleanup(func() {
		Eval[bool](tab, `console.debug("`+lastMessage+`"), true`)
		select {
		case found := <-problems:
			for _, problem := range found {
				if !slices.ContainsFunc(tab.tolerated, func(part string) bool { return strings.Contains(problem, part) }) {
					tab.t.Errorf("console: %s", problem)
				}
			}
		case <-time.After(patience):
			tab.t.Error("the console did not answer")
		}
	})
}

// Tolerate keeps the console errors that hold a text from failing the test.
func (tab *Tab) Tolerate(part string) { tab.tolerated = append(tab.tolerated, part) }

// Run runs an action and returns its value.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return value
}

// Eval returns the value of a JavaScript expression, awaiting it if it is a promise.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Do runs actions in order.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(steps...))
}

// Show opens a page from a file, as a double click would.
func (tab *Tab) Show(page string) {
	tab.t.Helper()
	path := filepath.Join(tab.t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		tab.t.Fatal(err)
	}
	tab.Do(chromedp.Navigate(FileURL(path)))
}

// FileURL returns the address of a file with an absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Emulate sets the medium, screen or print, and whether the user prefers dark colours.
func (tab *Tab) Emulate(medium string, dark bool) {
	tab.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: medium, Features: []*emulation.MediaFeature{scheme}})
		return err
	}))
}

// Screenshot saves a PNG of the whole page in the folder that KEBIAO_SCREENSHOTS
// names, for a person to look at. Without that variable it does nothing.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	tab.keep(name, chromedp.FullScreenshot(100))
}

// ScreenshotWindow is like Screenshot, but shows only what is in the window.
func (tab *Tab) ScreenshotWindow(name string) {
	tab.t.Helper()
	tab.keep(name, chromedp.CaptureScreenshot())
}

// WantsScreenshots reports whether screenshots are saved.
func WantsScreenshots() bool { return os.Getenv(screenshotFolder) != "" }

const screenshotFolder = "KEBIAO_SCREENSHOTS"

func (tab *Tab) keep(name string, capture chromedp.Action[[]byte]) {
	tab.t.Helper()
	if !WantsScreenshots() {
		return
	}
	if err := os.WriteFile(filepath.Join(os.Getenv(screenshotFolder), name+".png"), Run(tab, capture), 0o600); err != nil {
		tab.t.Fatal(err)
	}
}
