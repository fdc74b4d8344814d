package agenda

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Mutation is a batch of operations, of which all or none take effect.
type Mutation struct {
	Operations []Operation `json:"operations"`
	Write
}

// An Operation is one step of a Mutation.
type Operation struct {
	Op            Op              `json:"op"`
	Entity        entity.Fields   `json:"entity,omitempty" jsonschema:"put：新建，或按 id 完整替换"`
	Target        string          `json:"target,omitempty" jsonschema:"ID 或完整且唯一的标题，含已停用的记录"`
	Targets       []string        `json:"targets,omitempty" jsonschema:"enable、delete：多条记录"`
	Changes       entity.Fields   `json:"changes,omitempty" jsonschema:"patch：要修改的字段。数组和对象整体替换，null 表示清除"`
	Enabled       *bool           `json:"enabled,omitempty" jsonschema:"enable：启用或停用；不改变选课状态"`
	Name          string          `json:"name,omitempty" jsonschema:"set_timetable：作息表名称。只保存，不生效"`
	Periods       []entity.Period `json:"periods,omitempty" jsonschema:"set_timetable：完整的节次表"`
	Timetable     *string         `json:"timetable,omitempty" jsonschema:"switch_timetable：作息表名称，null 表示恢复默认"`
	EffectiveFrom schedule.Date   `json:"effectiveFrom,omitzero" jsonschema:"switch_timetable：生效日期，须在学期内"`
}

// An Op is what an Operation does.
type Op string

// Values implements [entity.Enum].
func (Op) Values() []string {
	return []string{"put", "patch", "enable", "delete", "set_timetable", "switch_timetable"}
}

// maxBatch bounds the operations, entities or tasks of one request.
const maxBatch = 5000

func checkBatch(field string, size int) *entity.Fault {
	if size == 0 {
		return entity.Missing(field)
	} else if size > maxBatch {
		return entity.Faulty(field, message.FieldTooMany.With(maxBatch))
	}
	return nil
}

// Mutate applies a batch.
func (s *Service) Mutate(ctx context.Context, m Mutation) (Receipt, error) {
	if fault := checkBatch("operations", len(m.Operations)); fault != nil {
		return Receipt{}, fault
	}
	targets := 0
	for _, op := range m.Operations {
		targets += len(op.Targets)
	}
	if targets > maxBatch {
		return Receipt{}, entity.Faulty("targets", message.FieldTooMany.With(maxBatch))
	}
	return s.write(ctx, m.request("mutate", m), m.ReturnQuery, func(d *Draft) error {
		for i, op := range m.Operations {
			step := entity.Element("operations", i)
			ids, fault := d.apply(op)
			if fault != nil {
				return &StepError{step, fault}
			}
			for _, id := range ids {
				d.noteStep(step, id)
			}
		}
		return nil
	})
}

// apply returns the IDs of what it wrote.
func (d *Draft) apply(op Operation) (ids []string, fault *entity.Fault) {
	switch op.Op {
	case "put":
		if op.Entity == nil {
			return nil, entity.Missing("entity")
		}
		e, fault := op.Entity.Decode()
		if fault != nil {
			return nil, fault.Under("entity")
		}
		d.Put(e)
		return []string{e.Base().ID}, nil
	case "patch":
		return forTargets(d, op, func(e entity.Entity) *entity.Fault { return d.patch(e, op.Changes).Under("changes") })
	case "enable":
		return forTargets(d, op, func(e entity.Entity) *entity.Fault { return d.enable(e, op.Enabled) })
	case "delete":
		return forTargets(d, op, d.Delete)
	case "set_timetable":
		return forTargets(d, op, func(t *entity.Term) *entity.Fault {
			t = entity.Copy(t)
			t.SetTimetable(entity.Timetable{Name: op.Name, Periods: op.Periods})
			d.Put(t)
			return nil
		})
	case "switch_timetable":
		return forTargets(d, op, func(t *entity.Term) *entity.Fault {
			t = entity.Copy(t)
			t.Switch(entity.TimetableSwitch{EffectiveFrom: op.EffectiveFrom, Timetable: op.Timetable})
			d.Put(t)
			return nil
		})
	}
	return nil, entity.Missing("op")
}

func forTargets[T entity.Entity](d *Draft, op Operation, change func(T) *entity.Fault) (ids []string, fault *entity.Fault) {
	references := slices.DeleteFunc(append([]string{op.Target}, op.Targets...), func(reference string) bool { return reference == "" })
	if len(references) == 0 {
		return nil, entity.Missing("target")
	}
	for _, reference := range references {
		e, fault := entity.Find[T](d.Book, reference)
		if fault != nil && reference != op.Target {
			return nil, fault.Under("targets")
		} else if fault != nil {
			return nil, fault.Under("target")
		}
		if fault := change(e); fault != nil {
			return nil, fault
		}
		ids = append(ids, e.Base().ID)
	}
	return ids, nil
}

func (d *Draft) enable(e entity.Entity, enabled *bool) *entity.Fault {
	if enabled == nil {
		return entity.Missing("enabled")
	}
	d.setEnabled(e, *enabled)
	if c, ok := e.(*entity.Course); ok && *enabled && cmp.Or(c.Status, entity.Selected) != entity.Selected {
		d.Warn(message.StillNotSelected.With(c.Title, c.Status))
	}
	return nil
}

func (d *Draft) patch(old entity.Entity, changes entity.Fields) *entity.Fault {
	if len(changes) == 0 {
		return entity.Missing("")
	}
	fields := entity.FieldsOf(old)
	for _, fixed := range []string{"id", "kind"} {
		if _, given := changes[fixed]; given && !sameJSON(changes[fixed], fields[fixed]) {
			return entity.Faulty(fixed, message.FieldFixed.With())
		}
	}
	maps.Copy(fields, changes)
	e, fault := fields.Decode()
	if fault != nil {
		return fault
	}
	switch e := e.(type) {
	case *entity.Term:
		d.KeepDates(old.(*entity.Term), e)
		if !changes.Has("origin") {
			confirm(&e.Origin.Start, changes.Has("weekOne") || changes.Has("startDate"))
			confirm(&e.Origin.Weeks, changes.Has("endDate"))
			confirm(&e.Origin.Bells, changes.Has("periods"))
		}
	case *entity.Course:
		d.warnOfOverrides(e, changes)
	}
	d.Put(e)
	return nil
}

// confirm marks a fact that the user gave, which is no longer an estimate and holds against a file's.
func confirm(origin *schedule.Origin, given bool) {
	if given && *origin != "" {
		*origin = schedule.FromFlag
	}
}

// warnOfOverrides tells of a new room or teacher that some rules will not take.
func (d *Draft) warnOfOverrides(c *entity.Course, changes entity.Fields) {
	for i, r := range c.Rules {
		if changes.Has("location") && cmp.Or(r.Location, c.Location) != c.Location {
			d.Warn(message.RuleOverrides.With(c.Title, i, "location", r.Location))
		}
		if changes.Has("teacher") && cmp.Or(r.Teacher, c.Teacher) != c.Teacher {
			d.Warn(message.RuleOverrides.With(c.Title, i, "teacher", r.Teacher))
		}
	}
}

func (d *Draft) setEnabled(e entity.Entity, enabled bool) {
	e = entity.Copy(e)
	e.Base().Enabled = enabled
	d.Put(e)
}
