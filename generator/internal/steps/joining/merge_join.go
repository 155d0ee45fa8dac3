package joining

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/setting"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var mergeJoin = rules.Rule{
	Types: []string{"MergeJoin"}, Title: "Merge join", Family: family,
	Doc:      "All four kinds of join, with null keys matching. Where an input is not known to be sorted, a dbt test checks it.",
	Describe: describeMergeJoin,
}

var multiwayMergeJoin = rules.Rule{
	Types: []string{"MultiwayMergeJoin"}, Title: "Multiway merge join", Family: family,
	Doc:      "Inner and full joins of any number of streams, as for Merge join. Keys that ignore case in only some of the streams are a gap.",
	Describe: describeMultiwayMergeJoin,
}

var joinKinds = map[string]ir.JoinKind{"INNER": ir.InnerJoin, "LEFT OUTER": ir.LeftJoin, "RIGHT OUTER": ir.RightJoin, "FULL OUTER": ir.FullJoin}

func describeMergeJoin(step *rules.Step) (rules.Lowering, error) {
	steps := []string{step.Settings.Text("step1"), step.Settings.Text("step2")}
	if err := setting.ReadsFrom(step, steps...); err != nil {
		return nil, err
	}
	kind, ok := joinKinds[strings.ToUpper(step.Settings.Text("join_type"))]
	if !ok {
		return nil, diag.KettleFails.Gapf("it has no join type")
	}
	keys := [][]string{setting.Texts(step, "keys_1/key"), setting.Texts(step, "keys_2/key")}
	if len(keys[0]) != len(keys[1]) {
		return nil, diag.Construct.Gapf("it has %d keys for one input and %d for the other", len(keys[0]), len(keys[1]))
	}
	return func(flow *rules.Flow) error {
		m, err := newMerge(flow, steps, keys)
		if err != nil {
			return err
		}
		m.byReach = m.nullsComeLate()
		if kind == ir.InnerJoin || kind == ir.LeftJoin {
			flow.Emit(m.followFirst(kind))
		} else {
			sides := []side{m.side(m.inputs[0], true), m.side(m.inputs[1], kind == ir.FullJoin)}
			joined := m.join(kind, sides)
			joined.Order = thenBy(thenBy(joined.Order, sides[0].Order), sides[1].Order)
			if m.comesInOtherOrder() {
				joined = m.inWalkedOrder(joined, sides[0], sides[1])
			}
			flow.Emit(joined)
		}
		if m.byReach {
			flow.Note(lateNulls, "")
			return nil
		}
		return m.requireSorted(byRuns)
	}, nil
}

// followFirst joins two inputs where every result comes from a row of the first, whose order it keeps.
func (m *merge) followFirst(kind ir.JoinKind) ir.Stream {
	first, second := m.inputs[0], m.inputs[1]
	other := m.side(second, kind == ir.LeftJoin)
	joined, own := first.stream, side{keys: first.keys}
	if m.byReach {
		joined, own.largest, _ = m.reach(first)
	}
	if !ordering.IsUnique(second.stream, second.keys) {
		joined = ordering.Total(joined)
		joined.Order, joined.Key = ordering.Nested(joined, ir.Stream{Order: other.Order}), nil
	}
	if joined.Rows != first.stream.Rows {
		joined = joined.Named(first.step)
	}
	for _, key := range first.keys {
		own.notNull = append(own.notNull, ir.TypeOf(key).NotNull)
	}
	joined.Rows = &ir.Join{Kind: kind, Left: joined.Rows, Right: other.Rows, On: m.matches([]side{own}, other)}
	return withFieldsOf(joined, other.Stream)
}

func describeMultiwayMergeJoin(step *rules.Step) (rules.Lowering, error) {
	var steps []string
	var keys [][]string
	listed := setting.Texts(step, "keys/key")
	for i := range min(step.Settings.Int("number_input", 0), len(listed)) {
		// Kettle leaves out an input whose hop is disabled.
		if name := step.Settings.Text("step" + strconv.Itoa(i)); slices.ContainsFunc(step.From, func(from string) bool { return strings.EqualFold(from, name) }) {
			steps, keys = append(steps, name), append(keys, strings.Split(strings.TrimRight(listed[i], ","), ","))
		}
	}
	if err := setting.ReadsFrom(step, steps...); err != nil {
		return nil, err
	}
	kind := joinKinds[strings.ToUpper(step.Settings.Text("join_type"))]
	switch {
	case kind != ir.InnerJoin && kind != ir.FullJoin:
		return nil, diag.KettleFails.Gapf("its join type is neither INNER nor FULL OUTER")
	case len(steps) < 2 || len(steps) != len(step.From):
		return nil, diag.Construct.Gapf("it lists keys for %d of its %d inputs, and needs two or more", len(steps), len(step.From))
	case slices.ContainsFunc(keys, func(names []string) bool { return len(names) != len(keys[0]) }):
		return nil, diag.Construct.Gapf("its inputs have different numbers of keys")
	}
	return func(flow *rules.Flow) error {
		m, err := newMerge(flow, steps, keys)
		if err != nil {
			return err
		}
		return m.emitMultiway(kind)
	}, nil
}

func (m *merge) emitMultiway(kind ir.JoinKind) error {
	if err := m.requireOneComparison(); err != nil {
		return err
	}
	sides := make([]side, len(m.inputs))
	for i, in := range m.inputs {
		sides[i] = m.side(in, kind == ir.FullJoin)
	}
	joined := m.join(kind, sides)
	if kind == ir.InnerJoin && m.comesInOtherOrder() {
		var first *ir.Column
		joined, first = joined.Compute("first_position", load.Over(ir.Min(sides[0].position), sides[0].keys...))
		joined.Order = ir.Order{Keys: ir.Ascending(first)}
	}
	// Among the rows of one key, the first input varies fastest.
	for _, s := range slices.Backward(sides) {
		joined.Order = thenBy(joined.Order, s.Order)
	}
	m.flow.Emit(joined)
	if kind == ir.InnerJoin {
		return m.requireSorted(byRuns)
	}
	return m.requireSorted(bySome)
}

// requireOneComparison is for the steps that compare any input with any other, each in the formats of either.
func (m *merge) requireOneComparison() error {
	for _, in := range m.inputs {
		for n, index := range in.fields {
			field, first := in.stream.Fields[index], m.leading[n]
			if field.Kind != first.Kind || field.Format.Descending != first.Format.Descending ||
				field.Kind == ir.KindString && field.Format.IgnoreCase != first.Format.IgnoreCase {
				return diag.Construct.Gapf("its inputs differ in the type, direction or case sensitivity of the key %q", first.Name)
			}
		}
	}
	return nil
}
