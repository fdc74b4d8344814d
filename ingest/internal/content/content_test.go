package content

import (
	"errors"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
)

func TestBudget(t *testing.T) {
	for name, c := range map[string]struct {
		times int
		run   document.Run
	}{
		"cells":           {document.MaxCells, document.Run{Text: "a"}},
		"one long string": {document.MaxUnpackedBytes>>20 - 1, document.Run{Text: strings.Repeat("a", 1<<20)}},
	} {
		var b Budget
		for range c.times {
			if err := b.Spend(c.run); err != nil {
				t.Fatalf("%s: too soon: %v", name, err)
			}
		}
		if err := b.Spend(c.run); !errors.Is(err, document.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
