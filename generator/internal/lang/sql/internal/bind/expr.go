package bind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func (b *Binder) expr(e syntax.Expr, s *scope) scalar.Value {
	if s.group != nil {
		if key, ok := s.group.keys[fingerprint(e, s)]; ok {
			return key
		}
		if b.Dialect == ir.MySQL && !s.group.inOperand && len(s.group.selection.GroupBy) > 0 && !b.readsGroups(e, s) {
			return b.beforeGrouping(e, s)
		}
	}
	switch e := e.(type) {
	case *syntax.Literal:
		return b.literal(e, s)
	case *syntax.Variable:
		if index, ok := syntax.SpliceIndex(e.Segment); ok {
			return b.Spliced(b.parameter(index, s))
		}
		return b.Variable(e.Segment)
	case *syntax.Parameter:
		return b.Parameter(b.parameter(e.Index, s))
	case *syntax.Column:
		return b.column(e, s)
	case *syntax.Local:
		return b.local(e, s)
	case *syntax.UserVariable:
		return b.variable(e, s)
	case *syntax.Cast:
		return b.Cast(b.expr(e.Value, s), e)
	case *syntax.Case:
		return b.choice(e, s)
	case *syntax.Subquery:
		return b.subquery(e, s)
	case *syntax.Call:
		return b.call(e, s)
	}
	panic(fmt.Sprintf("bind: cannot lower a %T", e))
}

func (b *Binder) exprs(list []syntax.Expr, s *scope) []scalar.Value {
	values := make([]scalar.Value, len(list))
	for i, e := range list {
		values[i] = b.expr(e, s)
	}
	return values
}

func (b *Binder) condition(e syntax.Expr, s *scope) ir.Expr {
	if e == nil {
		return ir.Bool(true)
	}
	if call, ok := e.(*syntax.Call); ok && b.Dialect == ir.MySQL && s.group == nil {
		switch call.Name {
		case "is null":
			return b.NullOrZeroDate(b.expr(call.Args[0], s))
		case "and", "or":
			sides := make([]scalar.Value, len(call.Args))
			for i, side := range call.Args {
				sides[i] = scalar.Value{Expr: b.condition(side, s)}
			}
			return b.Apply(call.Name, sides...).Expr
		}
	}
	return b.Condition(b.expr(e, s))
}

func (b *Binder) call(call *syntax.Call, s *scope) scalar.Value {
	switch {
	case call.Sequence != nil:
		return b.drawn(call)
	case call.Over != nil:
		return b.window(call, s)
	case b.isAggregate(call):
		return b.aggregate(call, s)
	case call.Name == "grouping", call.Name == "grouping_id":
		return b.absentKeys(call, s)
	case len(b.storedFunctions(call)) > 0:
		return b.storedCall(call, b.storedFunctions(call), s)
	case call.Name == "rownum":
		return b.rownum(s)
	case call.Name == "in" && slices.ContainsFunc(call.Args[1:], b.MayBeList):
		return b.amongVariables(b.expr(call.Args[0], s), call.Args[1:], s)
	}
	return b.drawnAnew(call, b.Apply(call.Name, b.exprs(call.Args, s)...), s)
}

// amongVariables is IN where a variable may list several members.
func (b *Binder) amongVariables(operand scalar.Value, members []syntax.Expr, s *scope) scalar.Value {
	var matches []ir.Expr
	plain := []scalar.Value{operand}
	for _, member := range members {
		if b.MayBeList(member) {
			matches = append(matches, b.AmongListed(operand, member).Expr)
		} else {
			plain = append(plain, b.expr(member, s))
		}
	}
	if len(plain) > 1 {
		matches = append(matches, b.Apply("in", plain...).Expr)
	}
	return scalar.Value{Expr: ir.Or(matches...)}
}

func (b *Binder) isAggregate(e syntax.Expr) bool {
	call, ok := e.(*syntax.Call)
	return ok && call.Over == nil && scalar.IsAggregate(call, b.Dialect)
}

func (b *Binder) choice(e *syntax.Case, s *scope) scalar.Value {
	whens := b.exprs(e.Whens, s)
	if e.Operand != nil {
		operand := b.expr(e.Operand, s)
		for i, when := range whens {
			whens[i] = b.Apply("=", operand.Unrounded(), when.Unrounded())
		}
	}
	results := b.exprs(e.Then, s)
	if e.Else != nil {
		results = append(results, b.expr(e.Else, s))
	}
	return b.Choose(whens, results)
}

