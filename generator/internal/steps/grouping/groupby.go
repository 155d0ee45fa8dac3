package grouping

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/fold"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/setting"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var groupBy = rules.Rule{
	Types: []string{"GroupBy"}, Title: "Group by", Family: family,
	Doc: "A plain `group by` where the stream is sorted on the keys, and otherwise one row for each run of neighbouring rows. " +
		"Covers every aggregate, including all rows, line numbers, and always giving back a row.",
	Describe: describeGroupBy,
}

var memoryGroupBy = rules.Rule{
	Types: []string{"MemoryGroupBy"}, Title: "Memory group by", Family: family,
	Doc:      "A plain `group by`, with every aggregate. Kettle gives the groups in the order of a hash table, so a later step that depends on it assumes the order of the keys.",
	Describe: describeMemoryGroupBy,
}

// grouping is what both grouping steps are set to do.
type grouping struct {
	keys          []string
	aggregates    []aggregate
	alwaysGiveRow bool
	inMemory      bool
}

func readGrouping(step *rules.Step, inMemory bool) (grouping, error) {
	g := grouping{keys: setting.Names(step, "group/field"), inMemory: inMemory}
	counts := false
	for _, field := range step.Settings.All("fields/field") {
		a, err := readAggregate(step, field, inMemory)
		if err != nil {
			return g, err
		}
		g.aggregates, counts = append(g.aggregates, a), counts || a.isCount()
	}
	g.alwaysGiveRow = step.Settings.FlagOr("give_back_row", counts)
	return g, nil
}

func describeGroupBy(step *rules.Step) (rules.Lowering, error) {
	step.Settings.Ignore("directory", "prefix", "ignore_aggregate", "field_ignore")
	allRows, lineField := step.Settings.Flag("all_rows"), step.Settings.Text("linenr_fieldname")
	if !step.Settings.Flag("add_linenr") {
		lineField = ""
	}
	g, err := readGrouping(step, false)
	step.Declared.Blocks = len(g.keys) == 0
	return func(flow *rules.Flow) error {
		keys, err := ordering.Keys(flow.Values, flow.Input, g.keys)
		if err != nil {
			return err
		}
		runs := ordering.Runs(flow, flow.Input, ordering.Exprs(keys))
		if allRows {
			return g.emitAllRows(flow, runs, lineField)
		}
		return g.emitGroups(flow, runs, keys)
	}, err
}

func describeMemoryGroupBy(step *rules.Step) (rules.Lowering, error) {
	step.Declared.Blocks = true
	g, err := readGrouping(step, true)
	return func(flow *rules.Flow) error {
		keys, err := ordering.Keys(flow.Values, flow.Input, g.keys)
		if err != nil {
			return err
		}
		// A key is found by its hash code, which knows nothing of case or trimming.
		for i, key := range keys {
			keys[i].Expr = value.Identity(ordering.Plain(flow.Values.EmptyAsNull(key.Field.Value())))
		}
		partition := ordering.Exprs(keys)
		return g.emitGroups(flow, ordering.Groups{Stream: flow.Input, Partition: partition, Order: ir.Order{Assumed: ir.Ascending(partition...)}}, keys)
	}, err
}

func (g grouping) emitGroups(flow *rules.Flow, groups ordering.Groups, keys []ordering.Key) error {
	group := fold.New(flow, groups, keys)
	onEmpty := make([]ir.Expr, len(keys))
	for _, key := range keys {
		group.Keep(key.Field)
	}
	sqlGivesRow := len(keys) == 0
	for _, a := range g.aggregates {
		result, err := a.lower(flow, group)
		if err != nil {
			return err
		}
		group.Add(a.name, fold.OrZero(flow.Values, result))
		onEmpty = append(onEmpty, a.ofNoRows(flow, result))
		sqlGivesRow = sqlGivesRow && !a.differsOnNoRows(flow)
	}
	switch {
	case !g.alwaysGiveRow:
		flow.Emit(group.RowsOfInput())
	case sqlGivesRow:
		rows, _ := group.Rows()
		flow.Emit(rows)
	default:
		flow.Emit(orOneRow(group.RowsOfInput(), onEmpty))
	}
	return nil
}

// orOneRow gives a row of the given values, nil for null, in place of no rows.
func orOneRow(groups ir.Stream, values []ir.Expr) ir.Stream {
	groups, present := groups.Compute("is_group", ir.Bool(true))
	out, renaming := groups.Optional("groups", present)
	out.Rows, out.Key = &ir.Join{Kind: ir.LeftJoin, Left: ir.OneRow(), Right: out.Rows, On: ir.Bool(true)}, nil
	for i, value := range values {
		if value == nil || ir.IsNullLiteral(value) {
			continue
		}
		field := out.Fields[i]
		if groups.Fields[i].Column.Type.NotNull {
			out = out.Set(i, field.Value().With(ir.Coalesce(field.Column, value)))
		} else {
			out = out.Set(i, field.Value().With(ir.If(ir.IsNull(renaming[present]), value, field.Column)))
		}
	}
	return out
}
