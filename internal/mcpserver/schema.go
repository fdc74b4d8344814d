package mcpserver

import (
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"kebiao/internal/entity"
	"kebiao/schedule"
)

func schemaOf[T any]() *jsonschema.Schema { return schemaOfType(reflect.TypeFor[T]()) }

func schemaOfType(t reflect.Type) *jsonschema.Schema {
	text := func(format, example string) *jsonschema.Schema {
		return &jsonschema.Schema{Type: "string", Format: format, Description: example}
	}
	known := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[time.Time]():                        text("date-time", "带时区，如 2026-09-07T08:00:00+08:00"),
		reflect.TypeFor[schedule.Date]():                    text("date", ""),
		reflect.TypeFor[schedule.Clock]():                   text("", "HH:MM"),
		reflect.TypeFor[schedule.Season]():                  text("", "如 05-01..09-30"),
		reflect.TypeFor[entity.Fields]():                    {Type: "object"},
		reflect.TypeFor[map[string]json.RawMessage]():       {Type: "object"},
		reflect.TypeFor[map[schedule.Date]*schedule.Date](): {Type: "object"},
		reflect.TypeFor[entity.Document]():                  {Type: "object"},
		reflect.TypeFor[schedule.ReviewItem]():              {Type: "object"},
		reflect.TypeFor[entity.ConditionalBells]():          {Type: "object"},
	}
	addEnums(t, known)
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: known})
	if err != nil {
		panic(err) // The types are fixed, and a test lists every tool.
	}
	simplify(schema, "", false)
	return schema
}

func addEnums(t reflect.Type, known map[reflect.Type]*jsonschema.Schema) {
	if known[t] != nil {
		return
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		addEnums(t.Elem(), known)
	case reflect.Struct:
		for field := range t.Fields() {
			addEnums(field.Type, known)
		}
	case reflect.String:
		if enum, ok := reflect.Zero(t).Interface().(entity.Enum); ok {
			known[t] = &jsonschema.Schema{Type: "string"}
			for _, value := range enum.Values() {
				known[t].Enum = append(known[t].Enum, value)
			}
		}
	}
}

// simplify leaves out the unions with null that many models' tool calling
// rejects, and the descriptions within returnQuery, which schedule_query gives.
func simplify(s *jsonschema.Schema, name string, terse bool) {
	// Null is the one way to name the default bell table.
	if name != "timetable" && len(s.Types) == 2 && s.Types[0] == "null" {
		s.Type, s.Types = s.Types[1], nil
	}
	if terse {
		s.Description = ""
	}
	if s.Properties != nil {
		s.AdditionalProperties = nil
	}
	for field, property := range s.Properties {
		simplify(property, field, terse || name == "returnQuery")
	}
	if s.Items != nil {
		simplify(s.Items, "", terse)
	}
}

func entitySchema(kind entity.Kind) *jsonschema.Schema {
	s := schemaOfType(reflect.TypeOf(entity.New(kind)).Elem())
	s.Properties["kind"].Enum = []any{string(kind)}
	s.Required = append([]string{"kind", "title"}, map[entity.Kind][]string{
		entity.TermKind: {"endDate"}, entity.CourseKind: {"termId"}, entity.ExceptionKind: {"courseId", "originalDate", "ruleIndex"}}[kind]...)
	return s
}

// at returns the schema of a field, or of its elements if it is a list.
func (t tool) at(path []string) *jsonschema.Schema {
	s := t.InputSchema.(*jsonschema.Schema)
	for _, name := range path {
		s = s.Properties[name]
		if s.Items != nil {
			s = s.Items
		}
	}
	return s
}

// withEntities describes a field that takes any entity.
func (t tool) withEntities(path ...string) tool {
	for _, kind := range entity.Kind("").Values() {
		t.at(path).AnyOf = append(t.at(path).AnyOf, entitySchema(entity.Kind(kind)))
	}
	return t
}

// withKind describes a list of entities of one kind, which they need not name.
func (t tool) withKind(kind entity.Kind, path ...string) tool {
	s := entitySchema(kind)
	s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return name == "kind" })
	*t.at(path) = *s
	return t
}
