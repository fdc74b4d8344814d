package agenda

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Plan asks for tasks to be given free time.
type Plan struct {
	Range
	NewTasks []entity.Fields `json:"newTasks,omitempty" jsonschema:"同时创建并安排的任务"`
	TaskIDs  []string        `json:"taskIds,omitempty" jsonschema:"要安排的已有任务（ID 或标题）。与 newTasks 都省略时，安排全部未完成的任务"`
	Prefer   Preference      `json:"prefer,omitempty" jsonschema:"排不下时会改用其他时段"`
	Hours
	Weekdays        []int `json:"weekdays,omitempty" jsonschema:"只排在这些天，1 是周一"`
	BufferMinutes   int   `json:"bufferMinutes,omitempty" jsonschema:"时间块与前后安排的间隔"`
	MaxDailyMinutes int   `json:"maxDailyMinutes,omitempty" jsonschema:"每天的任务时间上限，含已有的时间块"`
	Commit          bool  `json:"commit,omitempty" jsonschema:"默认 false，只预览"`
	RequireAll      *bool `json:"requireAll,omitempty" jsonschema:"默认 true：不能全部排下就不写入任何数据"`
	Write
}

// A Preference is an [entity.DayPart], or any.
type Preference string

// Values implements [entity.Enum].
func (Preference) Values() []string { return append(entity.DayPart("").Values(), "any") }

// Planned is the part of a Receipt that answers a Plan.
type Planned struct {
	Committed bool `json:"committed"`
	// Complete is set if every task has all its time.
	Complete bool `json:"complete"`
	// Tentative is set if a lesson whose time is missing or estimated may yet fall on a block.
	Tentative bool       `json:"tentative"`
	Blocks    []Block    `json:"blocks"`
	Unplaced  []Unplaced `json:"unplaced"`
	Coverage  *Coverage  `json:"coverage"`
}

// A Block is time given to a task. It is saved as an event with this ID.
type Block struct {
	ID     string `json:"id"`
	TaskID string `json:"taskId"`
	Title  string `json:"title"`
	Gap
}

// Unplaced is the part of a task that found no time.
type Unplaced struct {
	TaskID           string `json:"taskId"`
	Title            string `json:"title"`
	RemainingMinutes int    `json:"remainingMinutes"`
}

func (p Plan) check() *entity.Fault {
	const day = 24 * 60
	fault := cmp.Or(p.checkHours(), entity.Within("bufferMinutes", p.BufferMinutes, 0, day), entity.Within("maxDailyMinutes", p.MaxDailyMinutes, 0, day),
		checkBatch("newTasks", max(len(p.NewTasks), 1)))
	for _, weekday := range p.Weekdays {
		fault = cmp.Or(fault, entity.Within("weekdays", weekday, 1, 7))
	}
	return fault
}

// Plan gives tasks blocks in the free time. It moves no block that exists.
func (s *Service) Plan(ctx context.Context, p Plan) (Receipt, error) {
	period, fault := p.resolve(s.Now())
	if fault := cmp.Or(fault, p.check()); fault != nil {
		return Receipt{}, fault
	}
	request := p.request("plan", p)
	request.DryRun = p.DryRun || !p.Commit
	return s.write(ctx, request, p.ReturnQuery, func(d *Draft) error {
		tasks, err := d.tasksFor(p)
		if err != nil {
			return err
		}
		q := &inquiry{Query: Query{Limit: usualLimit}, period: period, book: d.Book, language: s.Language}
		if err := q.expand(); err != nil {
			return err
		}
		free, err := d.freeFor(p, period, s.Now())
		if err != nil {
			return err
		}
		planned := free.allot(tasks, scheduledMinutes(d.Book))
		if len(planned.Blocks) > maxBatch {
			return entity.Faulty("maxBlockMinutes", message.TooManyBlocks.With(maxBatch))
		}
		for i, block := range planned.Blocks {
			e := entity.NewEvent()
			e.Title, e.TaskID, e.Start, e.End = block.Title, block.TaskID, block.Start, block.End
			d.Put(e)
			planned.Blocks[i].ID = e.ID
		}
		planned.Coverage, planned.Complete = q.coverage(nil), len(planned.Unplaced) == 0
		planned.Tentative = !planned.Coverage.Complete || len(planned.Coverage.Assumptions) > 0
		planned.Committed = !request.DryRun && (planned.Complete || !unlessFalse(p.RequireAll))
		if !planned.Committed {
			d.Tx.Discard()
		}
		d.receipt.Planned = &planned
		return nil
	})
}

