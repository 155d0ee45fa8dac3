package reshaping

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/fold"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/setting"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// target is a field that the denormaliser fills from the rows with one key value.
type target struct {
	name, source, nullText, aggregation string
	keyValue                            ir.Expr
	kind                                ir.Kind
	format                              ir.Format
}

var targetTags = value.FormatTags{
	Mask: "target_format", Length: "target_length", Precision: "target_precision",
	Decimal: "target_decimal_symbol", Grouping: "target_grouping_symbol", Currency: "target_currency_symbol",
}

func readTarget(step *rules.Step, line rules.Settings) (target, error) {
	t := target{
		name: line.Text("target_name"), source: line.Text("field_name"), nullText: line.Text("target_null_string"),
		aggregation: strings.ToUpper(line.Text("target_aggregation_type")), format: targetTags.Read(line),
	}
	var err error
	if t.keyValue, err = setting.Value(step, line.Text("key_value")); err != nil {
		return t, err
	}
	if t.kind, err = value.KindNamed(line.Text("target_type")); err != nil {
		return t, err
	}
	switch adds := t.aggregation == "SUM" || t.aggregation == "AVERAGE"; {
	case t.kind == ir.KindUnknown:
		return t, diag.Construct.Gapf("it has no type")
	case adds && !value.IsNumeric(t.kind), t.aggregation == "CONCAT_COMMA" && t.kind != ir.KindString:
		return t, diag.Construct.Gapf("it is the %s of values of type %s", t.aggregation, t.kind)
	case t.aggregation == "AVERAGE" && t.kind == ir.KindBigNumber:
		return t, diag.Construct.Gapf("it is an average of BigNumbers, which fails in Kettle unless the division comes out even")
	}
	return t, nil
}

func (t target) lower(flow *rules.Flow, group *fold.Group, key ir.Expr) (ir.Expr, error) {
	source, err := flow.Input.Field(t.source)
	if err != nil {
		return nil, err
	}
	matches := ir.Eq(key, t.keyValue)
	if literal, ok := ir.AsLiteral(t.keyValue); ok && literal.Text == "" {
		matches = ir.Bool(false)
	}
	if t.aggregation == "COUNT_ALL" {
		count := ir.CountRows()
		count.Filter = matches
		return flow.Values.As(ir.Value{Expr: count, Kind: ir.KindInteger}, t.kind)
	}
	cell, err := t.cell(flow, group, source, matches)
	if err != nil {
		return nil, err
	}
	switch t.aggregation {
	case "SUM":
		return group.Sum(cell), nil
	case "AVERAGE":
		return group.Average(cell), nil
	case "MIN", "MAX":
		return t.extreme(flow, source, cell)
	case "CONCAT_COMMA":
		return concatenate(group, cell.Expr, matches), nil
	}
	if source.Kind == t.kind && t.nullText == "" && source.Format.Trim == "" && source.Format.Choice == nil {
		return group.LastWhere(source.Column, matches), nil
	}
	return group.At(intrinsic.Last, cell.Expr, ir.If(matches, group.Position(), nil)), nil
}

// cell gives the source in the target's type, and null in the rows of other keys.
func (t target) cell(flow *rules.Flow, group *fold.Group, source ir.Field, matches ir.Expr) (ir.Value, error) {
	if t.nullText != "" {
		text, err := flow.Values.Text(source.Value())
		if err != nil {
			return ir.Value{}, err
		}
		matches = ir.And(matches, ir.Compare(ir.OpNe, ir.Func("lower", ir.Varchar.Type(), text), ir.Text(strings.ToLower(t.nullText))))
	}
	flow.Values.Evidence().Is(evidence.Hint, evidence.OfKind(t.kind), source.Column)
	if err := ir.RequireTypes(source.Column); err != nil {
		return ir.Value{}, err
	}
	cell := source.Value().With(ir.If(matches, source.Column, nil))
	if source.Kind == ir.KindString && value.IsTemporal(t.kind) && t.format.Mask != "" {
		cell.Format.Mask, cell.Format.LenientDate = t.format.Mask, false
	}
	if source.Kind != t.kind {
		cell.Expr = group.PerRow(t.name+"_source", cell.Expr)
	}
	converted, err := flow.Values.Convert(cell, t.kind, t.format)
	if err == nil && converted.Fails != nil {
		rows := group.Stream
		converted.Expr = group.PerRow(t.name, converted.Expr)
		flow.FailRun(rows, rules.Failure{When: converted.Fails, Raiser: converted.Expr, Field: t.name, Message: source.Name + " cannot be converted for " + t.name})
	}
	return converted.Value, err
}

// extreme is for the sources whose order is that of their converted values, since Kettle compares in the source's type.
func (t target) extreme(flow *rules.Flow, source ir.Field, cell ir.Value) (ir.Expr, error) {
	key, err := flow.Values.Key(source.Value())
	if err != nil {
		return nil, err
	}
	keepsOrder := source.Kind == t.kind || value.IsNumeric(source.Kind) && value.IsNumeric(t.kind) || value.IsTemporal(source.Kind) && value.IsTemporal(t.kind)
	isRespelled := source.Kind == ir.KindString && !slices.Contains([]ir.Expr{key, ordering.TextOf(key)}, ir.Expr(source.Column))
	if !keepsOrder || source.Kind == ir.KindBinary || source.Format.Descending || isRespelled {
		return nil, diag.Construct.Gapf("it is the %s of %q, which does not compare as the target's values do", t.aggregation, source.Name)
	}
	pick := func(function string, of ir.Expr) ir.Expr {
		function, args := value.Extreme(function, of)
		return &ir.Aggregate{Func: function, Args: args, Type: ir.TypeOf(of).Nullable()}
	}
	if t.aggregation == "MAX" {
		return pick("max", flow.Values.EmptyAsNull(cell)), nil
	}
	if fold.NullIsSmallest(flow.Values) {
		// The minimum then starts as null, and nothing is smaller.
		return ir.Null(cell.Type()), nil
	}
	return pick("min", cell.Expr), nil
}

// concatenate joins values with commas. Once there is one, Kettle spells each later null out.
func concatenate(group *fold.Group, cell, matches ir.Expr) ir.Expr {
	order := ir.Ascending(group.Position())
	seen := group.PerRow("values_so_far", &ir.Window{Func: "count", Args: []ir.Expr{cell}, Partition: group.Partition, Order: order, Type: wholeNumber})
	text := ir.If(ir.And(matches, ir.Compare(ir.OpGt, seen, ir.Whole(0))), ir.Coalesce(cell, ir.Text("null")), nil)
	texts := group.InOrder(group.PerRow("listed_text", text))
	return intrinsic.Concatenate.Call(texts, ir.Text(",")).With("keep_leading_empty", true)
}
