// Package ir is the typed relational form into which every step is lowered.
//
// Expressions have SQL's meaning, the same on every engine, and never coerce; Kettle's meaning is spelled out by the
// rules. A column is identified by its pointer. Nodes form a graph and are shared, so none changes once it is made:
// a Rewriter makes new ones. The nodes are the expressions, the relations, writes and asserts. Origin, Parameter, Table,
// Version and Schema are records, which gather what is found out as the steps are run.
package ir

import "fmt"

// Base is a type of the warehouse, without its size.
type Base string

// The warehouse types. Times have microseconds and no zone.
const (
	Unknown   Base = ""
	Boolean   Base = "boolean"
	Int       Base = "integer"
	BigInt    Base = "bigint"
	Decimal   Base = "decimal"
	Double    Base = "double"
	Varchar   Base = "varchar"
	Date      Base = "date"
	Time      Base = "time"
	Timestamp Base = "timestamp"
	Binary    Base = "varbinary"
	UUID      Base = "uuid"
	// Array values pass between macros and Unnest. They are never cast to or stored in a table.
	Array Base = "array"
)

// MaxPrecision is the widest decimal that the engines hold.
const MaxPrecision = 38

// Type is how the warehouse holds a value.
type Type struct {
	Base             Base
	Precision, Scale int
	NotNull          bool
	// Needs is the column whose type would make an Unknown known. While types are being inferred, an assumed one keeps it.
	Needs ColumnRef
}

// Type returns the nullable type with this base.
func (b Base) Type() Type { return Type{Base: b} }

// DecimalType returns a nullable decimal, no wider than the engines allow.
func DecimalType(precision, scale int) Type {
	return Type{Base: Decimal, Precision: min(max(precision, scale, 1), MaxPrecision), Scale: min(scale, MaxPrecision)}
}

// Nullable returns the type without its promise of a value.
func (t Type) Nullable() Type { return t.WithNotNull(false) }

// WithNotNull returns the type with the given promise.
func (t Type) WithNotNull(notNull bool) Type {
	t.NotNull = notNull
	return t
}

// Known reports whether anything describes the type.
func (t Type) Known() bool { return t.Base != Unknown }

// IsWhole reports whether the type holds whole numbers only.
func (t Type) IsWhole() bool { return t.Base == Int || t.Base == BigInt }

// IsExact reports whether the type is a whole number or a decimal.
func (t Type) IsExact() bool { return t.IsWhole() || t.Base == Decimal }

// IsNumeric reports whether the type is any number.
func (t Type) IsNumeric() bool { return t.IsExact() || t.Base == Double }

// IsTemporal reports whether the type is a date or a timestamp.
func (t Type) IsTemporal() bool { return t.Base == Date || t.Base == Timestamp }

// SameStorage reports whether two types differ in nothing but nullability.
func (t Type) SameStorage(other Type) bool {
	return t.Base == other.Base && t.Precision == other.Precision && t.Scale == other.Scale
}

// Digits gives the precision and scale of the decimal that holds any value of an exact type.
func (t Type) Digits() (precision, scale int) {
	switch t.Base {
	case Int:
		return 10, 0
	case BigInt:
		return 19, 0
	default:
		return t.Precision, t.Scale
	}
}

// String spells the type as both engines accept it.
func (t Type) String() string {
	switch t.Base {
	case Unknown:
		return "unknown"
	case Decimal:
		return fmt.Sprintf("decimal(%d, %d)", t.Precision, t.Scale)
	case Timestamp:
		return "timestamp(6)"
	default:
		return string(t.Base)
	}
}

// Common returns the type that holds the values of both, and false where they are of different families.
// With an unknown type the result is unknown.
func Common(a, b Type) (Type, bool) {
	notNull := a.NotNull && b.NotNull
	if a.Needs != b.Needs && a.SameStorage(b) && (a.Base == Decimal || a.Base == Double) {
		a.Needs, b.Needs = ColumnRef{}, ColumnRef{} // Two assumed fractions may have different places.
	}
	switch {
	case !a.Known() && a.Needs.IsSet(), a.SameStorage(b) && (a.Known() || !b.Needs.IsSet()):
		return a.WithNotNull(notNull), true
	case !b.Known() && b.Needs.IsSet(), !a.Known():
		return b.WithNotNull(notNull), true
	case !b.Known():
		return a.WithNotNull(notNull), true
	case a.IsWhole() && b.IsWhole():
		return BigInt.Type().WithNotNull(notNull), true
	case a.IsExact() && b.IsExact():
		aPrecision, aScale := a.Digits()
		bPrecision, bScale := b.Digits()
		scale := max(aScale, bScale)
		return DecimalType(max(aPrecision-aScale, bPrecision-bScale)+scale, scale).WithNotNull(notNull), true
	case a.IsNumeric() && b.IsNumeric():
		return Double.Type().WithNotNull(notNull), true
	case a.IsTemporal() && b.IsTemporal():
		return Timestamp.Type().WithNotNull(notNull), true
	}
	return Type{}, false
}
