package dbttest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// Node is a model, snapshot, seed or test in dbt's manifest.
type Node struct {
	Name     string   `json:"name"`
	Tags     []string `json:"tags"`
	Relation string   `json:"relation_name"`
	Code     string   `json:"raw_code"`
	// TestedModel is set for a generic test, such as unique.
	TestedModel string `json:"attached_node"`
	// Description and Columns are as dbt has rendered them.
	Description string                                  `json:"description"`
	Columns     map[string]struct{ Description string } `json:"columns"`
}

// Manifest holds a project's nodes by unique id, such as model.scratch.gold__orders.
type Manifest struct {
	Nodes    map[string]Node   `json:"nodes"`
	Disabled map[string][]Node `json:"disabled"`
}

// NodeResult is what became of one node in a build.
type NodeResult struct {
	Node
	ID      string  `json:"unique_id"`
	Status  string  `json:"status"`
	Message string  `json:"message"`
	Seconds float64 `json:"execution_time"`
}

// Failed reports an error or a failing test. A skipped node has not failed.
func (r NodeResult) Failed() bool {
	return r.Status == "error" || r.Status == "fail"
}

// Build is the outcome of dbt build.
type Build struct {
	Output
	Results []NodeResult `json:"results"`
}

// Status returns the named node's status, such as success or skipped, or "" if it was not selected.
func (b Build) Status(name string) string {
	for _, result := range b.Results {
		if result.Name == name {
			return result.Status
		}
	}
	return ""
}

// Dbt runs a dbt command in the project.
func (p *Project) Dbt(args ...string) Output {
	p.t.Helper()
	return p.run(filepath.Join(p.tools, "dbt"), args...)
}

// MustDbt runs a dbt command that must succeed.
func (p *Project) MustDbt(args ...string) Output {
	p.t.Helper()
	out := p.Dbt(args...)
	if out.ExitCode != 0 {
		p.t.Fatalf("dbt %s exited with %d:\n%s", args[0], out.ExitCode, lastLines(out.Text))
	}
	return out
}

// Build runs dbt build, in which nodes may fail. The project must parse.
func (p *Project) Build(args ...string) Build {
	p.t.Helper()
	build := p.Invoke(append([]string{"build"}, args...)...)
	if build.Results == nil {
		p.t.Fatalf("dbt build wrote no results:\n%s", lastLines(build.Text))
	}
	return build
}

// Invoke runs a dbt command in which anything may fail. Results is nil if dbt wrote none.
func (p *Project) Invoke(args ...string) Build {
	p.t.Helper()
	return p.withResults(func() Output { return p.Dbt(args...) })
}

func (p *Project) withResults(dbt func() Output) Build {
	p.t.Helper()
	// The earlier results stay in place, since dbt retry reads them.
	results := p.Path("target/run_results.json")
	before, _ := os.ReadFile(results)
	build := Build{Output: dbt()}
	after, _ := os.ReadFile(results)
	if bytes.Equal(before, after) || !json.Valid(after) { // A kill may cut them short.
		return build
	}
	must(p.t, json.Unmarshal(after, &build))
	nodes := p.Manifest().Nodes
	for i, result := range build.Results {
		build.Results[i].Node = nodes[result.ID]
	}
	return build
}

// Manifest reads the manifest that the last dbt command wrote.
func (p *Project) Manifest() Manifest {
	p.t.Helper()
	var manifest Manifest
	must(p.t, json.Unmarshal([]byte(p.Read("target/manifest.json")), &manifest))
	return manifest
}

func lastLines(text string) string {
	lines := strings.Split(text, "\n")
	return strings.Join(lines[max(0, len(lines)-60):], "\n")
}
