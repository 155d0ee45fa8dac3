package files

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// textFinder is a step that finds a text for each field in a document, and then trims, converts and repeats it.
type textFinder struct {
	fields []field
	extras []extra
}

// readFinder reads the settings that such steps share. more are the extras that come after the row number. The error is a gap.
func readFinder(step *rules.Step, layout *feed.Layout, more ...extra) (r textFinder, err error) {
	settings := step.Settings
	settings.Ignore("include_field", "rownum_field")
	layout.KeepsEmptyText, layout.Limit = true, int64(max(settings.Int("limit", 0), 0))
	if settings.Flag("include") {
		r.extras = append(r.extras, extra{name: settings.Text("include_field"), fact: feed.Path, length: 250})
	}
	if settings.Flag("rownum") {
		r.extras = append(r.extras, extra{name: settings.Text("rownum_field"), fact: feed.Row, length: 10})
	}
	r.extras = slices.DeleteFunc(slices.Concat(r.extras, more, fileExtras(step, false)), func(e extra) bool { return e.name == "" })
	for i, e := range r.extras {
		r.extras[i].name = step.Variables.Template(e.name).Fix()
	}
	landFacts(layout, r.extras)
	if r.fields, err = readFields(step, layout, ""); err != nil {
		return r, err
	}
	for i, line := range settings.All("fields/field") {
		r.fields[i].Name, r.fields[i].repeats = step.Variables.Template(r.fields[i].Name).Fix(), line.FlagOr("repeat", true)
		layout.Fields[i].Name = r.fields[i].Name
	}
	if step.HasErrorHop && (layout.Limit > 0 || slices.ContainsFunc(r.fields, func(f field) bool { return f.repeats })) {
		return r, diag.Construct.Gapf("it has an error hop together with a limit or a repeated field")
	}
	return r, nil
}

// fileOrField is the read of a step that takes its files from its grid, or with a switch, from a field of its input.
func fileOrField(step *rules.Step, layout feed.Layout, fromField bool, fieldTag string) feed.Read {
	read := listedFiles(step, layout, false)
	if name := step.Settings.Text(fieldTag); fromField {
		read = feed.Read{Layout: layout, NamedBy: name, KeepsInput: true}
		if name == "" {
			read.Unlandable = diag.KettleFails.Gapf("it names no field to take file names from")
		}
	}
	return read
}

// needsAFile makes a read fail without a file. Kettle is content with one from any line of the grid, and intake asks for one from each.
func needsAFile(read feed.Read) feed.Read {
	if !slices.ContainsFunc(read.Sources, func(source feed.Source) bool { return source.Required }) {
		for i := range read.Sources {
			read.Sources[i].Required = true
		}
	}
	return read
}

// typed gives the fields their values, and deals with the rows that fail. The rows have a text for each field, after the fields
// that the step keeps of its input.
func (r textFinder) typed(flow *rules.Flow, landing rules.Landing, kept []ir.Field, errorCode string) (ir.Stream, error) {
	t := startTyping(flow, landing.Rows, flow.HasErrorHop)
	var isBroken []ir.Expr
	for i, f := range r.fields {
		text := value.Trim(landing.Rows.Fields[i].Column, f.Format.Trim)
		if f.repeats {
			t.rows, text = t.rows.Compute(f.Name+"_trimmed", text)
		}
		f.Format.Trim = ""
		if err := t.read(i, f, text); err != nil {
			return ir.Stream{}, err
		}
		own := t.rows.Fields[i].Value()
		if f.repeats {
			t.rows = t.rows.Set(i, own.With(repeated(flow, t.rows, own.Expr, text)))
		} else if len(isBroken) > 0 {
			// Kettle stops at a row's first unreadable value.
			t.rows = t.rows.Set(i, own.With(ir.If(ir.NotTrue(ir.Or(isBroken...)), own.Expr, nil)))
		}
		if flow.HasErrorHop && len(t.failures) > len(isBroken) {
			isBroken = append(isBroken, t.failures[len(isBroken)].When)
		}
	}
	if !flow.HasErrorHop {
		t.failRun(landing)
	}
	rows := after(kept, t.rows)
	if flow.Check(rows); len(isBroken) > 0 {
		var fails *ir.Column
		rows, fails = rows.Compute("is_unreadable", ir.IsTrue(t.fails()))
		rows = rows.Named("typed")
		rejected := rows.Where(fails)
		for _, e := range r.extras {
			rejected = rejected.Add(e.name, value.Null(cmp.Or(factKinds[e.fact.Type().Base], ir.KindString), ir.Format{}))
		}
		flow.Reject(rules.Rejection{Stream: rejected, Count: ir.Whole(1), Codes: ir.Text(errorCode), Fields: ir.Null(varchar), Cause: t.errorFields(", ")})
		rows = rows.Where(ir.Not(fails))
	}
	facts := landing.Facts
	if slices.ContainsFunc(r.extras, func(e extra) bool { return e.fact == feed.Row }) && (len(isBroken) > 0 || facts[feed.Row] == nil) {
		facts[feed.Row] = ir.RowNumber(flow.OrderOf(rows))
	}
	return addExtras(flow, rows, facts, r.extras), nil
}

// repeated takes the value of the last row whose text was not empty.
func repeated(flow *rules.Flow, rows ir.Stream, own, text ir.Expr) ir.Expr {
	last := &ir.Window{
		Func: "last_value", Args: []ir.Expr{ir.If(ir.Compare(ir.OpNe, text, empty), own, nil)}, IgnoreNulls: true,
		Order: flow.OrderOf(rows), Frame: ir.RowsSoFar(), Type: ir.TypeOf(own).Nullable(),
	}
	return ir.Coalesce(last, own)
}

// keptInput gives the fields of the rows that name a step's files, if it keeps them.
func keptInput(flow *rules.Flow) []ir.Field {
	if !flow.Declared.Files.Reads.KeepsInput {
		return nil
	}
	return flow.Input.Fields
}

// after puts some fields before those of a stream.
func after(first []ir.Field, rows ir.Stream) ir.Stream {
	if len(first) == 0 {
		return rows
	}
	own := rows.Fields
	rows.Fields = first
	for _, field := range own {
		rows = rows.Add(field.Name, field.Value())
	}
	return rows
}
