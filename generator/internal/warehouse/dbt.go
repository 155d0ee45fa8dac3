package warehouse

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Dbt runs a command of the dbt on PATH against the target, and returns what it printed. dir is the project, or a
// scratch one; relative paths in the profile always start at the real project.
func (t *Target) Dbt(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "dbt", append(args[:len(args):len(args)],
		"--project-dir", dir, "--profiles-dir", t.ProfilesDir, "--profile", t.Profile, "--target", t.Name, "--no-use-colors")...)
	if t.vars != "" {
		command.Args = append(command.Args, "--vars", t.vars)
	}
	command.Dir = t.ProjectDir
	command.Env = append(command.Environ(), "EKOS_GEN_SKIP=1") // The dbt plugin must not regenerate under a running command.
	output, err := command.CombinedOutput()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("dbt is not on PATH; activate the Python environment that holds it")
	case err != nil:
		return "", fmt.Errorf("dbt %s failed (%w):\n%s", args[0], err, t.Redact(strings.TrimSpace(string(output))))
	}
	return string(output), nil
}

// Show has dbt run one select on any adapter, and returns its rows by column name, with numbers as json.Number.
// The select is Jinja, so it may call ref() and source(); pass users' text through jinja.Text.
func (t *Target) Show(ctx context.Context, query string) ([]map[string]any, error) {
	return t.show(ctx, t.ProjectDir, query)
}

// ShowAlone is Show for a select that needs nothing of the project, which dbt is then spared parsing.
func (t *Target) ShowAlone(ctx context.Context, query string) ([]map[string]any, error) {
	dir, err := os.MkdirTemp("", "ekos-gen-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	const bare = "name: bare\nflags: {send_anonymous_usage_stats: false}\n"
	if err := os.WriteFile(filepath.Join(dir, "dbt_project.yml"), []byte(bare), 0o644); err != nil {
		return nil, err
	}
	return t.show(ctx, dir, query)
}

func (t *Target) show(ctx context.Context, dir, query string) ([]map[string]any, error) {
	scratch, err := os.MkdirTemp("", "ekos-gen-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	output, err := t.Dbt(ctx, dir, "show", "--inline", query, "--limit", "-1", "--output", "json", "--quiet",
		"--log-format", "text", "--target-path", scratch, "--log-path", scratch)
	if err != nil {
		return nil, err
	}
	var shown struct{ Show []map[string]any }
	decoder := json.NewDecoder(strings.NewReader(output[max(0, strings.Index("\n"+output, "\n{")):]))
	decoder.UseNumber()
	if err := decoder.Decode(&shown); err != nil {
		return nil, fmt.Errorf("dbt show printed no rows:\n%s", t.Redact(output))
	}
	return shown.Show, nil
}
