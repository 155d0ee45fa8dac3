// Package joining translates the steps that bring several streams together.
package joining

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

const family = "Joining"

// Rules returns the family's rules.
func Rules() []rules.Rule {
	return []rules.Rule{appendStreams, fuzzyMatch, joinRows, mergeJoin, mergeRows, multiwayMergeJoin, prioritizeStreams, sortedMerge, streamLookup}
}

var nullKeysMatch = diag.Define(diag.Code{
	ID: "K206", Title: "null keys match",
	Doc:     "In Kettle a null key matches a null key, and in most steps an empty one too. The model spells that out in a form that both engines can hash.",
	Example: "A Merge join on two text fields becomes `on coalesce(a.code, '') = coalesce(b.code, '')`.",
})

// sameKey is the condition on which Kettle pairs two keys.
func sameKey(flow *rules.Flow, a, b ir.Expr) ir.Expr {
	if ir.TypeOf(a).NotNull || ir.TypeOf(b).NotNull {
		return ir.Eq(a, b)
	}
	if !ir.TypeOf(ordering.Plain(a)).NotNull || !ir.TypeOf(ordering.Plain(b)).NotNull {
		flow.Note(nullKeysMatch, "")
	}
	if a, b := ordering.TextOf(a), ordering.TextOf(b); a != nil && b != nil {
		return ir.Eq(ir.Coalesce(a, ir.Text("")), ir.Coalesce(b, ir.Text("")))
	}
	return ir.Compare(ir.OpSame, a, b)
}

func sameKeys(flow *rules.Flow, a, b []ir.Expr) ir.Expr {
	conditions := make([]ir.Expr, len(a))
	for i := range a {
		conditions[i] = sameKey(flow, a[i], b[i])
	}
	return ir.And(conditions...)
}

// withFieldsOf appends the fields of other rows, renaming those whose names are taken.
func withFieldsOf(stream, other ir.Stream) ir.Stream {
	for _, field := range other.Fields {
		stream = stream.Add(field.Name, field.Value())
	}
	return stream
}

// requireSameLayout is Kettle's check that two streams have the same names and types. The error is a gap.
func requireSameLayout(a, b ir.Stream) error {
	if len(a.Fields) != len(b.Fields) {
		return diag.KettleFails.Gapf("its inputs have %d and %d fields", len(a.Fields), len(b.Fields))
	}
	for i, field := range a.Fields {
		other := b.Fields[i]
		if !strings.EqualFold(field.Name, other.Name) {
			return diag.KettleFails.Gapf("field %d is %q in one input and %q in the other", i+1, field.Name, other.Name)
		}
		if field.Kind != other.Kind && field.Kind != ir.KindUnknown && other.Kind != ir.KindUnknown {
			return diag.KettleFails.Gapf("%q is of type %s in one input and %s in the other", field.Name, field.Kind, other.Kind)
		}
	}
	return nil
}
