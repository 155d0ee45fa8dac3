package bind

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Filling says what a column holds once its table has been altered. With nothing set, that is its default.
type Filling struct {
	// Kept names the stored column whose values it keeps, and Converts is set if they must fit it anew.
	Kept     string
	Converts bool
	// Value, if set, computes it from the stored columns.
	Value syntax.Expr
}

// Whole gives all rows of the target, with every column that it has.
func (w Writer) Whole() ir.Stream {
	w.requireWhole()
	return w.stored()
}

// Reshape gives the target's rows under other columns.
func (w Writer) Reshape(columns []ir.TableColumn, fillings []Filling) ir.Stream {
	f := w.scan(w.Target)
	scope, stored := place{}.scope(f), wholeRows(f.rows, f.sources[0])
	rows := ir.Stream{Rows: f.rows}
	for i, column := range columns {
		var value ir.Expr
		var err error
		switch filling := fillings[i]; {
		case filling.Value != nil:
			value = w.Stored(w.expr(filling.Value, scope), column)
		case filling.Converts:
			value = w.Stored(f.sources[0].find(filling.Kept).value(), column)
		case filling.Kept != "":
			value = columnOf(stored, filling.Kept)
		case column.Serial:
			w.Notes.Add(diag.AssumedOrder, "")
			value = ir.CastTo(ir.RowNumber(f.sources[0].tieBreakers(stored.Columns())), column.Type)
		default:
			value, err = w.table().Default(column)
		}
		if err != nil {
			w.Fail(err)
			return rows
		}
		rows = rows.Add(column.Name, ir.Value{Expr: value})
	}
	return rows
}
