package ics

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"kebiao/schedule"
)

// A moment is a date or a time as a calendar writes it.
type moment struct {
	// wall holds the clock's reading as if it were UTC.
	wall   time.Time
	allDay bool
	zone   zone
}

// A zone gives the instant at which its clocks show a reading.
type zone func(wall time.Time) time.Time

func zoneOf(location *time.Location) zone {
	return func(w time.Time) time.Time {
		return time.Date(w.Year(), w.Month(), w.Day(), w.Hour(), w.Minute(), w.Second(), 0, location)
	}
}

func (m moment) instant() time.Time { return m.zone(m.wall) }

func (m moment) date() schedule.Date { return schedule.DateOf(m.wall) }

func (m moment) clock() schedule.Clock { return schedule.Clock(m.wall.Hour()*60 + m.wall.Minute()) }

// on returns the same time of day on another date.
func (m moment) on(d schedule.Date) moment {
	m.wall = m.wall.AddDate(0, 0, int(d-m.date()))
	return m
}

// parseMoment reads a value whose zone is in, unless it says otherwise. It also
// takes the dashes, colons and offsets of ISO 8601, which some writers leave in.
func parseMoment(text string, in zone) (moment, bool) {
	text = strings.ToUpper(strings.TrimSpace(text))
	for _, layout := range []string{"20060102T150405", "20060102T150405Z0700", "20060102", "20060102T1504", "2006-01-02T15:04:05", time.RFC3339, time.DateOnly} {
		t, err := time.ParseInLocation(layout, text, time.UTC)
		if err != nil || t.Year() < 1600 {
			continue
		}
		if strings.Contains(layout, "Z") {
			in = zoneOf(t.Location())
		}
		return moment{wall: zoneOf(time.UTC)(t), allDay: !strings.Contains(layout, "T"), zone: in}, true
	}
	return moment{}, false
}

// windowsZones maps the names that Outlook writes, for the places where most students are.
var windowsZones = [][2]string{
	{"China Standard Time", schedule.DefaultTimezone}, {"Taipei Standard Time", "Asia/Taipei"}, {"Singapore Standard Time", "Asia/Singapore"},
	{"Tokyo Standard Time", "Asia/Tokyo"}, {"Korea Standard Time", "Asia/Seoul"}, {"GMT Standard Time", "Europe/London"},
	{"W. Europe Standard Time", "Europe/Berlin"}, {"Romance Standard Time", "Europe/Paris"}, {"AUS Eastern Standard Time", "Australia/Sydney"},
	{"Eastern Standard Time", "America/New_York"}, {"Central Standard Time", "America/Chicago"},
	{"Mountain Standard Time", "America/Denver"}, {"Pacific Standard Time", "America/Los_Angeles"},
}

// locate returns the zone that a TZID names, or nil. Asia/Beijing does not exist, but is often written.
func locate(name string) *time.Location {
	if i := slices.IndexFunc(windowsZones, func(pair [2]string) bool { return pair[0] == name }); i >= 0 {
		name = windowsZones[i][1]
	}
	if slices.Contains([]string{"Asia/Beijing", "Asia/Chongqing", "Asia/Harbin", "PRC"}, name) {
		name = schedule.DefaultTimezone
	}
	location, err := schedule.Term{Timezone: name}.Zone()
	if name == "" || err != nil {
		return nil
	}
	return location
}

// homeZone returns the zone that the timetable is kept in, or nil if the calendar names none.
func homeZone(calendar *component) *time.Location {
	uses := map[string]int{}
	for _, event := range calendar.children {
		if start := event.first("DTSTART"); start != nil {
			uses[parameter(start, "TZID")]++
		}
	}
	names := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	for _, name := range append(names, calendar.text("X-WR-TIMEZONE")) {
		// No school keeps its bells in UTC.
		if location := locate(name); location != nil && !strings.Contains(name, "UTC") && !strings.HasSuffix(name, "GMT") {
			return location
		}
	}
	return nil
}

// zone returns the zone of a TZID, or nil. A known name outranks the file's own
// account of it, as in calendar apps.
func (r *reader) zone(name string) zone {
	z, seen := r.zones[name]
	if seen {
		return z
	}
	if location := locate(name); location != nil {
		z = zoneOf(location)
	} else if i := slices.IndexFunc(r.calendar.children, func(c *component) bool { return c.name == "VTIMEZONE" && c.text("TZID") == name }); i >= 0 {
		z = r.definedZone(r.calendar.children[i])
	}
	r.zones[name] = z
	return z
}

// A transition is the reading at which clocks change to an offset from UTC.
type transition struct {
	wall     time.Time
	from, to time.Duration
}

// definedZone follows a VTIMEZONE, or returns nil if it cannot.
func (r *reader) definedZone(definition *component) zone {
	var changes []transition
	for _, observance := range definition.children {
		onset, hasOnset := parseMoment(observance.text("DTSTART"), zoneOf(time.UTC))
		from, hasFrom := parseOffset(cmp.Or(observance.text("TZOFFSETFROM"), observance.text("TZOFFSETTO")))
		to, hasTo := parseOffset(observance.text("TZOFFSETTO"))
		if !hasOnset || !hasFrom || !hasTo {
			return nil
		}
		changes = append(changes, transition{onset.wall, from, to})
		for _, p := range observance.all("RDATE") {
			for value := range strings.SplitSeq(p.Value, ",") {
				if m, ok := parseMoment(value, onset.zone); ok {
					changes = append(changes, transition{m.wall, from, to})
				}
			}
		}
		if text := observance.text("RRULE"); text != "" {
			rule, ok := parseRecurrence(text, onset.clock())
			if !ok || rule.frequency != "YEARLY" {
				return nil
			}
			// Outlook dates its rules from 1601, and no timetable needs those centuries.
			_, month, day := onset.date().Civil()
			onset = onset.on(max(onset.date(), schedule.NewDate(1970, month, day)))
			onset.zone = zoneOf(time.FixedZone("", int(from.Seconds())))
			onsets, _ := r.repeat(rule, onset, schedule.NewDate(2100, 1, 1))
			for _, m := range onsets {
				changes = append(changes, transition{m.wall, from, to})
			}
		}
	}
	if len(changes) == 0 {
		return nil
	}
	slices.SortFunc(changes, func(a, b transition) int { return a.wall.Compare(b.wall) })
	return func(wall time.Time) time.Time {
		passed, _ := slices.BinarySearchFunc(changes, wall.Add(time.Second), func(c transition, t time.Time) int { return c.wall.Compare(t) })
		if passed == 0 {
			return wall.Add(-changes[0].from)
		}
		return wall.Add(-changes[passed-1].to)
	}
}

func parseOffset(text string) (time.Duration, bool) {
	for _, layout := range []string{"-0700", "-070000", "-07:00"} {
		if t, err := time.Parse(layout, text); err == nil {
			_, seconds := t.Zone()
			return time.Duration(seconds) * time.Second, true
		}
	}
	return 0, false
}

// parseDuration reads PT1H40M, P1D or P2W.
func parseDuration(text string) (time.Duration, bool) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(strings.ToUpper(text), "+"), "P")
	rest = strings.Replace(rest, "T", "", 1)
	var total time.Duration
	for i, unit := range []time.Duration{7 * 24 * time.Hour, 24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if digits, after, found := strings.Cut(rest, "WDHMS"[i:i+1]); found {
			n, err := strconv.Atoi(digits)
			ok = ok && err == nil && n >= 0 && int64(n) <= int64(longestWalk*24*time.Hour/unit)
			total, rest = total+time.Duration(n)*unit, after
		}
	}
	return total, ok && rest == ""
}
