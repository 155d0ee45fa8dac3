package js

import (
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// The values of trans_Status.
const (
	continueRow = 0
	skipRow     = 1
	abortRun    = -1
	failRun     = -2
)

// results reads what Kettle reads once a row's script has run.
func (x *run) results(rows symexec.Rows, objects map[int]*kettleValue) Translation {
	x.checkEnd()
	x.Line = 0
	keeps, stops := x.status(rows)
	results := []symexec.Result{{Expr: keeps}, {Expr: stops}}
	for _, output := range x.source.Outputs {
		converted := ir.Expr(ir.Null(value.Storage(output.Kind)))
		x.If(keeps, func() { converted = x.output(output) }, nil)
		results = append(results, symexec.Result{Name: output.Field, Expr: converted})
	}
	for _, a := range x.assigned {
		results = append(results, symexec.Result{Name: a.Name, Expr: x.assignedText(a.Name)})
	}
	var changed []int
	for _, i := range slices.Sorted(maps.Keys(objects)) {
		if field := x.input.Fields[i]; field.Kind == ir.KindString || objects[i].isChanged {
			changed = append(changed, i)
			results = append(results, symexec.Result{Name: field.Name, Expr: x.writtenBack(objects[i], field)})
		}
	}
	p := x.Finish(x.input, results...)
	if ir.IsBool(p.Fails, true) {
		x.Must(diag.KettleFails.Gapf("it fails on every row: %s", p.Reason))
	}
	if ir.IsBool(p.Unsure, true) {
		x.Refuse("%s", p.Doubt)
	}
	t := Translation{
		Stream: p.Stream, Keeps: p.Results[0], Stops: p.Results[1], Fails: p.Fails, Reason: p.Reason, Unsure: p.Unsure, Doubt: p.Doubt, Carries: p.Carries,
	}
	rest := p.Results[2:]
	t.Outputs, rest = rest[:len(x.source.Outputs)], rest[len(x.source.Outputs):]
	for i, a := range x.assigned {
		a.Text = rest[i]
		t.Assigned = append(t.Assigned, a)
	}
	for j, i := range changed {
		t.Stream = t.Stream.Set(i, x.input.Fields[i].Value().With(rest[len(x.assigned)+j]))
	}
	return t
}

func (x *run) writtenBack(v *kettleValue, field ir.Field) ir.Expr {
	if field.Kind == ir.KindUnknown {
		return x.opaqueAs(field.Column, field.Column.Type)
	}
	if field.Kind == ir.KindNumber {
		return ir.CastTo(x.contentAs(v, field.Kind), double)
	}
	return x.contentAs(v, field.Kind)
}

// status reads trans_Status, which counts only if the first row leaves it defined.
func (x *run) status(rows symexec.Rows) (keeps, stops ir.Expr) {
	v := x.Get(x.variable("trans_Status"))
	counts := x.OnFirstRow(rows, "has_status", x.Not(x.Is(v, symexec.Unset)))
	if ir.IsBool(counts, false) {
		return ir.Bool(true), counts
	}
	status := x.Name("status", x.toInteger(x.Without(v, symexec.Unset)))
	is := func(n int) ir.Expr {
		if !x.mayBe(status, n, 0) {
			return ir.Bool(false)
		}
		return x.compare(ir.OpEq, status, whole(n))
	}
	if x.usage.read["ABORT_TRANSFORMATION"] {
		x.Refuse("it stops the run with ABORT_TRANSFORMATION, after which the rows that are loaded depend on thread timing")
	}
	stops = ir.Bool(false)
	if x.usage.read["ERROR_TRANSFORMATION"] || !x.usage.read["SKIP_TRANSFORMATION"] {
		stops = ir.And(counts, ir.Or(is(failRun), is(abortRun)))
	}
	return ir.Or(x.Not(counts), is(continueRow)), stops
}

// mayBe is false where a choice among constants never gives a number.
func (x *run) mayBe(e ir.Expr, n, depth int) bool {
	if fixed, ok := numberIn(e); ok {
		return fixed == float64(n)
	}
	choice, ok := x.Definition(e).(*ir.Case)
	return !ok || depth > 8 || len(choice.Whens) > 1 || choice.Else == nil ||
		x.mayBe(choice.Whens[0].Then, n, depth+1) || x.mayBe(choice.Else, n, depth+1)
}

// output converts a variable as Kettle does for a field of a type.
func (x *run) output(output Output) ir.Expr {
	v := x.Get(x.variable(output.Variable))
	if f, ok := v.Only(); ok && f.Tag == symexec.Unset && !x.checking {
		if output.Kind == ir.KindString {
			x.Refuse("the script does not set its output %s, which gets the address of a Java object", output.Variable)
		}
		x.Must(diag.KettleFails.Gapf("the script does not set its output %s", output.Variable))
	}
	var refused []symexec.Tag
	isTotal := true
	converted := x.Fold(v, func(f form) ir.Expr {
		e := x.converted(f, output.Kind)
		if e == nil {
			refused = append(refused, f.Tag)
			return ir.Null(value.Storage(output.Kind))
		}
		isTotal = isTotal && (f.Expr == nil || ir.TypeOf(e).NotNull)
		return e
	})
	converted = x.Name(output.Field, converted)
	fails := x.Is(v, refused...)
	if value.IsNumeric(output.Kind) && !isTotal {
		fails = ir.Or(fails, ir.And(x.Is(v, text, boxedText, javaText), x.Not(x.HasValue(converted))))
	}
	if !x.checking {
		x.FailIf(fails, "%s cannot be made a field of the type %s", output.Variable, output.Kind)
	}
	return converted
}

// converted is nil where Kettle fails on the form. For text that it cannot read, it is null.
func (x *run) converted(f form, to ir.Kind) ir.Expr {
	held := value.Storage(to)
	legacy, isLegacy := f.Tag.(*kettleValue)
	switch {
	case f.Tag == symexec.Unset:
		return nil
	case f.Tag == null, f.Tag == undefined && to != ir.KindString && to != ir.KindBoolean:
		return value.Null(to, ir.Format{}).Expr
	case f.Tag == unknown:
		return x.opaqueAs(f.Expr, held.WithNotNull(true))
	case f.Tag == javaWhole && to == ir.KindInteger:
		return ir.CastTo(f.Expr, held)
	case f.Tag == symexec.Stale, f.Tag == javaWhole:
		return x.cannot(held, "read", f)
	case to == ir.KindString:
		return x.toText(f.Value())
	case isLegacy && (to == ir.KindInteger || to == ir.KindNumber):
		return ir.CastTo(ir.Coalesce(x.contentAs(legacy, to), whole(0)), held)
	case isLegacy && to != ir.KindBoolean:
		return x.contentAs(legacy, to)
	case value.IsNumeric(to):
		return x.convertedNumber(f, to)
	case to == ir.KindBoolean && f.Tag == boolean, to == ir.KindBinary && f.Tag == bytes, to == ir.KindTimestamp && f.Tag == javaTimestamp:
		return f.Expr
	case to == ir.KindDate && f.Tag == javaTimestamp:
		return x.as(ir.Value{Expr: f.Expr, Kind: ir.KindTimestamp}, to)
	case to == ir.KindDate && isDate(f):
		moment := x.momentOrNull(f)
		if field, ok := x.Definition(moment).(*ir.Column); ok && x.isField(field) {
			return jdk.NewDate(moment)
		}
		return moment
	case to == ir.KindDate && (f.Tag == number || f.Tag == boxedNumber || f.Tag == nan):
		return x.javaDateFrom(ir.Coalesce(x.truncate(x.rounded("round", x.toNumber(f.Value()))), whole(0)))
	case to == ir.KindBoolean, to == ir.KindDate && f.Tag != javaText:
		return nil
	}
	return x.cannot(held, "make a "+string(to)+" field of", f)
}

func (x *run) convertedNumber(f form, to ir.Kind) ir.Expr {
	isNumber := f.Tag == number || f.Tag == boxedNumber
	switch {
	case isNumber && to == ir.KindInteger:
		return x.truncate(x.unlessLong(f.Expr, x.asDouble))
	case isNumber && to == ir.KindNumber && ir.TypeOf(f.Expr).Base == ir.Decimal:
		return f.Expr
	case isNumber && to == ir.KindNumber:
		return ir.CastTo(f.Expr, double)
	case isNumber:
		return x.as(ir.Value{Expr: x.unlessLong(f.Expr, x.shown), Kind: ir.KindNumber}, to)
	case f.Tag == nan && to == ir.KindInteger:
		return whole(0)
	case f.Tag == nan && to == ir.KindNumber:
		return ir.Float(math.NaN())
	case f.Tag == javaText && to == ir.KindInteger:
		if x.isDigitMask(f.Expr) {
			return x.parseLong(f.Expr)
		}
		return x.parseLong(value.Trim(f.Expr, ir.TrimBoth))
	case f.Tag == javaText && to == ir.KindNumber:
		return x.parseDouble(f.Expr)
	case f.Tag == javaText:
		return x.cannot(value.Storage(to), "make a BigNumber field of", f)
	case (f.Tag == text || f.Tag == boxedText) && to == ir.KindInteger:
		return x.parseLong(f.Expr)
	case f.Tag == text && to == ir.KindBigNumber:
		return ir.CastTo(x.parseLong(f.Expr), ir.DecimalType(bigint.Digits()))
	}
	return nil
}

// parseLong is Java's Long.parseLong, and null where that throws.
func (x *run) parseLong(s ir.Expr) ir.Expr {
	if literal, ok := ir.AsLiteral(s); ok && isDigits(literal.Text) && len(literal.Text) <= doubleDigits {
		return x.parseNumber(s)
	}
	if x.isDigitMask(s) {
		return ir.CastTo(s, bigint)
	}
	return intrinsic.JSParseLong.Call(s)
}

var digitMask = regexp.MustCompile(`^[yMdDHhmswW]{1,16}$`)

// isDigitMask reports whether a text is a date that is printed as digits alone, such as a date key.
func (x *run) isDigitMask(s ir.Expr) bool {
	conversion, ok := x.Definition(s).(*ir.Conversion)
	return ok && conversion.From == ir.KindDate && digitMask.MatchString(conversion.Mask)
}

// parseDouble is Java's Double.parseDouble, and null where that throws.
func (x *run) parseDouble(s ir.Expr) ir.Expr {
	digits := intrinsic.RegexGroup.Call(s, ir.Text(`\A[\x00-\x20]*(`+decimalDigits+`)[dDfF]?[\x00-\x20]*\z`), whole(1))
	return ir.CastTo(digits, double)
}
