package wording

import (
	"fmt"
	"testing"

	"kebiao/internal/message"
)

func TestEachCauseIsWordedWithItsDetail(t *testing.T) {
	for _, known := range causes() {
		f := Explain(fmt.Errorf("part 1: %w", known.err))
		want := known.text.In(message.Chinese) + "（技术细节：part 1）"
		if known.code == "missing-part" {
			want = known.text.In(message.Chinese) + "（part 1）"
		}
		if f.Code != known.code || f.Cause.In(message.Chinese) != want || f.Hint == nil {
			t.Errorf("%v gives %s: %s", known.err, f.Code, f.Cause.In(message.Chinese))
		}
	}
}
