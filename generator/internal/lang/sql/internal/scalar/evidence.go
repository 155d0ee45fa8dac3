package scalar

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// firstArguments gives the shape of a function's first argument, where the conversions that it asks for would not tell.
var firstArguments = shapesByName(map[evidence.Shape]string{
	evidence.Text: `like ilike upper lower ucase lcase trim ltrim rtrim btrim length len char_length character_length replace initcap
		split_part substring_index substr substring left right regexp_replace regexp_like regexp_substr rlike regexp ~ str_to_date to_date to_number`,
	evidence.Number:   "abs sqrt sum avg power negate stddev variance",
	evidence.Fraction: "round floor ceil ceiling truncate",
	evidence.Moment:   "age",
})

func shapesByName(names map[evidence.Shape]string) map[string]evidence.Shape {
	shapes := map[string]evidence.Shape{}
	for shape, words := range names {
		for name := range strings.FieldsSeq(words) {
			shapes[name] = shape
		}
	}
	return shapes
}

// recordAlike notes that values are compared or mixed. A variable between quotes may spell any type, so it shows only what its present text does.
func (b *Builder) recordAlike(weight evidence.Weight, values []Value) {
	exprs := exprsOf(values)
	for i, v := range values {
		if _, isConstant := ir.AsLiteral(v.Expr); v.Untyped && !isConstant {
			var text strings.Builder
			for _, segment := range v.template {
				text.WriteString(segment.Text)
			}
			exprs[i], weight = ir.Text(text.String()), min(weight, evidence.Hint)
		} else if v.isText() && !isConstant && !b.in(postgres) && !v.Type().Needs.IsSet() {
			weight = min(weight, evidence.Hint) // The database converts a text to what it is compared with.
		}
	}
	b.Evidence().Alike(weight, exprs...)
}

// recordUse notes what a function or an operator shows of its arguments' types.
func (b *Builder) recordUse(name string, args []Value) {
	if len(args) == 0 {
		return
	}
	recorder := b.Evidence()
	switch name {
	case "*", "/":
		recorder.Is(pick(b.in(postgres), evidence.Firm, evidence.Likely), evidence.Number, exprsOf(args)...)
	case "%", "mod", "div", "&", "|":
		recorder.Is(evidence.Likely, evidence.Number, exprsOf(args)...)
		recorder.Is(evidence.Slight, evidence.Whole, exprsOf(args)...)
	case "+", "-":
		// Dates are added to and subtracted as well, and SQL Server joins texts so.
		for i, v := range args {
			switch other := args[len(args)-1-i]; {
			case other.interval != nil:
				recorder.Is(evidence.Firm, evidence.Moment, v.Expr)
			case name == "+" && b.in(sqlserver) && other.isText() && !other.Type().Needs.IsSet():
				recorder.Is(evidence.Likely, evidence.Text, v.Expr)
			default:
				recorder.Is(evidence.Faint, evidence.Number, v.Expr)
			}
		}
	case "to_char":
		if len(args) == 1 {
			recorder.Is(evidence.Likely, evidence.Number, args[0].Expr)
		} else if mask, ok := textConstant(args[len(args)-1].Expr); ok {
			recorder.Is(evidence.Likely, pick(strings.Contains(mask, "99") || strings.Contains(mask, "00"), evidence.Number, evidence.Moment), args[0].Expr)
		}
	default:
		if shape := firstArguments[name]; shape != evidence.Any {
			recorder.Is(evidence.Likely, shape, args[0].Expr)
		}
	}
}
