package value

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const microsecondDigits = 6

func (a *assignment) toTime(expr ir.Expr) ir.Expr {
	from, to := ir.TypeOf(expr), a.column.Type
	switch {
	case from.Base == ir.Varchar && to.Base == ir.Time:
		return a.parsed(expr, to)
	case from.Base == ir.Varchar:
		return a.convert(a.parsed(ir.Func("replace", from, expr, ir.Text("/"), ir.Text("-")), ir.Timestamp.Type()))
	case from.Base == ir.Timestamp && (to.Base != ir.Date || a.connection.Server.RoundsFractions()):
		return alwaysCast(a.withColumnFraction(expr), to)
	case from.Base == to.Base, from.IsTemporal() && to.IsTemporal():
		return alwaysCast(expr, to)
	}
	return nil
}

// withColumnFraction keeps as many digits of a second's fraction as the column does.
func (a *assignment) withColumnFraction(moment ir.Expr) ir.Expr {
	if a.dialect == ir.SQLServer && (a.column.Declared == "datetime" || a.column.Declared == "smalldatetime") {
		return jdbc.InSQLServerTime(moment, a.column)
	}
	digits := a.fractionDigits()
	if literal, ok := ir.AsLiteral(moment); digits >= microsecondDigits || ok && len(literal.Text) <= len("2000-01-01 00:00:00.")+digits {
		return moment
	}
	cuts := jdbc.CutsFractions(a.connection) || a.dialect == ir.Oracle && a.column.Declared == "date"
	if a.dialect == ir.MySQL && a.connection.Server == "" {
		a.Notes.Add(cutFraction, "")
	}
	t := ir.TypeOf(moment)
	switch {
	case cuts && digits == 0:
		return ir.Func("date_trunc", t, ir.Text("second"), moment)
	case cuts:
		return intrinsic.SecondFraction.Call(moment).With("digits", digits).With("cut", true)
	}
	return intrinsic.SecondFraction.Call(moment).With("digits", digits)
}

func (a *assignment) fractionDigits() int {
	switch {
	case a.column.Precision.Set:
		return a.column.Precision.N
	case a.dialect == ir.MySQL, a.dialect == ir.Oracle && a.column.Declared == "date":
		return 0
	}
	return microsecondDigits
}

// inServersZone is a gap for a time that passes between Kettle and a MySQL server which is said to be in another zone.
// Connector/J 8 moves it, and 5.1 does not.
func (e Env) inServersZone(moment ir.Expr, connection *ir.Connection) ir.Expr {
	zone := connection.Option("serverTimezone")
	isUTC := slices.Contains([]string{"UTC", "GMT", "ETC/UTC", "ETC/GMT", "Z", "+00:00"}, strings.ToUpper(zone))
	if zone == "" || zone == e.TimeZone || isUTC && e.TimeZone == "UTC" || connection.Dialect != ir.MySQL {
		return moment
	}
	gap := diag.Construct.Gapf("the connection's serverTimezone is not kettle.time_zone (%s), so times move or not by the driver's version", e.TimeZone)
	return &ir.Unavailable{Type: ir.TypeOf(moment), Gap: gap}
}
