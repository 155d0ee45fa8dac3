package value

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const (
	// numberDigits is the widest decimal that Kettle reads as a Number, and integerDigits as an Integer.
	numberDigits  = 15
	integerDigits = 18
)

// FromDatabase gives a query's result column the value, type, length and precision that Kettle reads it with.
// Column is the table's column where the query returns one unchanged, and nil for a computed result.
// A Number keeps the decimal that holds it.
func (e Env) FromDatabase(expr ir.Expr, column *ir.TableColumn, connection *ir.Connection) ir.Value {
	read := e.fromDatabase(expr, column, connection)
	if read.Kind == ir.KindNumber {
		read.Format = read.Format.ReadFrom(ir.TypeOf(expr).Needs)
	}
	return read
}

func (e Env) fromDatabase(expr ir.Expr, column *ir.TableColumn, connection *ir.Connection) ir.Value {
	var declared ir.TableColumn
	if column != nil {
		declared = *column
	}
	if text, ok := textForJTDS(expr, declared, connection); ok {
		return text
	}
	switch t := ir.TypeOf(expr); t.Base {
	case ir.Varchar:
		return ir.Value{Expr: expr, Kind: ir.KindString, Format: ir.Format{Length: declared.Length}}
	case ir.UUID:
		return ir.Value{Expr: ir.CastTo(expr, ir.Varchar.Type()), Kind: ir.KindString}
	case ir.Boolean:
		return ir.Value{Expr: expr, Kind: ir.KindBoolean}
	case ir.Binary:
		return ir.Value{Expr: expr, Kind: ir.KindBinary}
	case ir.Int, ir.BigInt:
		return wholeFromDatabase(expr, declared, connection)
	case ir.Decimal:
		if declared.Form == ir.Money {
			expr = readableMoney(expr)
		}
		if declared.Reading.Kind != ir.KindUnknown {
			return readAs(expr, declared.Reading)
		}
		return decimalFromDatabase(expr, column != nil, connection)
	case ir.Double:
		return e.floatFromDatabase(expr, declared, connection)
	case ir.Date:
		return ir.Value{Expr: e.inServersZone(withoutZeroDate(expr, connection), connection), Kind: ir.KindDate}
	case ir.Time:
		onFirstDay := ir.Concat(ir.Text("1970-01-01 "), ir.CastTo(expr, ir.Varchar.Type()))
		return ir.Value{Expr: ir.CastTo(onFirstDay, ir.Timestamp.Type()), Kind: ir.KindDate}
	case ir.Timestamp:
		if expr = e.inServersZone(withoutZeroDate(expr, connection), connection); declared.Form == ir.Instant {
			expr = e.WallClock(expr)
		} else {
			expr = e.existingTime(expr)
		}
		if !hasOption(connection, "SUPPORTS_TIMESTAMP_DATA_TYPE", "Y") {
			return ir.Value{Expr: expr, Kind: ir.KindDate}
		}
		return ir.Value{Expr: expr, Kind: ir.KindTimestamp, Format: ir.Format{Length: declared.Precision}}
	default:
		return ir.Value{Expr: expr}
	}
}

func hasOption(connection *ir.Connection, name, setting string) bool {
	return strings.EqualFold(connection.Attributes[name], setting)
}

func readAs(expr ir.Expr, reading ir.Reading) ir.Value {
	return ir.Value{Expr: expr, Kind: reading.Kind, Format: ir.Format{Length: reading.Length, Precision: reading.Precision}}
}

func sizedNumber(expr ir.Expr, kind ir.Kind, length, precision int) ir.Value {
	return readAs(expr, ir.Reading{Kind: kind, Length: ir.SizeOf(length), Precision: ir.SizeOf(precision)})
}

