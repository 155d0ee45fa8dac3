package generating

import (
	"cmp"
	"math/big"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/setting"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var addSequence = rules.Rule{
	Types: []string{"Sequence"}, Title: "Add sequence", Family: family,
	Doc: "`row_number()`, with the counter's start, increment and maximum. " +
		"A [database sequence](statements.md#sequences) goes on from a known number. Steps that share a counter take turns at it.",
	Describe: describeAddSequence,
}

var changingSequence = rules.Rule{
	Types: []string{"FieldsChangeSequence"}, Title: "Add value fields changing sequence", Family: family,
	Doc:      "`row_number()` within each run of neighbouring rows whose listed fields are equal.",
	Describe: describeChangingSequence,
}

// unreachedPeriod is a number of rows past which a counter is taken never to wrap. It lets the default maximum of
// 999999999 leave no trace in the SQL.
const unreachedPeriod = 900_000_000

type counter struct{ start, increment, maximum ir.Expr }

func describeAddSequence(step *rules.Step) (rules.Lowering, error) {
	step.Settings.Ignore("connection", "schema", "seqname")
	name := step.Settings.Text("valuename")
	if step.Settings.Flag("use_database") {
		return describeDatabaseSequence(step, name)
	}
	if !step.Settings.Flag("use_counter") {
		return nil, diag.KettleFails.Gapf("it uses neither a counter nor a database sequence")
	}
	step.Declared.Counter = cmp.Or(step.Settings.Text("counter_name"), name)
	step.Declared.AllowsCopies = true
	var numbers [3]ir.Expr
	for i, path := range []string{"start_at", "increment_by", "max_value"} {
		var err error
		if numbers[i], err = setting.Whole(step, path); err != nil {
			return nil, err
		}
	}
	c := counter{start: numbers[0], increment: numbers[1], maximum: numbers[2]}
	return func(flow *rules.Flow) error {
		flow.OrderOf(flow.Input)
		stream, position := flow.Input.Numbered("row_position")
		var draw ir.Expr = position
		if flow.Drawn != nil {
			draw = ir.Add(position, ir.Coalesce(flow.Drawn, ir.Whole(0)))
		} else if order := flow.Input.OrderKeys(); len(order) == 1 && len(flow.Input.Key) == 1 && order[0].Value == flow.Input.Key[0] && c.at(position) != draw {
			// So short a window is better repeated than given a select of its own.
			draw = ir.RowNumber(order)
		}
		flow.Emit(stream.Add(name, ir.Value{Expr: c.at(draw), Kind: ir.KindInteger}))
		return nil
	}, nil
}

// at is the counter's value for the row at a position from 1.
func (c counter) at(position ir.Expr) ir.Expr {
	steps := ir.Sub(position, ir.Whole(1))
	if period := c.period(); period != nil {
		steps = ir.Coalesce(ir.Arithmetic(ir.OpMod, steps, period), steps)
	} else if isOne(c.start) && isOne(c.increment) {
		return position
	}
	if !isOne(c.increment) {
		steps = ir.Mul(steps, c.increment)
	}
	if start, isFixed := setting.Fixed(c.start); isFixed && start == 0 {
		return steps
	}
	return ir.Add(steps, c.start)
}

// period is the number of values after which the counter starts again. It is nil or null if it never does.
func (c counter) period() ir.Expr {
	if c.maximum == nil {
		return nil
	}
	start, fixedStart := setting.Fixed(c.start)
	increment, fixedIncrement := setting.Fixed(c.increment)
	maximum, fixedMaximum := setting.Fixed(c.maximum)
	if !fixedStart || !fixedIncrement || !fixedMaximum {
		span := ir.Sub(c.maximum, c.start)
		sign := func(of ir.Expr) ir.Expr { return ir.Func("sign", ir.BigInt.Type(), of) }
		wraps := ir.Compare(ir.OpGt, span, ir.Whole(0))
		if !fixedIncrement || increment <= 0 {
			wraps = ir.Eq(ir.Mul(sign(span), sign(c.increment)), ir.Whole(1))
		}
		if !isOne(c.increment) {
			span = value.Divide(span, ir.NullIf(c.increment, ir.Whole(0)))
		}
		return ir.If(wraps, ir.Add(span, ir.Whole(1)), nil)
	}
	span := new(big.Int).Sub(big.NewInt(maximum), big.NewInt(start))
	if span.Sign()*cmp.Compare(increment, 0) <= 0 || span.Quo(span, big.NewInt(increment)).Cmp(big.NewInt(unreachedPeriod)) > 0 {
		return nil
	}
	return ir.Whole(span.Int64() + 1)
}

func isOne(number ir.Expr) bool {
	n, _ := setting.Fixed(number)
	return n == 1
}

func describeChangingSequence(step *rules.Step) (rules.Lowering, error) {
	name, fields := step.Settings.Text("resultfieldName"), setting.Names(step, "fields/field")
	start, err := setting.WholeOr(step, "start", ir.Whole(1))
	if err != nil {
		return nil, err
	}
	increment, err := setting.WholeOr(step, "increment", ir.Whole(1))
	return func(flow *rules.Flow) error {
		keys, err := ordering.Keys(flow.Values, flow.Input, ordering.NamesOrAll(flow.Input, fields))
		if err != nil {
			return err
		}
		runs := ordering.Runs(flow, flow.Check(flow.Input), ordering.Exprs(keys))
		stream, position := runs.Stream.Compute("row_in_run", runs.RowNumber(flow))
		if !ordering.IsUnique(stream, ordering.Values(stream.Order.All())) {
			// Rows that tied now differ.
			stream.Order = stream.Order.Then(ir.Ascending(position)...)
		}
		if name != "" {
			stream = stream.Add(name, ordering.Count(counter{start: start, increment: increment}.at(position)))
		}
		flow.Emit(stream)
		return nil
	}, err
}
