package ir

import "github.com/ekos-gen/ekos-gen/generator/diag"

// Kind is a Kettle type, spelled as in Kettle's files.
type Kind string

// Kettle's types. A Date has a time of day, to the millisecond; it may be stored as a date or a timestamp.
const (
	KindUnknown   Kind = ""
	KindString    Kind = "String"
	KindInteger   Kind = "Integer"
	KindNumber    Kind = "Number"
	KindBigNumber Kind = "BigNumber"
	KindDate      Kind = "Date"
	KindTimestamp Kind = "Timestamp"
	KindBoolean   Kind = "Boolean"
	KindBinary    Kind = "Binary"
)

// Trim says which ends of a text lose their white space, spelled as in Kettle's files. The zero value trims nothing.
type Trim string

// The ends that can be trimmed.
const (
	TrimLeft  Trim = "left"
	TrimRight Trim = "right"
	TrimBoth  Trim = "both"
)

// Size is a length or a precision that may be absent, which Kettle writes as -1.
type Size struct {
	N   int
	Set bool
}

// SizeOf reads one of Kettle's lengths or precisions.
func SizeOf(n int) Size { return Size{N: max(n, 0), Set: n >= 0} }

// Format is the metadata that travels with a Kettle field and steers its conversions and comparisons.
// The zero value is Kettle's default.
type Format struct {
	Mask                        string
	Decimal, Grouping, Currency string
	Length, Precision           Size
	Trim                        Trim
	LenientDate, LenientNumber  bool
	Locale, TimeZone            string
	// Unmasked is set where a step has cleared the default mask. A number with a Length is then padded to it.
	Unmasked bool
	// IgnoreCase is set by a sort that ignores case, and is honoured by later comparisons.
	IgnoreCase bool
	// Descending is set by a descending sort, and turns round the comparisons of the steps that merge or take extremes.
	Descending bool
	// Choice is set where the data decides between this format and another.
	Choice *FormatChoice

	// readFrom is set, while types are being inferred, to the assumed column that has given the Length and the Precision.
	readFrom ColumnRef
}

// ReadFrom returns the format as that of an assumed column.
func (f Format) ReadFrom(column ColumnRef) Format {
	f.readFrom = column
	return f
}

// Source returns the assumed column that the format was read from, if any.
func (f Format) Source() ColumnRef { return f.readFrom }

// Value is an expression as Kettle sees it.
type Value struct {
	Expr   Expr
	Kind   Kind
	Format Format
}

// Type is how the warehouse holds the value.
func (v Value) Type() Type { return TypeOf(v.Expr) }

// With returns another expression of the same Kettle type and format.
func (v Value) With(expr Expr) Value {
	v.Expr = expr
	return v
}

// Field is a column of a Kettle row. Its name ignores case, and is not its identity.
type Field struct {
	Name   string
	Column *Column
	Kind   Kind
	Format Format
}

// Value returns the field as an operand.
func (f Field) Value() Value { return Value{Expr: f.Column, Kind: f.Kind, Format: f.Format} }

// RequireTypes returns a needs-input gap that names the columns whose types are not known, or nil.
func RequireTypes(exprs ...Expr) error {
	var needs []string
	var columns []diag.Column
	for _, expr := range exprs {
		if t := TypeOf(expr); !t.Known() && t.Needs.IsSet() {
			needs, columns = appendNew(needs, t.Needs.String()), appendNew(columns, t.Needs.Needed())
		}
	}
	if len(needs) == 0 {
		return nil
	}
	gap := diag.UnknownType.Gapf("the result depends on the type of %s", joinAnd(needs)).Needing(needs...)
	gap.Columns = columns
	return gap
}
