package preflight

import (
	"context"
	"fmt"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// engine is a warehouse that can judge a query without running it. An error means that it cannot be used at all.
type engine interface {
	fmt.Stringer
	columns(ctx context.Context, relations []warehouse.Relation) (map[warehouse.Relation][]warehouse.Column, error)
	sandboxed(ctx context.Context, relations []warehouse.Relation) (map[warehouse.Relation]bool, error)
	// prepare comes before the first query is judged.
	prepare(ctx context.Context) error
	// judge gives a query its verdict, and its asInput if it is read.
	judge(ctx context.Context, q *query) error
	// standIn is a query with the columns of a table that may not exist yet.
	standIn(columns []warehouse.Column) string
	Close() error
}

func connect(ctx context.Context, target *warehouse.Target, timeout time.Duration) (engine, error) {
	switch target.Adapter {
	case warehouse.TrinoAdapter:
		connection, err := target.Connect(ctx)
		return &trino{Trino: connection, target: target, timeout: timeout}, err
	case warehouse.DuckDBAdapter:
		connection, err := target.InspectDuckDB(ctx)
		return &duckDB{DuckDB: connection, timeout: timeout}, err
	}
	return nil, fmt.Errorf("the target %q is %s, not Trino or DuckDB; choose another with --target", target.Name, target.Adapter)
}

// verdict is the zero value where the warehouse has planned a query.
type verdict struct {
	// refused is its message, and undecided why it has said neither yes nor no.
	refused, undecided string
	// isBehind is set where the query reads one that was not planned, or a table that has yet to land.
	isBehind bool
}

func (v verdict) String() string {
	switch {
	case v.refused != "":
		return "refused"
	case v.undecided != "" || v.isBehind:
		return "skipped"
	}
	return "planned"
}

func timedOut(e engine, timeout time.Duration) verdict {
	return verdict{undecided: fmt.Sprintf("%s took more than %s; raise --timeout", e, timeout)}
}
