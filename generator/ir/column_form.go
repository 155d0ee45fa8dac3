package ir

// Form tells apart the types of a source database that the warehouse holds alike. The zero value is a type's usual one.
type Form string

// The forms, each with how its values are held.
const (
	// Flag is MySQL's tinyint(1): an integer, which a driver reads as a Boolean.
	Flag Form = "flag"
	// Bit is one bit, as a boolean.
	Bit Form = "bit"
	// Real is a float of four bytes, as the double that its shortest digits name.
	Real Form = "real"
	// Instant is a timestamp with a time zone, as the wall clock of UTC.
	Instant Form = "instant"
	// Year is MySQL's year, as an integer.
	Year Form = "year"
	// Money is PostgreSQL's money, as a decimal.
	Money Form = "money"
	// Widened is an unsigned integer of DuckDB's, as a signed one that holds its values.
	Widened Form = "widened"
)

// Reading is the type, length and precision that Kettle gives a column by what its JDBC driver says.
// The zero value leaves them to the warehouse's type.
type Reading struct {
	Kind              Kind
	Length, Precision Size
}

// Range is the least and the greatest value of a column, as exact numbers. The zero value is that of the warehouse's type.
type Range struct{ Least, Most string }

// Storage is what a database's type says of its values, and the warehouse's type does not.
type Storage struct {
	Form    Form
	Reading Reading
	Range   Range
	// Places is the d of MySQL's float(m, d) and double(m, d).
	Places Size
	// ZeroFill is the width to which MySQL pads the number with zeros where it makes text of it, or 0.
	ZeroFill int
	// Members lists the values of one of MySQL's enums or sets.
	Members []string
	// AnyScale is set for a NUMERIC or NUMBER with no precision, which keeps all the places of a value. The warehouse's type does not.
	AnyScale bool
}

// IsUnsigned reports whether the type holds no number below zero.
func (s Storage) IsUnsigned() bool { return s.Range.Least == "0" }
