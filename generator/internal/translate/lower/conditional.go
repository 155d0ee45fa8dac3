package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// applyCondition makes a step's adopted writes change nothing on the runs in which it does not write.
func (s *step) applyCondition(result *rules.Result) error {
	if err := s.validateValue(result.WritesIf); err != nil || result.WritesIf == nil {
		return err
	}
	taken := s.claims().Value(result.WritesIf)
	for i, written := range result.Writes {
		replaceWrite(&result.Writes[i], Conditional(written.Version, written.Write, taken))
	}
	return nil
}

// Conditional returns a write that leaves its table as it is, unless a condition holds.
func Conditional(version *ir.Version, plain *ir.Write, taken ir.Expr) *ir.Write {
	if plain.Gap != nil || ir.IsBool(taken, true) {
		return plain
	}
	write, named := *plain, OnlyWhere(plain.Rows, taken)
	if write.Effect != ir.Append && len(write.Key) == 0 {
		write.ReplacesOnBranch = write.Effect == ir.Replace
		all := withStoredRows(version, plain, named.Input, ir.Not(taken))
		write.Effect, write.Columns, named.Input, named.Fields = ir.Update, nil, all.Rows, all.Fields
		for _, field := range all.Fields {
			write.Columns = append(write.Columns, ir.WrittenColumn{Name: field.Name, Value: field.Column})
		}
	}
	write.Rows = &named
	if plain.Batch != nil && plain.Batch.StandsFor == plain.Rows {
		batch := *plain.Batch
		batch.Rows, batch.StandsFor = new(OnlyWhere(batch.Rows, taken)), write.Rows
		write.Batch = &batch
	}
	return &write
}

// OnlyWhere copies the Named of a write or an assert, with a filter inside it.
func OnlyWhere(rows ir.Relation, condition ir.Expr) ir.Named {
	named := *rows.(*ir.Named)
	named.Input = ir.Stream{Rows: named.Input}.Where(condition).Rows
	return named
}

// withStoredRows adds to the rows of a write of the whole table those that the table holds, on the runs that skip the
// write. The result has a field for each column of the table.
func withStoredRows(version *ir.Version, plain *ir.Write, written ir.Relation, skipped ir.Expr) ir.Stream {
	before, scan := version.Previous, &ir.Scan{Version: version.Previous}
	fresh, kept := ir.Stream{Rows: written}, ir.Stream{Rows: scan}.Where(skipped)
	var all ir.Stream
	for _, column := range version.Schema.Columns {
		var newValue, oldValue ir.Expr = ir.Null(column.Type), ir.Null(column.Type)
		if i := slices.IndexFunc(plain.Columns, func(c ir.WrittenColumn) bool { return strings.EqualFold(c.Name, column.Name) }); i >= 0 {
			newValue = plain.Columns[i].Value
		}
		if _, stored := before.Schema.Column(column.Name); stored || before.Write == nil {
			scan.Columns = append(scan.Columns, &ir.Column{Name: column.Name, Type: column.Type.Nullable()})
			oldValue = scan.Columns[len(scan.Columns)-1]
		}
		fresh, kept = withField(fresh, column.Name, newValue), withField(kept, column.Name, oldValue)
		all = withField(all, column.Name, &ir.Column{Name: column.Name, Type: column.Type.Nullable()})
	}
	if ir.IsEmpty(written) {
		return kept
	}
	all.Rows = &ir.SetOp{
		Kind: ir.UnionAll, Inputs: []ir.Relation{fresh.Rows, kept.Rows},
		From: [][]*ir.Column{fresh.Columns(), kept.Columns()}, Columns: all.Columns(),
	}
	return all
}

// withField appends a field under its exact name, since two columns of a table may differ only in case.
func withField(rows ir.Stream, name string, value ir.Expr) ir.Stream {
	rows, column := rows.Compute(name, value)
	rows.Fields = append(rows.Fields, ir.Field{Name: name, Column: column})
	return rows
}
