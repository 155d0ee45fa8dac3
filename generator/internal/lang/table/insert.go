package table

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var inferredSerial = diag.Define(diag.Code{
	ID: "K404", Title: "numbers continue from the highest stored",
	Doc: "The database keeps a counter for a serial column or a sequence, and the warehouse has none. The model continues from the " +
		"highest number that the table held. Numbers differ from Kettle's where the counter was ahead of that: after a failed " +
		"insert, or after an earlier run deleted the highest rows.",
	Example: "A table that held the ids 1 to 3 gets 4 next.",
})

// Insert makes whole rows from values for some columns. The others take their defaults, and a serial column numbers
// the rows in the stream's order. The error is a gap.
func (t Target) Insert(rows ir.Stream, cells []Cell) (ir.Stream, error) {
	columns, err := t.columnsWith(cells)
	if err != nil {
		return ir.Stream{}, err
	}
	fields := make([]ir.Field, len(columns))
	for i, column := range columns {
		var stored ir.Expr
		switch given := cellFor(cells, column.Name); {
		case given >= 0:
			stored = cells[given].Value
		case t.IsNumbered(column):
			if rows, stored, err = t.Numbered(rows, column, t.position(rows)); err != nil {
				return ir.Stream{}, err
			}
		default:
			if stored, err = t.Default(column); err != nil {
				return ir.Stream{}, err
			}
		}
		fields[i].Name = column.Name
		rows, fields[i].Column = rows.Compute(column.Name, stored)
	}
	rows.Fields = fields
	return rows, nil
}

func (t Target) columnsWith(cells []Cell) ([]ir.TableColumn, error) {
	columns := slices.Clone(t.Version.Schema.Columns)
	for i, cell := range cells {
		column, err := t.Column(cell.Column)
		if err != nil {
			return nil, err
		}
		if cellFor(cells, cell.Column) != i {
			return nil, diag.KettleFails.Gapf("it writes the column %q twice", column.Name)
		}
		if _, known := t.Version.Schema.Column(cell.Column); !known {
			columns = append(columns, column)
		}
	}
	return columns, nil
}

func (t Target) position(rows ir.Stream) ir.Expr {
	if !rows.OrderIsSure() {
		t.Values.Notes.Add(diag.AssumedOrder, "")
	}
	return ir.RowNumber(rows.OrderKeys())
}

// Default gives what an insert stores in a column that it leaves out, other than a serial one. The error is a gap.
func (t Target) Default(column ir.TableColumn) (ir.Expr, error) {
	given := column.Default
	if _, isUnknown := given.(*ir.Unavailable); isUnknown {
		t.Values.Evidence().LeavesOut(t.Version.Table.Name.Column(column.Name))
	}
	if given == nil {
		given = ir.Null(column.Type)
	}
	if random.In(given) {
		t.Values.Notes.Add(random.Drawn, column.Name)
	}
	stored, err := t.Values.Assign(t.onKettlesClock(given), column, t.Connection)
	return stored.Expr, err
}

// onKettlesClock moves a default of the current time to Kettle's zone, which the DDL does not know.
func (t Target) onKettlesClock(given ir.Expr) ir.Expr {
	if cast, ok := given.(*ir.Cast); ok {
		return ir.CastTo(t.onKettlesClock(cast.Value), cast.Type)
	}
	if intrinsic.Calls(given, intrinsic.Now) {
		return t.Values.Now()
	}
	return given
}

// Serial gives the number that the database hands to the nth row, from 1, that a writer inserts.
func (t Target) Serial(column ir.TableColumn, nth ir.Expr) ir.Expr {
	last := t.LastSerial(column.Name)
	if literal, ok := last.(*ir.Literal); !ok || literal.Text != "0" {
		nth = ir.Add(last, nth)
	}
	if column.Serial && !t.Version.Schema.Closed {
		t.Values.Notes.Add(assumedSerial, column.Name)
	}
	if !column.Serial && t.seemsSerial(column) {
		return t.assumingSerial(column, ir.CastTo(nth, column.Type))
	}
	return ir.CastTo(nth, column.Type)
}

// LastSerial gives the last number that the database has handed out for a column. It looks at the table as it is, and
// as it was before each write of the run that may have removed rows.
func (t Target) LastSerial(column string) ir.Expr {
	truncateRestarts := t.Connection.Dialect == ir.MySQL || t.Connection.Dialect == ir.SQLServer
	if last := t.Version.Write; t.Truncated && !t.KeepsCounter && truncateRestarts && (last == nil || last.Defines == nil || !ir.IsEmpty(last.Rows)) {
		return ir.Whole(0)
	}
	restarts := func(write *ir.Write) bool {
		return write.Effect == ir.Replace && (write.RestartsCounter || !write.KeepsCounter && truncateRestarts)
	}
	if last := t.Version.Write; last != nil && !t.Version.Settled && last.RestartsCounter && restarts(last) && !last.Alters && ir.IsEmpty(last.Rows) {
		return ir.Whole(max(t.Version.Schema.FirstSerial-1, 0))
	}
	t.Values.Notes.Add(inferredSerial, "")
	highest := []ir.Expr{Highest(t.Version, column)}
	version := t.Version
	for ; version.Write != nil && !version.Settled && !restarts(version.Write); version = version.Previous {
		if _, hadColumn := version.Previous.Schema.Column(column); !hadColumn && version.Previous.Schema.Closed {
			break
		}
		if version.Write.Effect == ir.Replace && !version.Write.Alters || version.Write.Effect == ir.Delete {
			highest = append(highest, Highest(version.Previous, column))
		}
	}
	if first := max(t.Version.Schema.FirstSerial, t.Version.Schema.NextSerial); first > 1 && (version.Write == nil || version.Settled || version.Write.Defines != nil) {
		highest = append(highest, ir.Whole(first-1))
	}
	if len(highest) == 1 {
		return highest[0]
	}
	return ir.Func("greatest", ir.BigInt.Type(), highest...)
}

// Highest gives the largest number in a column of a table, or 0 if it has none.
func Highest(version *ir.Version, column string) ir.Expr {
	scan := version.Scan()
	highest := ir.Bind("highest", ir.Max(ir.CastTo(scan.Column(column), ir.BigInt.Type())))
	rows := &ir.Group{Input: scan, Bindings: []ir.Binding{highest}}
	return ir.Coalesce(&ir.Subquery{Kind: ir.Scalar, Rows: rows, Column: highest.Column}, ir.Whole(0))
}
