package preflight

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// query is one node's SQL, for its first build or for later ones.
type query struct {
	model *plan.Model
	node  warehouse.Node
	// inputs are the queries of the generated nodes that it reads, by the names that its SQL has for them.
	inputs map[string]*query
	// unbuilt stands in for the other tables that it reads and that do not exist yet.
	unbuilt map[string]string
	isRead  bool

	// done is closed once the rest is set.
	done chan struct{}
	verdict
	sql string
	// asInput is what its readers select from: a view's SQL, or a stand-in for a table.
	asInput string
}

func (s *session) planAll(ctx context.Context, result *compile.Result) (*Outcome, error) {
	outcome := &Outcome{Plans: map[string]lock.Plan{}, Undecided: map[string]string{}, SQL: map[string]string{}}
	if len(result.Nodes) == 0 {
		return outcome, nil
	}
	if err := s.engine.prepare(ctx); err != nil {
		return nil, err
	}
	manifest, err := s.render(ctx, result)
	if err != nil {
		return nil, err
	}
	queries := queriesOf(result, manifest)
	if err := s.standInForUnbuilt(ctx, queries, result, manifest); err != nil {
		return nil, err
	}
	// A DuckDB file is often a developer's, whose want of a table says nothing of a model.
	if s.target.Adapter == warehouse.DuckDBAdapter {
		if outcome.Missing, err = s.standInForUnlanded(ctx, queries, result, manifest); err != nil {
			return nil, err
		}
	}
	if err := s.planInParallel(ctx, queries); err != nil {
		return nil, err
	}
	verdicts := map[*plan.Model]verdict{}
	for _, q := range queries {
		verdicts[q.model] = cmp.Or(verdicts[q.model], q.verdict)
		if q.sql != "" {
			outcome.SQL[q.node.Name+".sql"] = q.sql + "\n"
		}
	}
	for model, got := range verdicts {
		hash := result.Nodes[model].Hash
		if got.refused != "" {
			outcome.Plans[model.Name] = lock.Plan{Hash: hash, Refused: got.refused, By: s.engine.String()}
		} else if got == (verdict{}) {
			outcome.Plans[model.Name] = lock.Plan{Hash: hash}
		} else if earlier := s.input.Lock.Plans[model.Name]; earlier.Hash == hash {
			outcome.Plans[model.Name] = earlier
		}
		if got.undecided != "" {
			outcome.Undecided[model.Name] = got.undecided
		}
	}
	return outcome, nil
}

// queriesOf lists the first builds, and then the later ones. Those read the tables that the first have made.
func queriesOf(result *compile.Result, manifest warehouse.Manifest) []*query {
	var firsts, laters []*query
	first, later := map[*plan.Model]*query{}, map[*plan.Model]*query{}
	newQuery := func(model *plan.Model, place plan.Place) *query {
		q := &query{model: model, node: manifest[place], inputs: map[string]*query{}, unbuilt: map[string]string{}, done: make(chan struct{})}
		if q.node.SQL == "" {
			q.undecided = "dbt has not compiled it; the project may disable it"
		}
		return q
	}
	for _, model := range result.Plan.Models {
		if node, enabled := result.Nodes[model]; enabled {
			first[model] = newQuery(model, placeOf(model))
			firsts = append(firsts, first[model])
			if hasLaterBuild(node) {
				later[model] = newQuery(model, laterPlaceOf(model))
				laters = append(laters, later[model])
			}
		}
	}
	read := func(q *query, model *plan.Model) {
		// An ejected model has no query.
		if input := first[model]; input != nil {
			q.inputs[input.node.Spelled], input.isRead = input, true
		}
	}
	for _, q := range slices.Concat(firsts, laters) {
		for _, parent := range q.model.Parents {
			read(q, parent)
		}
	}
	for _, q := range laters {
		for _, table := range q.model.Reads {
			read(q, table.Stored)
		}
	}
	return slices.Concat(firsts, laters)
}

func (s *session) planInParallel(ctx context.Context, queries []*query) error {
	group, ctx := errgroup.WithContext(ctx)
	threads := semaphore.NewWeighted(int64(s.Threads))
	var progress sync.Mutex
	finished := 0
	for _, q := range queries {
		group.Go(func() error {
			defer close(q.done)
			for _, input := range q.inputs {
				<-input.done
				q.isBehind = q.isBehind || input.asInput == ""
			}
			if err := threads.Acquire(ctx, 1); err != nil {
				return err
			}
			defer threads.Release(1)
			start := time.Now()
			if q.verdict == (verdict{}) {
				if err := s.plan(ctx, q); err != nil {
					return err
				}
			}
			progress.Lock()
			defer progress.Unlock()
			finished++
			fmt.Fprintf(s.Progress, "%d/%d %s %s (%.1fs)\n", finished, len(queries), q.verdict, cmp.Or(q.node.Name, q.model.Name), time.Since(start).Seconds())
			return nil
		})
	}
	return group.Wait()
}

func (s *session) plan(ctx context.Context, q *query) error {
	inputs := maps.Clone(q.unbuilt)
	for name, input := range q.inputs {
		inputs[name] = input.asInput
	}
	delete(inputs, "")
	q.sql = substitute(q.node.SQL, inputs)
	return s.engine.judge(ctx, q)
}
