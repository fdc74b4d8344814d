package reminder

import (
	"encoding/json"
	"strconv"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
)

// A Count is in how many of the last briefings before its time a thing appears.
type Count int

// ParseCount reads a number or the word all.
func ParseCount(text string) (Count, error) {
	if text == "all" {
		return All, nil
	}
	n, err := strconv.ParseUint(notation.Folded(text), 10, 16)
	if err != nil {
		return 0, message.ReminderNotCount.With(text)
	}
	return Count(n), nil
}

func (c Count) String() string {
	if c == All {
		return "all"
	}
	return strconv.Itoa(int(c))
}

// MarshalJSON implements json.Marshaler.
func (c Count) MarshalJSON() ([]byte, error) {
	if c == All {
		return json.Marshal(c.String())
	}
	return json.Marshal(int(c))
}

// UnmarshalJSON implements json.Unmarshaler.
func (c *Count) UnmarshalJSON(data []byte) (err error) {
	if string(data) != "null" {
		*c, err = ParseCount(strings.Trim(string(data), `"`))
	}
	return err
}
