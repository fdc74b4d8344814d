package kedazi

import (
	"bytes"
	"encoding/json"
	"slices"
)

// An Object is a JSON object that keeps its members as they were written, and in their order.
type Object []Member

// A Member is one key of an Object and its value.
type Member struct {
	Key   string
	Value json.RawMessage
}

// ParseObject reports whether raw is an object.
func ParseObject(raw json.RawMessage) (o Object, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil, false
	}
	for decoder.More() {
		key, err := decoder.Token()
		var value json.RawMessage
		if err != nil || decoder.Decode(&value) != nil {
			return nil, false
		}
		o = append(o, Member{key.(string), value})
	}
	return o, true
}

// Get returns nil for a key that is not there.
func (o Object) Get(key string) json.RawMessage {
	for _, m := range slices.Backward(o) {
		if m.Key == key {
			return m.Value
		}
	}
	return nil
}

// With returns a copy in which a key has this value, or is gone if that is nil.
func (o Object) With(key string, value json.RawMessage) Object {
	at := slices.IndexFunc(o, func(m Member) bool { return m.Key == key })
	if at < 0 {
		at = len(o)
	}
	o = slices.DeleteFunc(slices.Clone(o), func(m Member) bool { return m.Key == key })
	if value == nil {
		return o
	}
	return slices.Insert(o, at, Member{key, value})
}

// MarshalJSON implements json.Marshaler.
func (o Object) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o))
	for i, m := range o {
		members[i] = slices.Concat(Encode(m.Key), []byte(":"), m.Value)
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// Encode returns the JSON of one of this package's types, or of a list of them.
func Encode[T any](value T) json.RawMessage {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // They hold only text, numbers and JSON that was parsed.
	}
	return bytes.TrimSpace(b.Bytes())
}

// Merge returns original with what has changed from then to now, where then is
// what kebiao made of original. So all that kebiao did not read, or would spell
// otherwise, is kept. Nil stands for a value that is absent.
func Merge(original, then, now json.RawMessage) json.RawMessage {
	if bytes.Equal(then, now) {
		return original
	}
	merged, isObject := ParseObject(original)
	was, wasObject := ParseObject(then)
	is, staysObject := ParseObject(now)
	// A map of weeks that is now empty is left out, but may have had entries that were not read.
	emptied := now == nil && wasObject && !slices.ContainsFunc(was, func(m Member) bool { _, isWeek := weekOf(m.Key); return !isWeek })
	if !isObject || !wasObject && then != nil || !staysObject && !emptied {
		return now
	}
	for _, m := range slices.Concat(is, was) {
		if value := is.Get(m.Key); !bytes.Equal(value, was.Get(m.Key)) {
			merged = merged.With(m.Key, Merge(merged.Get(m.Key), was.Get(m.Key), value))
		}
	}
	if emptied && len(merged) == 0 {
		return nil
	}
	return Encode(merged)
}
