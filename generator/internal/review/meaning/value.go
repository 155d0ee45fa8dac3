package meaning

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// value brings an expression over some rows into normal form.
func (w *walker) value(expr ir.Expr, in *rows, at position) *term {
	if column, ok := expr.(*ir.Column); ok {
		return in.column(column)
	}
	t := w.computed(expr, in, at)
	if t.step == nil && (t.head != "" || t.literal != nil) {
		t.step = at.step
	}
	return t
}

func (w *walker) values(exprs []ir.Expr, in *rows, at position) []*term {
	terms := make([]*term, len(exprs))
	for i, expr := range exprs {
		terms[i] = w.value(expr, in, at)
	}
	return terms
}

func (w *walker) computed(expr ir.Expr, in *rows, at position) *term {
	switch e := expr.(type) {
	case *ir.Literal:
		return constant(e)
	case *ir.Operation:
		return w.operation(e.Op, w.values(e.Args, in, at)...)
	case *ir.Call:
		return w.function(e.Func, w.values(e.Args, in, at))
	case *ir.Macro:
		return w.macro(e, in, at)
	case *ir.Case:
		return w.choice(e, in, at)
	case *ir.Cast:
		return w.cast(e, w.value(e.Value, in, at))
	case *ir.Conversion:
		if e.From == ir.KindNumber && e.To == ir.KindBigNumber {
			return w.value(doubleIn(e.Result), in, at)
		}
		return w.value(e.Result, in, at)
	case *ir.Aggregate:
		return w.aggregate(e, in, at)
	case *ir.Window:
		return w.window(e, in, at)
	case *ir.Subquery:
		return w.subquery(e, in, at)
	}
	return compound("unavailable", "a value that SQL cannot give")
}

// doubleIn gives the double that an expression spells as a decimal, which is the same number.
func doubleIn(decimal ir.Expr) ir.Expr {
	if operands := ir.Operands(decimal); len(operands) == 1 && ir.TypeOf(decimal).Base != ir.Double {
		return doubleIn(operands[0])
	}
	return decimal
}

