// Package preflight learns from the warehouse what generation cannot know: the columns of landed tables, and whether
// it can plan each model. It changes neither the project nor the warehouse.
package preflight

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// Options say how to plan.
type Options struct {
	Threads int
	// Timeout bounds each statement.
	Timeout time.Duration
	// Progress gets a line for each query that is planned.
	Progress io.Writer
}

// Outcome is what the warehouse has said.
type Outcome struct {
	// Tables and Plans are the lock's sections.
	Tables map[string]lock.Table
	Plans  map[string]lock.Plan
	// Undecided says why a node got no verdict in this run. Those behind a refused node are not listed.
	Undecided map[string]string
	// Missing names the landed tables that models read and that DuckDB lacks.
	Missing []string
	// SQL holds each query that was planned, by the name of a file for it.
	SQL map[string]string
}

// Record puts the outcome in a lock.
func (o *Outcome) Record(l *lock.Lock) { l.Tables, l.Plans = o.Tables, o.Plans }

type session struct {
	Options
	input   compile.Input
	target  *warehouse.Target
	engine  engine
	scratch *warehouse.Scratch
	// written are the files that were last put in the scratch project.
	written map[string][]byte
}

// Run reads the types and plans every enabled node. Any failure to ask the warehouse is an error, with no outcome.
func Run(ctx context.Context, input compile.Input, target *warehouse.Target, options Options) (*Outcome, error) {
	engine, err := connect(ctx, target, options.Timeout)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	bare, err := compileWith(input, nil)
	if err != nil {
		return nil, err
	}
	scratch, err := target.NewScratch(input.Project, bare.Folders)
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	s := &session{Options: options, input: input, target: target, engine: engine, scratch: scratch}
	wanted := undescribed(bare)
	found, err := s.landedColumns(ctx, bare, wanted)
	if err != nil {
		return nil, err
	}
	tables, result, err := refreshed(input, wanted, found)
	if err != nil {
		return nil, err
	}
	outcome, err := s.planAll(ctx, result)
	if err == nil {
		outcome.Tables = tables
	}
	return outcome, err
}

// install makes these the generated files of the scratch project.
func (s *session) install(generated map[string][]byte) error {
	files := map[string][]byte{}
	for name := range s.written {
		files[name] = nil
	}
	maps.Copy(files, generated)
	s.written = generated
	return s.scratch.Write(files)
}

func (s *session) landedColumns(ctx context.Context, bare *compile.Result, tables []*link.Table) (map[string]lock.Table, error) {
	var manifest warehouse.Manifest
	relations := map[string]warehouse.Relation{}
	for _, table := range tables {
		place, declared := s.input.Project.Locate(table.Landed())
		if declared && manifest == nil {
			err := s.install(bare.Stubbed())
			if err == nil {
				manifest, err = s.scratch.Manifest(ctx, "parse")
			}
			if err != nil {
				return nil, err
			}
		}
		if node := manifest[place]; node.Spelled != "" {
			relations[plan.LockKey(table)] = node.Relation()
		} else if place == (plan.Place{}) {
			landing := table.Landing
			relations[plan.LockKey(table)] = warehouse.Relation{Catalog: cmp.Or(landing.Catalog, s.target.Catalog), Schema: landing.Schema, Name: naming.Folded(table.Name.Name)}
		}
	}
	described, err := s.columns(ctx, slices.Collect(maps.Values(relations)))
	if err == nil {
		err = s.forgetSandboxed(ctx, described)
	}
	found := map[string]lock.Table{}
	for key, relation := range relations {
		for _, column := range described[relation.Folded()] {
			found[key] = lock.Table{From: s.target.Adapter, Columns: append(found[key].Columns, lock.Column(column))}
		}
	}
	return found, err
}

// forgetSandboxed keeps ekos-gen's own guesses from coming back as the types of landed tables.
func (s *session) forgetSandboxed(ctx context.Context, described map[warehouse.Relation][]warehouse.Column) error {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	sandboxed, err := s.engine.sandboxed(ctx, slices.Collect(maps.Keys(described)))
	maps.DeleteFunc(described, func(relation warehouse.Relation, _ []warehouse.Column) bool { return sandboxed[relation] })
	return err
}

// columns gives each few relations the time of one statement.
func (s *session) columns(ctx context.Context, relations []warehouse.Relation) (map[warehouse.Relation][]warehouse.Column, error) {
	const atOnce = 50
	all := map[warehouse.Relation][]warehouse.Column{}
	for some := range slices.Chunk(relations, atOnce) {
		ctx, cancel := context.WithTimeout(ctx, s.Timeout)
		found, err := s.engine.columns(ctx, some)
		cancel()
		if err != nil {
			return nil, err
		}
		maps.Copy(all, found)
	}
	return all, nil
}
