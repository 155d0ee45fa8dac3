package files

import (
	"cmp"
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/piece"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// field is a line of a reader's grid.
type field struct {
	piece.Piece
	nullText string
	repeats  bool
}

// readFields reads the grid, and gives the layout its fields. The error is a gap.
func readFields(step *rules.Step, layout *feed.Layout, locale string) ([]field, error) {
	var fields []field
	for _, line := range step.Settings.All("fields/field") {
		p, err := piece.Read(line, value.UsualTags)
		if err != nil {
			return nil, err
		}
		p.Kind, p.Format.Locale = cmp.Or(p.Kind, ir.KindString), locale
		f := field{Piece: p, nullText: line.Text("nullif"), repeats: line.Flag("repeat")}
		// A mask that cannot be translated is refused here, where no input is needed.
		probe := step.Values
		probe.Notes = &diag.Notes{}
		if _, err := f.parse(probe, &ir.Column{Name: p.Name, Type: varchar}); err != nil {
			return nil, err
		}
		fields = append(fields, f)
		layout.Fields = append(layout.Fields, feed.Field{Name: p.Name})
		line.Ignore("position", "width")
	}
	return fields, nil
}

// parse reads a text as the field's type. The String that holds the text gets no currency symbol from Kettle.
func (f field) parse(values value.Env, text ir.Expr) (value.Checked, error) {
	format := f.Format
	format.Currency = ""
	parsed, err := values.Convert(ir.Value{Expr: text, Kind: ir.KindString, Format: format}, f.Kind, f.Format)
	if err != nil {
		err = fmt.Errorf("field %q: %w", f.Name, err)
	}
	return parsed, err
}

// typing gives a reader's fields their values one by one, and gathers the ways in which that fails.
type typing struct {
	flow *rules.Flow
	// values gives null for unreadable text where the step goes on after it.
	values    value.Env
	forgiving bool
	rows      ir.Stream
	failures  []rules.Failure
}

func startTyping(flow *rules.Flow, rows ir.Stream, forgiving bool) *typing {
	t := &typing{flow: flow, values: flow.Values, forgiving: forgiving, rows: rows}
	if forgiving {
		t.values = t.values.Forgiving()
	}
	return t
}

// read sets a field from a text.
func (t *typing) read(index int, f field, text ir.Expr) error {
	return t.readUnless(index, f, nil, text)
}

// readUnless is read, for the rows in which a value that needs no reading is null. That value may be nil.
func (t *typing) readUnless(index int, f field, ready, text ir.Expr) error {
	if f.Kind != ir.KindString && (t.forgiving || !isTidiedColumn(text)) {
		t.rows, text = t.rows.Compute(f.Name+"_text", text)
	}
	parsed, err := f.parse(t.values, text)
	if err != nil {
		return err
	}
	if ready != nil {
		parsed.Expr = ir.Coalesce(ir.CastTo(ready, parsed.Type().Nullable()), parsed.Expr)
	}
	t.set(index, f, parsed)
	if last := len(t.failures) - 1; t.forgiving && parsed.Fails != nil {
		t.failures[last].When = ir.And(ir.Compare(ir.OpNe, value.Trim(text, f.Format.Trim), empty), ir.IsNull(t.rows.Fields[index].Column))
	}
	return nil
}

// isTidiedColumn holds for a column that has only lost its white space, which is short enough to repeat.
func isTidiedColumn(text ir.Expr) bool {
	if intrinsic.Calls(text, intrinsic.BlankAsEmpty, intrinsic.Trim) {
		text = ir.Operands(text)[0]
	}
	_, isColumn := text.(*ir.Column)
	return isColumn
}

// readsOnly reports whether an expression needs no columns but those of some rows.
func readsOnly(e ir.Expr, rows ir.Relation) bool {
	available, only := map[ir.Expr]bool{}, true
	for _, column := range ir.Available(rows) {
		available[column] = true
	}
	ir.Walk(e, func(e ir.Expr) {
		_, isColumn := e.(*ir.Column)
		only = only && (!isColumn || available[e])
	})
	return only
}

func (t *typing) set(index int, f field, v value.Checked) {
	t.rows = t.rows.Set(index, v.Value)
	if v.Fails != nil {
		t.failures = append(t.failures, rules.Failure{When: v.Fails, Field: f.Name})
	}
}

// failRun fails the run on the rows that cannot be read. One test serves all fields, and shows each row's file, number and text.
func (t *typing) failRun(landing rules.Landing) {
	if len(t.failures) == 0 {
		return
	}
	shown := t.rows
	if readsOnly(t.fails(), landing.Rows.Rows) {
		shown = landing.Rows
	}
	shown = shown.Where(t.fails())
	shown.Fields = nil
	for _, fact := range []feed.Fact{feed.FileName, feed.FileRow} {
		if column, ok := landing.Facts[fact].(*ir.Column); ok {
			shown = shown.Add(string(fact), ir.Value{Expr: column})
		}
	}
	shown.Fields = append(shown.Fields, landing.Rows.Fields...)
	t.flow.Assert("unreadable", shown, "a value cannot be read as its field's type")
}

// fails is true for the rows with an unreadable value.
func (t *typing) fails() ir.Expr {
	var conditions []ir.Expr
	for _, failure := range t.failures {
		conditions = append(conditions, failure.When)
	}
	return ir.Or(conditions...)
}

// errorCount counts a row's unreadable values.
func (t *typing) errorCount() ir.Expr {
	var count ir.Expr = ir.Whole(0)
	for i, failure := range t.failures {
		if one := ir.If(failure.When, ir.Whole(1), ir.Whole(0)); i == 0 {
			count = one
		} else {
			count = ir.Add(count, one)
		}
	}
	return count
}

// errorFields joins the names of a row's unreadable fields.
func (t *typing) errorFields(separator string) ir.Expr {
	if len(t.failures) == 0 {
		return empty
	}
	var parts []ir.Expr
	for _, failure := range t.failures {
		parts = append(parts, ir.If(failure.When, ir.Text(separator+failure.Field), empty))
	}
	return ir.Func("substr", varchar, ir.Concat(parts...), ir.Whole(int64(len(separator)+1)))
}

// repeat fills the nulls of each repeated field from the rows above, within a partition. With blanks, empty text counts as null.
func (t *typing) repeat(fields []field, blanks bool, partition ...ir.Expr) {
	for i, f := range fields {
		if !f.repeats {
			continue
		}
		own := t.rows.Fields[i].Value()
		given := own.Expr
		if blanks && f.Kind == ir.KindString {
			given = ir.NullIf(given, empty)
		}
		t.rows = t.rows.Set(i, own.With(&ir.Window{
			Func: "last_value", Args: []ir.Expr{given}, IgnoreNulls: true, Partition: partition,
			Order: t.flow.OrderOf(t.rows), Frame: ir.RowsSoFar(), Type: own.Type().Nullable(),
		}))
	}
}