func (b *Binder) sortKeys(keys []syntax.SortKey, s *scope) []ir.SortKey {
	var lowered []ir.SortKey
	for _, key := range keys {
		lowered = append(lowered, b.SortKeys(b.expr(key.Value, s), key)...)
	}
	return lowered
}

func (b *Binder) subquery(e *syntax.Subquery, s *scope) scalar.Value {
	if s.call != nil && e.Kind != ir.Among && e.Query.Parameters {
		return s.call.subquery(e)
	}
	result := b.query(e.Query, place{outer: s})
	if e.Kind == ir.Exists {
		return scalar.Value{Expr: &ir.Subquery{Kind: ir.Exists, Rows: result.Rows}}
	}
	b.requireInOrder(result)
	if row, ok := e.Operand.(*syntax.Call); ok && row.Name == "row" && len(row.Args) == len(result.Outputs) {
		return b.amongRows(b.exprs(row.Args, s), result)
	}
	if len(result.Outputs) != 1 {
		return b.Refuse("a subquery of %d columns that stands for a value or a row", len(result.Outputs))
	}
	output := result.Outputs[0]
	if e.Kind == ir.Scalar {
		if b.Dialect == ir.SQLite {
			result = b.limitRows(result, 1)
		}
		return output.heldBy(func(column *ir.Column) ir.Expr {
			return &ir.Subquery{Kind: ir.Scalar, Rows: result.Rows, Column: column}
		}).Computed()
	}
	pair := b.Comparable(b.expr(e.Operand, s), output.Value.Held(output.Column))
	rows, member := ir.Stream{Rows: result.Rows}.Compute(output.Name, pair[1])
	return scalar.Value{Expr: &ir.Subquery{Kind: ir.Among, Rows: rows.Rows, Column: member, Operand: pair[0]}}
}

// amongRows is IN with a subquery of several columns. It is unknown where a null keeps a row from being ruled out.
func (b *Binder) amongRows(row []scalar.Value, result *Result) scalar.Value {
	result.Rows = &ir.Named{Input: result.Rows, Name: "members", Fields: result.Stream().Fields}
	exists := func(test func(equal ir.Expr) ir.Expr) (found, equal ir.Expr) {
		members := b.derived(result, "", nil)
		var conditions []ir.Expr
		for i, value := range row {
			conditions = append(conditions, b.Condition(b.Apply("=", value, members.star[i].value())))
		}
		equal = ir.And(conditions...)
		return &ir.Subquery{Kind: ir.Exists, Rows: &ir.Filter{Input: members.rows, Where: test(equal)}}, equal
	}
	found, equal := exists(func(equal ir.Expr) ir.Expr { return equal })
	if ir.TypeOf(equal).NotNull {
		return scalar.Value{Expr: found}
	}
	unknown, _ := exists(ir.IsNull)
	return scalar.Value{Expr: ir.Choose([]ir.When{{If: found, Then: ir.Bool(true)}, {If: ir.Not(unknown), Then: ir.Bool(false)}}, nil)}
}

// fingerprint is the same for two expressions that are the same but for how they spell their columns.
func fingerprint(e syntax.Expr, s *scope) string {
	var head string
	switch e := e.(type) {
	case *syntax.Column:
		if item := s.aliased(e); item != nil {
			return fingerprint(item, s.withAliases(nil))
		}
		if found, _, gap := s.lookup(e); gap == nil {
			return columnFingerprint(found)
		}
		return fmt.Sprint(*e)
	case *syntax.Local:
		if e.Column != nil && s.hasKnown(e.Column) {
			return fingerprint(e.Column, s)
		}
		if e.Of.OfSession {
			return e.Of.Name
		}
		return fmt.Sprintf("%p %s", e.Of, e.Field)
	case *syntax.Call:
		head = fmt.Sprint(e.Name, e.Star, e.Distinct, len(e.Args), e.Filter != nil)
		for _, key := range e.Order {
			head += fmt.Sprint(key.Descending, key.Nulls)
		}
		if e.Over != nil {
			head += fmt.Sprintf("%p", e)
		}
	case *syntax.Case:
		head = fmt.Sprint("case", e.Operand != nil, e.Else != nil)
	case *syntax.Cast:
		head = fmt.Sprint(e.Type, e.Try)
	case *syntax.Subquery:
		head = fmt.Sprint(e.Kind, e.Text)
		if e.Query.Parameters {
			head += fmt.Sprintf("%p", e)
		}
	default:
		return fmt.Sprintf("%#v", e)
	}
	parts := []string{head}
	for _, operand := range syntax.Operands(e) {
		parts = append(parts, fingerprint(operand, s))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func columnFingerprint(c *column) string { return fmt.Sprintf("%p", c) }
