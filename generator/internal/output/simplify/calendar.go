package simplify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var (
	modern       = trait{kind: fact.Modern}
	wholeSeconds = trait{kind: fact.WholeSeconds}
)

// momentHas proves a trait of a date or a timestamp.
func (k *knowledge) momentHas(expr ir.Expr, wanted trait) proof {
	ofEach := func(e ir.Expr) proof { return k.momentHas(e, wanted) }
	if ir.IsNullLiteral(expr) || wanted == wholeSeconds && ir.TypeOf(expr).Base == ir.Date {
		return sure
	}
	if !ir.TypeOf(expr).IsTemporal() {
		return proof{}
	}
	switch e := expr.(type) {
	case *ir.Literal:
		year, _, _ := strings.Cut(e.Text, "-")
		number, _ := strconv.Atoi(year) // One that is no number counts as 0.
		return sureIf(wanted == modern && number >= fact.FirstModernYear || wanted == wholeSeconds && !strings.Contains(e.Text, "."))
	case *ir.Cast:
		return ofEach(e.Value)
	case *ir.Column:
		return k.remembered(e, wanted, func(from *origin) proof {
			if from.version != nil {
				return k.ask(from.version, fact.Fact{Kind: wanted.kind, Columns: []string{from.declared.Name}})
			}
			return sureIf(from.sources != nil).and(forAll(from.sources, ofEach))
		})
	}
	if cut := cutToSecond(expr); cut != nil {
		return sureIf(wanted == wholeSeconds && isText(ir.Operands(expr)[0], "second")).or(ofEach(cut))
	}
	alternatives, isChoice := choices(expr)
	return sureIf(isChoice).and(forAll(alternatives, ofEach))
}

// cutToSecond returns the timestamp that a call cuts to a second or a part of one, and nil for anything else.
func cutToSecond(e ir.Expr) ir.Expr {
	if cut, ok := call(e, "date_trunc"); ok && (isText(cut.Args[0], "second") || isText(cut.Args[0], "millisecond")) {
		return cut.Args[1]
	}
	return nil
}

func (f folder) areModern(moments []ir.Expr) proof {
	return forAll(moments, func(e ir.Expr) proof { return f.momentHas(e, modern) })
}

// withoutJulian counts in SQL's own calendar.
func withoutJulian(f folder, call *ir.Macro) (ir.Expr, proof) {
	options := slices.DeleteFunc(slices.Clone(call.Options), func(option ir.Option) bool { return option.Name == "julian" })
	if len(options) == len(call.Options) {
		return nil, proof{}
	}
	return &ir.Macro{Name: call.Name, Args: call.Args, Options: options, Type: call.Type}, f.areModern(call.Args)
}

func sameIfModern(f folder, call *ir.Macro) (ir.Expr, proof) {
	return call.Args[0], f.areModern(call.Args)
}

func plainDatePart(f folder, call *ir.Macro) (ir.Expr, proof) {
	part, _ := optionOf[string](call, "part")
	return value.DatePart(call.Args[0], part), f.areModern(call.Args)
}
