package scalar

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/types"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mayHoldSQL reports whether a variable gets its text during the run, and not from a number or a date.
func mayHoldSQL(part ir.Segment) bool {
	switch part.Value.(type) {
	case nil, *ir.Conversion, *ir.Unavailable:
		return false
	}
	return part.RunTime && !syntax.IsSplice(part)
}

// betweenQuotes gives the parts of a string as the database reads them. Kettle pastes a variable in, so a quote would end the string.
func betweenQuotes(literal *syntax.Literal) ir.Template {
	parts := slices.Clone(literal.Parts)
	for i, part := range parts {
		if parameter, ok := part.Value.(*ir.Macro); ok && part.Parameter != nil {
			parts[i].Value = parameter.With("in_sql", true)
		} else if mayHoldSQL(part) {
			parts[i].Value = quotedAs(literal, intrinsic.SQLQuoted.Call(part.Value).With("variable", part.Variable))
		}
	}
	return parts
}

func quotedAs(literal *syntax.Literal, macro *ir.Macro) *ir.Macro {
	if literal.Quote == '"' {
		macro = macro.With("quote", `"`)
	}
	if literal.Backslashes {
		macro = macro.With("backslashes", true)
	}
	return macro
}

// MayBeList reports whether a member of IN is a variable that may stand for several.
func (b *Builder) MayBeList(member syntax.Expr) bool {
	switch member := member.(type) {
	case *syntax.Variable:
		return mayHoldSQL(member.Segment)
	case *syntax.Literal:
		return slices.ContainsFunc(member.Parts, mayHoldSQL) && !slices.ContainsFunc(member.Parts, func(part ir.Segment) bool {
			_, hidden := part.Value.(*ir.Unavailable)
			return hidden || part.Unset || syntax.IsSplice(part) || part.Value == nil && strings.ContainsAny(part.Text, `'"\`)
		})
	}
	return false
}

// AmongListed is IN, for a member that MayBeList.
func (b *Builder) AmongListed(operand Value, member syntax.Expr) Value {
	if operand.failed() || operand.row != nil {
		return b.Refuse("comparing this with a list in a variable")
	}
	literal, isQuoted := member.(*syntax.Literal)
	if !isQuoted {
		literal = &syntax.Literal{Parts: ir.Template{member.(*syntax.Variable).Segment}, Backslashes: b.in(mysql)}
	}
	text := literal.Parts.Expr()
	if quote := ir.Text(string(literal.Quote)); isQuoted {
		text = ir.Concat(quote, text, quote)
	}
	name := literal.Parts[slices.IndexFunc(literal.Parts, mayHoldSQL)].Variable
	one, listed := ir.Stream{Rows: ir.OneRow()}.Compute("listed", text)
	item := &ir.Column{Name: "item", Type: varchar}
	var list, each ir.Expr = listed, item
	if b.ForEachRow {
		// Trino cannot read a list again for each row in a subquery.
		list, each = text, intrinsic.SQLMember.Call()
	}
	items := quotedAs(literal, intrinsic.SQLList.Call(list).With("variable", name))
	value := Value{Expr: b.emptyAsNull(each), Untyped: true}
	if isNumeric(operand) || operand.is(ir.Boolean) && b.in(mysql) || operand.isUnknown() && !isQuoted {
		items, value = items.With("numbers", true), Value{Expr: ir.CastTo(each, types.Unsized), traits: traits{loose: true}}
	}
	if operand.isUnknown() {
		b.Notes.Add(numericVariable, name)
	}
	pair := b.Comparable(operand, value)
	if b.ForEachRow {
		return of(intrinsic.SQLAmong.Call(pair[0], items, pair[1]))
	}
	position := &ir.Column{Name: "position", Type: bigint.WithNotNull(true)}
	rows, compared := ir.Stream{Rows: &ir.Unnest{Input: one.Rows, Array: items, Element: item, Position: position}}.Compute("member", pair[1])
	return of(&ir.Subquery{Kind: ir.Among, Rows: rows.Rows, Column: compared, Operand: pair[0]})
}

// AsVariable gives what a routine's variable holds the traits of its declared type.
func (b *Builder) AsVariable(held ir.Expr, declared ir.TableColumn) Value {
	return Value{Expr: held, traits: traitsOf(declared)}
}
