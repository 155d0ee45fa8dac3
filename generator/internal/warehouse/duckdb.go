package warehouse

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"gopkg.in/yaml.v3"
)

// DuckDB is a look at a target's databases, which makes none of them.
type DuckDB struct {
	*Target
	// spare holds the empty databases that stand in for missing ones, and profilesDir is the target's own.
	spare, profilesDir string
}

// InspectDuckDB checks that the target's DuckDB answers. Until Close, the target and its dbt commands leave a missing file missing.
func (t *Target) InspectDuckDB(ctx context.Context) (*DuckDB, error) {
	spare, err := os.MkdirTemp("", "ekos-gen-")
	if err != nil {
		return nil, err
	}
	d := &DuckDB{Target: t, spare: spare, profilesDir: t.options.ProfilesDir}
	var answer struct{ Diverted bool }
	if err = t.relay.ask(ctx, "divert", map[string]any{"folder": spare}, &answer); err == nil && answer.Diverted {
		err = d.divertCommands()
	}
	if err == nil {
		_, err = t.QueryAll(ctx, []string{"select 1"})
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// divertCommands gives other dbt commands a profile with the target's names, and an empty database.
func (d *DuckDB) divertCommands() error {
	output := map[string]any{"type": DuckDBAdapter, "path": filepath.Join(d.spare, d.Catalog+".duckdb"), "schema": d.Schema}
	profiles, err := yaml.Marshal(map[string]any{d.options.Profile: map[string]any{"target": d.Name, "outputs": map[string]any{d.Name: output}}})
	d.options.ProfilesDir = d.spare
	return errors.Join(err, os.WriteFile(filepath.Join(d.spare, profilesFile), profiles, 0o600))
}

// Close removes the stand-ins. It leaves the target's dbt running.
func (d *DuckDB) Close() error {
	d.options.ProfilesDir = d.profilesDir
	return os.RemoveAll(d.spare)
}

// duckDBError takes the kind of an error and its first line. The others quote a text which the user does not have.
var duckDBError = regexp.MustCompile(`(?m)^\s*(\w[\w ]* Error): (.*)`)

// Describe binds a query without running it, and gives its columns. The error is a *StatementError where DuckDB refused it.
func (d *DuckDB) Describe(ctx context.Context, query string) ([]Column, error) {
	var answer struct{ Results [][][]any }
	err := d.relay.ask(ctx, "query", map[string]any{"queries": []string{"describe select * from (\n" + query + "\n)"}}, &answer)
	if errors.As(err, new(*relayError)) {
		message := d.Redact(err.Error())
		if parts := duckDBError.FindStringSubmatch(message); parts != nil {
			return nil, &StatementError{Name: parts[1], Message: parts[2]}
		}
		return nil, fmt.Errorf("the target %q: %s", d.Name, message)
	}
	if err != nil {
		return nil, err
	}
	var columns []Column
	for _, row := range answer.Results[0] {
		columns = append(columns, Column{fmt.Sprint(row[0]), fmt.Sprint(row[1])})
	}
	return columns, nil
}
