package web

import (
	"encoding"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite page/lib/types.js")

// typedefs holds the JSDoc of each struct by its name.
type typedefs map[string]string

func (defs typedefs) of(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()), kind == reflect.String, t == reflect.TypeFor[[]byte]():
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.Pointer:
		return defs.of(t.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		return defs.of(t.Elem()) + "[]"
	case kind == reflect.Map:
		return "Record<string, " + defs.of(t.Elem()) + ">"
	case kind != reflect.Struct:
		return "number"
	case t.NumField() == 0:
		return "Record<string, never>"
	}
	lines := " * @typedef {object} " + t.Name() + "\n"
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if options != "" {
			name = "[" + name + "]"
		}
		lines += fmt.Sprintf(" * @property {%s} %s\n", defs.of(field.Type), name)
	}
	defs[t.Name()] = "/**\n" + lines + " */\n"
	return t.Name()
}

// The type checker holds the scripts to this file, and this test holds the file to the server.
func TestTheScriptsHaveTheServersTypes(t *testing.T) {
	const path = "page/lib/types.js"
	defs, calls := typedefs{}, (&Server{}).calls()
	want := "// Generated from the server's types by: go test ./internal/web -run Types -update\n\n/**\n * @typedef {{\n"
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		want += fmt.Sprintf(" *   %q: [%s, %s],\n", name, defs.of(calls[name].request), defs.of(calls[name].result))
	}
	want += " * }} Calls the request and the result of each\n */\n"
	defs.of(reflect.TypeFor[Reading]())
	for _, name := range slices.Sorted(maps.Keys(defs)) {
		want += "\n" + defs[name]
	}
	want += "\nexport {};\n"
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("%s is out of date: run this test with -update", path)
	}
}
