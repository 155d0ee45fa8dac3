package sql

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// ViewOf gives the definition of a table that is sure to be a view, or nil.
func ViewOf(version *ir.Version) *ir.View {
	if write := version.Write; write != nil && (write.Effect != ir.Replace || write.Defines == nil) {
		return nil
	}
	return version.Schema.View
}

// ParseView reads a view's query. The error is a gap.
func ParseView(view *ir.View, connection *ir.Connection, added ...value.Function) (*Query, error) {
	query, err := ParseQueryOn(ir.PlainText(view.Query), connection, added...)
	if err != nil {
		return nil, err
	}
	for _, table := range query.uses.Tables {
		if !table.OfFunction {
			table.Schema = cmp.Or(table.Schema, view.Schema)
		}
	}
	return query, nil
}

// viewQuery gives the query of a plain view, if that is translated and its tables are at hand.
func (d Database) viewQuery(name *syntax.Table) (*syntax.Query, []string) {
	view := ViewOf(d.version(name))
	if view == nil || view.Materialized {
		return nil, nil
	}
	query, err := ParseView(view, d.Connection, d.Values.Functions...)
	if err != nil || !d.holds(query) {
		return nil, nil
	}
	return query.tree, view.Columns
}

func (d Database) holds(query *Query) bool {
	return !slices.ContainsFunc(query.uses.Tables, func(table *syntax.Table) bool { return d.version(table) == nil })
}

// ViewRows gives the whole rows of a plain view and its columns, or no schema for any other table. The error is a gap.
func (d Database) ViewRows(name ir.TableName) (ir.Stream, *ir.Schema, error) {
	view := &syntax.Table{Schema: name.Schema, Name: name.Name}
	if query, _ := d.viewQuery(view); query == nil {
		return ir.Stream{}, nil, nil
	}
	binder := d.binder()
	rows, schema := binder.Define(&syntax.Query{Body: &syntax.Select{Items: []syntax.Item{{}}, From: view}}, nil)
	return rows, schema, binder.Err()
}
