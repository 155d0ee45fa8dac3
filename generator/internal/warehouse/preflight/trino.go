package preflight

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// trino plans each query with EXPLAIN.
type trino struct {
	*warehouse.Trino
	target  *warehouse.Target
	timeout time.Duration
	// trial is the result of trialTable.
	trial string
}

func (*trino) String() string { return "Trino" }

func (t *trino) columns(ctx context.Context, relations []warehouse.Relation) (map[warehouse.Relation][]warehouse.Column, error) {
	return warehouse.Columns(ctx, t.Trino, relations)
}

func (t *trino) sandboxed(ctx context.Context, relations []warehouse.Relation) (map[warehouse.Relation]bool, error) {
	return warehouse.Sandboxed(ctx, t.Trino, relations)
}

func (t *trino) prepare(ctx context.Context) (err error) {
	t.trial, err = t.trialTable(ctx)
	return err
}

func (t *trino) judge(ctx context.Context, q *query) (err error) {
	isView, statement := q.model.Materialized == plan.View && q.model.Kind != plan.Snapshot, q.sql
	if !isView && q.model.Kind != plan.Test && t.trial != "" {
		statement = "create table " + t.trial + " as (\n" + q.sql + "\n)"
	}
	if q.verdict, err = t.explain(ctx, statement); err != nil || q.verdict != (verdict{}) || !q.isRead {
		return err
	}
	if isView {
		q.asInput = q.sql
		return nil
	}
	q.verdict, err = t.ask(ctx, func(ctx context.Context) error {
		columns, err := t.Stored(ctx, q.sql)
		if err == nil {
			q.asInput = t.standIn(q.stored(columns))
		}
		return err
	})
	return err
}

// notOfTheSQL are the errors that Trino blames on the user, yet that another user or another day would not get.
var notOfTheSQL = []string{
	"PERMISSION_DENIED", "USER_CANCELED", "ABANDONED_QUERY", "ADMINISTRATIVELY_KILLED", "QUERY_REJECTED", "INVALID_SESSION_PROPERTY", "CATALOG_NOT_FOUND",
}

// position is that in a text which the user does not have.
var position = regexp.MustCompile(`^line \d+:\d+: `)

// ask runs one request within the time-out. Its error means that Trino cannot be used at all.
func (t *trino) ask(ctx context.Context, request func(context.Context) error) (verdict, error) {
	timed, cancel := context.WithTimeout(ctx, t.timeout)
	defer cancel()
	err := request(timed)
	if errors.Is(err, context.DeadlineExceeded) {
		return timedOut(t, t.timeout), t.Ping(ctx)
	}
	answer, ok := errors.AsType[*warehouse.StatementError](err)
	if !ok {
		return verdict{}, err
	}
	message := position.ReplaceAllString(answer.Message, "") + " [" + answer.Name + "]"
	if answer.Type != "USER_ERROR" || slices.Contains(notOfTheSQL, answer.Name) {
		return verdict{undecided: message}, nil
	}
	return verdict{refused: message}, nil
}

func (t *trino) explain(ctx context.Context, statement string) (verdict, error) {
	return t.ask(ctx, func(ctx context.Context) error {
		_, err := t.Query(ctx, "explain "+statement)
		return err
	})
}

// trialTable names a table that could be created, so that Trino also judges whether a query's columns can be stored.
// dbt's own schemas may not exist yet, and EXPLAIN creates nothing, so any schema will do. It is empty if none does.
func (t *trino) trialTable(ctx context.Context) (string, error) {
	const mostTried = 3
	timed, cancel := context.WithTimeout(ctx, t.timeout)
	defer cancel()
	schemas, err := t.Query(timed, fmt.Sprintf(
		"select schema_name from %s where schema_name not in ('information_schema', 'system') order by starts_with(schema_name, lower(%s)) desc, 1 limit %d",
		schemata(t.target.Catalog), warehouse.Literal(t.target.Schema), mostTried))
	if err != nil {
		return "", fmt.Errorf("the catalog %q of the target %q: %w", t.target.Catalog, t.target.Name, err)
	}
	for _, row := range schemas {
		name := warehouse.Relation{Catalog: t.target.Catalog, Schema: fmt.Sprint(row[0]), Name: "ekos_gen_never_created"}.SQL()
		if got, err := t.explain(ctx, "create table "+name+" as select 1 as one"); err != nil || got == (verdict{}) {
			return name, err
		}
	}
	return "", nil
}

var fromText = regexp.MustCompile(`^(boolean|\w*int|integer|real|double|decimal|\w*char|varbinary|date|time|timestamp|uuid)\b`)

// standIn scans a table that always exists, and each value is its own: over constants or no rows, Trino would
// fold away the very joins and subqueries that it must plan.
func (t *trino) standIn(columns []warehouse.Column) string {
	values := make([]string, len(columns))
	for i, column := range columns {
		value := fmt.Sprintf("schema_name || '%d'", i)
		if !fromText.MatchString(column.Type) {
			value = "null"
		}
		values[i] = "cast(" + value + " as " + column.Type + ") as " + warehouse.Identifier(column.Name)
	}
	return "select " + strings.Join(values, ", ") + " from " + schemata(t.target.Catalog)
}

func schemata(catalog string) string {
	return warehouse.Identifier(catalog) + ".information_schema.schemata"
}
