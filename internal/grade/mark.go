package grade

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"kebiao/internal/message"
)

const fullMarks = 100

// A word is a mark that is no number, in all its spellings.
type word struct {
	spellings string
	// score is nil for one that takes no part in an average.
	score *float64
}

func words() []word {
	return []word{
		{"优秀 优", new(95.0)}, {"良好 良", new(85.0)}, {"中等 中", new(75.0)}, {"及格", new(65.0)}, {"不及格", new(0.0)}, {"缺考 旷考", new(0.0)},
		{"A+", new(98.0)}, {"A", new(93.0)}, {"A-", new(87.0)}, {"B+", new(83.0)}, {"B", new(79.0)}, {"B-", new(76.0)},
		{"C+", new(73.0)}, {"C", new(69.0)}, {"C-", new(66.0)}, {"D+", new(63.0)}, {"D", new(60.0)}, {"F", new(0.0)},
		{"通过 合格 P PASS", nil}, {"不通过 未通过 不合格 NP", nil}, {"免修 缓考", nil},
	}
}

var numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d{1,3}(?:\.\d{1,2})?) ?分?$`) })

// readMark returns a mark as it is kept, and what it counts as, which is nil if it does not.
func readMark(text string) (mark string, score *float64, err error) {
	mark = strings.ToUpper(strings.TrimSpace(strings.NewReplacer("−", "-", "–", "-", "—", "-").Replace(width.Fold.String(text))))
	if number := numberPattern().FindStringSubmatch(mark); number != nil {
		if n, _ := strconv.ParseFloat(number[1], 64); n <= fullMarks {
			return number[1], &n, nil
		}
	}
	for _, w := range words() {
		if slices.Contains(strings.Fields(w.spellings), mark) {
			return mark, w.score, nil
		}
	}
	return "", nil, message.GradeNotMark.With(text)
}
