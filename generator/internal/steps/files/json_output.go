package files

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jsontext"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var jsonOutput = rules.Rule{
	Types: []string{"JsonOutput"}, Title: "JSON output", Family: family,
	Doc:      "Spells each block of rows as Kettle does: see [JSON](json.md). A file becomes a model with the listed fields.",
	Describe: describeJSONOutput,
}

type jsonMember struct{ field, key string }

type jsonWriter struct {
	members []jsonMember
	// field is empty where the step only writes a file, and file is nil where it writes none.
	field, block string
	file         *output
	// blockRows is 0 where all rows make one block.
	blockRows int64
	// splitsRows makes an object of each member.
	splitsRows bool
}

func describeJSONOutput(step *rules.Step) (rules.Lowering, error) {
	settings, e := step.Settings, expander{step: step}
	w := jsonWriter{block: e.setting("jsonBloc"), splitsRows: settings.Flag("compatibility_mode")}
	if rows, err := strconv.ParseInt(e.setting("nrRowsInBloc"), 10, 32); err == nil {
		w.blockRows = max(rows, 0)
	}
	for _, line := range settings.All("fields/field") {
		w.members = append(w.members, jsonMember{line.Text("name"), cmp.Or(e.expand(line.Text("element")), "null")})
	}
	operation := strings.ToLower(settings.Text("operation_type"))
	if operation != "writetofile" {
		if w.field = e.setting("outputValue"); w.field == "" {
			return nil, cmp.Or[error](e.err, diag.KettleFails.Gapf("its output field has no name"))
		}
	}
	if settings.Ignore("file", "encoding", "AddToResult", "addtoresult"); operation == "writetofile" || operation == "both" {
		export := exportOf(step, settings.Flag("file/append"), "")
		export.Format = "JSON"
		w.file = new(describeOutput(step, export))
		step.Declared.AllowsCopies = w.field == ""
	}
	return w.lower, e.err
}

func (w jsonWriter) lower(flow *rules.Flow) error {
	listed := flow.Input
	listed.Fields = nil
	for _, m := range w.members {
		field, err := flow.Input.Field(m.field)
		if err != nil {
			return err
		}
		listed = listed.Add(m.key, field.Value())
	}
	if w.file != nil && len(listed.Fields) > 0 {
		effect := ir.Replace
		if w.file.appends {
			effect = ir.Append
		}
		flow.Write(w.file.table, table.Write(effect, listed))
	}
	if w.field == "" {
		flow.Emit(flow.Input)
		return nil
	}
	values := make([]ir.Expr, len(w.members))
	for i, field := range listed.Fields {
		values[i] = asJSON(flow.Values, field)
	}
	rows, objects := flow.Input, w.objects(values)
	if w.blockRows != 1 {
		rows, objects = w.inBlocks(flow, objects)
	}
	json := ir.Concat(ir.Text("["), objects, ir.Text("]"))
	if w.block != "" {
		json = ir.Concat(ir.Text("{"+jsontext.Quote(w.block)+":["), objects, ir.Text("]}"))
	}
	flow.Emit(rows.Add(w.field, value.String(json)))
	return nil
}

// asJSON spells a field. What cannot be spelled is a gap only for the tables that the JSON reaches.
func asJSON(values value.Env, field ir.Field) ir.Expr {
	held, format := field.Column.Type, field.Format
	var json ir.Expr
	err := ir.RequireTypes(field.Column)
	switch {
	case err != nil:
	case field.Kind == ir.KindBoolean:
		json = ir.CastTo(field.Column, varchar)
	case field.Kind == ir.KindInteger:
		json = ir.CastTo(ir.CastTo(field.Column, ir.BigInt.Type()), varchar)
	case field.Kind == ir.KindNumber:
		json = intrinsic.RegexGroup.Call(intrinsic.DoubleText.Call(ir.CastTo(field.Column, ir.Double.Type())), ir.Text(`\A-?[0-9].*`))
	case field.Kind == ir.KindBigNumber:
		// Java writes all the places that the database has given, and an exponent for a small number with more than six.
		if precision, scale := held.Digits(); !held.IsExact() || scale > 6 || format.Precision != ir.SizeOf(scale) || format.Length.N != precision {
			err = diag.Construct.Gapf("it writes the BigNumber %q, whose number of places only the run knows", field.Name)
		}
		json = ir.CastTo(field.Column, varchar)
	default:
		if json, err = values.Text(field.Value()); err == nil {
			json = intrinsic.JSONQuote.Call(json).With("for_web", true)
		}
	}
	if err != nil {
		return &ir.Unavailable{Type: varchar.WithNotNull(true), Gap: diag.AsGap(err)}
	}
	return ir.Coalesce(json, jsonNull)
}

