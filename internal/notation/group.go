package notation

import (
	"strconv"
	"strings"
)

// GroupKey reduces the name of a lab group to what identifies it: 第三组, 3组, Group 3 and 03 are all 3.
func GroupKey(name string) string {
	key := strings.ToLower(strings.ReplaceAll(Folded(name), " ", ""))
	for _, prefix := range []string{"第", "group", "组"} {
		key = strings.TrimPrefix(key, prefix)
	}
	key = strings.TrimSuffix(strings.TrimSuffix(key, "组"), "小")
	if n, err := strconv.Atoi(key); err == nil {
		return strconv.Itoa(n)
	}
	digit := func(text string, absent int) int {
		if text == "" {
			return absent
		}
		if i := strings.Index("一二三四五六七八九", text); i >= 0 && len(text) == len("一") {
			return i/len("一") + 1
		}
		return -100
	}
	n := digit(key, -1)
	if tens, units, found := strings.Cut(key, "十"); found {
		n = 10*digit(tens, 1) + digit(units, 0)
	}
	if n > 0 {
		return strconv.Itoa(n)
	}
	return key
}
