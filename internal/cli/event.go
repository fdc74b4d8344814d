package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// eventCommand holds the flags of event's subcommands, of which one runs.
type eventCommand struct {
	*console
	store storeFlags
	// changes are what the flags do to the event's text.
	changes   []func(*entity.Event)
	kind      string
	until     string
	all, json bool
}

const (
	spanKind = "span"
	examKind = entity.ExamCategory
)

func newEventCommand(c *console) *cobra.Command {
	v := &eventCommand{console: c}
	command := c.verbsCommand("event", message.EventShort, message.EventUsage, message.EventExamples, message.EventNotes)
	v.declareFields(c.addVerb(command, verb{"add", message.EventAddShort, message.EventAddUsage, 2, 3}, &v.store, v.add))
	list := c.addVerb(command, verb{"list", message.EventListShort, message.EventListUsage, 0, 1}, &v.store, v.list)
	list.toggle("all", message.FlagAllEvents, &v.all)
	oneOf(list, "type", message.FlagEventType, &v.kind, spanKind, string(entity.DeadlineEvent), string(entity.MomentEvent), examKind)
	list.toggle("json", message.FlagJSON, &v.json)
	set := c.addVerb(command, verb{"set", message.EventSetShort, message.EventSetUsage, 1, 3}, &v.store, v.set)
	v.declareText(set, "title", message.FlagEventTitle, nonEmpty, func(e *entity.Event) *string { return &e.Title })
	v.declareFields(set)
	mark := func(name string, short, done message.Text, status entity.Progress) {
		c.addVerb(command, verb{name, short, message.EventMarkUsage.With(name), 1, -1}, &v.store, func(names []string) error { return v.mark(name, names, status, done) })
	}
	mark("done", message.EventDoneShort, message.EventDone, entity.Done)
	mark("cancel", message.EventCancelShort, message.EventCancelled, entity.Cancelled)
	mark("restore", message.EventRestoreShort, message.EventRestored, "")
	return command
}

func (v *eventCommand) declareFields(flags flagSet) {
	oneOf(flags, "type", message.FlagEventType, &v.kind, spanKind, string(entity.DeadlineEvent), string(entity.MomentEvent), examKind)
	flags.text("until", message.FlagEventUntil, &v.until)
	v.declareText(flags, "room", message.FlagEventRoom, anyText, func(e *entity.Event) *string { return &e.Location })
	v.declareText(flags, "seat", message.FlagEventSeat, anyText, func(e *entity.Event) *string { return &e.Seat })
	v.declareText(flags, "link", message.FlagEventLink, parseLink, func(e *entity.Event) *string { return &e.Link })
	v.declareText(flags, "note", message.FlagEventNote, anyText, func(e *entity.Event) *string { return &e.Notes })
	v.declareText(flags, "category", message.FlagEventCategory, func(text string) (string, error) { return schedule.EventKind(text), nil },
		func(e *entity.Event) *string { return &e.Category })
	flags.toggle("json", message.FlagJSON, &v.json)
}

func (v *eventCommand) declareText(flags flagSet, name string, help message.Text, parse func(string) (string, error), field func(*entity.Event) *string) {
	flags.value(name, "", help, cobra.NoFileCompletions, func(text string) error {
		value, err := parse(text)
		v.changes = append(v.changes, func(e *entity.Event) { *field(e) = value })
		return err
	})
}

// parseLink takes only a web address, since calendars open the link on a click. Nothing removes the link.
func parseLink(text string) (string, error) {
	if address, err := url.Parse(text); text != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
		return "", message.NotLink.With(text)
	}
	return text, nil
}

// parseEventTime reads a time of day. Unlike a lesson's, it may be at night and may pass midnight.
func parseEventTime(text string) (slot schedule.Slot, part entity.DayPart, err error) {
	for _, name := range part.Values() {
		if part = entity.DayPart(name); text == name || text == part.In(message.Chinese) {
			return slot, part, nil
		}
	}
	if text == "all-day" || text == "全天" {
		return slot, "", nil
	}
	from, to, isSpan := strings.Cut(notation.Folded(text), "-")
	start, startOK := notation.ParseClock(from)
	end, endOK := notation.ParseClock(cmp.Or(to, from))
	switch {
	case text == "24:00":
		start, end = 24*60-1, 24*60-1
	case startOK && to == "24:00":
		end = 0
	case startOK && start == 0 && !isSpan:
		return slot, "", message.MidnightUnclear.With()
	case !startOK || !endOK || !strings.Contains(from, ":") || notation.IsHan([]rune(from)[0]):
		if slot, err = parseSlot(text); err != nil || slot.PeriodName != "" {
			err = message.NotEventTime.With(text)
		}
		return slot, "", err
	}
	return schedule.Slot{Time: schedule.Span{Start: schedule.Clock(start), End: schedule.Clock(end)}}, "", nil
}