// objects spells one row.
func (w jsonWriter) objects(values []ir.Expr) ir.Expr {
	order, separator := hashMapOrder(w.members), ","
	if w.splitsRows {
		order, separator = order[:0], "},{"
		for i := range w.members {
			order = append(order, i)
		}
	}
	if len(order) == 0 {
		return ir.Text("{}")
	}
	var parts []ir.Expr
	before := "{"
	for _, i := range order {
		parts, before = append(parts, ir.Text(before+jsontext.Quote(w.members[i].key)+":"), values[i]), separator
	}
	return ir.Concat(append(parts, ir.Text("}"))...)
}

// hashMapOrder lists the members as Java's HashMap does. A key that is there twice has its first place and its last value.
func hashMapOrder(members []jsonMember) (order []int) {
	for i, m := range members {
		if at := slices.IndexFunc(order, func(earlier int) bool { return members[earlier].key == m.key }); at >= 0 {
			order[at] = i
		} else {
			order = append(order, i)
		}
	}
	buckets := uint32(16)
	for len(order) > int(buckets)/4*3 {
		buckets *= 2
	}
	bucket := func(i int) uint32 {
		var hash uint32
		for _, unit := range utf16.Encode([]rune(members[i].key)) {
			hash = 31*hash + uint32(unit)
		}
		return (hash ^ hash>>16) % buckets
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(bucket(a), bucket(b)) })
	return order
}

// inBlocks gives one row for each block. A full block has the fields of its last row, and any other has nulls.
func (w jsonWriter) inBlocks(flow *rules.Flow, object ir.Expr) (blocks ir.Stream, objects ir.Expr) {
	flow.OrderOf(flow.Input)
	rows, position := flow.Input.Numbered("row_position")
	rows, object = rows.Compute("json_object", object)
	all := &ir.Aggregate{Func: "array_agg", Args: []ir.Expr{object}, Order: ir.Ascending(position), Type: ir.Array.Type()}
	joined, count := ir.Bind("json_objects", intrinsic.SQLJoin.Call(all, ir.Text(","))), ir.Bind("block_rows", ir.CountRows())
	group := &ir.Group{Bindings: []ir.Binding{joined, count}}
	if w.blockRows > 0 {
		before := ir.Sub(position, ir.Whole(1))
		var start *ir.Column
		rows, start = rows.Compute("block_start", ir.Sub(before, ir.Arithmetic(ir.OpMod, before, ir.Whole(w.blockRows))))
		group.Keys = []*ir.Column{start}
		blocks.Key, blocks.Order.Keys = group.Keys, ir.Ascending(start)
	}
	for _, field := range rows.Fields {
		var last ir.Expr = ir.Null(field.Column.Type)
		if w.blockRows > 0 {
			last = ir.If(ir.Eq(ir.CountRows(), ir.Whole(w.blockRows)), intrinsic.Last.Call(field.Column, position), nil)
		}
		binding := ir.Bind(field.Name, last)
		field.Column = binding.Column
		group.Bindings, blocks.Fields = append(group.Bindings, binding), append(blocks.Fields, field)
	}
	group.Input, blocks.Rows = rows.Rows, group
	if w.blockRows == 0 {
		blocks = blocks.Where(ir.Compare(ir.OpGt, count.Column, ir.Whole(0)))
	}
	return blocks, joined.Column
}
