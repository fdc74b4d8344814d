package mcpserver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheFirstFormatIsUsedAndRestoredUnderAServer(t *testing.T) {
	t.Parallel()
	const firstFormat, itsRevision = "../agenda/testdata/format-1.sqlite", 4
	home := t.TempDir()
	data, err := os.ReadFile(firstFormat)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(home, "kebiao.sqlite"), data, 0o600))
	session := overStdio(t, kebiao(t, home, "mcp", "--stdio", "--date", "2026-09-14"))
	defer session.Close()
	revision := itsRevision
	write := func(tool, arguments string) {
		t.Helper()
		revision++
		if a, err := call(t, session, tool, arguments); err != nil || a.Revision != revision {
			t.Fatalf("%s gave %+v and %v, want revision %d", tool, a, err, revision)
		}
	}
	run := func(args ...string) string {
		t.Helper()
		output, err := kebiao(t, home, args...).Output()
		check(t, err)
		return string(output)
	}
	export := []string{"export", "-o", "-", "--to", "csv", "--date", "2026-09-14"}
	before := run(export...)
	write("student_ledger", `{"operations":[{"op":"account","account":"卡"},{"op":"income","amount":"5"}]}`)
	write("student_attend", `{"courses":[{"course":"英语","allowed":2}]}`)
	write("student_grade", `{"changes":[{"course":"英语","mark":"90"}]}`)

	run("ledger", "restore", firstFormat)
	revision++
	write("student_ledger", `{"operations":[{"op":"account","account":"现金"},{"op":"income","amount":"1"}]}`)
	if balance, after := run("ledger", "balance"), run(export...); balance != "现金  1.00\n" || after != before || !strings.Contains(after, "大学英语") {
		t.Errorf("the balance is %q, and the timetable\n%s", balance, after)
	}
	run("ledger", "restore", "1")
	if balance := run("ledger", "balance"); balance != "卡  5.00\n" {
		t.Errorf("after undoing that, the balance is %q", balance)
	}
}
