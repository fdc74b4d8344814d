package ledger

import (
	"bytes"
	"encoding/json"
	"slices"

	"kebiao/internal/message"
)

// An object is a JSON object that keeps the order of its fields and the digits of its numbers.
type object []field

type field struct {
	name  string
	value json.RawMessage
}

func (o *object) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return message.LedgerNotObject.With()
	}
	*o = object{}
	seen := map[string]bool{}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		f := field{name: key.(string)}
		if err := decoder.Decode(&f.value); err != nil {
			return err
		} else if seen[f.name] {
			return message.About.With(f.name, message.FieldRepeated)
		}
		*o, seen[f.name] = append(*o, f), true
	}
	return nil
}

func (o object) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o))
	for i, f := range o {
		members[i] = slices.Concat(encode(f.name), []byte(":"), f.value)
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// encode is for values that cannot fail to be encoded.
func encode[T any](value T) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func (o object) index(name string) int {
	return slices.IndexFunc(o, func(f field) bool { return f.name == name })
}

// get returns nil for a field that is missing.
func (o object) get(name string) json.RawMessage {
	if i := o.index(name); i >= 0 {
		return o[i].value
	}
	return nil
}

// text returns a string, the digits of a number, or else nothing.
func (o object) text(name string) (text string) {
	var number json.Number
	if value := o.get(name); json.Unmarshal(value, &text) != nil && json.Unmarshal(value, &number) == nil {
		return number.String()
	}
	return text
}

// with returns a copy in which a field has this value.
func (o object) with(name string, value json.RawMessage) object {
	o = slices.Clone(o)
	if i := o.index(name); i >= 0 {
		o[i].value = value
		return o
	}
	return append(o, field{name, value})
}

// sameJSON overlooks spacing, and the escapes that storing adds.
func sameJSON(a, b json.RawMessage) bool { return bytes.Equal(encode(a), encode(b)) }
