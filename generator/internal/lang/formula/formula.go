// Package formula translates the language of the Formula step: OpenFormula, as Pentaho's libformula reads it.
//
// A null field is the error #N/A, which ends the evaluation and leaves a null. SQL's null stands for it here. Any other
// error fails the run. Those are collected as conditions, so that no part of a formula raises one by itself.
package formula

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var (
	inDoubles = diag.Define(diag.Code{
		ID: "K650", Title: "a formula computes in doubles",
		Doc: "Formula computes in decimals of any length. Where an operand is a double or a quotient, the model computes in doubles, " +
			"and takes a result that is within rounding error of 14 digits for those digits. Longer results can differ from the 16th digit on.",
		Example: "`[sold] / [days] * 7`",
	})
	readsText = diag.Define(diag.Code{
		ID: "K651", Title: "a formula reads plain numbers and ISO dates",
		Doc: "Where Formula needs a number or a date and has text, it tries every format of the locale. The model reads plain numbers and " +
			"`yyyy-MM-dd` dates with or without a time, and fails the build on text that might fit another of those formats.",
		Example: "`[code] * 2` fails the build on `1,250`, which Kettle reads as 1250.",
	})
)

var (
	varchar   = ir.Varchar.Type()
	bigint    = ir.BigInt.Type()
	double    = ir.Double.Type()
	boolean   = ir.Boolean.Type()
	timestamp = ir.Timestamp.Type()
)

// Formula is a parsed formula, all of whose functions are known.
type Formula struct{ root *node }

// Parse reads a formula. The error is a gap.
func Parse(source string) (*Formula, error) {
	root, err := parse(source)
	if err != nil {
		return nil, err
	}
	return &Formula{root}, nil
}

// Target is the field that takes a formula's result.
type Target struct {
	Name string
	// Declared is the type on the formula's line. Kind is the field's own, which differs where it replaces another.
	Declared, Kind ir.Kind
	Format         ir.Format
	// Order gives the order of the rows. It is asked where Kettle's first row decides how the others are converted.
	Order func() []ir.SortKey
}

// Lower computes the formula on a stream's fields. The stream that it returns has the columns which the result needs.
// The error is a gap.
func (f *Formula) Lower(env value.Env, rows ir.Stream, target Target) (ir.Stream, value.Checked, error) {
	e := &evaluation{Env: env.Forgiving(), rows: rows, target: target, shared: map[ir.Expr]ir.Expr{}}
	result := e.deliver(e.evaluate(f.root))
	checked := value.Checked{Value: ir.Value{Expr: result, Kind: target.Kind, Format: target.Format}}
	var conditions []ir.Expr
	var guards []ir.When
	for _, failure := range e.failures {
		conditions = append(conditions, failure.when)
		guards = append(guards, ir.When{If: failure.when, Then: ir.Fail(ir.Text("Formula "+target.Name+": "+failure.why), ir.TypeOf(result))})
	}
	if len(guards) > 0 {
		checked.Expr, checked.Fails = ir.Choose(guards, result), ir.Or(conditions...)
	}
	return e.rows, checked, e.err
}

// evaluation is one formula on one stream. It keeps its first gap, and carries on with #N/A.
type evaluation struct {
	value.Env
	rows   ir.Stream
	target Target
	// reached says on which rows Kettle gets to the part in hand.
	reached  []func() ir.Expr
	failures []failure
	shared   map[ir.Expr]ir.Expr
	steps    int
	err      error
	// maySignZero is set once a double may have become negative zero.
	maySignZero bool
}

type failure struct {
	when ir.Expr
	why  string
	// isError is set for an error of the language, which ISERROR and its kin can catch.
	isError bool
}

func (e *evaluation) refuse(err error) operand {
	if e.err == nil {
		e.err = err
	}
	return notAvailable()
}

// must takes the result of a builder that may give a gap.
func (e *evaluation) must(result ir.Expr, err error) ir.Expr {
	if err != nil {
		return e.refuse(err).expr
	}
	return result
}

// errorIf notes an error of the language.
func (e *evaluation) errorIf(condition ir.Expr, why string) { e.fail(failure{condition, why, true}) }

// stopIf fails the build, whatever the rest of the formula says.
func (e *evaluation) stopIf(condition ir.Expr, why string) { e.fail(failure{condition, why, false}) }

func (e *evaluation) fail(f failure) {
	if f.when == nil || ir.IsBool(f.when, false) || ir.IsNullLiteral(f.when) {
		return
	}
	var conditions []ir.Expr
	for _, reached := range e.reached {
		conditions = append(conditions, reached())
	}
	if f.when = ir.And(append(conditions, f.when)...); !ir.IsBool(f.when, false) {
		e.failures = append(e.failures, f)
	}
}

// after narrows the rows, until the part in hand is done, to those on which an operand is not #N/A.
func (e *evaluation) after(o operand) operand {
	e.reached = append(e.reached, func() ir.Expr { return ir.Not(e.missing(o.expr)) })
	return o
}

// given evaluates something that Kettle gets to only where a condition holds.
func (e *evaluation) given(condition func() ir.Expr, evaluate func() operand) operand {
	before := e.reached
	e.reached = append(slices.Clip(before), condition)
	result := evaluate()
	e.reached = before
	return result
}

func (e *evaluation) evaluate(n *node) operand {
	before := e.reached
	defer func() { e.reached = before }()
	switch n.form {
	case numberLiteral:
		return e.numberLiteral(n.text)
	case textLiteral:
		return textual(ir.Text(n.text))
	case reference:
		return e.field(n.text)
	case functionCall:
		return functions[n.text].apply(&call{e, n.args})
	case infix:
		left := e.after(e.evaluate(n.args[0]))
		return e.operate(n.text, left, e.after(e.evaluate(n.args[1])))
	case negation:
		return e.each(e.evaluate(n.args[0]), e.negate)
	case percentage:
		return e.each(e.evaluate(n.args[0]), e.percent)
	}
	return e.refuse(diag.Construct.Gapf("it leaves out an argument"))
}

// largestRepeated is the number of nodes up to which an expression is written twice rather than named.
const largestRepeated = 9

// share gives an expression a column, if it is too large to repeat.
func (e *evaluation) share(expr ir.Expr) ir.Expr {
	if left := largestRepeated; fits(expr, &left) {
		return expr
	}
	if _, ok := e.shared[expr]; !ok {
		var column *ir.Column
		e.rows, column = e.rows.Compute(e.target.Name+"_part", expr)
		e.shared[expr] = column
	}
	return e.shared[expr]
}

func fits(expr ir.Expr, left *int) bool {
	*left--
	return *left >= 0 && !slices.ContainsFunc(ir.Operands(expr), func(inner ir.Expr) bool { return !fits(inner, left) })
}

var comparisons = []ir.Op{ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe}

// missing holds where an expression is null.
func (e *evaluation) missing(expr ir.Expr) ir.Expr {
	if ir.TypeOf(expr).NotNull {
		return ir.Bool(false)
	}
	expr = e.share(expr)
	if operation, ok := expr.(*ir.Operation); ok && slices.Contains(comparisons, operation.Op) {
		return ir.Or(ir.IsNull(operation.Args[0]), ir.IsNull(operation.Args[1]))
	}
	return ir.IsNull(expr)
}
