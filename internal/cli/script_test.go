package cli

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/simplifiedchinese"
)

func TestMain(m *testing.M) {
	programs := map[string]func(){
		"kebiao": func() { os.Exit(Main("1.2.3")) },
		// ttyin gives a terminal to stdin alone; a person also has it on stderr.
		"kebiao-on-terminal": func() {
			terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
			if err != nil {
				fmt.Fprintln(os.Stderr, err)
				os.Exit(99)
			}
			os.Stderr = terminal
			os.Exit(Main("1.2.3"))
		},
	}
	maps.Copy(programs, unixPrograms())
	testscript.Main(m, programs)
}

// runScripts removes testscript's folder, which that leaves behind if -run picks only some of the scripts.
func runScripts(t *testing.T, params testscript.Params) {
	if keep := flag.Lookup("testwork"); keep == nil || keep.Value.String() != "true" {
		t.Setenv("GOTMPDIR", t.TempDir())
	}
	testscript.Run(t, params)
}

func TestScripts(t *testing.T) {
	runScripts(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("KEBIAO_HOME", env.WorkDir+"/home")
			env.Setenv("KEBIAO_LANG", "en")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "same-uids": sameUIDs, "holds": holds, "replace": replace, "history": history,
			"zip": zipFolder, "serve": serve, "notion": startNotion,
		},
	})
}

// exits STATUS PROGRAM ARG... runs a program and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// same-uids A B checks that two calendars hold the same UIDs, and negated that they share none.
func sameUIDs(ts *testscript.TestScript, negated bool, args []string) {
	uids := func(name string) []string {
		found := regexp.MustCompile(`(?m)^UID:\S+`).FindAllString(ts.ReadFile(name), -1)
		if len(found) == 0 {
			ts.Fatalf("%s has no UID", name)
		}
		return slices.Sorted(slices.Values(found))
	}
	a, b := uids(args[0]), uids(args[1])
	shared := slices.ContainsFunc(a, func(uid string) bool { return slices.Contains(b, uid) })
	if negated && shared || !negated && !slices.Equal(a, b) {
		ts.Fatalf("the UIDs are\n%q and\n%q", a, b)
	}
}

// holds FOLDER NAME... checks that a folder holds exactly these names.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if want := slices.Sorted(slices.Values(args[1:])); !slices.Equal(names, want) {
		ts.Fatalf("%s holds %q, want %q", args[0], names, want)
	}
}

// replace FILE PATTERN TEXT edits a file as a person would.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	old := ts.ReadFile(args[0])
	edited := regexp.MustCompile("(?m)"+args[1]).ReplaceAllString(old, args[2])
	if edited == old {
		ts.Fatalf("%s has no %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(edited), 0o666))
}

// history prints the history files, whose names depend on the day.
func history(ts *testscript.TestScript, _ bool, _ []string) {
	entries, err := os.ReadDir(ts.Getenv("KEBIAO_HOME"))
	ts.Check(err)
	for _, entry := range entries {
		if regexp.MustCompile(`^history-\d{4}-\d\d-\d\d\.md$`).MatchString(entry.Name()) {
			fmt.Fprint(ts.Stdout(), ts.ReadFile(ts.Getenv("KEBIAO_HOME")+"/"+entry.Name()))
		}
	}
}

// zip ARCHIVE FOLDER packs a folder as Windows Explorer does in China, with GBK names.
func zipFolder(ts *testscript.TestScript, _ bool, args []string) {
	var b bytes.Buffer
	archive, folder := zip.NewWriter(&b), os.DirFS(ts.MkAbs(args[1]))
	ts.Check(fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name, err := simplifiedchinese.GBK.NewEncoder().String(path)
		ts.Check(err)
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, NonUTF8: true, Method: zip.Deflate})
		ts.Check(err)
		_, err = member.Write([]byte(ts.ReadFile(args[1] + "/" + path)))
		return err
	}))
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), b.Bytes(), 0o666))
}

// serve FOLDER starts a web server, and sets $URL to its address.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	ts.Defer(server.Close)
	ts.Setenv("URL", server.URL)
}
