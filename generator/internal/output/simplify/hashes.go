package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Hash is a hash code and the fields that it stands for, both spelled with the columns of a scan.
type Hash struct {
	Code   ir.Expr
	Fields []ir.Expr
}

// withoutHashes partitions rows by their fields in place of those fields' hash code, where no two codes collide.
func withoutHashes(models Models, evidence *evidence) {
	if evidence.facts == nil {
		return
	}
	t := newTracer(takeSurvey(models))
	plain := map[ir.Expr]ir.Expr{}
	for _, rows := range t.nodes {
		extend, ok := rows.(*ir.Extend)
		for i := 0; ok && i < len(extend.Bindings); i++ {
			window, isWindow := extend.Bindings[i].Value.(*ir.Window)
			if !isWindow || len(window.Partition) == 0 || !t.isUsed(extend.Bindings[i].Column) {
				continue
			}
			last := len(window.Partition) - 1
			if fields := t.hashedFields(window.Partition[last], extend.Input, evidence); fields != nil {
				byFields := *window
				byFields.Partition = slices.Concat(window.Partition[:last], fields)
				plain[window] = &byFields
			}
		}
	}
	if len(plain) > 0 {
		models.Rewrite(&ir.Rewriter{Skip: t.isSkipped, Expr: func(old, rebuilt ir.Expr) ir.Expr {
			if plain[old] != nil {
				return plain[old]
			}
			return rebuilt
		}})
	}
}

// hashedFields gives the fields that a hash code tells apart just as their values do, or nil.
func (t *tracer) hashedFields(key ir.Expr, rows ir.Relation, evidence *evidence) (fields []ir.Expr) {
	column, _ := key.(*ir.Column)
	code, isHash := t.values[column], false
	if code == nil {
		return nil
	}
	ir.Walk(code, func(e ir.Expr) { isHash = isHash || intrinsic.Calls(e, intrinsic.TextHash, intrinsic.IntegerHash) })
	if !isHash {
		return nil
	}
	x := &expansion{tracer: t}
	hash := Hash{Code: x.expand(column, "")}
	for _, field := range columnsOf(code) {
		if field.Type.Base == ir.Double || !ir.Provides(rows, field) {
			return nil
		}
		if !isAmong(fields, field) {
			fields, hash.Fields = append(fields, field), append(hash.Fields, x.expand(field, ""))
		}
	}
	// The fact's test computes the code on all rows of the table, even those that a filter keeps from the step.
	if x.hasFailed || x.read.scan == nil || !neverRaises(hash.Code) {
		return nil
	}
	holds := evidence.ask(x.read.scan.Version, fact.Fact{Kind: fact.NoCollision, Columns: namesOf(x.columns)})
	if !holds.holds {
		return nil
	}
	holds.facts[0].Hashes = append(holds.facts[0].Hashes, hash)
	evidence.relyOn(holds)
	return fields
}

func neverRaises(value ir.Expr) bool {
	safe := true
	ir.Walk(value, func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Macro:
			safe = safe && !intrinsic.CanFail(e)
		case *ir.Cast:
			from := ir.TypeOf(e.Value)
			safe = safe && (from.SameStorage(e.Type) || losesNothing(from, e.Type) || e.Type.Base == ir.Varchar || from.IsTemporal() && e.Type.IsTemporal())
		}
	})
	return safe
}
