package simplify

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// plainForm gives what a call comes to for some arguments, and the proof that its arguments are such.
type plainForm func(f folder, call *ir.Macro) (ir.Expr, proof)

var plainForms = map[*intrinsic.Func]plainForm{
	intrinsic.Fold:           onASCII("upper"),
	intrinsic.Upper:          onASCII("upper"),
	intrinsic.Lower:          onASCII("lower"),
	intrinsic.Length:         onASCII("length"),
	intrinsic.SQLByteLength:  onASCII("length"),
	intrinsic.TextOrder:      sameIfASCII,
	intrinsic.Halves:         sameIfASCII,
	intrinsic.Substring:      plainSubstring,
	intrinsic.Trim:           sameIfTrimmed,
	intrinsic.BlankAsEmpty:   sameIfTrimmed,
	intrinsic.ParseNumber:    plainParse,
	intrinsic.RoundHalfEven:  sameIfWhole,
	intrinsic.RoundToInteger: castIfWhole,
	intrinsic.CutToInteger:   castIfWhole,
	intrinsic.SQLDatetime:    sameIfWholeMinute,
	intrinsic.EpochMillis:    withoutJulian,
	intrinsic.DateDiff:       withoutJulian,
	intrinsic.Gregorian:      sameIfModern,
	intrinsic.CalendarPart:   plainDatePart,
	intrinsic.Store:          plainStore,
	intrinsic.First:          maxIfConstant,
	intrinsic.Last:           maxIfConstant,
}

func (f folder) macro(e *ir.Macro) ir.Expr {
	if len(e.Args) == 0 {
		return e
	}
	if intrinsic.Calls(e, intrinsic.First, intrinsic.Last) {
		f = f.acrossRows()
	}
	folded := &ir.Macro{Name: e.Name, Args: mapped(e.Args, f.argument), Options: e.Options, Type: e.Type}
	if form := plainForms[intrinsic.Of(e)]; form != nil {
		if plain, holds := form(f, folded); f.uses(holds) {
			return typed(plain, e)
		}
	}
	return folded
}

// argument never turns a macro's argument into a null, which Trino may fail to fold inside a lambda.
func (f folder) argument(e ir.Expr) ir.Expr {
	if folded := f.value(e); !ir.IsNullLiteral(folded) {
		return folded
	}
	return e
}

func onASCII(function string) plainForm {
	return func(f folder, call *ir.Macro) (ir.Expr, proof) {
		return ir.Func(function, call.Type, call.Args[0]), f.has(call.Args[0], ascii)
	}
}

func sameIfASCII(f folder, call *ir.Macro) (ir.Expr, proof) {
	return call.Args[0], f.has(call.Args[0], ascii)
}

func sameIfTrimmed(f folder, call *ir.Macro) (ir.Expr, proof) {
	return call.Args[0], f.isTrimmed(call.Args[0])
}

func plainSubstring(f folder, call *ir.Macro) (ir.Expr, proof) {
	start, isFixed := smallWhole(call.Args[1])
	args := []ir.Expr{call.Args[0], ir.Whole(start + 1)}
	if len(call.Args) > 2 {
		end, isFixedToo := smallWhole(call.Args[2])
		args, isFixed = append(args, ir.Whole(max(end-start, 0))), isFixed && isFixedToo
	}
	return ir.Func("substr", call.Type, args...), sureIf(isFixed && start >= 0).and(f.has(call.Args[0], ascii))
}

