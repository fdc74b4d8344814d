package export

import (
	"sort"
	"time"

	ics "github.com/arran4/golang-ical"

	"kebiao/schedule"
)

// addTimezone describes zone through the whole years from first to last, with
// an observance for each change of offset.
func addTimezone(cal *ics.Calendar, zone *time.Location, first, last schedule.Date) {
	firstYear, _, _ := first.Civil()
	lastYear, _, _ := last.Civil()
	timezone := cal.AddTimezone(zone.String())
	// The year's eve is included so that no lesson precedes the first observance.
	at := time.Date(firstYear, 1, 0, 0, 0, 0, 0, zone)
	addObservance(timezone, time.Date(min(firstYear-1, 1970), 1, 1, 0, 0, 0, 0, time.UTC), at, at)
	const day = 24 * time.Hour
	for ; at.Year() <= lastYear; at = at.Add(day) {
		_, offset := at.Zone()
		changed := func(seconds int) bool {
			_, later := at.Add(time.Duration(seconds) * time.Second).Zone()
			return later != offset
		}
		if daySeconds := int(day.Seconds()); changed(daySeconds) {
			change := at.Add(time.Duration(sort.Search(daySeconds, changed)) * time.Second)
			addObservance(timezone, change.In(time.FixedZone("", offset)), at, change)
		}
	}
}

// addObservance records that at the wall-clock time onset, the offset of before gives way to that of after.
func addObservance(timezone *ics.VTimezone, onset, before, after time.Time) {
	name, _ := after.Zone()
	if name == schedule.DefaultTimezone {
		name = "CST"
	}
	var observance ics.ComponentBase
	observance.SetProperty(ics.ComponentPropertyDtStart, onset.Format(icsLocalTime))
	observance.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetfrom), before.Format("-0700"))
	observance.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetto), after.Format("-0700"))
	observance.SetProperty(ics.ComponentProperty(ics.PropertyTzname), name)
	if after.IsDST() {
		timezone.Components = append(timezone.Components, &ics.Daylight{ComponentBase: observance})
	} else {
		timezone.Components = append(timezone.Components, &ics.Standard{ComponentBase: observance})
	}
}
