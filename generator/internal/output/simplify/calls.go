package simplify

import (
	"slices"
	"strconv"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (f folder) call(e *ir.Call) ir.Expr {
	if e.Func == "coalesce" {
		return f.coalesce(e)
	}
	folded := &ir.Call{Func: e.Func, Args: mapped(e.Args, f.value), Type: e.Type}
	if f.uses(f.changesNothing(folded)) {
		return typed(folded.Args[0], e)
	}
	if moment := cutToSecond(folded); moment != nil && f.uses(f.momentHas(moment, wholeSeconds)) {
		return typed(moment, e)
	}
	if text := emptiedText(folded); text != nil {
		if orEmpty, ok := call(text, "coalesce"); ok && len(orEmpty.Args) == 2 && isText(orEmpty.Args[1], "") {
			return f.call(&ir.Call{Func: e.Func, Args: []ir.Expr{orEmpty.Args[0], ir.Text("")}, Type: e.Type})
		}
		if isText(text, "") {
			return ir.Null(e.Type)
		}
	}
	return folded
}

// changesNothing proves that a function gives its first argument.
func (f folder) changesNothing(e *ir.Call) proof {
	switch e.Func {
	case "nullif":
		if outcome, known := f.outcome(ir.OpEq, e.Args[0], e.Args[1]); !outcome && known.holds {
			return known.and(f.cannotFail(e.Args[1]))
		}
		return f.isAlwaysNull(e.Args[0])
	case "trim", "ltrim", "rtrim":
		if len(e.Args) == 1 || isText(e.Args[1], " ") {
			return f.isTrimmed(e.Args[0])
		}
	case "round", "floor", "ceil":
		return sureIf(len(e.Args) == 1 && isWholeDouble(f.through(e.Args[0])))
	}
	return proof{}
}

func (f folder) isTrimmed(text ir.Expr) proof {
	return forAny([]trait{digitsOnly, trimmed, wholeText, numberText}, func(t trait) proof { return f.has(text, t) })
}

// through gives what a column's values were computed as, to be looked at and not to be used in its place.
func (f folder) through(e ir.Expr) ir.Expr {
	if column, ok := e.(*ir.Column); ok && f.origins[column] != nil && len(f.origins[column].sources) == 1 {
		return f.through(f.origins[column].sources[0])
	}
	return e
}

func isWholeDouble(e ir.Expr) bool {
	cast, ok := e.(*ir.Cast)
	return ok && cast.Type.Base == ir.Double && ir.TypeOf(cast.Value).IsWhole()
}

func (f folder) coalesce(e *ir.Call) ir.Expr {
	var args []ir.Expr
	for i, arg := range e.Args {
		arg = f.operand(arg)
		if text := emptiedText(arg); text != nil && i == len(e.Args)-2 && isText(e.Args[i+1], "") {
			arg = text
		}
		if isAmong(args, arg) || f.uses(f.isAlwaysNull(arg)) {
			continue
		}
		if nested, ok := call(arg, "coalesce"); ok && nested.Type.SameStorage(e.Type) {
			args = append(args, nested.Args...)
		} else {
			args = append(args, arg)
		}
		if i < len(e.Args)-1 && f.uses(f.hasValue(arg)) {
			break
		}
	}
	switch {
	case len(args) == 0:
		return ir.Null(e.Type)
	case len(args) == 1:
		return typed(args[0], e)
	case !ir.CommonOf(args...).SameStorage(ir.CommonOf(e.Args...)):
		return typed(ir.Coalesce(args...), e)
	}
	return &ir.Call{Func: e.Func, Args: args, Type: e.Type}
}

// concatenation joins neighbouring constants.
func concatenation(e *ir.Operation, parts []ir.Expr) ir.Expr {
	textOf := func(part ir.Expr) (string, bool) {
		literal, ok := part.(*ir.Literal)
		if !ok {
			return "", false
		}
		return literal.Text, !literal.Null && literal.Type.Base == ir.Varchar
	}
	joined := parts[:1:1]
	for _, part := range parts[1:] {
		before, follows := textOf(joined[len(joined)-1])
		if text, ok := textOf(part); ok && follows {
			joined[len(joined)-1] = ir.Text(before + text)
		} else {
			joined = append(joined, part)
		}
	}
	if slices.ContainsFunc(joined, func(part ir.Expr) bool { return ir.TypeOf(part).Base != ir.Varchar }) {
		return &ir.Operation{Op: e.Op, Args: joined, Type: e.Type}
	}
	return ir.Concat(joined...)
}

// arithmetic drops the operands that change no whole number, and computes with small constants.
func arithmetic(e *ir.Operation) ir.Expr {
	if !e.Type.IsWhole() || len(e.Args) != 2 {
		return e
	}
	a, isFirstConstant := smallWhole(e.Args[0])
	b, isSecondConstant := smallWhole(e.Args[1])
	results := map[ir.Op]int64{ir.OpAdd: a + b, ir.OpSub: a - b, ir.OpMul: a * b}
	result, isComputed := results[e.Op]
	neutral := map[ir.Op]int64{ir.OpMul: 1}[e.Op]
	switch {
	case !isComputed:
	case isFirstConstant && isSecondConstant:
		return typed(ir.Whole(result), e)
	case isSecondConstant && b == neutral:
		return typed(e.Args[0], e)
	case isFirstConstant && a == neutral && e.Op != ir.OpSub:
		return typed(e.Args[1], e)
	}
	if negated, ok := operation(e.Args[1], ir.OpNeg); ok && e.Op == ir.OpAdd {
		return &ir.Operation{Op: ir.OpSub, Args: []ir.Expr{e.Args[0], negated.Args[0]}, Type: e.Type}
	}
	return e
}

// smallWhole reads a constant that is an integer, whatever whole type it is cast to.
func smallWhole(e ir.Expr) (int64, bool) {
	if cast, ok := e.(*ir.Cast); ok && cast.Type.IsWhole() {
		e = cast.Value
	}
	literal, ok := e.(*ir.Literal)
	if !ok || literal.Type.Base != ir.Int {
		return 0, false
	}
	n, err := strconv.ParseInt(literal.Text, 10, 32)
	return n, err == nil
}

func (f folder) cast(e *ir.Cast) ir.Expr {
	value := f.value(e.Value)
	if literal, always := f.constantOf(value); literal != nil {
		if result := castLiteral(literal, e.Type); result != nil && f.uses(always) {
			return result
		}
	}
	if ir.IsNullLiteral(value) {
		return ir.Null(e.Type)
	}
	for inner, ok := value.(*ir.Cast); ok && !inner.Try && !e.Try && f.uses(f.isNeedless(inner, e.Type)); inner, ok = value.(*ir.Cast) {
		value = inner.Value
	}
	return &ir.Cast{Value: value, Type: e.Type, Try: e.Try}
}

// isNeedless proves that a value can be cast straight to a type, without the cast in between.
func (f folder) isNeedless(between *ir.Cast, to ir.Type) proof {
	from := ir.TypeOf(between.Value)
	switch {
	case between.Type.SameStorage(to):
		return sure
	case from.IsWhole() && !from.SameStorage(between.Type) && losesNothing(from, between.Type):
		return sureIf(to.IsExact() || between.Type.IsWhole() && (to.Base == ir.Double || to.Base == ir.Varchar))
	case from.IsWhole() && between.Type.Base == ir.Double && to.Base == ir.Int:
		return sure
	case from.Base == ir.Varchar && to.IsWhole() && losesNothing(ir.BigInt.Type(), between.Type):
		return f.has(between.Value, wholeText)
	}
	return proof{}
}

// castLiteral returns the constant that a cast gives, or nil.
func castLiteral(literal *ir.Literal, to ir.Type) ir.Expr {
	from := literal.Type
	switch {
	case from.SameStorage(to) && slices.Contains([]ir.Base{ir.Int, ir.Date, ir.Boolean, ir.Timestamp}, to.Base):
		return literal
	case from.Base == ir.Int && to.Base == ir.Double:
		return ir.CastTo(literal, to)
	case from.IsWhole() && to.Base == ir.Varchar:
		return ir.Text(literal.Text)
	case from.IsTemporal() && to.IsTemporal():
		day, err := time.Parse(time.DateOnly, literal.Text[:min(len(literal.Text), len(time.DateOnly))])
		if err != nil {
			return nil
		}
		if to.Base == ir.Date {
			return ir.Day(day)
		}
		return ir.Moment(day)
	}
	return nil
}
