package entity

import (
	"bytes"
	"encoding"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// Fields is a JSON object whose values are still undecoded.
type Fields map[string]json.RawMessage

// FieldsOf returns the JSON of a struct by field.
func FieldsOf[T any](value T) (fields Fields) {
	_ = json.Unmarshal(encode(value), &fields) // It was just encoded.
	return fields
}

// Has reports whether a field is there and not null.
func (f Fields) Has(name string) bool { return len(f[name]) > 0 && string(f[name]) != "null" }

// Decode makes an entity of the kind that the fields name.
func (f Fields) Decode() (Entity, *Fault) {
	var kind Kind
	if !f.Has("kind") {
		return nil, Missing("kind")
	}
	if fault := Unmarshal(f["kind"], &kind); fault != nil {
		return nil, fault.Under("kind")
	}
	e := New(kind)
	if e == nil {
		return nil, Missing("kind")
	}
	return e, Unmarshal(encode(f), e)
}

// Unmarshal decodes strictly. Unlike encoding/json it names the field of every
// fault, refuses unknown fields whatever their case, and checks each [Enum].
// Null, "" and [] all mean that a field was left out, since
// language models fill in every field that they are offered.
func Unmarshal[T any](data json.RawMessage, target T) *Fault {
	return decodeInto(data, reflect.ValueOf(target).Elem())
}

func decodeInto(data json.RawMessage, target reflect.Value) *Fault {
	data = bytes.TrimSpace(data)
	if target.Type() == reflect.TypeFor[json.RawMessage]() {
		target.SetBytes(data)
		return nil
	}
	if isBlank(data) || string(data) == "[]" && target.Kind() != reflect.Slice {
		return nil
	}
	if _, isText := target.Addr().Interface().(encoding.TextUnmarshaler); !isText {
		switch target.Kind() {
		case reflect.Pointer:
			target.Set(reflect.New(target.Type().Elem()))
			return decodeInto(data, target.Elem())
		case reflect.Struct:
			return decodeStruct(data, target)
		case reflect.Map:
			return decodeMap(data, target)
		case reflect.Slice:
			return decodeList(data, target)
		}
	}
	if json.Unmarshal(data, target.Addr().Interface()) != nil {
		return mistyped(data, target)
	}
	if moment, ok := target.Interface().(time.Time); ok && !isPlausible(moment) {
		return mistyped(data, target)
	}
	if enum, ok := target.Interface().(Enum); ok && !slices.Contains(enum.Values(), target.String()) {
		return Faulty("", message.NotOneOf.With(target.String(), message.List(enum.Values())))
	}
	return nil
}

func isBlank(data json.RawMessage) bool { return string(data) == "null" || string(data) == `""` }

// isPlausible holds a moment to the years that a date may have, and to an offset that can be written again.
func isPlausible(moment time.Time) bool {
	_, unwritable := moment.MarshalJSON()
	_, outOfRange := schedule.ParseDate(moment.Format(time.DateOnly))
	return unwritable == nil && outOfRange == nil
}

func decodeStruct(data json.RawMessage, target reflect.Value) *Fault {
	var given Fields
	if json.Unmarshal(data, &given) != nil {
		return mistyped(data, target)
	}
	var names message.List
	for _, field := range reflect.VisibleFields(target.Type()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		names = append(names, name)
		if value, ok := given[name]; ok {
			if fault := decodeInto(value, target.FieldByIndex(field.Index)); fault != nil {
				return fault.Under(name).tidy()
			}
			delete(given, name)
		}
	}
	if len(given) > 0 {
		return Faulty(slices.Min(slices.Collect(maps.Keys(given))), message.FieldUnknown.With(names))
	}
	return nil
}

// tidy joins an index to its list.
func (f *Fault) tidy() *Fault {
	f.Field = strings.ReplaceAll(f.Field, ".[", "[")
	return f
}

func decodeMap(data json.RawMessage, target reflect.Value) *Fault {
	var given Fields
	if json.Unmarshal(data, &given) != nil {
		return mistyped(data, target)
	}
	target.Set(reflect.MakeMap(target.Type()))
	for _, name := range slices.Sorted(maps.Keys(given)) {
		key, value := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		if name == "" {
			return mistyped(encode(name), key)
		}
		if fault := decodeInto(encode(name), key); fault != nil {
			return fault
		}
		if fault := decodeInto(given[name], value); fault != nil {
			return fault.Under(name)
		}
		target.SetMapIndex(key, value)
	}
	return nil
}

// maxEntries bounds any list in a request.
const maxEntries = 5000

func decodeList(data json.RawMessage, target reflect.Value) *Fault {
	var given []json.RawMessage
	if json.Unmarshal(data, &given) != nil {
		return mistyped(data, target)
	}
	if len(given) > maxEntries {
		return Faulty("", message.FieldTooMany.With(maxEntries))
	}
	target.Set(reflect.MakeSlice(target.Type(), len(given), len(given)))
	for i, value := range given {
		// Among numbers or dates, a blank would pass for zero.
		if element := target.Index(i); element.CanInt() && (isBlank(value) || string(value) == "[]") {
			return mistyped(value, element).Under(Element("", i))
		}
		if fault := decodeInto(value, target.Index(i)); fault != nil {
			return fault.Under(Element("", i))
		}
	}
	return nil
}

func mistyped(data json.RawMessage, target reflect.Value) *Fault {
	want := message.WantText
	switch target.Interface().(type) {
	case time.Time:
		want = message.WantMoment
	case schedule.Date:
		want = message.WantDate
	case schedule.Clock:
		want = message.WantClock
	case schedule.Season:
		want = message.WantSeason
	case bool:
		want = message.WantTruth
	case int, int64:
		want = message.WantInteger
	case float64:
		want = message.WantNumber
	default:
		if kind := target.Kind(); kind == reflect.Slice || kind == reflect.Array {
			want = message.WantList
		} else if kind == reflect.Struct || kind == reflect.Map {
			want = message.WantObject
		}
	}
	const shown = 60
	if text := []rune(string(data)); len(text) > shown {
		data = []byte(string(text[:shown]) + "…")
	}
	return Faulty("", message.FieldMistyped.With(string(data), want))
}
