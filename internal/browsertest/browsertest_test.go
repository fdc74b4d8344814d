package browsertest_test

import (
	"fmt"
	"strings"
	"testing"

	"kebiao/internal/browsertest"
)

// A recorder keeps the errors that would have failed a test.
type recorder struct {
	testing.TB
	errors string
}

func (r *recorder) Errorf(format string, args ...any) { r.errors += fmt.Sprintf(format, args...) }

func TestErrorsOnTheConsoleFailTheTest(t *testing.T) {
	r := &recorder{}
	t.Run("page", func(t *testing.T) {
		r.TB = t
		tab := browsertest.Start(t).NewTab(r, browsertest.Phone)
		tab.Show(`<meta name="viewport" content="width=device-width"><script>console.log("chatter"); console.error("logged"); undeclared()</script>`)
		if width := browsertest.Eval[int64](tab, "innerWidth"); width != browsertest.Phone.Width {
			t.Errorf("the window is %d wide", width)
		}
	})
	if r.Skipped() {
		t.SkipNow()
	}
	if !strings.Contains(r.errors, "logged") || !strings.Contains(r.errors, "undeclared") || strings.Contains(r.errors, "chatter") {
		t.Errorf("reported %q", r.errors)
	}
}
