package ir

import "slices"

func allNotNull(exprs ...Expr) bool {
	for _, e := range exprs {
		if !TypeOf(e).NotNull {
			return false
		}
	}
	return true
}

// Compare applies a comparison, In, Between or Like with SQL's three-valued logic.
// Same and Differs never give null, and become = and <> where no operand can be null.
func Compare(op Op, args ...Expr) Expr {
	notNull := allNotNull(args...)
	if op == OpSame || op == OpDiffers {
		same := op == OpSame
		switch {
		case IsNullLiteral(args[1]):
			return nullTest(args[0], same)
		case IsNullLiteral(args[0]):
			return nullTest(args[1], same)
		case notNull && same:
			op = OpEq
		case notNull:
			op = OpNe
		}
		notNull = true
	}
	return &Operation{Op: op, Args: args, Type: Boolean.Type().WithNotNull(notNull)}
}

// Eq is SQL's equals.
func Eq(a, b Expr) Expr { return Compare(OpEq, a, b) }

// IsNull tests for SQL's null.
func IsNull(e Expr) Expr { return nullTest(e, true) }

// IsNotNull tests for a value.
func IsNotNull(e Expr) Expr { return nullTest(e, false) }

func nullTest(e Expr, wantNull bool) Expr {
	switch {
	case IsNullLiteral(e):
		return Bool(wantNull)
	case TypeOf(e).NotNull:
		return Bool(!wantNull)
	}
	op := OpIsNotNull
	if wantNull {
		op = OpIsNull
	}
	return &Operation{Op: op, Args: []Expr{e}, Type: Boolean.Type().WithNotNull(true)}
}

// And joins conditions, folding constants. With none it is true.
func And(conditions ...Expr) Expr { return connect(OpAnd, true, conditions) }

// Or joins conditions, folding constants. With none it is false.
func Or(conditions ...Expr) Expr { return connect(OpOr, false, conditions) }

func connect(op Op, neutral bool, conditions []Expr) Expr {
	var args []Expr
	for _, condition := range conditions {
		nested, isOperation := condition.(*Operation)
		switch {
		case IsBool(condition, neutral):
		case IsBool(condition, !neutral):
			return condition
		case isOperation && nested.Op == op:
			args = append(args, nested.Args...)
		default:
			args = append(args, condition)
		}
	}
	switch len(args) {
	case 0:
		return Bool(neutral)
	case 1:
		return args[0]
	}
	return &Operation{Op: op, Args: args, Type: Boolean.Type().WithNotNull(allNotNull(args...))}
}

var opposites = map[Op]Op{
	OpEq: OpNe, OpNe: OpEq, OpLt: OpGe, OpGe: OpLt, OpGt: OpLe, OpLe: OpGt,
	OpSame: OpDiffers, OpDiffers: OpSame, OpIsNull: OpIsNotNull, OpIsNotNull: OpIsNull,
}

// Not is SQL's negation: null stays null. To select the rows that a condition drops, use NotTrue.
func Not(condition Expr) Expr {
	if IsBool(condition, true) || IsBool(condition, false) {
		return Bool(IsBool(condition, false))
	}
	if operation, ok := condition.(*Operation); ok {
		if operation.Op == OpNot {
			return operation.Args[0]
		}
		if opposite, ok := opposites[operation.Op]; ok {
			return &Operation{Op: opposite, Args: operation.Args, Type: operation.Type}
		}
	}
	return &Operation{Op: OpNot, Args: []Expr{condition}, Type: Boolean.Type().WithNotNull(allNotNull(condition))}
}

// IsTrue makes a condition two-valued, with null as false.
func IsTrue(condition Expr) Expr { return Coalesce(condition, Bool(false)) }

// NotTrue holds where a condition is false or null.
func NotTrue(condition Expr) Expr { return Not(IsTrue(condition)) }

// If chooses between two results. Otherwise may be nil.
func If(condition, then, otherwise Expr) Expr { return Choose([]When{{condition, then}}, otherwise) }

// Choose builds a Case, folding constant conditions. The results must be of one family; otherwise may be nil.
func Choose(whens []When, otherwise Expr) Expr {
	if otherwise == nil {
		otherwise = Null(TypeOf(whens[0].Then))
	}
	var live []When
	for _, when := range whens {
		if IsBool(when.If, true) {
			otherwise = when.Then
			break
		}
		if !IsBool(when.If, false) {
			live = append(live, when)
		}
	}
	if len(live) == 0 {
		return otherwise
	}
	results := []Expr{otherwise}
	for _, when := range live {
		results = append(results, when.Then)
	}
	chosen := &Case{Whens: live, Else: otherwise, Type: CommonOf(results...)}
	if nested, ok := otherwise.(*Case); ok {
		chosen.Whens, chosen.Else = slices.Concat(live, nested.Whens), nested.Else
	} else if IsNullLiteral(otherwise) && !allNullLiterals(results) {
		chosen.Else = nil
	}
	return chosen
}

func allNullLiterals(exprs []Expr) bool {
	for _, e := range exprs {
		if !IsNullLiteral(e) {
			return false
		}
	}
	return true
}

// CommonOf returns the type that holds every expression's values. It is unknown where they are of different families.
func CommonOf(exprs ...Expr) Type {
	common := TypeOf(exprs[0])
	for _, e := range exprs[1:] {
		var ok bool
		if common, ok = Common(common, TypeOf(e)); !ok {
			return Type{}
		}
	}
	return common
}

// Coalesce gives the first value that is not null. The values must be of one family.
func Coalesce(values ...Expr) Expr {
	var args []Expr
	for _, value := range values {
		if IsNullLiteral(value) {
			continue
		}
		args = append(args, value)
		if TypeOf(value).NotNull {
			break
		}
	}
	switch len(args) {
	case 0:
		return values[0]
	case 1:
		return args[0]
	}
	return &Call{Func: "coalesce", Args: args, Type: CommonOf(args...).WithNotNull(allNotNull(args[len(args)-1]))}
}

// NullIf gives null where a equals b, and a otherwise.
func NullIf(a, b Expr) Expr {
	return &Call{Func: "nullif", Args: []Expr{a, b}, Type: TypeOf(a).Nullable()}
}
