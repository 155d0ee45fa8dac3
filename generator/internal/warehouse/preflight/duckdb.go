package preflight

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// duckDB binds each query with DESCRIBE.
type duckDB struct {
	*warehouse.DuckDB
	timeout time.Duration
}

var (
	// ofTheSQL matches the errors that another day would bring again.
	ofTheSQL = regexp.MustCompile(`^(Binder|Catalog|Parser|Conversion|Invalid Input|Invalid type|Mismatch Type|Not implemented|Out of Range) Error$`)
	// absent matches the want of a table that has no stand-in.
	absent = regexp.MustCompile(`^(Table with name|Schema with name|Catalog) .* does not exist`)
	// DuckDB's times have six places, and most of them take no precision.
	sixPlaces = strings.NewReplacer("time(6)", "time", "timestamp(6)", "timestamp")
)

func (*duckDB) String() string { return "DuckDB" }

func (d *duckDB) columns(ctx context.Context, relations []warehouse.Relation) (map[warehouse.Relation][]warehouse.Column, error) {
	return warehouse.Columns(ctx, d.DuckDB, relations)
}

func (d *duckDB) sandboxed(ctx context.Context, relations []warehouse.Relation) (map[warehouse.Relation]bool, error) {
	return warehouse.Sandboxed(ctx, d.DuckDB, relations)
}

func (*duckDB) prepare(context.Context) error { return nil }

func (d *duckDB) judge(ctx context.Context, q *query) error {
	timed, cancel := context.WithTimeout(ctx, d.timeout)
	defer cancel()
	columns, err := d.Describe(timed, q.sql)
	switch answer, isAnswer := errors.AsType[*warehouse.StatementError](err); {
	case err == nil:
		q.asInput = d.standIn(q.stored(columns))
	case errors.Is(err, context.DeadlineExceeded):
		q.verdict = timedOut(d, d.timeout)
	case !isAnswer:
		return err
	case absent.MatchString(answer.Message):
		q.isBehind = true
	case ofTheSQL.MatchString(answer.Name):
		q.refused = answer.Message + " [" + answer.Name + "]"
	default:
		q.undecided = answer.Message + " [" + answer.Name + "]"
	}
	return nil
}

func (*duckDB) standIn(columns []warehouse.Column) string {
	values := make([]string, len(columns))
	for i, column := range columns {
		values[i] = "cast(null as " + sixPlaces.Replace(column.Type) + ") as " + warehouse.Identifier(column.Name)
	}
	return "select " + strings.Join(values, ", ")
}
