package bind

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// outputName gives the name under which the database returns an item. It is empty where SQL Server gives none.
func (b *Binder) outputName(entry item) string {
	name, isColumn := entry.Value.(*syntax.Column)
	literal, isLiteral := entry.Value.(*syntax.Literal)
	switch {
	case entry.column != nil:
		return entry.column.name
	case entry.Alias != "":
		return entry.Alias
	case isColumn:
		return name.Name
	case b.Dialect == ir.PostgreSQL:
		name, _ := postgresName(entry.Value)
		return name
	case b.Dialect == ir.SQLServer:
		return ""
	case b.Dialect == ir.Oracle:
		return strings.ToUpper(strings.Join(strings.Fields(entry.Text), ""))
	case b.Dialect == ir.MySQL && isLiteral && literal.Kind == syntax.String:
		return literal.Text
	}
	return entry.Text
}

var postgresNames = map[string]string{
	"array_to_string of array_agg": "array_to_string", "length of an array": "array_length",
	"array of values": "array", "array of a query": "array",
	"trim": "btrim", "trim leading": "ltrim", "trim trailing": "rtrim",
	"int": "int4", "integer": "int4", "bigint": "int8", "smallint": "int2", "decimal": "numeric", "boolean": "bool",
	"double precision": "float8", "float": "float8", "character varying": "varchar", "char": "bpchar", "character": "bpchar",
	"timestamp without time zone": "timestamp",
}

// postgresName follows PostgreSQL, in which the name of a column or a function is firm, and outlives a cast.
func postgresName(e syntax.Expr) (name string, firm bool) {
	renamed := func(name string) string {
		if other, ok := postgresNames[name]; ok {
			return other
		}
		return name
	}
	switch e := e.(type) {
	case *syntax.Column:
		return e.Name, true
	case *syntax.Call:
		if !e.Operator {
			return renamed(strings.TrimPrefix(e.Name, "element of ")), true
		}
	case *syntax.Cast:
		if name, firm = postgresName(e.Value); firm {
			return name, true
		}
		return renamed(e.Type.Name), false
	case *syntax.Case:
		if name, firm = postgresName(e.Else); firm {
			return name, true
		}
		return "case", false
	case *syntax.Subquery:
		body, ok := e.Query.Body.(*syntax.Select)
		switch {
		case e.Kind == ir.Exists:
			return "exists", true
		case e.Kind != ir.Scalar || !ok:
		case body.Items[0].Alias != "":
			return body.Items[0].Alias, true
		default:
			name, _ = postgresName(body.Items[0].Value)
			return name, true
		}
	}
	return "?column?", false
}
