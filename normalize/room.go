package normalize

import (
	"strings"

	"kebiao/internal/notation"
)

// cleanRoom expands a room's building where that is certain: by the user's
// aliases, and 教A301 to 教学楼A-301.
func cleanRoom(room string, aliases map[string]string) string {
	best := ""
	for short, full := range aliases {
		rest, ok := strings.CutPrefix(room, short)
		// 逸 must not turn 逸夫楼 into 逸夫楼夫楼.
		if ok && len(short) > len(best) && !strings.HasPrefix(room, full) && (rest == "" || !notation.IsHan([]rune(rest)[0])) {
			best = short
		}
	}
	if best != "" {
		return aliases[best] + room[len(best):]
	}
	rest, ok := strings.CutPrefix(notation.Folded(room), "教")
	if rest = strings.TrimSpace(rest); !ok || len(rest) < 4 || rest[0] < 'A' || rest[0] > 'Z' {
		return room
	}
	number := strings.TrimPrefix(rest[1:], "-")
	if len(number) < 3 || strings.Trim(number, "0123456789") != "" {
		return room
	}
	return "教学楼" + rest[:1] + "-" + number
}
