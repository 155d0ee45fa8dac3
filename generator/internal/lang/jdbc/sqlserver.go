package jdbc

import (
	"slices"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// InSQLServerTime rounds a time as a datetime or a smalldatetime does. Other types leave it as it is.
func InSQLServerTime(moment ir.Expr, column ir.TableColumn) ir.Expr {
	isSmall := column.Declared == "smalldatetime"
	if !isSmall && column.Declared != "datetime" || ir.TypeOf(moment).Base != ir.Timestamp || ir.IsNullLiteral(moment) {
		return moment
	}
	if literal, ok := ir.AsLiteral(moment); ok {
		if t, err := time.Parse(time.DateTime, literal.Text); err == nil {
			return ir.Moment(roundedToTicks(t, isSmall))
		}
	}
	if call, ok := intrinsic.SQLDatetime.Match(moment); ok && !isSmall && !slices.Contains(call.Options, ir.Option{Name: "thirds", Value: true}) {
		return moment
	}
	rounded := intrinsic.SQLDatetime.Call(moment)
	if isSmall {
		return rounded.With("small", true)
	}
	return rounded
}

// AsDatetime2 gives a column's time as a datetime2. From compatibility level 130 on, a datetime then has its thirds of a millisecond.
func AsDatetime2(moment ir.Expr, column ir.TableColumn, connection *ir.Connection) ir.Expr {
	if connection.Dialect != ir.SQLServer || connection.Server == ir.EarlySQLServer || column.Declared != "datetime" ||
		ir.TypeOf(moment).Base != ir.Timestamp || ir.IsNullLiteral(moment) {
		return moment
	}
	return intrinsic.SQLDatetime.Call(moment).With("thirds", true)
}

// SendsDatetime2 reports whether a bound value reaches SQL Server as a datetime2, as a time does from Microsoft's driver.
func SendsDatetime2(bound ir.Expr, connection *ir.Connection) bool {
	return connection.Dialect == ir.SQLServer && !connection.UsesJTDS && ir.TypeOf(bound).Base == ir.Timestamp
}

// roundedToTicks counts 300 to a second, and shows them in milliseconds.
func roundedToTicks(t time.Time, toMinute bool) time.Time {
	ticks := (t.Nanosecond()/1000*3 + 5000) / 10000
	t = t.Truncate(time.Second).Add(time.Duration((ticks*10+1)/3) * time.Millisecond)
	if toMinute {
		return t.Round(time.Minute)
	}
	return t
}
