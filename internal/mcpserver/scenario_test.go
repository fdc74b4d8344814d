package mcpserver

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"kebiao/internal/agenda"
	"kebiao/internal/store"
)

// A scenario file holds cases, each begun by "## title" and run on a new
// database after setup.calls. Its steps, which may run over several lines, are:
//
//	> tool {arguments}   a call, whose arguments must fit the tool's schema
//	~ tool {arguments}   a call whose arguments need not
//	= {result}           what the last result must contain
//	! {error}            the same, for a call that must fail and change nothing
//	@ time               sets the clock
//
// In a result, "-" stands for a field that must be absent, "~text" for a string
// that contains text, and "#field": n for the length of a list.
func TestScenarios(t *testing.T) {
	setup, schemas := readFile(t, "testdata/setup.calls"), connect(t, false).listSchemas()
	files, _ := filepath.Glob("testdata/*.cases")
	if len(files) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, file := range files {
		for _, text := range strings.Split("\n"+readFile(t, file), "\n## ")[1:] {
			title, steps, _ := strings.Cut(text, "\n")
			t.Run(filepath.Base(file)+"/"+title, func(t *testing.T) {
				t.Parallel()
				c := connect(t, false)
				c.schemas = schemas
				c.run(setup + steps)
			})
		}
	}
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A client is connected to a server of its own.
type client struct {
	*testing.T
	*mcp.ClientSession
	now     time.Time
	schemas map[string]*jsonschema.Resolved
}

func newServer(t *testing.T, now *time.Time) Server {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "db"))
	check(t, err)
	t.Cleanup(func() { db.Close() })
	return Server{Service: &agenda.Service{Store: db, Now: func() time.Time { return *now }}}
}

func connect(t *testing.T, local bool) *client {
	c := &client{T: t}
	c.setClock("2026-09-14T07:00:00+08:00")
	near, far := mcp.NewInMemoryTransports()
	_, err := newServer(t, &c.now).build(local).Connect(t.Context(), far, nil)
	check(t, err)
	c.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	check(t, err)
	t.Cleanup(func() { c.Close() })
	return c
}

func (c *client) listSchemas() map[string]*jsonschema.Resolved {
	schemas := map[string]*jsonschema.Resolved{}
	for tool, err := range c.Tools(c.Context(), nil) {
		check(c, err)
		var schema jsonschema.Schema
		data, _ := json.Marshal(tool.InputSchema)
		check(c, json.Unmarshal(data, &schema))
		schemas[tool.Name], err = schema.Resolve(nil)
		check(c, err)
	}
	return schemas
}

func (c *client) setClock(text string) { check(c, c.now.UnmarshalText([]byte(text))) }

func (c *client) call(tool, arguments string) *mcp.CallToolResult {
	c.Helper()
	result, err := c.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	check(c, err)
	return result
}

func textOf(result *mcp.CallToolResult) string { return result.Content[0].(*mcp.TextContent).Text }

func (c *client) parse(text string) (value any) {
	c.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		c.Fatalf("%v in %s", err, text)
	}
	return value
}

func (c *client) everything() string {
	return textOf(c.call("schedule_query", `{"views":["catalog"],"state":"all"}`))
}

func (c *client) run(script string) {
	script = regexp.MustCompile(`(?m)^#.*\n`).ReplaceAllString(script, "")
	steps := strings.Split(regexp.MustCompile(`(?m)^[>~=!@] `).ReplaceAllString(script, "\x00$0"), "\x00")[1:]
	var result *mcp.CallToolResult
	var called string
	for i, step := range steps {
		switch mark, text := step[0], strings.TrimSpace(step[1:]); mark {
		case '@':
			c.setClock(text)
		case '>', '~':
			called, result = text, c.step(text, mark == '>', i+1 < len(steps) && steps[i+1][0] == '!')
		default:
			if mark == '!' {
				text = `{"error":` + text + `}`
			}
			if difference := missingFrom(c.parse(textOf(result)), c.parse(text)); difference != "" {
				c.Fatalf("%s\n%s\nin %s", called, difference, textOf(result))
			}
		}
	}
}

func (c *client) step(text string, fitsSchema, fails bool) *mcp.CallToolResult {
	tool, arguments, _ := strings.Cut(text, " ")
	var before string
	if fails {
		before = c.everything()
	} else if err := c.schemas[tool].Validate(c.parse(arguments)); fitsSchema && err != nil {
		c.Fatalf("%s\ndoes not fit the schema: %v", text, err)
	}
	result := c.call(tool, arguments)
	if result.IsError != fails {
		c.Fatalf("%s\ngave %s", text, textOf(result))
	} else if fails && c.everything() != before {
		c.Fatalf("%s\nfailed, and yet changed something", text)
	}
	return result
}

// missingFrom returns the first part of want that got lacks. The JSON is untyped so that no field escapes the check.
func missingFrom(got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for name, value := range want {
			field, present := object[strings.TrimPrefix(name, "#")]
			if list, ok := field.([]any); ok && name[0] == '#' {
				field = float64(len(list))
			} else if !present {
				field = "-"
			}
			if difference := missingFrom(field, value); difference != "" {
				return "." + name + difference
			}
		}
		return ""
	case []any:
		list, ok := got.([]any)
		if !ok || len(list) != len(want) {
			return fmt.Sprintf(" has %d entries, want a list of %d", len(list), len(want))
		}
		for i := range want {
			if difference := missingFrom(list[i], want[i]); difference != "" {
				return fmt.Sprintf("[%d]%s", i, difference)
			}
		}
		return ""
	case string:
		if part, ok := strings.CutPrefix(want, "~"); ok && strings.Contains(fmt.Sprint(got), part) {
			return ""
		}
	}
	if fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
		return fmt.Sprintf(" is %#v, want %#v", got, want)
	}
	return ""
}
