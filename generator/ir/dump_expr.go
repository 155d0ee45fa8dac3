package ir

import (
	"fmt"
	"strings"
)

// expr gives no text for nil.
func (d *dumper) expr(expr Expr) string {
	switch e := expr.(type) {
	case *Column:
		return d.column(e)
	case *Literal:
		return dumpLiteral(e)
	case *Operation:
		return d.operation(e)
	case *Call:
		return e.Func + "(" + listOf(e.Args, d.expr) + ")"
	case *Macro:
		options := listOf(e.Options, func(option Option) string { return fmt.Sprintf("%s=%#v", option.Name, option.Value) })
		if options != "" && len(e.Args) > 0 {
			options = ", " + options
		}
		return e.Name + "(" + listOf(e.Args, d.expr) + options + ")"
	case *Case:
		text := "case"
		for _, when := range e.Whens {
			text += clause("when", d.expr(when.If)) + clause("then", d.expr(when.Then))
		}
		return text + clause("else", d.expr(e.Else)) + " end"
	case *Cast:
		return fmt.Sprintf("%scast(%s as %s)", wordIf(e.Try, "try_"), d.expr(e.Value), e.Type)
	case *Conversion:
		return fmt.Sprintf("convert(%s, %s to %s%s)", d.expr(e.Result), e.From, e.To, clause("by", e.Mask))
	case *Aggregate:
		return fmt.Sprintf("%s(%s%s%s%s)",
			e.Func, wordIf(e.Distinct, "distinct "), listOf(e.Args, d.expr), d.order(e.Order), clause("where", d.expr(e.Filter)))
	case *Window:
		over := clause("partition by", listOf(e.Partition, d.expr)) + d.order(e.Order) + dumpFrame(e.Frame)
		return fmt.Sprintf("%s(%s%s) over (%s)", e.Func, listOf(e.Args, d.expr), wordIf(e.IgnoreNulls, " ignore nulls"), strings.TrimSpace(over))
	case *Subquery:
		rows := d.id(e.Rows)
		if e.Column != nil {
			rows += "." + d.column(e.Column)
		}
		return strings.TrimSpace(fmt.Sprintf("%s %s(%s)", d.expr(e.Operand), e.Kind, rows))
	case *Unavailable:
		return fmt.Sprintf("unavailable(%q)", e.Gap.Reason)
	}
	return ""
}

func wordIf(wanted bool, word string) string {
	if wanted {
		return word
	}
	return ""
}

func dumpLiteral(literal *Literal) string {
	switch {
	case literal.Null:
		return "null"
	case literal.Type.Base == Varchar:
		return fmt.Sprintf("%q", literal.Text)
	case literal.Type.IsExact() || literal.Type.Base == Boolean:
		return literal.Text
	}
	return fmt.Sprintf("%s %q", literal.Type.Base, literal.Text)
}

func (d *dumper) operation(e *Operation) string {
	operands := make([]string, len(e.Args))
	for i, arg := range e.Args {
		operands[i] = d.expr(arg)
	}
	switch e.Op {
	case OpNeg, OpNot:
		return fmt.Sprintf("(%s %s)", e.Op, operands[0])
	case OpIsNull, OpIsNotNull:
		return fmt.Sprintf("(%s %s)", operands[0], e.Op)
	case OpIn, OpBetween, OpLike:
		return fmt.Sprintf("(%s %s %s)", operands[0], e.Op, strings.Join(operands[1:], ", "))
	}
	return "(" + strings.Join(operands, " "+string(e.Op)+" ") + ")"
}

func (d *dumper) order(keys []SortKey) string {
	return clause("order by", listOf(keys, func(key SortKey) string {
		return d.expr(key.Value) + wordIf(key.Descending, " desc") + wordIf(key.NullsFirst, " nulls first")
	}))
}

func dumpFrame(frame *Frame) string {
	if frame == nil {
		return ""
	}
	bound := func(offset int) any {
		if offset == FirstRow || offset == LastRow {
			return "unbounded"
		}
		return offset
	}
	unit := "rows"
	if frame.Range {
		unit = "range"
	}
	return fmt.Sprintf(" %s %v to %v", unit, bound(frame.From), bound(frame.To))
}
