package scalar

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/random"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func randomFunctions() []function {
	drawing := func(draw func() ir.Expr) func(*Builder, []Value) Value {
		return func(b *Builder, _ []Value) Value {
			b.Notes.Add(random.Drawn, "")
			return of(draw())
		}
	}
	typedUUID := drawing(func() ir.Expr { return ir.CastTo(random.UUID(), ir.UUID.Type()) })
	return []function{
		{"random", postgres | h2, 0, 0, drawing(random.Fraction)},
		{"rand", mysql | h2, 0, 0, drawing(random.Fraction)},
		// SQL Server draws one number for all rows.
		{"rand", sqlserver, 0, 0, drawing(func() ir.Expr {
			row, drawn := ir.Stream{Rows: ir.OneRow()}.Compute("drawn", random.Fraction())
			return &ir.Subquery{Kind: ir.Scalar, Rows: row.Rows, Column: drawn}
		})},
		{"dbms_random.value", oracle, 0, 0, (*Builder).oracleRandom},
		{"dbms_random.value", oracle, 2, 2, (*Builder).oracleRandom},
		{"uuid", mysql, 0, 0, drawing(random.UUID)},
		{"gen_random_uuid, uuid_generate_v1, uuid_generate_v4, public.uuid_generate_v1, public.uuid_generate_v4", postgres, 0, 0, typedUUID},
		{"random_uuid", h2, 0, 0, typedUUID},
		{"newid", sqlserver, 0, 0, drawing(func() ir.Expr { return ir.Func("upper", varchar, random.UUID()) })},
	}
}

func (b *Builder) oracleRandom(bounds []Value) Value {
	b.Notes.Add(random.Drawn, "")
	places := ir.DecimalType(16, 15)
	fraction := Value{Expr: ir.CastTo(random.Fraction(), places), traits: traits{loose: true}}
	if len(bounds) == 0 {
		return fraction
	}
	return b.add(bounds[0], b.multiply(b.subtract(bounds[1], bounds[0]), fraction))
}

// RandomDefault gives the default of a column that a function fills with a UUID, or nil for any other function.
func RandomDefault(name string, column ir.Type) ir.Expr {
	lowerCase := []string{"uuid", "gen_random_uuid", "random_uuid", "uuid_generate_v1", "uuid_generate_v4", "public.uuid_generate_v1", "public.uuid_generate_v4"}
	switch {
	case column.Base != ir.Varchar && column.Base != ir.UUID:
	case name == "newid":
		return ir.Func("upper", varchar, random.UUID())
	case slices.Contains(lowerCase, name):
		return ir.CastTo(random.UUID(), column)
	}
	return nil
}
