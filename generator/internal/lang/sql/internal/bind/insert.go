package bind

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// proposal is the whole rows that an INSERT would add, in their order.
type proposal struct {
	rows ir.Stream
	// names are the columns that the query's outputs go to, and given those of them that get its values.
	names, given []string
	// run is set where the statement is run for each row.
	run *run
}

// Insert lowers an INSERT. The result is nil after a gap.
func (w Writer) Insert(node *syntax.Insert) *ir.Write {
	p := w.propose(node)
	switch {
	case w.Err() != nil:
		return nil
	case node.Conflict != nil:
		return w.upsert(p, node)
	}
	return table.Write(ir.Append, w.table().RefuseDuplicates(p.rows, ir.Bool(true), w.keysAtRisk(p.given)))
}

// keysAtRisk lists the unique keys that new rows with values for these columns could repeat.
func (w Writer) keysAtRisk(given []string) [][]string {
	return slices.DeleteFunc(w.table().Version.Schema.UniqueKeys(), func(key []string) bool {
		return slices.ContainsFunc(key, func(name string) bool {
			column := w.declared(name)
			return !containsFold(given, name) && (column.Serial || column.Default == nil)
		})
	})
}

func (w Writer) propose(node *syntax.Insert) proposal {
	var p proposal
	var result *Result
	if w.AllowDraws(node.Query, w.Each == nil); w.Each == nil {
		result = w.inserted(node, w.query(node.Query, place{}))
		if p.rows = result.Stream(); w.When != nil {
			p.rows = p.rows.Where(w.When)
		}
	} else {
		p.rows, p.run, result = w.queryEach(node)
	}
	w.requireInOrder(result)
	p.names = w.insertedColumns(node, len(result.Outputs))
	var cells []table.Cell
	for i, name := range p.names {
		value, column := result.Outputs[i].Value, w.declared(name)
		if _, constant := ir.AsLiteral(value.Expr); !constant {
			value = value.Held(p.rows.Fields[i].Column)
		}
		asksForNumber := column.Serial && ir.IsNullLiteral(value.Expr) && w.Dialect != ir.PostgreSQL
		if !slices.Contains(node.Defaulted, i) && !asksForNumber {
			p.given, cells = append(p.given, name), append(cells, table.Cell{Column: name, Value: w.Stored(value, column)})
		}
	}
	var err error
	if p.rows, err = w.table().Insert(p.rows, cells); err != nil {
		w.Fail(err)
	}
	return p
}

// queryEach gives the rows of all runs of a query, with the parameters of each still at hand.
func (w Writer) queryEach(node *syntax.Insert) (rows ir.Stream, of *run, result *Result) {
	each := Each{Rows: w.Each.Rows}
	each.Rows.Fields = nil
	for i, parameter := range w.Each.Parameters {
		each.Rows = each.Rows.Add(parameterName(parameter), ir.Value{Expr: parameter})
		each.Parameters = append(each.Parameters, each.Rows.Fields[i].Column)
	}
	rows = w.LowerEach(node.Query, each, func(found *Result) ir.Stream {
		result = w.inserted(node, found)
		return result.Stream()
	})
	if len(w.otherScans()) > 0 {
		w.refuseDependentRuns()
	}
	parameters := rows.Fields[:len(each.Parameters)]
	rows.Fields = rows.Fields[len(parameters):]
	return rows, &run{parameter: func(index int) ir.Expr { return parameters[index].Column }}, result
}

// insertedColumns names the column of each value, or is a gap.
func (w Writer) insertedColumns(node *syntax.Insert, count int) []string {
	names, version := node.Columns, w.table().Version
	if names == nil {
		if name := version.Table.Name.String(); !version.Schema.Closed {
			w.Fail(diag.UnknownType.Gapf("it lists no columns, and those of %s are not known", name).Needing(name))
		}
		for _, column := range version.Schema.Columns {
			if !column.Serial || w.Dialect != ir.SQLServer {
				names = append(names, column.Name)
			}
		}
		if w.Dialect == ir.PostgreSQL {
			names = names[:min(count, len(names))]
		}
	}
	if len(names) != count {
		w.Fail(diag.KettleFails.Gapf("it inserts %d values into %d columns", count, len(names)))
		return nil
	}
	return names
}
