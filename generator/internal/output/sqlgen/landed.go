package sqlgen

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// convertLanded gives their declared types to the columns on which replication tools disagree.
// Each conversion leaves alone what it has converted already, since a gold table may stand in for the landed one.
func (p *printer) convertLanded(b *block, scan *ir.Scan) {
	for _, column := range scan.Columns {
		declared, _ := scan.Version.Schema.Column(column.Name)
		place, t := b.slots[column], column.Type
		switch {
		case !t.Known() || !p.plan.Needs(scan, column):
		case declared.Form == ir.Real:
			// This one is slow, and so is computed once.
			landed := new(*column)
			b.define(landed, place)
			place, b.title = slot{value: intrinsic.Real.Call(landed)}, place.item.table.name
		case declared.Form == ir.Instant:
			place.convert = p.calling(intrinsic.WallClock)
		case t.Base == ir.Timestamp:
			place.convert = p.calling(intrinsic.Timestamp)
		case declared.Form == ir.Year:
			place.convert = p.calling(intrinsic.Year)
		case declared.Form != "", declared.Places.Set, t.Base == ir.UUID, t.Base == ir.Decimal && declared.Declared == "bigint", hasFixedPlaces(t),
			t.IsNumeric() && t.Base != ir.Int && p.plan.IsAssumed(scan, column):
			place.isCast = true
			place.convert = func(column string) string { return "cast(" + column + " as " + t.String() + ")" }
		}
		b.slots[column] = place
	}
}

func (p *printer) calling(conversion *intrinsic.Func) func(string) string {
	return func(column string) string { return jinjaExpr(p.call(conversion.Macro, asArgument(column))) }
}

func (s slot) converted(column string) printed {
	if s.convert == nil {
		return atom(column)
	}
	return atom(s.convert(column))
}

// hasFixedPlaces finds the decimals that often land as doubles, or with more places. One of the widest kind may stand for a
// numeric without a scale, which a cast would round.
func hasFixedPlaces(t ir.Type) bool {
	return t.Base == ir.Decimal && t.Scale > 0 && t.Precision < ir.MaxPrecision
}
