// Package jdbc holds the oddities of source databases and their drivers that both Kettle's steps and a query's SQL meet.
package jdbc

import (
	"slices"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// ComparesPadding reports whether a bound text finds a column's value only with all its blanks. Oracle's driver binds a
// VARCHAR2 unless it is told otherwise.
func ComparesPadding(column ir.TableColumn, connection *ir.Connection) bool {
	return connection.Dialect == ir.Oracle && column.IsFixedWidth() && !strings.EqualFold(connection.Option("fixedString"), "true")
}

// OptionIs reports whether an option of the JDBC driver has one of some values, which are in lower case.
func OptionIs(connection *ir.Connection, name string, values ...string) bool {
	return slices.Contains(values, strings.ToLower(connection.Option(name)))
}

// UsesMariaDB reports whether a MySQL connection goes through MariaDB's driver.
func UsesMariaDB(connection *ir.Connection) bool {
	return strings.EqualFold(connection.Type, "MARIADB")
}

// PreparesOnServer reports whether MySQL's driver has the server prepare statements, which then sends numbers in binary.
func PreparesOnServer(connection *ir.Connection) bool {
	return OptionIs(connection, "useCursorFetch", "true", "yes") || OptionIs(connection, "useServerPrepStmts", "true", "yes")
}

// ZeroDate stands for MySQL's 0000-00-00, which no warehouse holds.
func ZeroDate() ir.Expr { return ir.Day(time.Time{}) }

// ExpectsZeroDates reports whether a connection's driver reads a zero date as null. Others fail on one, or give ZeroDate.
func ExpectsZeroDates(connection *ir.Connection) bool {
	return connection.Dialect == ir.MySQL &&
		(UsesMariaDB(connection) || OptionIs(connection, "zeroDateTimeBehavior", "converttonull", "convert_to_null"))
}

// CutsFractions reports whether a MySQL server drops the digits of a second that a type lacks. MySQL rounds them from 5.6 on.
func CutsFractions(connection *ir.Connection) bool {
	return connection.Dialect == ir.MySQL && !connection.Server.RoundsFractions()
}
