// Package warehouse finds a dbt project's target as dbt does, and reaches it: Trino through its client, and anything through dbt.
// No error of this package holds a secret of the profile.
package warehouse

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/project"
)

const profilesFile = "profiles.yml"

// The adapters for which models are generated.
const (
	TrinoAdapter  = "trino"
	DuckDBAdapter = "duckdb"
)

// Options are dbt's flags of the same names. An empty one falls back on dbt's variable, and then on its default.
type Options struct{ ProfilesDir, Profile, Target, Vars string }

// Target is one output of a profile.
type Target struct {
	// ProjectDir and ProfilesDir are absolute.
	ProjectDir, ProfilesDir string
	Profile, Name           string
	// Adapter is the output's type.
	Adapter string
	// Catalog is dbt's database. DuckDB's is usually left out.
	Catalog, Schema string
	Threads         int

	vars     string
	settings settings
	secrets  []string
}

// settings is an output, with its Jinja rendered.
type settings map[string]any

func (s settings) text(key string) string {
	if s[key] == nil {
		return ""
	}
	return fmt.Sprint(s[key])
}

func (s settings) texts(key string) map[string]string {
	inner, _ := s[key].(map[string]any)
	texts := map[string]string{}
	for name := range inner {
		texts[name] = settings(inner).text(name)
	}
	return texts
}

// Find reads the target of the project in a folder. It connects to nothing.
func Find(projectDir string, options Options) (*Target, error) {
	t := &Target{vars: options.Vars}
	var err error
	if t.ProjectDir, err = filepath.Abs(projectDir); err != nil {
		return nil, err
	}
	if t.ProfilesDir, err = profilesDir(t.ProjectDir, options); err != nil {
		return nil, err
	}
	if t.Profile, err = profileName(t.ProjectDir, options); err != nil {
		return nil, err
	}
	file := filepath.Join(t.ProfilesDir, profilesFile)
	profiles, err := readYAML(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; name its folder with --profiles-dir or DBT_PROFILES_DIR", file, fs.ErrNotExist)
	}
	if err != nil {
		return nil, err
	}
	if err := t.choose(profiles, options); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return t, nil
}

func (t *Target) choose(profiles map[string]any, options Options) error {
	profile, ok := profiles[t.Profile].(map[string]any)
	if !ok {
		return fmt.Errorf("there is no profile %q, only: %s", t.Profile, keys(profiles))
	}
	if t.Name = cmp.Or(options.Target, variable("TARGET")); t.Name == "" {
		name, err := render("target", cmp.Or(settings(profile).text("target"), "default"))
		if err != nil {
			return err
		}
		t.Name = fmt.Sprint(name)
	}
	outputs, _ := profile["outputs"].(map[string]any)
	if _, ok := outputs[t.Name].(map[string]any); !ok {
		return fmt.Errorf("the profile %q has no target %q, only: %s", t.Profile, t.Name, keys(outputs))
	}
	output, err := render(t.Name, outputs[t.Name])
	if err != nil {
		return err
	}
	s := settings(output.(map[string]any))
	t.settings, t.secrets = s, secretsOf(s)
	t.Adapter, t.Catalog, t.Schema = s.text("type"), cmp.Or(s.text("database"), s.text("catalog")), s.text("schema")
	threads, _ := strconv.Atoi(s.text("threads"))
	t.Threads = max(1, threads)
	if t.Adapter == DuckDBAdapter {
		t.Schema = cmp.Or(t.Schema, "main")
	}
	return nil
}

// variable reads one of dbt's own variables, which have two names since dbt 1.11.
func variable(name string) string {
	return cmp.Or(os.Getenv("DBT_ENGINE_"+name), os.Getenv("DBT_"+name))
}

// profilesDir also looks in the project, from where dbt would be run.
func profilesDir(projectDir string, options Options) (string, error) {
	if dir := cmp.Or(options.ProfilesDir, variable("PROFILES_DIR")); dir != "" {
		return filepath.Abs(dir)
	}
	for _, dir := range []string{".", projectDir} {
		if _, err := os.Stat(filepath.Join(dir, profilesFile)); err == nil {
			return filepath.Abs(dir)
		}
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".dbt"), err
}

func profileName(projectDir string, options Options) (string, error) {
	if name := cmp.Or(options.Profile, variable("PROFILE")); name != "" {
		return name, nil
	}
	dbt, err := readYAML(filepath.Join(projectDir, project.FileName))
	if err != nil {
		return "", err
	}
	if dbt["profile"] == nil {
		return "", fmt.Errorf("%s names no profile; add one, or pass --profile", project.FileName)
	}
	name, err := render("profile", dbt["profile"])
	if err != nil {
		return "", fmt.Errorf("%s: %w", project.FileName, err)
	}
	return fmt.Sprint(name), nil
}

var yamlLine = regexp.MustCompile(`line (\d+)`)

// readYAML leaves out the library's message, which may quote a password.
func readYAML(file string) (map[string]any, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var content map[string]any
	if err := yaml.Unmarshal(text, &content); err != nil {
		at := diag.Position{File: file}
		if parts := yamlLine.FindStringSubmatch(err.Error()); parts != nil {
			at.Line, _ = strconv.Atoi(parts[1])
		}
		return nil, diag.Problemf(at, "not valid YAML: look for a repeated key, or a value with {{, * or : that is not in quotes")
	}
	return content, nil
}

func keys(of map[string]any) string { return strings.Join(slices.Sorted(maps.Keys(of)), ", ") }
