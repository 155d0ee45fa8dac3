// Package dbttest drives the real ekos-gen binary and real dbt in a scratch project.
//
// The warehouse is DuckDB, or the Trino on the loopback port that EKOS_TRINO_PORT gives. EKOS_VENV names
// the Python environment that holds dbt (default: the repository's .venv), and EKOS_KEEP a folder in
// which to leave the projects. EKOS_BINARY names an ekos-gen to run in place of the working tree's.
package dbttest

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// Name is the name of a new project, and of its profile.
const Name = "scratch"

// OtherTarget is a second target in the same warehouse. Its schema is Schema + "_other".
const OtherTarget = "other"

// Project is a dbt project with a warehouse of its own. Its methods end the test on any error that they do not return.
type Project struct {
	Dir string
	// Schema is the target's schema. Gold tables are in Schema + "_gold".
	Schema string
	// Raw is the schema for landed source tables.
	Raw string
	// Env holds more variables for each command, as NAME=value.
	Env []string

	t       testing.TB
	tools   string
	binary  string
	profile map[string]any
}

// Output is what a command printed on both streams, and how it ended.
type Output struct {
	Text     string
	ExitCode int
}

// NewProject makes a project that holds only dbt_project.yml and profiles.yml.
func NewProject(t testing.TB) *Project {
	t.Helper()
	schema := "t" + strings.ToLower(rand.Text()[:8])
	p := &Project{tools: PythonTools(t), Dir: projectDir(t), Schema: schema, Raw: schema + "_raw", t: t}
	p.profile = p.newProfile()
	settings := map[string]any{"name": Name, "version": "1.0.0", "profile": Name}
	if OnTrino() {
		// The tests of gold tables' keys take long there, and DuckDB shows that they hold.
		settings["data_tests"] = map[string]any{Name: map[string]any{"gold": map[string]any{"+enabled": false}}}
	}
	p.WriteYAML("dbt_project.yml", settings)
	other := maps.Clone(p.profile)
	other["schema"] = schema + "_" + OtherTarget
	p.WriteYAML("profiles.yml", map[string]any{
		Name: map[string]any{"target": "test", "outputs": map[string]any{"test": p.profile, OtherTarget: other}},
	})
	p.Exec("create schema " + p.Raw)
	return p
}

// Must ends the project's test on an error.
func (p *Project) Must(err error) {
	p.t.Helper()
	must(p.t, err)
}

// Path turns a slash-separated path in the project into an absolute one.
func (p *Project) Path(name string) string {
	return filepath.Join(p.Dir, filepath.FromSlash(name))
}

// Read returns a file's text.
func (p *Project) Read(name string) string {
	p.t.Helper()
	content, err := os.ReadFile(p.Path(name))
	must(p.t, err)
	return string(content)
}

// Write creates or replaces a file, and the folders above it.
func (p *Project) Write(name, content string) {
	p.t.Helper()
	must(p.t, os.MkdirAll(filepath.Dir(p.Path(name)), 0o755))
	must(p.t, os.WriteFile(p.Path(name), []byte(content), 0o644))
}

// WriteYAML writes a value as a YAML file.
func (p *Project) WriteYAML(name string, value any) {
	p.t.Helper()
	content, err := yaml.Marshal(value)
	must(p.t, err)
	p.Write(name, string(content))
}

// Remove deletes a file or folder, if it is there.
func (p *Project) Remove(name string) {
	p.t.Helper()
	must(p.t, os.RemoveAll(p.Path(name)))
}

// Copy adds the files of a tree under a folder of the project.
func (p *Project) Copy(folder string, tree fs.FS) {
	p.t.Helper()
	must(p.t, os.CopyFS(p.Path(folder), tree))
}

// Generator runs ekos-gen in the project.
func (p *Project) Generator(args ...string) Output {
	p.t.Helper()
	return p.run(p.generator(), args...)
}

// StartGenerator starts ekos-gen in the project, for a test that ends it itself.
func (p *Project) StartGenerator(args ...string) *exec.Cmd {
	p.t.Helper()
	cmd := p.command(p.generator(), args...)
	must(p.t, cmd.Start())
	return cmd
}

func (p *Project) generator() string {
	if p.binary == "" {
		if p.binary = os.Getenv(binaryVariable); p.binary == "" {
			p.binary = Binary(p.t)
		}
	}
	return p.binary
}

// Generate runs ekos-gen generate, which must succeed.
func (p *Project) Generate() {
	p.t.Helper()
	if out := p.Generator("generate"); out.ExitCode != 0 {
		p.t.Fatalf("ekos-gen generate exited with %d:\n%s", out.ExitCode, out.Text)
	}
}

func (p *Project) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), program, args...)
	cmd.Dir = p.Dir
	cmd.Env = append(cmd.Environ(),
		"PATH="+p.tools+string(os.PathListSeparator)+os.Getenv("PATH"),
		"TZ=UTC", "DO_NOT_TRACK=1", "DBT_PROFILES_DIR="+p.Dir, "DBT_USE_COLORS=false", "DBT_LOG_LEVEL_FILE=none")
	cmd.Env = append(cmd.Env, p.Env...)
	return cmd
}

func (p *Project) run(program string, args ...string) Output {
	p.t.Helper()
	cmd := p.command(program, args...)
	text, err := cmd.CombinedOutput()
	if !errors.As(err, new(*exec.ExitError)) {
		must(p.t, err)
	}
	return Output{Text: string(text), ExitCode: cmd.ProcessState.ExitCode()}
}
