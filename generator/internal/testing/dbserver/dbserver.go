//go:build unix

// Package dbserver starts a real PostgreSQL or MySQL for one test, in a folder of its own.
//
// EKOS_POSTGRESQL and EKOS_MYSQL name the conda environments that hold them (default: those that make servers installs).
package dbserver

import (
	"cmp"
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	_ "github.com/go-sql-driver/mysql" // The tests' own connections.
	_ "github.com/jackc/pgx/v5/stdlib"
)

// Server listens on the loopback address until the test ends.
type Server struct {
	// Host has the port.
	Host string

	t testing.TB
	// source spells the administrator's connection to a database.
	driver string
	source func(database string) string
}

// PostgreSQL starts one whose superuser is postgres. Every other user needs a password.
func PostgreSQL(t testing.TB) *Server {
	t.Helper()
	prefix, dir, port := installed(t, "EKOS_POSTGRESQL", "postgresql-17", "postgres"), folder(t), freePort(t)
	var user *syscall.Credential
	if os.Geteuid() == 0 {
		// PostgreSQL refuses root, and another user may not be able to enter the checkout.
		const nobody = 65534
		run(t, exec.Command("cp", "-RH", prefix, filepath.Join(dir, "programs")))
		run(t, exec.Command("chown", "-R", strconv.Itoa(nobody), dir))
		prefix, user = filepath.Join(dir, "programs"), &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(prefix, "bin", program), append(args, "-D", filepath.Join(dir, "data"))...)
		cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Credential: user}
		return cmd
	}
	run(t, command("initdb", "--username=postgres", "--encoding=UTF8", "--locale=C", "--no-sync"))
	must(t, os.WriteFile(filepath.Join(dir, "data", "pg_hba.conf"), []byte("host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 md5\n"), 0o600))
	s := &Server{Host: "127.0.0.1:" + port, t: t, driver: "pgx"}
	s.source = func(database string) string {
		return "postgresql://postgres@" + s.Host + "/" + cmp.Or(database, "postgres") + "?sslmode=disable"
	}
	s.start(command("postgres", "-F", "-h", "127.0.0.1", "-p", port, "-k", dir), dir, syscall.SIGQUIT)
	return s
}

// MySQL starts one whose root has no password.
func MySQL(t testing.TB) *Server {
	t.Helper()
	prefix, dir, port := installed(t, "EKOS_MYSQL", "mysql-8.0", "mysqld"), folder(t), freePort(t)
	command := func(args ...string) *exec.Cmd {
		common := []string{
			"--no-defaults", "--user=" + strconv.Itoa(os.Geteuid()), "--datadir=" + filepath.Join(dir, "data"), "--tmpdir=" + dir,
			"--skip-log-bin", "--innodb-flush-method=nosync", "--innodb-doublewrite=OFF", "--innodb-redo-log-capacity=8M", "--performance-schema=OFF",
		}
		return exec.Command(filepath.Join(prefix, "bin", "mysqld"), append(common, args...)...)
	}
	run(t, command("--initialize-insecure"))
	socket := filepath.Join(dir, "socket")
	s := &Server{Host: "127.0.0.1:" + port, t: t, driver: "mysql"}
	s.source = func(database string) string {
		return fmt.Sprintf("root@unix(%s)/%s?multiStatements=true", socket, database)
	}
	s.start(command("--bind-address=127.0.0.1", "--port="+port, "--socket="+socket, "--mysqlx=OFF"), dir, syscall.SIGKILL)
	return s
}

// Exec runs statements as the administrator, in a database or in none.
func (s *Server) Exec(database, statements string) {
	s.t.Helper()
	must(s.t, s.try(database, statements))
}

func (s *Server) try(database, statements string) error {
	db, err := sql.Open(s.driver, s.source(database))
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(s.t.Context(), statements)
	return err
}

func (s *Server) start(server *exec.Cmd, dir string, stop os.Signal) {
	s.t.Helper()
	log, err := os.Create(filepath.Join(dir, "log"))
	must(s.t, err)
	defer log.Close()
	server.Stdout, server.Stderr = log, log
	must(s.t, server.Start())
	s.t.Cleanup(func() { _, _ = server.Process.Signal(stop), server.Wait() }) // Its data is about to be removed.
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if err := s.try("", "select 1"); err == nil {
			return
		} else if time.Now().After(deadline) {
			printed, _ := os.ReadFile(log.Name())
			s.t.Fatalf("%s did not start: %v\n%s", server.Path, err, printed)
		}
	}
}

// installed skips the test under -short, and otherwise fails it if the server is missing.
func installed(t testing.TB, variable, usual, program string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a database server, which -short leaves out")
	}
	module, err := exec.Command("go", "env", "GOMOD").Output()
	must(t, err)
	prefix := cmp.Or(os.Getenv(variable), filepath.Join(filepath.Dir(string(module)), ".tools", usual))
	if _, err := os.Stat(filepath.Join(prefix, "bin", program)); err != nil {
		t.Fatalf("This test needs %s, which is not in %s. Run make servers, set %s, or leave the test out with -short.", program, prefix, variable)
	}
	return prefix
}

// folder is not the test's own, whose path may be too long for a socket, and which other users cannot enter.
func folder(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "ekos-db-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	return dir
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func run(t testing.TB, command *exec.Cmd) {
	t.Helper()
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
