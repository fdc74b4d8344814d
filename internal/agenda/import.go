package agenda

import (
	"cmp"
	"context"

	"kebiao/internal/entity"
	"kebiao/internal/message"
)

// An Import is a timetable as entities, each of which replaces the one that came from its source.
type Import struct {
	Namespace       string          `json:"namespace" jsonschema:"本次来源的名称，如 jwc-2026-autumn"`
	Entities        []entity.Fields `json:"entities" jsonschema:"每条须有 source.key。新课程默认停用，已选的请写 enabled=true"`
	PreserveEnabled *bool           `json:"preserveEnabled,omitempty" jsonschema:"默认 true：保留已有记录的 enabled"`
	PreserveStatus  *bool           `json:"preserveStatus,omitempty" jsonschema:"默认 true：保留已有课程的选课状态"`
	Write
}

func unlessFalse(choice *bool) bool { return choice == nil || *choice }

// Import adds or replaces entities by their source keys. It leaves those that it does not name.
func (s *Service) Import(ctx context.Context, in Import) (Receipt, error) {
	if in.Namespace == "" {
		return Receipt{}, entity.Missing("namespace")
	}
	if fault := checkBatch("entities", len(in.Entities)); fault != nil {
		return Receipt{}, fault
	}
	return s.write(ctx, in.request("import", in), in.ReturnQuery, func(d *Draft) error {
		m := importer{Import: in, book: d.Book, known: map[string]entity.Entity{}, seen: map[string]bool{}, renamed: map[string]string{}}
		for _, e := range entity.All[entity.Entity](d.Book) {
			if e.Base().Source.Namespace == in.Namespace {
				m.known[e.Base().Source.Key] = e
			}
		}
		var all []entity.Entity
		for i, fields := range in.Entities {
			e, fault := m.read(fields)
			if fault != nil {
				return &StepError{entity.Element("entities", i), fault}
			}
			all = append(all, e)
		}
		for i, e := range all {
			entity.Repoint(e, m.renamed)
			d.Put(e)
			d.noteStep(entity.Element("entities", i), e.Base().ID)
		}
		return nil
	})
}

type importer struct {
	Import
	book *entity.Book
	// known are the namespace's entities by key.
	known map[string]entity.Entity
	// seen holds the batch's keys, and renamed maps its IDs to those that they are saved under.
	seen    map[string]bool
	renamed map[string]string
}

func (m *importer) read(fields entity.Fields) (entity.Entity, *entity.Fault) {
	e, fault := fields.Decode()
	if fault != nil {
		return nil, fault
	}
	base := e.Base()
	base.Source.Namespace = m.Namespace
	old := m.known[base.Source.Key]
	_, taken := entity.Get[entity.Entity](m.book, base.ID)
	switch {
	case base.Source.Key == "":
		return nil, entity.Missing("source.key")
	case m.seen[base.Source.Key]:
		return nil, entity.Faulty("source.key", message.FieldRepeated.With())
	case m.renamed[base.ID] != "":
		return nil, entity.Faulty("id", message.FieldRepeated.With())
	case old == nil && taken:
		return nil, entity.Faulty("id", message.IDOfOtherSource.With(base.ID))
	}
	m.seen[base.Source.Key] = true
	if base.Kind == entity.CourseKind && !fields.Has("enabled") {
		base.Enabled = false
	}
	given := base.ID
	if old != nil {
		m.preserve(old, e)
	}
	if given != "" {
		m.renamed[given] = base.ID
	}
	return e, nil
}

func (m *importer) preserve(old, e entity.Entity) {
	e.Base().ID = old.Base().ID
	if unlessFalse(m.PreserveEnabled) {
		e.Base().Enabled = old.Base().Enabled
	}
	was, _ := old.(*entity.Course)
	if c, ok := e.(*entity.Course); ok && was != nil && c.Category != entity.Activity && unlessFalse(m.PreserveStatus) {
		c.Status = cmp.Or(was.Status, c.Status)
	}
}
