package generating

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var randomValue = rules.Rule{
	Types: []string{"RandomValue"}, Title: "Generate random value", Family: family,
	Doc:      "Each kind of value, drawn [once in each build](sql.md#random-values). With no input it makes one row.",
	Describe: describeRandomValue,
}

func describeRandomValue(step *rules.Step) (rules.Lowering, error) {
	step.Declared.IsSource, step.Declared.AllowsCopies = len(step.From) == 0, len(step.From) > 0
	lines := step.Settings.All("fields/field")
	names, kinds := make([]string, len(lines)), make([]string, len(lines))
	for i, line := range lines {
		names[i], kinds[i] = line.Text("name"), line.Text("type")
		if draw(kinds[i]).Expr == nil {
			return nil, diag.Construct.Gapf("%q is of no kind of random value that Kettle has", names[i])
		}
	}
	step.Note(random.Drawn, "")
	return func(flow *rules.Flow) error {
		rows := flow.Input
		if len(flow.From) == 0 {
			rows = ir.Stream{Rows: ir.OneRow()}
		}
		for i, name := range names {
			rows = rows.Add(name, draw(kinds[i]))
		}
		flow.Emit(rows)
		return nil
	}, nil
}

// draw has no expression for a kind that Kettle lacks.
func draw(kind string) ir.Value {
	sized := func(expr ir.Expr, kind ir.Kind, length, precision int) ir.Value {
		return ir.Value{Expr: expr, Kind: kind, Format: ir.Format{Length: ir.SizeOf(length), Precision: ir.SizeOf(precision)}}
	}
	switch kind = strings.ToLower(kind); kind {
	case "random number":
		return sized(random.Fraction(), ir.KindNumber, 10, 5)
	case "random integer":
		unsigned := ir.Func("floor", ir.Double.Type(), ir.Mul(random.Fraction(), ir.Whole(1<<32)))
		return sized(ir.Sub(ir.CastTo(unsigned, wholeNumber), ir.Whole(1<<31)), ir.KindInteger, 10, 0)
	case "random string":
		return sized(random.Word(), ir.KindString, 13, 0)
	case "random uuid", "random uuid4":
		return sized(random.UUID(), ir.KindString, 36, 0)
	case "random machmacmd5", "random machmacsha1":
		digest := intrinsic.Digest.Call(random.UUID()).With("algorithm", strings.TrimPrefix(kind, "random machmac"))
		return sized(digest, ir.KindString, 100, 0)
	}
	return ir.Value{}
}