func (o Options) function(name string, args []*term) *term {
	switch name {
	case "round":
		if len(args) == 1 {
			args = append(args, constant(ir.Whole(0)))
		}
	case "greatest", "least":
		args = sorted(args)
	case "coalesce":
		args = flattened("coalesce", args)
	case "trim", "ltrim", "rtrim":
		if o.IgnoreStorage && len(args) == 2 && args[1].literal != nil && strings.TrimFunc(args[1].literal.Text, isBlank) == "" {
			args = args[:1]
		}
	case "nullif":
		if o.IgnoreNullRules && args[1].isEmptyText() {
			return args[0]
		}
	}
	return call(name, args...)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// These follow Java on values such as NaN and the dates before 1583, which is no difference in what a pipeline means.
var (
	forRareValues = []*intrinsic.Func{
		intrinsic.NumberOrder, intrinsic.TextOrder, intrinsic.NotNaN, intrinsic.JSWhole, intrinsic.JSShownWhole, intrinsic.JSTotal,
		intrinsic.NarrowText, intrinsic.CodeUnits, intrinsic.FromCodeUnits, intrinsic.Gregorian, intrinsic.Julian, intrinsic.AllPlaces,
	}
	inSQLsCalendar = map[*intrinsic.Func]string{intrinsic.CalendarAdd: intrinsic.AddToDate.Macro, intrinsic.CalendarPart: intrinsic.DatePart.Macro}
)

func (w *walker) macro(e *ir.Macro, in *rows, at position) *term {
	f := intrinsic.Of(e)
	name := strings.TrimPrefix(strings.TrimPrefix(cmp.Or(inSQLsCalendar[f], e.Name), "kettle_"), "sql_")
	if f == intrinsic.Fail {
		return call(name)
	}
	args := w.values(e.Args, in, at)
	switch {
	case f == intrinsic.Store, intrinsic.Calls(e, forRareValues...), f == intrinsic.EmptyAsNull && w.IgnoreNullRules:
		return args[0]
	case f == intrinsic.DoubleAsStoredDecimal:
		return call("round", args[0], constant(ir.Whole(int64(e.Type.Scale))))
	case (f == intrinsic.DivideDecimals || f == intrinsic.SQLQuotient) && w.IgnoreStorage:
		return infix(ir.OpDiv, args[:2]...)
	case f == intrinsic.Round && slices.Contains(e.Options, ir.Option{Name: "mode", Value: "half_up"}):
		return call(name, args...)
	}
	for _, option := range e.Options {
		if option.Name != "type" && option.Name != "julian" {
			args = append(args, &term{text: fmt.Sprintf("%s=%v", option.Name, quoted(option.Value)), literal: ir.Text("")})
		}
	}
	return call(name, args...)
}

func quoted(value any) any {
	if text, ok := value.(string); ok {
		return constant(ir.Text(text)).text
	}
	return value
}

func (w *walker) choice(e *ir.Case, in *rows, at position) *term {
	var args []*term
	text := "case"
	for _, when := range e.Whens {
		if result := w.value(when.Then, in, at); result.head != "fail" {
			test := w.truth(w.value(when.If, in, at))
			args, text = append(args, test, result), text+" when "+test.text+" then "+result.text
		}
	}
	otherwise := constant(ir.Null(e.Type))
	if e.Else != nil {
		otherwise = w.value(e.Else, in, at)
	}
	switch {
	case len(args) == 0:
		return otherwise
	case len(args) == 2 && args[0].is(ir.OpIsNull) && args[0].args[0].text == otherwise.text:
		return w.function("coalesce", []*term{otherwise, args[1]})
	case len(args) == 2 && args[0].is(ir.OpIsNotNull) && args[0].args[0].text == args[1].text:
		return w.function("coalesce", []*term{args[1], otherwise})
	case otherwise.text != "null":
		text += " else " + otherwise.text
	}
	return compound("case", text+" end", append(args, otherwise)...)
}

// finePlaces is a scale that the generator chooses to hold a product or a quotient, and that no author does.
const finePlaces = 12

func (o Options) cast(e *ir.Cast, value *term) *term {
	from, to := ir.TypeOf(e.Value), e.Type
	switch {
	case from.SameStorage(to), value.text == "null", from.Base == ir.Date && to.Base == ir.Timestamp:
		return value
	case from.IsExact() && to.IsExact() && to.Scale >= from.Scale, value.isRoundedTo(to.Scale) && to.IsExact():
		return value
	case from.IsNumeric() && to.IsNumeric() && (value.literal != nil || o.IgnoreStorage) && (to.Base == ir.Double || to.Scale >= finePlaces):
		return value
	case !from.Known() && o.IgnoreStorage && to.Base == ir.Varchar:
		return value
	case from.IsNumeric() && to.Base == ir.Decimal:
		return call("round", value, constant(ir.Whole(int64(to.Scale))))
	}
	name, target := "cast", to.String()
	if e.Try {
		name = "try_cast"
	}
	if to.IsWhole() {
		target = string(ir.Int)
	}
	return compound(name, fmt.Sprintf("%s(%s as %s)", name, value.text, target), value)
}

func (t *term) isRoundedTo(places int) bool {
	return t.head == "round" && len(t.args) == 2 && t.args[1].text == strconv.Itoa(places)
}

// unstored leaves out what a column does to any value that is stored in it.
func unstored(t *term, column ir.Type) *term {
	for t.head == "cast" && column.Known() && t.text == (Options{}).cast(&ir.Cast{Value: &ir.Column{}, Type: column}, t.args[0]).text ||
		column.IsExact() && t.isRoundedTo(column.Scale) {
		t = t.args[0]
	}
	return t
}

func (w *walker) order(keys []ir.SortKey, in *rows, at position) string {
	var spelled []string
	for _, key := range keys {
		text := w.value(key.Value, in, at).text
		if key.Descending {
			text += " desc"
		}
		if key.NullsFirst && !w.IgnoreNullRules && !ir.TypeOf(key.Value).NotNull {
			text += " nulls first"
		}
		if !slices.Contains(spelled, text) {
			spelled = append(spelled, text)
		}
	}
	return strings.Join(spelled, ", ")
}

func clause(keyword, text string) string {
	if text == "" {
		return ""
	}
	return " " + keyword + " " + text
}

func (w *walker) aggregate(e *ir.Aggregate, in *rows, at position) *term {
	if function, picks := strings.CutSuffix(e.Func, "_by"); picks && intrinsic.Calls(e.Args[1], intrinsic.NumberOrder, intrinsic.TextOrder) && e.Filter == nil {
		e = &ir.Aggregate{Func: function, Args: e.Args[:1], Type: e.Type}
	}
	args := w.values(e.Args, in, at)
	text := list(args)
	switch {
	case e.Distinct:
		text = "distinct " + text
	case e.Func == "count" && (len(args) == 0 || ir.TypeOf(e.Args[0]).NotNull):
		text = "rows of " + strings.Join(in.sources, " and ")
	}
	text += clause("order by", w.order(e.Order, in, at))
	if e.Filter != nil {
		text += clause("where", w.truth(w.value(e.Filter, in, at)).text)
	}
	t := compound("group", e.Func+"("+text+")", args...)
	t.sources = in.sources
	w.note(Fact{Kind: Aggregate, Text: t.text}, at, nil)
	return t
}

func (w *walker) window(e *ir.Window, in *rows, at position) *term {
	args := w.values(e.Args, in, at)
	// This is how far a merge has come, which is not its key only where the database has sorted nulls last.
	if w.IgnoreNullRules && e.Func == "max" && len(e.Partition) == 0 && len(e.Order) > 0 && w.order(e.Order[:1], in, at) == args[0].text {
		return args[0]
	}
	in.windows[e.Func] = true
	text := list(args)
	if e.IgnoreNulls {
		text += " ignore nulls"
	}
	over := clause("partition by", list(distinct(w.values(e.Partition, in, at)))) + clause("order by", w.order(e.Order, in, at))
	if frame := e.Frame; frame != nil && (len(e.Order) > 0 || *frame != *ir.AllRows()) {
		bound := strings.NewReplacer(strconv.Itoa(ir.FirstRow), "first", strconv.Itoa(ir.LastRow), "last")
		over += bound.Replace(fmt.Sprintf(" %s %d to %d", map[bool]string{true: "range", false: "rows"}[frame.Range], frame.From, frame.To))
	}
	t := compound("window", fmt.Sprintf("%s(%s) over (%s)", e.Func, text, strings.TrimSpace(over)), args...)
	t.sources = in.sources
	return t
}

func (w *walker) subquery(e *ir.Subquery, in *rows, at position) *term {
	inner := at.below("")
	inner.outer = in
	found := w.walk(e.Rows, inner)
	from := strings.Join(found.sources, " and ")
	inner.scope.text = "in the subquery on " + from
	var t *term
	switch e.Kind {
	case ir.Exists:
		t = compound("exists", "exists(a row of "+from+")")
	case ir.Among:
		operand := w.value(e.Operand, in, at)
		t = compound("among", operand.operand(ir.OpIn)+" in (select "+found.column(e.Column).text+")", operand)
		t.infix = true
	default:
		if from == "" {
			return found.column(e.Column)
		}
		t = compound("select", "(select "+found.column(e.Column).text+")")
	}
	return t
}
