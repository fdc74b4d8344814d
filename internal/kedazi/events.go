package kedazi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"kebiao/internal/entity"
	format "kebiao/internal/format/kedazi"
	"kebiao/internal/message"
	"kebiao/internal/reminder"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// A Tally says what importing schedule.json did.
type Tally struct {
	// Changed are the events that are new or differ from what was saved.
	Changed []*entity.Event
	Review  []schedule.ReviewItem
}

// ImportEvents saves the events of schedule.json and its settings for reminders.
// An entry that is as it was last imported leaves the saved event alone.
func ImportEvents(tx *store.Tx, book *entity.Book, text []byte) (Tally, error) {
	file, err := format.ParseEvents(text)
	if err != nil {
		return Tally{}, err
	}
	earlier, err := savedEvents(tx)
	if err != nil {
		return Tally{}, err
	}
	before := recordsByKey(earlier)
	tally := Tally{Review: file.Review}
	for _, r := range file.Records {
		if r.Key == "" {
			continue
		}
		saved := eventFor(book, r.Key)
		if saved != nil {
			now, _ := recordOf(book, saved)
			old, known := before[r.Key]
			if known && old.Event == r.Event || now == r.Event {
				continue
			}
		}
		e := eventOf(book, r, saved)
		book.Put(e)
		tally.Changed = append(tally.Changed, e)
	}
	if raw := file.Root.Get("reminder"); raw != nil && !bytes.Equal(format.Encode(raw), format.Encode(earlier.Root.Get("reminder"))) {
		settings, err := reminder.Parse(raw)
		if err == nil {
			err = settings.Check()
		}
		if err != nil {
			tally.Review = append(tally.Review, schedule.ReviewItem{Kind: schedule.Doubt, Code: "unread-text", Source: schedule.Source{Text: "reminder: " + err.Error()},
				Message: "reminder 里有无法识别的设置，没有采用，请核对。"})
		} else if err := reminder.Save(tx, settings); err != nil {
			return tally, err
		}
	}
	return tally, originals.Put(tx, format.EventsName, text)
}

// savedEvents returns an empty file if none was imported.
func savedEvents(tx *store.Tx) (*format.EventsFile, error) {
	text, found, err := originals.Get(tx, format.EventsName)
	if err != nil {
		return nil, err
	} else if !found {
		text = []byte(`{"version":"` + format.EventsVersion + `"}`)
	}
	return format.ParseEvents(text)
}

func recordsByKey(file *format.EventsFile) map[string]format.Record {
	records := map[string]format.Record{}
	for _, r := range file.Records {
		records[r.Key] = r
	}
	return records
}

// eventFor finds the event that an entry stands for. One that kebiao exported carries its ID.
func eventFor(book *entity.Book, key string) *entity.Event {
	for _, id := range []string{format.Format + "-" + key, key} {
		if e, ok := entity.Get[*entity.Event](book, id); ok {
			return e
		}
	}
	return nil
}

// eventOf keeps what the file has no field for from the saved event, which may be nil.
func eventOf(book *entity.Book, r format.Record, saved *entity.Event) *entity.Event {
	e := entity.NewEvent()
	e.ID, e.Notes = r.Key, r.Note
	if saved != nil {
		e.Common, e.Seat, e.Link, e.Busy = entity.Copy(saved).Common, saved.Seat, saved.Link, saved.Busy
		e.Enabled, e.Notes = true, strings.TrimSuffix(strings.TrimSuffix(r.Note, extrasOf(saved)), "；")
	} else if _, taken := entity.Get[entity.Entity](book, e.ID); taken {
		e.ID = format.Format + "-" + r.Key
	}
	e.Title, e.Location, e.Category = r.Title, r.Location, r.Category
	if r.Category == format.ExamCategory {
		e.Category = entity.ExamCategory
	}
	if r.Status != format.Active {
		e.Status = entity.Progress(r.Status)
	}
	zone := book.Zone(r.Date)
	if zone.String() != schedule.DefaultTimezone {
		e.Timezone = zone.String()
	}
	switch timed := r.Span != (schedule.Span{}); {
	case r.Type == format.MomentType:
		e.Type, e.Date, e.Time = entity.MomentEvent, r.Date, &r.Span.Start
	case r.Type == format.DeadlineType:
		if e.Type, e.Date = entity.DeadlineEvent, r.Date; timed {
			e.Time = &r.Span.End
		}
	case timed && r.Time != wholeDay:
		e.Start, e.End = r.Date.At(r.Span.Start, zone), r.Date.At(r.Span.End, zone)
	default:
		e.Date, e.AllDay = r.Date, true
	}
	return e
}

