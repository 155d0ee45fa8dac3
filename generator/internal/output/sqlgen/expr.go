package sqlgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/simplify"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (s *scope) expr(expr ir.Expr) printed {
	switch e := expr.(type) {
	case *ir.Column:
		return s.column(e)
	case *ir.Literal:
		return literal(e)
	case *ir.Operation:
		kept := keepingPlaces(e)
		if plain, ok := kept.(*ir.Operation); ok {
			return s.operation(plain)
		}
		return s.expr(kept)
	case *ir.Call:
		if e.Func == "reverse" { // DuckDB's own keeps a combining mark behind its letter.
			return atom(s.macro(intrinsic.Reverse.Call(e.Args...)))
		}
		return atom(e.Func + bracket(commaList(s.operands(e))))
	case *ir.Macro:
		if source := s.printer.oneRowOf(e); source != nil {
			return s.parameter(e, source)
		}
		if name := intrinsic.NameIn(e); name != "" {
			return atom(name)
		}
		return atom(s.macro(e))
	case *ir.Case:
		if values := coalesced(e); values != nil {
			return s.expr(&ir.Call{Func: "coalesce", Args: values, Type: e.Type})
		}
		return atom(s.choice(e))
	case *ir.Cast:
		return atom(s.cast(e))
	case *ir.Conversion:
		return s.expr(e.Result)
	case *ir.Aggregate:
		return atom(s.aggregate(e))
	case *ir.Window:
		return atom(s.window(e))
	case *ir.Subquery:
		return s.subquery(e)
	}
	panic(fmt.Sprintf("sqlgen: cannot print a %T", expr))
}

func (s *scope) texts(exprs []ir.Expr) []string {
	texts := make([]string, len(exprs))
	for i, e := range exprs {
		texts[i] = s.expr(e).text
	}
	return texts
}

func (s *scope) operands(e *ir.Call) []string {
	if !slices.Contains([]string{"coalesce", "greatest", "least"}, e.Func) {
		return s.texts(e.Args)
	}
	texts := make([]string, len(e.Args))
	for i, arg := range e.Args {
		texts[i] = s.among(arg, e.Args)
	}
	return texts
}

// among prints one of some values that get a common type. A constant is shorter where another of them settles that.
func (s *scope) among(value ir.Expr, all []ir.Expr) string {
	constant, ok := ir.AsLiteral(value)
	if ok && slices.ContainsFunc(all, func(other ir.Expr) bool {
		return other != nil && !s.block.isLiteral(other) && ir.TypeOf(other).Base == constant.Type.Base
	}) {
		return comparedLiteral(constant).text
	}
	return s.expr(value).text
}

func (s *scope) macro(e *ir.Macro) string {
	args := s.texts(e.Args)
	for i, arg := range args {
		args[i] = asArgument(arg)
	}
	for _, option := range e.Options {
		args = append(args, option.Name+"="+jinja.Value(option.Value))
	}
	return jinjaExpr(s.call(e.Name, args...))
}

func (s *scope) cast(e *ir.Cast) string {
	if column, ok := e.Value.(*ir.Column); ok && s.block.slots[column].isCast && column.Type.SameStorage(e.Type) {
		return s.column(column).text
	}
	keyword := "cast"
	if e.Try {
		keyword = "try_cast"
	}
	return keyword + bracket(s.expr(e.Value).text+" as "+e.Type.String())
}

// coalesced gives the arguments of the coalesce that says the same as a case, if there is one.
func coalesced(e *ir.Case) []ir.Expr {
	if len(e.Whens) != 1 || e.Else == nil {
		return nil
	}
	when := e.Whens[0]
	test, ok := when.If.(*ir.Operation)
	switch {
	case ir.IsBool(when.Then, true) && ir.IsBool(e.Else, false):
		return []ir.Expr{when.If, e.Else}
	case ir.IsBool(when.Then, false) && ir.IsBool(e.Else, true):
		return []ir.Expr{simplify.Negation(when.If), e.Else}
	case ok && test.Op == ir.OpIsNull && test.Args[0] == e.Else:
		return []ir.Expr{e.Else, when.Then}
	case ok && test.Op == ir.OpIsNotNull && test.Args[0] == when.Then:
		return []ir.Expr{when.Then, e.Else}
	}
	return nil
}

