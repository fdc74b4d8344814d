package island

import (
	"context"
	"errors"
	"strings"
	"time"

	"kebiao/internal/message"
)

// AppPipe is the pipe on which the app listens.
const AppPipe = "ClassIsland.IPC.v2.Server"

// A State is what the app's timetable says about the present.
type State string

// The states. Closed means that the app is not there.
const (
	Idle        State = "none"
	InClass     State = "class"
	BeforeClass State = "before-class"
	InBreak     State = "break"
	AfterSchool State = "after-school"
	Closed      State = "closed"
)

// A Lesson is a subject with its times, written 08:00.
type Lesson struct {
	Subject string `json:"subject"`
	Teacher string `json:"teacher,omitempty"`
	Start   string `json:"start,omitempty"`
	End     string `json:"end,omitempty"`
}

// A Status is what the app shows.
type Status struct {
	State State `json:"state"`
	// Current is the lesson or the break, and Next the lesson to come. Either may be zero.
	Current Lesson `json:"current,omitzero"`
	Next    Lesson `json:"next,omitzero"`
}

// An Update is an event with the status after it.
type Update struct {
	// Event is connected, disconnected, or one of the app's: onClass,
	// onBreakingTime, onAfterSchool or currentTimeStateChanged.
	Event string `json:"event"`
	Status
}

// A Watcher follows the running app. It only reads.
type Watcher struct {
	Pipe string
	// Patience is how long the app has to answer, and Pause the time between attempts to connect again.
	Patience, Pause time.Duration
}

// Watch reports updates until ctx ends. It fails if the app cannot be followed at
// first; once it could, Watch waits for an app that has gone to come back.
func (w Watcher) Watch(ctx context.Context, report func(Update)) error {
	for first := true; ; first = false {
		reported := false
		err := w.follow(ctx, func(u Update) {
			reported = true
			report(u)
		})
		switch {
		case ctx.Err() != nil:
			return nil //nolint:nilerr // Being interrupted is how a watch ends.
		case errors.Is(err, errMalformed):
			return message.IslandMalformed.With(err.Error())
		case reported:
			report(Update{"disconnected", Status{State: Closed}})
		case first:
			return message.IslandNotRunning.With(err.Error())
		}
		select {
		case <-ctx.Done():
		case <-time.After(w.Pause):
		}
	}
}

func (w Watcher) follow(ctx context.Context, report func(Update)) error {
	const events = "classisland.lessonsService."
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	p, err := connect(ctx, w.Pipe, w.Patience)
	for route := events + "connected"; err == nil; route, err = p.nextRoute() {
		// Plug-ins send notifications of their own. The app's carry no data, so the status is asked for.
		if event, ours := strings.CutPrefix(route, events); ours {
			status, err := p.status()
			if err != nil {
				return err
			}
			report(Update{event, status})
		}
	}
	return err
}

func (p *peer) status() (s Status, err error) {
	var number int
	if err := p.get("CurrentState", &number); err != nil {
		return s, err
	}
	states := []State{Idle, InClass, BeforeClass, InBreak, AfterSchool}
	if number < 0 || number >= len(states) {
		return s, errMalformed
	}
	if s.State = states[number]; s.State == InClass || s.State == InBreak {
		s.Current, err = p.lesson("CurrentSubject", "CurrentTimeLayoutItem")
	}
	// During a lesson, the app's "next" may be that same lesson.
	if err == nil && s.State != AfterSchool {
		if s.Next, err = p.lesson("NextClassSubject", "NextClassTimeLayoutItem"); s.Next == s.Current {
			s.Next = Lesson{}
		}
	}
	return s, err
}

func (p *peer) lesson(subjectProperty, timeProperty string) (Lesson, error) {
	var subject struct{ Name, TeacherName string }
	var item struct{ StartTime, EndTime, StartSecond, EndSecond string }
	if err := p.get(subjectProperty, &subject); err != nil {
		return Lesson{}, err
	}
	err := p.get(timeProperty, &item)
	l := Lesson{subject.Name, subject.TeacherName, clock(item.StartTime, item.StartSecond), clock(item.EndTime, item.EndSecond)}
	if l.Start == l.End {
		// The app has placeholders with no length where there is no lesson.
		return Lesson{}, err
	}
	return l, err
}

// clock reads the time of day that 2.x gives, or else the date and time of 1.x.
func clock(timeOfDay, dateTime string) string {
	if timeOfDay == "" {
		_, timeOfDay, _ = strings.Cut(dateTime, "T")
	}
	return timeOfDay[:min(len(timeOfDay), len("08:00"))]
}