func wholeFromDatabase(expr ir.Expr, column ir.TableColumn, connection *ir.Connection) ir.Value {
	switch {
	case column.Form == ir.Flag && !jdbc.OptionIs(connection, "tinyInt1isBit", "false", "no"):
		if jdbc.UsesMariaDB(connection) {
			return ir.Value{Expr: ir.Compare(ir.OpNe, expr, ir.Whole(0)), Kind: ir.KindBoolean}
		}
		return ir.Value{Expr: ir.Or(ir.Compare(ir.OpGt, expr, ir.Whole(0)), ir.Eq(expr, ir.Whole(-1))), Kind: ir.KindBoolean}
	case column.Form == ir.Year && !jdbc.OptionIs(connection, "yearIsDateType", "false", "no"):
		newYear := ir.Concat(ir.CastTo(expr, ir.Varchar.Type()), ir.Text("-01-01"))
		return ir.Value{Expr: ir.CastTo(newYear, ir.Date.Type()), Kind: ir.KindDate}
	case column.Reading.Kind != ir.KindUnknown:
		return readAs(expr, column.Reading)
	case column.Declared == "tinyint":
		return sizedNumber(expr, ir.KindInteger, 2, 0)
	case column.Declared == "smallint":
		return sizedNumber(expr, ir.KindInteger, 4, 0)
	case ir.TypeOf(expr).Base == ir.Int:
		return sizedNumber(expr, ir.KindInteger, 9, 0)
	}
	return sizedNumber(expr, ir.KindInteger, 15, 0)
}

// Prepared returns an Env that reads the results of a prepared statement, which MySQL may send in binary.
func (e Env) Prepared() Env {
	e.prepared = true
	return e
}

func (e Env) floatFromDatabase(expr ir.Expr, column ir.TableColumn, connection *ir.Connection) ir.Value {
	if column.Form == ir.Real && (e.prepared && jdbc.PreparesOnServer(connection) || connection.Dialect == ir.SQLServer) {
		expr = jdbc.Widened(expr)
	} else {
		expr = jdbc.ShownReal(expr, column.Storage, connection.Dialect)
	}
	switch reading := column.Reading; {
	case reading.Kind == ir.KindBigNumber:
		return readAs(jdbc.AsShownDecimal(expr, ir.DecimalType(reading.Length.N, column.Places.N)), reading)
	case reading.Kind == ir.KindNumber && (column.Places.Set || connection.Dialect == ir.PostgreSQL):
		return readAs(expr, reading)
	}
	return ir.Value{Expr: expr, Kind: ir.KindNumber}
}

// readableMoney fails where the driver does: it takes the currency sign off the server's text, but no group separator.
func readableMoney(amount ir.Expr) ir.Expr {
	t := ir.TypeOf(amount)
	isGrouped := ir.Compare(ir.OpGe, ir.Func("abs", t, amount), ir.Whole(1000))
	return ir.If(isGrouped, ir.Fail(ir.Text("PostgreSQL's driver cannot read money of 1,000 or more; cast it to numeric"), t), amount)
}

func withoutZeroDate(moment ir.Expr, connection *ir.Connection) ir.Expr {
	if !jdbc.ExpectsZeroDates(connection) {
		return moment
	}
	return ir.If(ir.Compare(ir.OpNe, moment, jdbc.ZeroDate()), moment, nil)
}

func decimalFromDatabase(expr ir.Expr, isColumn bool, connection *ir.Connection) ir.Value {
	t := ir.TypeOf(expr)
	unsized := !isColumn && (connection.Dialect == ir.PostgreSQL || connection.Dialect == ir.Oracle)
	oracleInteger := connection.Dialect == ir.Oracle && t.Precision == ir.MaxPrecision &&
		!hasOption(connection, "STRICT_NUMBER_38_INTERPRETATION", "Y")
	switch {
	case unsized:
		return ir.Value{Expr: expr, Kind: ir.KindBigNumber}
	case t.Scale == 0 && (t.Precision <= integerDigits || oracleInteger):
		return sizedNumber(ir.CastTo(expr, ir.BigInt.Type()), ir.KindInteger, t.Precision, 0)
	case t.Precision <= numberDigits:
		return sizedNumber(expr, ir.KindNumber, t.Precision, t.Scale)
	}
	return sizedNumber(expr, ir.KindBigNumber, t.Precision, t.Scale)
}