func (s *scope) choice(e *ir.Case) string {
	typed := e.Else != nil && !ir.IsNullLiteral(e.Else) ||
		slices.ContainsFunc(e.Whens, func(when ir.When) bool { return !ir.IsNullLiteral(when.Then) })
	results := []ir.Expr{e.Else}
	for _, when := range e.Whens {
		results = append(results, when.Then)
	}
	result := func(value ir.Expr) string {
		if typed && ir.IsNullLiteral(value) {
			return "null"
		}
		return s.among(value, results)
	}
	opening, conditions := s.conditions(e)
	var branches []string
	for i, when := range e.Whens {
		condition, then := conditions[i], result(when.Then)
		if branch := "when " + condition + " then " + then; isShort(branch) {
			branches = append(branches, branch)
		} else {
			branches = append(branches, clause("when", condition)+"\n"+indent(clause("then", then)))
		}
	}
	if e.Else != nil && (!typed || !ir.IsNullLiteral(e.Else)) {
		branches = append(branches, clause("else", result(e.Else)))
	}
	if line := opening + " " + strings.Join(branches, " ") + " end"; isShort(line) {
		return line
	}
	return opening + "\n" + indent(strings.Join(branches, "\n")) + "\nend"
}

// conditions gives the simple form of a case, if all its branches compare one column with constants.
func (s *scope) conditions(e *ir.Case) (opening string, conditions []string) {
	var subject string
	for _, when := range e.Whens {
		test, ok := when.If.(*ir.Operation)
		if !ok || test.Op != ir.OpEq || len(e.Whens) == 1 || ir.Contains[*ir.Subquery](s.block.spelledOut(test)) {
			break
		}
		constant, ok := ir.AsLiteral(test.Args[1])
		text := s.expr(test.Args[0]).within(precedenceConcat)
		if subject = cmp.Or(subject, text); !ok || text != subject || !isShort(text) || constant.Type.Base != ir.TypeOf(e.Whens[0].If.(*ir.Operation).Args[1]).Base {
			break
		}
		conditions = append(conditions, comparedLiteral(constant).text)
	}
	if len(conditions) == len(e.Whens) && subject != "" {
		return "case " + subject, conditions
	}
	conditions = nil
	for _, when := range e.Whens {
		conditions = append(conditions, s.expr(when.If).text)
	}
	return "case", conditions
}

func (s *scope) arguments(function string, args []ir.Expr) string {
	if function == "count" && len(args) == 0 {
		return "*"
	}
	return commaList(s.texts(args))
}

func (s *scope) aggregate(e *ir.Aggregate) string {
	inside := s.arguments(e.Func, e.Args)
	if e.Distinct {
		inside = "distinct " + inside
	}
	if order := s.orderBy(e.Order); order != "" {
		inside += " " + oneLine(order)
	}
	text := e.Func + bracket(inside)
	if e.Filter != nil {
		text += " filter " + bracket(clause("where", s.expr(e.Filter).text))
	}
	return text
}

// orderBy leaves out constants, which would be read as positions. Both engines put nulls last unless told otherwise.
func (s *scope) orderBy(keys []ir.SortKey) string {
	var items []string
	isMixed := slices.ContainsFunc(keys, func(key ir.SortKey) bool { return key.Descending && !s.block.isLiteral(key.Value) })
	for _, key := range keys {
		if s.block.isLiteral(key.Value) {
			continue
		}
		item := s.expr(key.Value).within(precedenceConcat)
		if key.Descending {
			item += " desc"
		} else if isMixed {
			item += " asc"
		}
		if key.NullsFirst && !ir.TypeOf(key.Value).NotNull {
			item += " nulls first"
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return ""
	}
	return clause("order by", commaList(items))
}