// plainParse casts a text that is a plain number, under a mask that adds nothing to the digits.
func plainParse(f folder, call *ir.Macro) (ir.Expr, proof) {
	text := call.Args[0]
	decimal, hasDecimal := optionOf[string](call, "decimal")
	grouping, _ := optionOf[string](call, "grouping")
	isAffix := func(option ir.Option) bool {
		return !slices.Contains([]string{"type", "decimal", "grouping", "lenient", "or_null"}, option.Name)
	}
	isSymbol := func(symbol string) bool { return slices.Contains([]string{"", ".", ",", " ", "'"}, symbol) }
	if slices.ContainsFunc(call.Options, isAffix) || !isSymbol(decimal) || !isSymbol(grouping) {
		return nil, proof{}
	}
	isPlain := f.has(text, wholeText)
	if !call.Type.IsWhole() && (!hasDecimal || decimal == ".") && grouping != "." {
		isPlain = isPlain.or(f.has(text, numberText))
	}
	return ir.CastTo(text, call.Type), isPlain
}

func sameIfWhole(f folder, call *ir.Macro) (ir.Expr, proof) {
	const safelyScaled = 1e9
	places, _ := optionOf[int](call, "places")
	value := f.through(call.Args[0])
	return call.Args[0], sureIf(places >= 0 && isWholeDouble(value) && f.spanOf(ir.Operands(value)[0]).isWithin(span{-safelyScaled, safelyScaled}))
}

func castIfWhole(f folder, call *ir.Macro) (ir.Expr, proof) {
	return ir.CastTo(call.Args[0], call.Type), sureIf(isWholeDouble(f.through(call.Args[0])) || ir.TypeOf(call.Args[0]).IsWhole())
}

func sameIfWholeMinute(_ folder, call *ir.Macro) (ir.Expr, proof) {
	literal, ok := call.Args[0].(*ir.Literal)
	return call.Args[0], sureIf(ok && literal.Type.Base == ir.Timestamp && strings.HasSuffix(literal.Text, ":00"))
}

// plainStore leaves out the checks that a value is sure to pass.
func plainStore(f folder, call *ir.Macro) (ir.Expr, proof) {
	value, needed, passes := call.Args[0], slices.Clone(call.Options), sure
	drop := func(holds proof, names ...string) {
		if holds.holds {
			passes = passes.and(holds)
			needed = slices.DeleteFunc(needed, func(option ir.Option) bool { return slices.Contains(names, option.Name) })
		}
	}
	if refusesNull, _ := optionOf[bool](call, "not_null"); refusesNull {
		drop(f.hasValue(value), "not_null")
	}
	if length, isBounded := optionOf[int](call, "max_length"); isBounded {
		switch blanks, _ := optionOf[string](call, "blanks"); blanks {
		case "":
			drop(f.has(value, fitting(length)), "max_length")
		case "strip":
			drop(f.has(value, fitting(length)).and(f.isTrimmed(value)), "max_length", "blanks")
		}
	}
	if most, isBounded := optionOf[int](call, "at_most"); isBounded {
		least, _ := optionOf[int](call, "at_least")
		drop(sureIf(f.spanOf(value).isWithin(span{float64(least), float64(most)})), "at_least", "at_most")
	}
	switch {
	case len(needed) == len(call.Options):
		return nil, proof{}
	case len(needed) == 1:
		return value, passes
	}
	return &ir.Macro{Name: call.Name, Args: call.Args, Options: needed, Type: call.Type}, passes
}

// maxIfConstant needs no order to pick among values that are all one.
func maxIfConstant(f folder, call *ir.Macro) (ir.Expr, proof) {
	value, position := call.Args[0], call.Args[1]
	picked, positioned := value, position
	choice, isChosen := value.(*ir.Case)
	if place, ok := position.(*ir.Case); ok && isChosen && isFilter(choice) && isFilter(place) && same(choice.Whens[0].If, place.Whens[0].If) {
		picked, positioned = choice.Whens[0].Then, place.Whens[0].Then
	}
	literal, always := f.constantOf(picked)
	if literal == nil {
		return nil, proof{}
	}
	return ir.Max(value), always.and(f.hasValue(positioned)).and(f.cannotFail(positioned))
}

func isFilter(choice *ir.Case) bool { return len(choice.Whens) == 1 && choice.Else == nil }
