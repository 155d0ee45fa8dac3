package tables

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var needsRows = diag.Define(diag.Code{
	ID: "K406", Title: "a run with no rows fails",
	Doc: "A bulk loader empties its table only once a row arrives. Keeping the old rows needs the table's columns, which are not " +
		"known, so a run with no rows fails the build if the table has any. Add the table to the connection's `ddl`.",
	Example: "A PostgreSQL bulk loader set to Truncate, after a query that returns nothing.",
})

// bulk is what the bulk loaders share. They write each value as text, by rules of their own, for the database to read.
type bulk struct {
	load.Address
	fields []bulkField
	// send gives the value that the database reads.
	send func(target load.Table, v ir.Value, format string, column ir.TableColumn) (ir.Expr, error)
}

type bulkField struct {
	load.Mapping
	format string
}

func readBulk(step *rules.Step, formatTag string) (bulk, error) {
	address, err := load.Written(step, "")
	if err != nil {
		return bulk{}, err
	}
	b := bulk{Address: address}
	for _, mapping := range step.Settings.All("mapping") {
		// The tag stream_name holds the table's column.
		column := mapping.Text("stream_name")
		m := load.Mapping{Column: column, Field: cmp.Or(mapping.Text("field_name"), column)}
		b.fields = append(b.fields, bulkField{Mapping: m, format: mapping.Text(formatTag)})
	}
	if len(b.fields) == 0 {
		return b, diag.KettleFails.Gapf("it lists no column to write")
	}
	step.Declared.AllowsCopies = true
	return b, nil
}

func (b bulk) assignments(target load.Table) ([]load.Assignment, error) {
	// Text keeps all of a number's digits, whatever the database does to a double.
	byText := *b.Connection
	assignments := make([]load.Assignment, len(b.fields))
	for i, f := range b.fields {
		field, err := target.Flow.Input.Field(f.Field)
		if err != nil {
			return nil, err
		}
		column, err := target.Column(f.Column)
		if err != nil {
			return nil, err
		}
		sent, err := b.send(target, field.Value(), f.format, column)
		if err != nil {
			return nil, err
		}
		if byText.Dialect = b.Connection.Dialect; ir.TypeOf(sent).Base == ir.Double {
			byText.Dialect = ir.Generic
		}
		stored, err := target.Values.Assign(sent, column, &byText)
		if err != nil {
			return nil, err
		}
		assignments[i] = load.Assignment{Field: field, Column: column, Stored: stored.Expr}
	}
	return assignments, nil
}

// write loads the rows, after emptying the table if it is to be emptied and a row arrives.
func (b bulk) write(target load.Table, input ir.Stream, empties bool) error {
	flow, before := target.Flow, target.Stored()
	target.Truncated = empties
	assignments, err := b.assignments(target)
	if err != nil {
		return err
	}
	rows, err := target.Insert(input, load.Cells(assignments))
	if err != nil {
		return err
	}
	rows = target.RefuseDuplicates(rows, ir.Bool(true), keysAtRisk(target, input, assignments))
	if empties && target.Version.Schema.Closed {
		rows = table.Union(rows.Named("loaded"), before.Where(ir.Not(load.Exists(flow.Input))).Named("kept without input"))
	} else if empties {
		flow.Note(needsRows, "")
		emptied := ir.Stream{Rows: ir.OneRow()}.Where(ir.And(ir.Not(load.Exists(flow.Input)), load.Exists(before)))
		flow.Assert("no rows", emptied, "no row has arrived, and the table's rows cannot be kept without its DDL")
	}
	target.Write(insertEffect(target), rows)
	flow.Emit(flow.Input)
	return nil
}

// printedDate gives what a database reads from a date that is written by a mask, or by the field's own if that is empty.
func printedDate(target load.Table, v ir.Value, mask string, column ir.TableColumn) (ir.Expr, error) {
	v.Format.Mask = cmp.Or(mask, v.Format.Mask)
	if column.Type.Base == ir.Varchar {
		return target.Values.Text(v)
	}
	switch mask := strings.ReplaceAll(v.Format.Mask, "/", "-"); {
	case mask == dayMask:
		return ir.CastTo(v.Expr, ir.Date.Type()), nil
	case mask == secondMask:
		return ir.Func("date_trunc", v.Type(), ir.Text("second"), v.Expr), nil
	case mask == "" && v.Kind == ir.KindTimestamp, v.Type().Base == ir.Date && (mask == "" || mask == millisecondMask):
		return v.Expr, nil
	case mask == "", mask == millisecondMask:
		return ir.Func("date_trunc", v.Type(), ir.Text("millisecond"), v.Expr), nil
	}
	return nil, diag.Construct.Gapf("it writes a date for the column %q by the mask %q", column.Name, v.Format.Mask)
}

const (
	dayMask         = "yyyy-MM-dd"
	secondMask      = "yyyy-MM-dd HH:mm:ss"
	millisecondMask = "yyyy-MM-dd HH:mm:ss.SSS"
)

func isDate(v ir.Value) bool { return v.Kind == ir.KindDate || v.Kind == ir.KindTimestamp }

// untyped passes on a field of unknown type. A loader's format is set for dates only.
func untyped(v ir.Value, mask string) ir.Expr {
	if mask == dayMask {
		return ir.CastTo(v.Expr, ir.Date.Type())
	}
	return v.Expr
}