// tasksFor creates the new tasks, and returns all that are to be planned, the most pressing first.
func (d *Draft) tasksFor(p Plan) (tasks []*entity.Task, err error) {
	for i, fields := range p.NewTasks {
		task, fault := d.newTask(fields)
		if fault != nil {
			return nil, &StepError{entity.Element("newTasks", i), fault}
		}
		d.noteStep(entity.Element("newTasks", i), task.ID)
		tasks = append(tasks, task)
	}
	for _, reference := range withoutEmpty(p.TaskIDs) {
		task, fault := entity.Find[*entity.Task](d.Book, reference)
		switch {
		case fault != nil:
			return nil, fault.Under("taskIds")
		case !isOpen(task):
			return nil, entity.Faulty("taskIds", message.TaskNotOpen.With(task.Title))
		case !slices.Contains(tasks, task):
			tasks = append(tasks, task)
		}
	}
	if len(tasks) == 0 {
		tasks = entity.All[*entity.Task](d.Book)
	}
	tasks = slices.DeleteFunc(tasks, func(t *entity.Task) bool { return !isOpen(t) })
	slices.SortStableFunc(tasks, func(a, b *entity.Task) int {
		return cmp.Or(dueOf(a).Compare(dueOf(b)), cmp.Compare(b.Priority, a.Priority))
	})
	_, err = d.check()
	return tasks, err
}

func isOpen(t *entity.Task) bool { return t.Enabled && !t.Completed && t.DurationMinutes > 0 }

func dueOf(t *entity.Task) time.Time {
	if t.Deadline.IsZero() {
		return time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return t.Deadline
}

func (d *Draft) newTask(fields entity.Fields) (*entity.Task, *entity.Fault) {
	given := entity.Fields{"kind": json.RawMessage(`"task"`)}
	maps.Copy(given, fields)
	e, fault := given.Decode()
	if fault != nil {
		return nil, fault
	}
	task, isTask := e.(*entity.Task)
	switch _, taken := entity.Get[entity.Entity](d.Book, e.Base().ID); {
	case !isTask:
		return nil, entity.Faulty("kind", message.NotOneOf.With(e.Base().Kind, entity.TaskKind))
	case taken:
		return nil, entity.Faulty("id", message.IDTaken.With(task.ID))
	case task.DurationMinutes == 0:
		return nil, entity.Missing("durationMinutes")
	}
	d.Put(task)
	return task, nil
}

// startsAligned is what the first block of today is rounded up to.
const startsAligned = 5 * time.Minute

func (d *Draft) freeFor(p Plan, period period, now time.Time) (freeTime, error) {
	free := freeTime{buffer: time.Duration(p.BufferMinutes) * time.Minute, dailyLimit: p.MaxDailyMinutes,
		preferred: entity.DayPart(p.Prefer).Span(), worked: map[schedule.Date]int{}}
	all, err := d.Occurrences(period.start().Add(-free.buffer), period.end().Add(free.buffer))
	for _, o := range all {
		if o.Enabled && o.TaskID != "" {
			free.worked[schedule.DateOf(o.Start.In(period.zone))] += int(o.End.Sub(o.Start) / time.Minute)
		}
	}
	// Time that has passed is not free, unless the caller asks about nothing else.
	now = now.Add(startsAligned - 1).Truncate(startsAligned)
	if !now.Before(period.end()) {
		d.Warn(message.PlanInPast)
		now = time.Time{}
	}
	for _, gap := range gapsIn(period, p.Hours, busyOf(all), free.buffer) {
		gap = gap.within(now, gap.End)
		allowed := len(p.Weekdays) == 0 || slices.Contains(p.Weekdays, int(gap.Date.Weekday()))
		if gap.Minutes > 0 && allowed {
			free.gaps = append(free.gaps, gap)
		}
	}
	return free, err
}

// FinishTask marks a task as done, and gives back the time of its blocks that are still to come.
func (s *Service) FinishTask(ctx context.Context, id string) error {
	_, err := s.Edit(ctx, "plan done", Write{}, func(d *Draft) error {
		task, fault := entity.Find[*entity.Task](d.Book, id)
		if fault != nil {
			return fault
		}
		task = entity.Copy(task)
		task.Completed = true
		d.Put(task)
		for _, block := range entity.All[*entity.Event](d.Book) {
			if block.TaskID == task.ID && block.Start.After(s.Now()) {
				block = entity.Copy(block)
				block.Status = entity.Cancelled
				d.Put(block)
			}
		}
		return nil
	})
	return err
}
