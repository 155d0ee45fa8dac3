package facts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// The claims of one query are bounded, since the engines stall on many windows or very many aggregates.
const (
	mostClaims      = 200
	mostComparisons = 8
)

// tally counts the rows that break a claim, and those that could have.
type tally struct{ broken, seen int64 }

// probesFor gives each table that a generated model reads as few queries as its claims need.
func (s *search) probesFor(questions []*plan.Claim) (probes []emit.Probe) {
	wanted := s.wanted(questions)
	for _, input := range s.bare.Plan.Inputs() {
		comparisons := 0
		for i, claim := range wanted[input.Table] {
			if claim.ComparesRows() {
				comparisons++
			}
			if i == 0 || comparisons > mostComparisons || len(probes[len(probes)-1].Claims) == mostClaims {
				probes = append(probes, emit.Probe{Name: emit.ProbeTag + "_" + strconv.Itoa(len(probes)), Place: input.Place})
				comparisons = min(comparisons, 1)
			}
			last := &probes[len(probes)-1]
			last.Claims = append(last.Claims, claim)
		}
	}
	return probes
}

type engine interface {
	warehouse.Engine
	Close() error
}

func connect(ctx context.Context, target *warehouse.Target) (engine, error) {
	if target.Adapter == warehouse.DuckDBAdapter {
		return target.InspectDuckDB(ctx)
	}
	return target.Connect(ctx)
}

// check runs the probes. A table that cannot be read has no counts, and only a warehouse that does not answer is an error.
func (s *search) check(ctx context.Context, target *warehouse.Target, probes []emit.Probe) (map[*plan.Claim]tally, error) {
	if len(probes) == 0 {
		return nil, nil
	}
	engine, err := connect(ctx, target)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	manifest, err := s.render(ctx, target, probes)
	if err != nil {
		return nil, err
	}
	counts, hasValues := map[*plan.Claim]tally{}, map[string]bool{}
	for i, probe := range probes {
		table := plan.LockKey(probe.Claims[0].Table)
		fmt.Fprintf(s.progress, "%d/%d reading %s\n", i+1, len(probes), fact.TableID(table))
		results, err := engine.QueryAll(ctx, []string{manifest[plan.Place{Model: probe.Name}].SQL})
		if err != nil {
			if _, silence := engine.QueryAll(ctx, []string{"select 1"}); silence != nil {
				return nil, err
			}
			s.Unchecked[table] = gist(err)
			continue
		}
		for j, pair := range slices.Collect(slices.Chunk(results[0][0], 2)) {
			broken, err := strconv.ParseInt(fmt.Sprint(pair[0]), 10, 64)
			seen, errToo := strconv.ParseInt(fmt.Sprint(pair[1]), 10, 64)
			if err := errors.Join(err, errToo); err != nil {
				return nil, err
			}
			counts[probe.Claims[j]], hasValues[table] = tally{broken, seen}, hasValues[table] || seen > 0
		}
	}
	for table, has := range hasValues {
		if !has && s.Unchecked[table] == "" {
			s.Unchecked[table] = "it has no rows, or only nulls"
		}
	}
	return counts, nil
}

// gist leaves out the lines in which an engine quotes a query that the user does not have.
func gist(err error) string {
	text, _, _ := strings.Cut(strings.Join(strings.Fields(err.Error()), " "), " LINE ")
	return text
}

// render has dbt compile the probes, so that they find each table where the models do.
func (s *search) render(ctx context.Context, target *warehouse.Target, probes []emit.Probe) (warehouse.Manifest, error) {
	files, err := emit.Probes(s.bare.Plan, probes, s.input.Project, s.input.Config.Layers)
	if err != nil {
		return nil, err
	}
	scratch, err := target.NewScratch(s.input.Project, s.bare.Folders)
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	if err := errors.Join(scratch.Write(s.bare.Stubbed()), scratch.Write(files)); err != nil {
		return nil, err
	}
	return scratch.Manifest(ctx, "compile", "--no-populate-cache", "--indirect-selection", "empty", "--select", "tag:"+emit.ProbeTag)
}
