package ir

// narrowDecimalDigits is the width past which DuckDB will not widen a result unless an operand is already wider.
const narrowDecimalDigits = 18

// Add is a + b. Whole numbers are added in 64 bits, and decimals without losing a digit.
func Add(a, b Expr) Expr { return Arithmetic(OpAdd, a, b) }

// Sub is a - b.
func Sub(a, b Expr) Expr { return Arithmetic(OpSub, a, b) }

// Mul is a * b. The scales of two decimals must not add up to more than MaxPrecision.
func Mul(a, b Expr) Expr { return Arithmetic(OpMul, a, b) }

// Neg is -a.
func Neg(a Expr) Expr { return &Operation{Op: OpNeg, Args: []Expr{a}, Type: TypeOf(a)} }

// Arithmetic applies +, -, *, % or /, with the casts that make both engines give one result. Division is done in doubles.
// The engines differ on % by zero: guard it.
func Arithmetic(op Op, a, b Expr) Expr {
	left, right := TypeOf(a), TypeOf(b)
	result, _ := Common(left, right)
	switch {
	case op == OpDiv || result.Base == Double:
		a, b, result = CastTo(a, Double.Type()), CastTo(b, Double.Type()), Double.Type()
	case result.Base == Int && op != OpMod:
		a, result = CastTo(a, BigInt.Type()), BigInt.Type()
	case result.Base == Decimal:
		result = decimalResult(op, left, right)
		leftPrecision, leftScale := left.Digits()
		rightPrecision, _ := right.Digits()
		if result.Precision > narrowDecimalDigits && max(leftPrecision, rightPrecision) <= narrowDecimalDigits {
			a = CastTo(a, DecimalType(narrowDecimalDigits+1, leftScale))
			result = decimalResult(op, TypeOf(a), right)
		}
	}
	return &Operation{Op: op, Args: []Expr{a, b}, Type: result.WithNotNull(left.NotNull && right.NotNull)}
}

func decimalResult(op Op, left, right Type) Type {
	leftPrecision, leftScale := left.Digits()
	rightPrecision, rightScale := right.Digits()
	if op == OpMul {
		return DecimalType(leftPrecision+rightPrecision, leftScale+rightScale)
	}
	scale := max(leftScale, rightScale)
	return DecimalType(max(leftPrecision-leftScale, rightPrecision-rightScale)+scale+1, scale)
}

// Concat joins texts; one null makes the result null.
func Concat(texts ...Expr) Expr {
	var args []Expr
	for _, text := range texts {
		if nested, ok := text.(*Operation); ok && nested.Op == OpConcat {
			args = append(args, nested.Args...)
		} else if literal, ok := text.(*Literal); !ok || literal.Null || literal.Text != "" {
			args = append(args, text)
		}
	}
	switch len(args) {
	case 0:
		return Text("")
	case 1:
		return args[0]
	}
	return &Operation{Op: OpConcat, Args: args, Type: Varchar.Type().WithNotNull(allNotNull(args...))}
}

// CastTo casts a value, unless it already has the type or the type is unknown.
func CastTo(value Expr, to Type) Expr {
	from := TypeOf(value)
	if from.SameStorage(to) || !to.Known() {
		return value
	}
	if literal, ok := value.(*Literal); ok {
		switch {
		case literal.Null:
			return Null(to)
		case to.Base == Double && from.IsExact():
			return constant(Double, literal.Text)
		}
	}
	return &Cast{Value: value, Type: to.WithNotNull(from.NotNull)}
}