// wholeDay is the time of an all-day event, since the format requires one.
const wholeDay = "00:00-23:59"

// extrasOf words what the format has no field for, to go in the note.
func extrasOf(e *entity.Event) string {
	var extras []string
	if e.Slot != "" {
		extras = append(extras, e.Slot.In(message.Chinese))
	}
	if e.EndDate != 0 {
		extras = append(extras, "到 "+e.EndDate.String()+" 为止")
	}
	if e.Seat != "" {
		extras = append(extras, "座位号 "+e.Seat)
	}
	if e.Link != "" {
		extras = append(extras, e.Link)
	}
	return strings.Join(extras, "；")
}

// recordOf reports whether the entry holds all of the event's days.
func recordOf(book *entity.Book, e *entity.Event) (r format.Event, whole bool) {
	r = format.Event{ID: format.Loose(strings.TrimPrefix(e.ID, format.Format+"-")), Date: e.Day(book), Title: e.Title, Type: format.SpanType, Location: e.Location,
		Status: cmp.Or(string(e.Status), format.Active), Category: e.Category, Note: strings.Trim(e.Notes+"；"+extrasOf(e), "；")}
	if e.Category == entity.ExamCategory {
		r.Category = format.ExamCategory
	}
	if !e.Enabled {
		r.Status = format.Cancelled
	}
	const clock = "15:04"
	// An event that is saved was checked, and so has its time.
	o, _ := book.EventOccurrence(e)
	zone := book.Zone(r.Date)
	if !o.Start.IsZero() {
		r.Date, r.Time = schedule.DateOf(o.Start.In(zone)), o.Start.In(zone).Format(clock)
	}
	switch {
	case e.Type == entity.DeadlineEvent:
		r.Type = format.DeadlineType
	case e.Type == entity.MomentEvent:
		r.Type = format.MomentType
	case o.Start.IsZero():
		r.Time = wholeDay
	case o.End.Sub(o.Start) >= 24*time.Hour:
		r.Time += "-23:59"
		return r, false
	default:
		r.Time += "-" + o.End.In(zone).Format(clock)
	}
	return r, e.EndDate == 0
}

func exportEvents(tx *store.Tx, book *entity.Book) (File, error) {
	original, err := savedEvents(tx)
	if err != nil {
		return File{}, err
	}
	entries, written := []json.RawMessage{}, map[*entity.Event]bool{}
	var cut message.List
	encode := func(e *entity.Event) json.RawMessage {
		r, whole := recordOf(book, e)
		if written[e] = true; !whole {
			cut = append(cut, e.Title)
		}
		return format.Encode(r)
	}
	for _, r := range original.Records {
		if saved := eventFor(book, r.Key); saved != nil {
			pristine := eventOf(book, r, nil)
			pristine.ID = saved.ID
			then, _ := recordOf(book, pristine)
			r.Raw = format.Merge(r.Raw, format.Encode(then), encode(saved))
		}
		entries = append(entries, r.Raw)
	}
	others := slices.DeleteFunc(entity.All[*entity.Event](book), func(e *entity.Event) bool { return written[e] })
	slices.SortStableFunc(others, func(a, b *entity.Event) int { return cmp.Compare(a.Day(book), b.Day(book)) })
	for _, e := range others {
		entries = append(entries, encode(e))
	}
	settings, err := reminderFor(tx, original)
	root := original.Root.With("reminder", settings).With("events", format.Encode(entries))
	return File{format.EventsName, indented(root), lossOf(message.KedaziFirstDayOnly, cut)}, err
}

// reminderFor returns the field reminder, which is left out while the defaults hold.
func reminderFor(tx *store.Tx, original *format.EventsFile) (json.RawMessage, error) {
	now, _, err := reminder.Load(tx)
	raw, then := original.Root.Get("reminder"), reminder.Default()
	if read, err := reminder.Parse(raw); raw != nil && err == nil && read.Check() == nil {
		then = read
		// Older files have the briefings as an object.
		if fields, _ := format.ParseObject(raw); bytes.HasPrefix(fields.Get("briefings"), []byte("{")) {
			raw = format.Encode(fields.With("briefings", format.Encode(read.Briefings)))
		}
	} else if raw == nil && original.Migrated {
		raw = format.Encode(then)
	}
	return format.Merge(raw, format.Encode(then), format.Encode(now)), err
}
