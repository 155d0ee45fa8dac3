package grouping

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var uniqueByHashSet = rules.Rule{
	Types: []string{"UniqueRowsByHashSet"}, Title: "Unique rows (HashSet)", Family: family,
	Doc:      "Keeps the first row of each key, by stored values or by Java's hash code as the step is set. Covers the error hop.",
	Describe: describeHashSet,
}

var comparesHashes = diag.Define(diag.Code{
	ID: "K205", Title: "rows are compared by their hash codes",
	Doc: "Without \"compare using stored row values\", Kettle drops a row whose 32-bit hash code it has seen, even if its values differ. " +
		"The model does the same for String, Integer, Boolean and Date fields, and compares the others by value. Turn the option on to keep such rows.",
	Example: "The keys (1, 32) and (2, 1) have one hash code, and so have null and 0.",
})

func describeHashSet(step *rules.Step) (rules.Lowering, error) {
	storesValues := step.Settings.Flag("store_values")
	duplicates, err := readDuplicates(step, "UNRH001")
	if err != nil {
		return nil, err
	}
	return func(flow *rules.Flow) error {
		var compared []ir.Field
		for _, name := range ordering.NamesOrAll(flow.Input, duplicates.fields) {
			field, err := flow.Input.Field(name)
			if err != nil {
				return err
			}
			compared = append(compared, field)
		}
		groups := ordering.Groups{Stream: flow.Input}
		for _, field := range compared {
			groups.Partition = append(groups.Partition, value.Identity(field.Column))
		}
		if !storesValues {
			if err := ir.RequireTypes(groups.Partition...); err != nil {
				return err
			}
			flow.Note(comparesHashes, "")
			groups = byHashCode(flow, compared)
		}
		first, others := firstOfEach(flow, groups)
		duplicates.reject(flow, others)
		flow.Emit(first)
		return nil
	}, nil
}

// byHashCode groups rows by Java's hash code of an array of the fields.
func byHashCode(flow *rules.Flow, fields []ir.Field) ordering.Groups {
	const multiplier, modulus = 31, 1 << 32
	groups := ordering.Groups{Stream: flow.Input}
	var combined ir.Expr
	for _, field := range fields {
		hash := hashCode(flow.Values, field)
		if hash == nil {
			key := value.Identity(field.Column)
			if field.Kind == ir.KindNumber && !field.Column.Type.NotNull {
				key = ir.Coalesce(key, ir.Whole(0)) // zero and null have one hash code
			}
			groups.Partition, hash = append(groups.Partition, key), ir.Whole(0)
		}
		if combined != nil {
			hash = ir.Arithmetic(ir.OpMod, ir.Add(ir.Mul(combined, ir.Whole(multiplier)), hash), ir.Whole(modulus))
		}
		combined = hash
	}
	if combined != nil {
		groups.Stream, combined = groups.Stream.Compute("hash_code", combined)
		groups.Partition = append(groups.Partition, combined)
	}
	return groups
}

// hashCode is Java's hash code of a value without its sign, or nil for a type whose bits SQL cannot reach.
func hashCode(values value.Env, field ir.Field) ir.Expr {
	const ofTrue, ofFalse = 1231, 1237
	switch field.Kind {
	case ir.KindString:
		return intrinsic.TextHash.Call(ir.CastTo(field.Column, ir.Varchar.Type()))
	case ir.KindInteger:
		return intrinsic.IntegerHash.Call(field.Column)
	case ir.KindDate:
		return intrinsic.IntegerHash.Call(values.EpochMillis(field.Column))
	case ir.KindBoolean:
		return ir.Choose([]ir.When{{If: field.Column, Then: ir.Whole(ofTrue)}, {If: ir.Not(field.Column), Then: ir.Whole(ofFalse)}}, ir.Whole(0))
	}
	return nil
}