// place applies the day and the time in args, if any, and the flags that concern them.
func (v *eventCommand) place(book *entity.Book, e *entity.Event, args []string, today schedule.Date) (err error) {
	if v.kind == examKind {
		e.Category = entity.ExamCategory
	}
	if len(args) == 0 && v.until == "" && (v.kind == "" || v.kind == examKind) {
		return nil
	}
	t := agenda.TimeOfEvent(book, e)
	if len(args) > 0 {
		day, err := parseDay(args[0], today)
		if err != nil {
			return usageError{err}
		}
		if t.Until != 0 {
			t.Until += day - t.Date
		}
		t.Date = day
	}
	if len(args) > 1 {
		if t.Slot, t.Part, err = parseEventTime(args[1]); err != nil {
			return usageError{err}
		}
		t.Until = 0
	}
	if v.until != "" {
		if t.Until, err = parseDay(v.until, today); err != nil {
			return usageError{err}
		}
	}
	if v.kind != "" {
		e.Type = entity.EventType(v.kind)
	}
	if err := agenda.SetEventTime(book, e, t); err != nil {
		return usageError{err}
	}
	if isMoment := e.Type == entity.MomentEvent; v.kind == spanKind && isMoment || v.kind == string(entity.MomentEvent) && !isMoment {
		return usageError{message.TimeNotOfType.With()}
	}
	return nil
}

func (v *eventCommand) add(args []string) error {
	return v.save("add", message.EventAdded, args[1:], func(*entity.Book) (*entity.Event, error) {
		e := entity.NewEvent()
		e.ID, e.Title = entity.NewID(entity.EventKind), strings.TrimSpace(args[0])
		return e, nil
	})
}

func (v *eventCommand) set(args []string) error {
	if len(args) == 1 && len(v.changes) == 0 && v.kind+v.until == "" {
		return usageError{message.WrongArguments.With(message.EventSetUsage)}
	}
	return v.save("set", message.EventChanged, args[1:], func(book *entity.Book) (*entity.Event, error) {
		e, err := agenda.FindEvent(book, args[0], isPending)
		if err != nil {
			return nil, err
		}
		return entity.Copy(e), nil
	})
}

func isPending(e *entity.Event) bool {
	return e.Enabled && cmp.Or(e.Status, entity.Pending) == entity.Pending
}

// save changes the event that get returns, and shows it.
func (v *eventCommand) save(action string, done message.Text, when []string, get func(*entity.Book) (*entity.Event, error)) error {
	var book *entity.Book
	var e *entity.Event
	err := v.edit(v.store, "event "+action, func(d *agenda.Draft, today schedule.Date) (err error) {
		if e, err = get(d.Book); err != nil {
			return err
		}
		for _, change := range v.changes {
			change(e)
		}
		if err := v.place(d.Book, e, when, today); err != nil {
			return err
		}
		if book = d.Book; len(when) > 0 && e.Day(book) < today && e.EndDate < today {
			d.Warn(message.EventInPast.With(e.Day(book)))
		}
		d.Put(e)
		return d.WarnOfEventClashes(e)
	})
	if err != nil {
		return err
	}
	o, err := book.EventOccurrence(e)
	if err != nil {
		return err
	} else if v.json {
		return v.printJSON(o)
	}
	fmt.Fprintln(v.stdout, v.word(done))
	v.printEvents(book, []*entity.Occurrence{&o}, 0)
	return nil
}

func (v *eventCommand) mark(action string, names []string, status entity.Progress, done message.Text) error {
	var lines []string
	err := v.edit(v.store, "event "+action, func(d *agenda.Draft, _ schedule.Date) error {
		for _, name := range names {
			e, err := agenda.FindEvent(d.Book, name, func(e *entity.Event) bool { return isPending(e) != (status == "") })
			if err != nil {
				return err
			}
			e = entity.Copy(e)
			e.Status, e.Enabled = status, e.Enabled || status == ""
			d.Put(e)
			lines = append(lines, v.word(message.About.With(harmless(e.Title)+" "+e.Day(d.Book).String(), done)))
		}
		return nil
	})
	if err == nil {
		fmt.Fprintln(v.stdout, strings.Join(slices.Compact(lines), "\n"))
	}
	return err
}
