package sheet

import (
	"strings"
	"time"

	"kebiao/ingest/internal/numfmt"
)

// Date sets a cell to a date or a time that is stored in ISO 8601.
func (s *Sheet) Date(at Ref, style Style, iso string) {
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly, time.TimeOnly} {
		t, err := time.Parse(layout, strings.TrimSuffix(iso, "Z"))
		if err != nil {
			continue
		}
		const secondsPerDay, unixEpochSerial = 24 * 60 * 60, 25569
		serial := float64(t.Unix())/secondsPerDay + unixEpochSerial
		clock := t.Sub(t.Truncate(24*time.Hour)).Seconds() / secondsPerDay
		fallback := "yyyy-m-d h:mm"
		switch {
		case serial < 2: // a time alone has some day before 1900
			serial = clock
		case serial < 61: // Excel counts a 29 February 1900
			serial--
		case clock == 0:
			fallback = "yyyy-m-d"
		}
		if !style.Format.IsDate() {
			style.Format = numfmt.Parse(fallback)
		}
		iso = style.Format.Number(serial, false)
		break
	}
	s.Text(at, Style{Across: style.Across}, style.Font.Run(iso))
}
