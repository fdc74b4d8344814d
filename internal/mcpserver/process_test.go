package mcpserver_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"kebiao/internal/cli"
	"kebiao/internal/testenv"
)

// These tests run kebiao as real processes: the test binary is kebiao where this variable is set.
const asKebiao = "KEBIAO_TEST_PROCESS"

func TestMain(m *testing.M) {
	if os.Getenv(asKebiao) != "" {
		os.Exit(cli.Main("test"))
	}
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func kebiao(t *testing.T, home string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	check(t, err)
	command := exec.CommandContext(t.Context(), self, args...)
	command.Env = append(os.Environ(), asKebiao+"=1", "KEBIAO_HOME="+home, "KEBIAO_LANG=en", "KEBIAO_DB=", "KEBIAO_HOST=", "KEBIAO_TOKEN=")
	return command
}

func overStdio(t *testing.T, command *exec.Cmd) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	check(t, err)
	return session
}

// An answer is the part of any tool's result that these tests read.
type answer struct {
	Revision int
	Catalog  []struct {
		Notes     string
		Cancelled bool
	}
	Pagination struct{ Changes struct{ Total int } }
	Error      struct{ Code, Message string }
}

func call(t *testing.T, session *mcp.ClientSession, tool, arguments string) (a answer, err error) {
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return a, err
	}
	return a, json.Unmarshal([]byte(result.Content[0].(*mcp.TextContent).Text), &a)
}

func TestKillingLosesNoAcknowledgedWrite(t *testing.T) {
	t.Parallel()
	const kills, batchSize = 100, 8
	home, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	batch := func(n int) string {
		var operations []string
		for i := range batchSize {
			operations = append(operations, fmt.Sprintf(`{"op":"put","entity":{"kind":"task","id":"t%d","title":"任务","notes":"%d"}}`, i, n))
		}
		return fmt.Sprintf(`{"requestId":"r%d","operations":[%s]}`, n, strings.Join(operations, ","))
	}
	acknowledged, journals := 0, 0
	for round := 0; ; round++ {
		command := kebiao(t, home, "mcp", "--stdio")
		session := overStdio(t, command)
		state, err := call(t, session, "schedule_query", `{"views":["catalog","changes"],"limit":8,"sinceRevision":`+strconv.Itoa(acknowledged)+`}`)
		check(t, err)
		// The write that was under way may be there too, but only whole.
		if extra := state.Revision - acknowledged; extra < 0 || extra > 1 || state.Pagination.Changes.Total != extra || round > 0 && len(state.Catalog) != batchSize {
			t.Fatalf("round %d: %d writes were acknowledged, and the store holds %+v", round, acknowledged, state)
		}
		for _, task := range state.Catalog {
			if task.Notes != strconv.Itoa(state.Revision) {
				t.Fatalf("round %d: half a batch is in %+v", round, state)
			}
		}
		if round == kills {
			t.Logf("%d writes; %d kills left a journal to roll back", acknowledged, journals)
			check(t, session.Close())
			return
		}
		// The first write repeats the one that got no answer, as a client would.
		for first := true; ; first = false {
			began := time.Now()
			written, err := call(t, session, "schedule_mutate", batch(acknowledged+1))
			if err != nil {
				break
			} else if acknowledged++; written.Revision != acknowledged {
				t.Fatalf("round %d: write %d gave %+v", round, acknowledged, written)
			}
			if first {
				time.AfterFunc(time.Duration(random.Float64()*2*float64(time.Since(began))), func() { _ = command.Process.Kill() })
			}
		}
		_ = session.Close()
		if _, err := os.Stat(filepath.Join(home, "kebiao.sqlite-journal")); err == nil {
			journals++
		}
	}
}

func TestCommandLineAndServerWriteAtOnce(t *testing.T) {
	t.Parallel()
	const commands = 12
	home := t.TempDir()
	session := overStdio(t, kebiao(t, home, "mcp", "--stdio"))
	defer session.Close()
	_, err := call(t, session, "schedule_mutate", `{"operations":[{"op":"put","entity":{"kind":"term","id":"t","title":"秋","weekOne":"2026-09-07","endDate":"2027-01-17"}},
		{"op":"put","entity":{"kind":"course","title":"物理","termId":"t","rules":[{"weekday":1,"repeat":"every","start":"08:00","end":"09:00"}]}}]}`)
	check(t, err)
	var running sync.WaitGroup
	for week := range commands {
		day := time.Date(2026, 9, 7+7*week, 0, 0, 0, 0, time.UTC)
		// All the days off and the server's notes go into one record, where an update could be lost.
		for _, args := range [][]string{{"lesson", "cancel", "物理", day.Format(time.DateOnly)}, {"term", "off", day.AddDate(0, 0, 1).Format(time.DateOnly)}} {
			running.Go(func() {
				if output, err := kebiao(t, home, args...).CombinedOutput(); err != nil {
					t.Errorf("%v: %v: %s", args, err, output)
				}
			})
		}
	}
	finished, patches := make(chan struct{}), 0
	go func() { running.Wait(); close(finished) }()
	for waiting := true; waiting; {
		patches++
		written, err := call(t, session, "schedule_mutate", fmt.Sprintf(`{"operations":[{"op":"patch","target":"t","changes":{"notes":"%d"}}]}`, patches))
		if check(t, err); written.Error.Code != "" {
			t.Errorf("the server failed: %+v", written.Error)
		}
		select {
		case <-finished:
			waiting = false
		case <-time.After(20 * time.Millisecond):
		}
	}
	state, err := call(t, session, "schedule_query", `{"views":["catalog"]}`)
	check(t, err)
	shown, err := kebiao(t, home, "term", "show").Output()
	check(t, err)
	if state.Revision != 1+2*commands+patches || len(state.Catalog) != 2+commands || state.Catalog[0].Notes != strconv.Itoa(patches) || strings.Count(string(shown), "no lessons") != commands {
		t.Errorf("after %d patches the store holds %+v and\n%s", patches, state, shown)
	}
}

func TestTypeScriptClientUsesEveryTransport(t *testing.T) {
	t.Parallel()
	node := testenv.Program(t, "node")
	if _, err := os.Stat("../../node_modules/@modelcontextprotocol/sdk"); err != nil {
		testenv.Missing(t, "@modelcontextprotocol/sdk (npm ci)")
	}
	home := t.TempDir()
	server := kebiao(t, home, "mcp")
	server.Env = append(server.Env, "KEBIAO_PORT=0", "KEBIAO_TOKEN=secret")
	messages, err := server.StderrPipe()
	check(t, err)
	check(t, server.Start())
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	line, _ := bufio.NewReader(messages).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line)
	if address == "" {
		t.Fatalf("the server said %q", line)
	}
	client := exec.CommandContext(t.Context(), node, "testdata/client.mjs", server.Path, address, "../../testdata/课程表.pdf")
	client.Env = server.Env
	output, err := client.CombinedOutput()
	// The three share one store, so each sees the blocks that the others planned.
	const want = "stdio: 2 lessons, 1 blocks\nstreamable: 2 lessons, 2 blocks\nsse: 2 lessons, 3 blocks\n"
	if err != nil || string(output) != want {
		t.Errorf("the client gave %v:\n%s", err, output)
	}
}
