package files

import (
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jsonpath"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var jsonNull = ir.Text("null")

// jsonInField is one lowering of a JSON input step that reads a field.
type jsonInField struct {
	jsonReader
	flow *rules.Flow
	// rows has the input's fields until the values are read.
	rows ir.Stream
	from ir.Field
	// isUnread is true where Kettle cannot parse the document.
	isUnread ir.Expr
}

func (r jsonReader) lowerField(flow *rules.Flow) error {
	from, err := flow.Input.Field(r.source)
	if err != nil {
		return err
	}
	flow.Values.Evidence().Is(evidence.Firm, evidence.Text, from.Column)
	switch err := ir.RequireTypes(from.Column); {
	case err != nil:
		return err
	case from.Kind != ir.KindString:
		return diag.KettleFails.Gapf("it reads JSON from %q, which is not a String", from.Name)
	case r.limit > 0 && flow.HasErrorHop:
		return diag.Construct.Gapf("it has both a limit and an error hop")
	}
	j := &jsonInField{jsonReader: r, flow: flow, rows: flow.Input, from: from}
	document := j.document()
	var found []ir.Expr
	if slices.ContainsFunc(r.paths, func(path jsonpath.Path) bool { return !path.FindsOne() }) {
		found = j.findAll(document)
	} else {
		found = j.findOne(document)
	}
	if r.limit > 0 {
		j.rows.Rows = &ir.Limit{Input: j.rows.Rows, Order: flow.OrderOf(j.rows), Count: r.limit}
	}
	return j.emit(found)
}

func (j *jsonInField) compute(name string, e ir.Expr) ir.Expr {
	var column *ir.Column
	j.rows, column = j.rows.Compute(name, e)
	return column
}

// check deals with the rows on which Kettle fails, whatever field is at fault.
func (j *jsonInField) check(when ir.Expr, message string) {
	failure := rules.Failure{When: when, Message: message, Field: j.from.Name, Code: "JsonInput001"}
	j.rows = j.flow.Check(j.rows, failure)
}

// document gives the valid JSON of each row. Kettle's parser takes much that is not JSON, and the build stops on that.
// It is sure to fail on a text that is cut short, and to take plain words for one string.
func (j *jsonInField) document() ir.Expr {
	given := ir.CastTo(j.from.Column, varchar)
	source := intrinsic.JSONSource.Call(given)
	if slices.ContainsFunc(j.paths, func(path jsonpath.Path) bool { return len(path) == 0 }) {
		source = intrinsic.JSONTrim.Call(ir.Coalesce(given, ir.Text("{}")))
	}
	text := j.compute("json", source)
	fault := j.compute("json_fault", intrinsic.JSONFault.Call(text))
	isCut := ir.Compare(ir.OpSame, fault, ir.Text(intrinsic.JSONCutShort))
	j.flow.Assert("not JSON", j.rows.Where(ir.Compare(ir.OpNe, fault, ir.Text(intrinsic.JSONCutShort))),
		fmt.Sprintf("%s holds a text that is not strict JSON, or is nested too deeply", j.from.Name))
	document := j.compute("document", ir.If(ir.And(ir.IsNull(fault), ir.Compare(ir.OpNe, text, jsonNull)), text, nil))
	j.isUnread = ir.Or(isCut, ir.Eq(text, jsonNull))
	return document
}

// checkDocument deals with the documents that Kettle cannot parse, or in which the paths fail.
func (j *jsonInField) checkDocument(faults []ir.Expr) {
	message := fmt.Sprintf("the JSON in %s is cut short, or the paths do not fit it", j.from.Name)
	j.check(ir.Or(append([]ir.Expr{j.isUnread}, faults...)...), message)
}

// findOne gives the JSON that each path finds, where none can find more than one value.
func (j *jsonInField) findOne(document ir.Expr) (found []ir.Expr) {
	var missing []ir.Expr
	for i, path := range j.paths {
		json := document
		for _, step := range path {
			if step.Kind == jsonpath.Member {
				json = intrinsic.JSONMember.Call(json, ir.Text(step.Key))
			} else {
				json = intrinsic.JSONElement.Call(json, ir.Whole(int64(step.Positions[0])))
			}
		}
		found = append(found, j.compute(j.fields[i].Name+"_json", json))
		if !j.IgnoresMissing {
			missing = append(missing, ir.Eq(ir.Coalesce(found[i], jsonNull), jsonNull))
		}
	}
	j.checkDocument(missing)
	return found
}

// sharedStart gives the steps with which all of several paths begin, short of the last step of any.
func sharedStart(paths []jsonpath.Path) (start []string) {
	for len(paths) > 1 {
		for _, path := range paths {
			if len(path) <= len(start)+1 || path.Spelled()[len(start)] != paths[0].Spelled()[len(start)] {
				return start
			}
		}
		start = append(start, paths[0].Spelled()[len(start)])
	}
	return nil
}

// findAll repeats each row for the values that the paths find. Kettle pairs those off by their positions alone.
func (j *jsonInField) findAll(document ir.Expr) (found []ir.Expr) {
	var lists, counts, faults []ir.Expr
	var parents ir.Expr
	start := sharedStart(j.paths)
	if len(start) > 0 {
		parents = j.compute("parents", intrinsic.JSONPath.Call(document).With("steps", start))
	}
	for i, path := range j.paths {
		list := intrinsic.JSONPath.Call(document)
		if parents != nil {
			list = intrinsic.JSONSteps.Call(parents)
		}
		list = list.With("steps", path.Spelled()[len(start):])
		if j.MissingAsNull {
			list = list.With("missing_as_null", true)
		}
		lists = append(lists, j.compute(j.fields[i].Name+"_values", list))
		counts = append(counts, intrinsic.JSCount.Call(lists[i]))
		if !j.IgnoresMissing {
			faults = append(faults, ir.Not(intrinsic.JSONHasValue.Call(lists[i])))
		}
	}
	differs := func(a, b ir.Expr) ir.Expr {
		return ir.IsTrue(ir.Compare(ir.OpNe, ir.NullIf(a, ir.Whole(0)), ir.NullIf(b, ir.Whole(0))))
	}
	var uneven []ir.Expr
	for i, count := range counts[1:] {
		faults = append(faults, differs(counts[i], count))
	}
	if len(counts) > 2 && j.IgnoresMissing {
		most := j.compute("most_values", ir.Func("greatest", ir.BigInt.Type(), counts...))
		for _, count := range counts {
			uneven = append(uneven, differs(count, most))
		}
	}
	j.checkDocument(faults)
	if len(uneven) > 0 {
		// Kettle compares neighbours only. It meets the others later, and not even an error hop gets it past them.
		j.flow.Assert("uneven", j.rows.Where(ir.Or(uneven...)), "the paths find different numbers of values")
	}

	paired := intrinsic.JSONRows.Call(lists...)
	if j.KeepsNulls {
		paired = paired.With("keeps_nulls", true)
	}
	row := &ir.Column{Name: "json_values", Type: varchar.WithNotNull(true)}
	array := j.compute("json_rows", paired)
	j.rows, _ = ordering.Unnest(j.rows, array, row)
	if len(lists) == 1 {
		return []ir.Expr{row}
	}
	for i, f := range j.fields {
		found = append(found, j.compute(f.Name+"_json", intrinsic.SQLSplitPart.Call(row, ir.Func("chr", varchar, ir.Whole(31)), ir.Whole(int64(i+1)))))
	}
	return found
}

// emit gives the values their types, and adds them to the input's fields.
func (j *jsonInField) emit(found []ir.Expr) error {
	own := j.rows
	own.Fields = nil
	for _, f := range j.fields {
		own.Fields = append(own.Fields, ir.Field{Name: f.Name})
	}
	t := startTyping(j.flow, own, j.flow.HasErrorHop)
	for i, f := range j.fields {
		given := found[i]
		if !value.IsNumeric(f.Kind) {
			text := intrinsic.JSONText.Call(given).With("style", "kettle")
			if given = text; f.Kind != ir.KindString {
				given = text.With("nested", "written")
			}
		}
		if err := t.readJSON(i, f, given); err != nil {
			return err
		}
	}
	inputs, values := j.rows.Fields, t.rows.Fields
	j.rows = t.rows
	j.rows.Fields = inputs
	if j.flow.HasErrorHop {
		j.check(t.fails(), "")
	} else if len(t.failures) > 0 {
		j.flow.Assert("unreadable", j.rows.Where(t.fails()), "a JSON value cannot be read as its field's type")
	}
	t.rows = j.rows
	t.rows.Fields = values
	t.repeat(j.fields, false)

	rows := t.rows
	if rows.Fields = inputs; j.removesSource {
		rows = rows.Remove(rows.Index(j.source))
	}
	for _, field := range t.rows.Fields {
		rows = rows.Add(field.Name, field.Value())
	}
	for _, e := range j.extras {
		v := value.String(ir.Null(varchar))
		if e.fact == feed.Row {
			v = ir.Value{Expr: ir.RowNumber(j.flow.OrderOf(rows)), Kind: ir.KindInteger}
		}
		v.Format.Length = ir.SizeOf(e.length)
		rows = rows.Add(e.name, v)
	}
	j.flow.Emit(rows)
	return nil
}
