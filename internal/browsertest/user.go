package browsertest

// This file acts as a user does: by mouse, or on a touch screen by finger.

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Await returns the value of a JavaScript expression as soon as that is truthy.
func Await[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Eval[T](tab, fmt.Sprintf(`new Promise((resolve, reject) => {
		const deadline = Date.now() + %d;
		const check = () => {
			const value = (%s);
			if (value) resolve(value);
			else if (Date.now() > deadline) reject(new Error(%q + " never held of: " + document.body.innerText));
			else setTimeout(check, 10);
		};
		check();
	})`, (patience*2/3).Milliseconds(), expression, expression))
}

// ToFront uncovers the tab, so that it is drawn again.
func (tab *Tab) ToFront() {
	tab.t.Helper()
	send(tab, page.BringToFront, cdp.Empty{})
}

// An Element is a JavaScript expression for an element, or for nothing while that is not there.
type Element string

// Find names the first element that matches a CSS selector and holds a text, which may be empty.
func Find(selector, text string) Element {
	return Element(fmt.Sprintf(`[...document.querySelectorAll(%q)].find((e) => e.textContent.includes(%q))`, selector, text))
}

// Expect waits for an element.
func (tab *Tab) Expect(e Element) {
	tab.t.Helper()
	Await[bool](tab, "!!"+string(e))
}

// ExpectNo waits until there is no such element.
func (tab *Tab) ExpectNo(e Element) {
	tab.t.Helper()
	Await[bool](tab, "!"+string(e))
}

// A Point is a place in the window.
type Point struct{ X, Y float64 }

// Centre returns the middle of an element, without scrolling.
func (tab *Tab) Centre(e Element) Point {
	tab.t.Helper()
	return Await[Point](tab, fmt.Sprintf(`((box) => box && { X: box.x + box.width / 2, Y: box.y + box.height / 2 })(%s?.getBoundingClientRect())`, e))
}

// Reach scrolls to an element until it is enabled and nothing covers its middle, and returns that.
func (tab *Tab) Reach(e Element) Point {
	tab.t.Helper()
	return Await[Point](tab, fmt.Sprintf(`((e) => {
		if (!e || e.disabled) return false;
		const box = e.getBoundingClientRect(), X = Math.round(box.x + box.width / 2), Y = Math.round(box.y + box.height / 2);
		return e.contains(document.elementFromPoint(X, Y)) ? { X, Y } : void e.scrollIntoView({ block: "center" });
	})(%s)`, e))
}

// Click clicks or taps an element.
func (tab *Tab) Click(e Element) {
	tab.t.Helper()
	if !tab.screen.Touch {
		at := tab.Reach(e)
		tab.Do(chromedp.MouseClickXY(at.X, at.Y))
		return
	}
	// A tap can miss while the page is still moving or being drawn anew. A user would tap again.
	const attempts = 3
	for range attempts {
		if tab.tap(e) {
			return
		}
	}
	tab.t.Fatalf("no tap reached %s", e)
}

// tap reports whether the element got a click.
func (tab *Tab) tap(e Element) bool {
	tab.t.Helper()
	const wait = 5 * time.Second
	at := tab.Reach(e)
	Eval[bool](tab, fmt.Sprintf(`!!(window.tapped = new Promise((resolve) =>
		addEventListener("click", (event) => resolve(!!(%s)?.contains(event.target)), { capture: true, once: true })))`, e))
	tab.Do(chromedp.TapXY(at.X, at.Y))
	return Eval[bool](tab, fmt.Sprintf(`Promise.race([window.tapped ?? true, new Promise((resolve) => setTimeout(resolve, %d, false))])`, wait.Milliseconds()))
}

// Type replaces the text of a field.
func (tab *Tab) Type(e Element, text string) {
	tab.t.Helper()
	tab.Reach(e)
	Eval[bool](tab, fmt.Sprintf(`((e) => (e.focus(), e.value = "", true))(%s)`, e))
	send(tab, input.InsertText, input.InsertTextParams{Text: text})
}

// Choose sets a list or a date field, whose pop-up is not part of the page.
func (tab *Tab) Choose(e Element, value string) {
	tab.t.Helper()
	tab.Reach(e)
	Eval[bool](tab, fmt.Sprintf(`((e) => (e.value = %q, ["input", "change"].every((type) => e.dispatchEvent(new Event(type)))))(%s)`, value, e))
}

// Drag presses at one point and lets go at another.
func (tab *Tab) Drag(from, to Point) {
	tab.t.Helper()
	const steps = 4
	if !tab.screen.Touch {
		tab.Do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, steps))
		return
	}
	// The events are stamped as a slow drag. A quick one is a fling, and the tap that follows would only stop that.
	const secondsApart = 0.2
	stamp := func(i int) input.TimeSinceEpoch {
		return input.TimeSinceEpoch(float64(time.Now().UnixMilli())/1000 - secondsApart*float64(steps+1-i))
	}
	for i := range steps + 1 {
		kind, share := input.DispatchTouchEventTypeTouchMove, float64(i)/steps
		if i == 0 {
			kind = input.DispatchTouchEventTypeTouchStart
		}
		finger := &input.TouchPoint{X: from.X + share*(to.X-from.X), Y: from.Y + share*(to.Y-from.Y)}
		send(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{finger}, Timestamp: stamp(i)})
	}
	send(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
}

// DropFiles drags files or folders from outside the browser onto the page.
func (tab *Tab) DropFiles(paths ...string) {
	tab.t.Helper()
	tab.dragFiles(paths, input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop)
}

// HoldFiles drags them over the page, and does not let go.
func (tab *Tab) HoldFiles(paths ...string) {
	tab.t.Helper()
	tab.dragFiles(paths, input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver)
}

func (tab *Tab) dragFiles(paths []string, events ...input.DispatchDragEventType) {
	tab.t.Helper()
	const copyOperation = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, DragOperationsMask: copyOperation}
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			tab.t.Fatal(err)
		}
		data.Files = append(data.Files, absolute)
	}
	for _, kind := range events {
		send(tab, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: float64(tab.screen.Width / 2), Y: float64(tab.screen.Height / 2), Data: data})
	}
}

// Download clicks an element and returns the file that the browser then saves.
func (tab *Tab) Download(e Element) (name string, content []byte) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	folder := tab.t.TempDir()
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder, EventsEnabled: new(true)})
	if err != nil {
		tab.t.Fatal(err)
	}
	events := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	tab.Click(e)
	for progress, err := range events {
		if err == nil && progress.State != browser.DownloadProgressStateCompleted {
			continue
		}
		if err == nil {
			content, err = os.ReadFile(progress.FilePath)
		}
		if err != nil {
			tab.t.Fatalf("downloading: %v", err)
		}
		return filepath.Base(progress.FilePath), content
	}
	tab.t.Fatal("the download never ended")
	return "", nil
}

func send[Params, Result any](tab *Tab, command cdp.Command[Params, Result], params Params) {
	tab.t.Helper()
	tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, command, params)
		return err
	}))
}
