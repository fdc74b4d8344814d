// Package dbtest starts real database servers for a test, each on a free port
// of loopback with a folder of its own, and stops them when the test ends.
package dbtest

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"kebiao/internal/testenv"
)

// Password is that of the user kebiao. It has characters that a URL must escape.
const Password = "s3cret/@#密"

// A Server is a running PostgreSQL or MariaDB.
type Server struct {
	scheme, port string
	// client is the server's own command-line client, up to the name of a database.
	client []string
}

// URL is the address of a database, or of the server alone if the name is empty.
func (s Server) URL(database string) string {
	u := url.URL{Scheme: s.scheme, User: url.UserPassword("kebiao", Password), Host: "127.0.0.1:" + s.port, Path: "/" + database}
	return u.String()
}

// Try runs SQL through the server's own client, and returns the rows as lines with tabs between the values.
func (s Server) Try(database, statement string) (string, error) {
	command := exec.Command(s.client[0], append(s.client[1:len(s.client):len(s.client)], database)...)
	command.Env = []string{"PGPASSWORD=" + Password, "PGCLIENTENCODING=UTF8", "LC_ALL=C.UTF-8"}
	command.Stdin = strings.NewReader(statement)
	output, err := command.CombinedOutput()
	return strings.TrimSuffix(string(output), "\n"), err
}

// Query is like Try, but fails the test on an error.
func (s Server) Query(t testing.TB, database, statement string) string {
	t.Helper()
	output, err := s.Try(database, statement)
	if err != nil {
		t.Fatalf("%s: %v\n%s", statement, err, output)
	}
	return output
}

// Postgres starts PostgreSQL.
func Postgres(t testing.TB) Server {
	t.Helper()
	initdb := program(t, "initdb", "/usr/lib/postgresql/*/bin")
	programs, folder, port := filepath.Dir(initdb), newFolder(t), freePort(t)
	data := filepath.Join(folder, "data")
	run(t, folder, initdb, "-D", data, "-U", "kebiao", "-A", "scram-sha-256", "--pwfile", write(t, folder, Password), "-E", "UTF8", "--no-locale", "--no-sync")
	s := Server{"postgres", port, []string{filepath.Join(programs, "psql"), "-XAtq", "-F\t", "-Pnull=NULL", "-vON_ERROR_STOP=1", "-h127.0.0.1", "-p" + port, "-Ukebiao", "-d"}}
	s.start(t, folder, "postgres", filepath.Join(programs, "postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F")
	return s
}

// MariaDB starts MariaDB, with the lax settings and the Latin-1 of an old installation.
func MariaDB(t testing.TB) Server {
	t.Helper()
	daemon, install, client := program(t, "mariadbd", "/usr/sbin"), testenv.Program(t, "mariadb-install-db"), testenv.Program(t, "mariadb")
	folder, port := newFolder(t), freePort(t)
	options := []string{"--no-defaults", "--datadir=" + filepath.Join(folder, "data"), "--tmpdir=" + folder, "--innodb-log-file-size=4M", "--innodb-flush-method=nosync"}
	run(t, folder, install, append(options, "--skip-test-db", "--skip-name-resolve")...)
	users := write(t, folder, fmt.Sprintf("SET NAMES utf8mb4;\nCREATE USER kebiao@'127.0.0.1' IDENTIFIED BY '%s';\nGRANT ALL ON *.* TO kebiao@'127.0.0.1';\n", Password))
	s := Server{"mysql", port, []string{client, "--no-defaults", "-BNr", "--default-character-set=utf8mb4", "--protocol=tcp", "-h127.0.0.1", "-P" + port, "-ukebiao", "-p" + Password, "-D"}}
	s.start(t, folder, "mysql", daemon, append(options, "--bind-address=127.0.0.1", "--port="+port, "--socket="+filepath.Join(folder, "socket"),
		"--skip-name-resolve", "--init-file="+users, "--sql-mode=", "--character-set-server=latin1", "--default-storage-engine=MyISAM")...)
	return s
}

// program also looks where Debian keeps a program off the PATH.
func program(t testing.TB, name, folders string) string {
	t.Helper()
	if found, _ := filepath.Glob(filepath.Join(folders, name)); len(found) > 0 {
		return found[len(found)-1]
	}
	path, err := filepath.EvalSymlinks(testenv.Program(t, name))
	check(t, err)
	return path
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newFolder stands in for TempDir, whose parent another user cannot enter.
func newFolder(t testing.TB) string {
	folder, err := os.MkdirTemp("", "kebiao-db")
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(folder)) })
	check(t, handOver(folder))
	return folder
}

func write(t testing.TB, folder, text string) string {
	path := filepath.Join(folder, "secret")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	check(t, handOver(path))
	return path
}

func freePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func serverCommand(folder, program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env, command.SysProcAttr = folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder}, unprivileged()
	return command
}

func run(t testing.TB, folder, program string, args ...string) {
	t.Helper()
	if output, err := serverCommand(folder, program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// start runs the server, and waits until a database that it always has answers.
func (s Server) start(t testing.TB, folder, database, program string, args ...string) {
	t.Helper()
	var log strings.Builder
	command := serverCommand(folder, program, args...)
	command.Stdout, command.Stderr = &log, &log
	check(t, command.Start())
	ended := make(chan struct{})
	go func() {
		_ = command.Wait()
		close(ended)
	}()
	t.Cleanup(func() {
		stop(command.Process)
		<-ended
	})
	for timeout := time.After(2 * time.Minute); ; {
		output, err := s.Try(database, "SELECT 1;")
		if err == nil {
			return
		}
		select {
		case <-ended:
			t.Fatalf("%s ended:\n%s", program, log.String())
		case <-timeout:
			t.Fatalf("%s does not answer: %s", program, output)
		case <-time.After(200 * time.Millisecond):
		}
	}
}
