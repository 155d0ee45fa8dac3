package joining

import (
	"cmp"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var streamLookup = rules.Rule{
	Types: []string{"StreamLookup"}, Title: "Stream lookup", Family: family,
	Doc:      "A left join to the last lookup row of each key, with defaults for rows that find none. Covers each way of storing the lookup rows.",
	Describe: describeStreamLookup,
}

// cache is how the step stores its lookup rows, which decides what makes two keys the same.
type cache int

const (
	hashTable cache = iota
	serialized
	sortedList
	integerPairs
)

type lookup struct {
	from  string
	cache cache
	// streamKeys and lookupKeys name the key fields on either side.
	streamKeys, lookupKeys []string
	returned               []returned
}

type returned struct {
	field, name string
	fallback    ir.Value
}

func describeStreamLookup(step *rules.Step) (rules.Lowering, error) {
	step.Settings.Ignore("input_sorted")
	l := lookup{from: step.Settings.Text("from"), cache: readCache(step.Settings)}
	if err := step.ReadsFrom(l.from); err != nil {
		return nil, err
	}
	for _, key := range step.Settings.All("lookup/key") {
		l.streamKeys, l.lookupKeys = append(l.streamKeys, key.Text("name")), append(l.lookupKeys, key.Text("field"))
	}
	if len(l.streamKeys) == 0 {
		return nil, diag.KettleFails.Gapf("it has no key to look up")
	}
	for _, entry := range step.Settings.All("lookup/value") {
		fallback, err := readDefault(step.Values, entry.Text("default"), entry.Text("type"))
		if err != nil {
			return nil, err
		}
		l.returned = append(l.returned, returned{field: entry.Text("name"), name: cmp.Or(entry.Text("rename"), entry.Text("name")), fallback: fallback})
	}
	return l.lower, nil
}

func readCache(settings rules.Settings) cache {
	preserves, sorted, pairs := settings.Flag("preserve_memory"), settings.Flag("sorted_list"), settings.Flag("integer_pair")
	switch {
	case !preserves:
		return hashTable
	case sorted:
		return sortedList
	case pairs:
		return integerPairs
	}
	return serialized
}

func (l lookup) lower(flow *rules.Flow) error {
	rows := flow.InputFrom(l.from)
	if !flow.HasInput {
		return diag.Construct.Gapf("no hop brings it rows to look up")
	}
	keyFields, err := fieldsNamed(rows, l.lookupKeys)
	if err != nil {
		return err
	}
	stream, sought, err := l.soughtKeys(flow, keyFields)
	if err != nil {
		return err
	}
	if rows, err = l.stored(flow, rows, keyFields); err != nil {
		return err
	}
	rows, found := withMarker(rows, keyFields)
	rows.Order, rows.Key = ir.Order{}, nil
	rows, renaming := rows.Optional(l.from, found)
	var conditions []ir.Expr
	for i, field := range keyFields {
		stored := l.key(flow.Values, field.Value().With(renaming[field.Column]))
		if ir.TypeOf(l.key(flow.Values, field.Value())).NotNull {
			conditions = append(conditions, ir.Eq(sought[i], stored))
		} else {
			conditions = append(conditions, sameKey(flow, sought[i], stored))
		}
	}
	stream.Rows = &ir.Join{Kind: ir.LeftJoin, Left: stream.Rows, Right: rows.Rows, On: ir.And(conditions...)}
	for _, r := range l.returned {
		field, err := rows.Field(r.field)
		if err != nil {
			return err
		}
		missed := ir.IsNull(renaming[found])
		if l.cache == integerPairs || flow.InputFrom(l.from).Fields[rows.Index(r.field)].Column.Type.NotNull {
			missed = nil
		}
		flow.Values.Evidence().Is(evidence.Hint, evidence.OfKind(r.fallback.Kind), field.Column)
		result, err := orDefault(field, missed, r.fallback)
		if err != nil {
			return err
		}
		stream = stream.Add(r.name, field.Value().With(result))
	}
	flow.Emit(stream)
	return nil
}

// withMarker gives a column that has a value in every row: a key if one is never null, and else a new one.
func withMarker(rows ir.Stream, keyFields []ir.Field) (ir.Stream, *ir.Column) {
	for _, field := range keyFields {
		if field.Column.Type.NotNull {
			return rows, field.Column
		}
	}
	return rows.Compute("is_found", ir.Bool(true))
}

func fieldsNamed(stream ir.Stream, names []string) ([]ir.Field, error) {
	fields := make([]ir.Field, len(names))
	for i, name := range names {
		var err error
		if fields[i], err = stream.Field(name); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// key is what the cache compares, for a value of a known type.
func (l lookup) key(values value.Env, v ir.Value) ir.Expr {
	switch l.cache {
	case hashTable:
		return value.Identity(values.EmptyAsNull(v))
	case sortedList:
		key, _ := values.Key(v) // It fails only for an unknown type.
		return key
	default:
		return value.Identity(v.Expr)
	}
}

// soughtKeys gives each row's keys in the types of the lookup's.
func (l lookup) soughtKeys(flow *rules.Flow, keyFields []ir.Field) (ir.Stream, []ir.Expr, error) {
	stream := flow.Input
	fields, err := fieldsNamed(stream, l.streamKeys)
	if err != nil {
		return stream, nil, err
	}
	keys := make([]ir.Expr, len(fields))
	for i, field := range fields {
		flow.Values.Evidence().Alike(evidence.Likely, field.Column, keyFields[i].Column)
		if err := ir.RequireTypes(field.Column, keyFields[i].Column); err != nil {
			return stream, nil, err
		}
		if l.cache != sortedList && differInScale(field, keyFields[i]) {
			return stream, nil, diag.Construct.Gapf("%q and the BigNumber %q have different scales, so Kettle finds no match", field.Name, keyFields[i].Name)
		}
		converted, err := inTypeOf(flow, field, keyFields[i].Kind)
		if err != nil {
			return stream, nil, err
		}
		if ir.Contains[*ir.Macro](converted) {
			stream, converted = stream.Compute(field.Name+"_sought", converted)
		}
		keys[i] = l.key(flow.Values, keyFields[i].Value().With(converted))
		if l.cache == integerPairs {
			refuseNulls(flow, "sought", flow.Input, field)
		}
	}
	return stream, keys, nil
}

// differInScale reports whether equal keys are known to be unequal to Java, for which 1.0 is not 1.00.
func differInScale(sought, stored ir.Field) bool {
	if stored.Kind != ir.KindBigNumber || !stored.Format.Precision.Set {
		return false
	}
	scale := stored.Column.Type.Scale
	return sought.Kind == ir.KindInteger && scale > 0 ||
		sought.Kind == ir.KindBigNumber && sought.Format.Precision.Set && sought.Column.Type.Scale != scale
}

func inTypeOf(flow *rules.Flow, field ir.Field, kind ir.Kind) (ir.Expr, error) {
	switch {
	case field.Kind == kind && kind == ir.KindString:
		return ir.CastTo(field.Column, ir.Varchar.Type()), nil
	case kind == ir.KindString:
		return flow.Values.PlainText(field.Value())
	}
	converted, err := flow.Values.Convert(field.Value(), kind, ir.Format{})
	if err == nil && converted.Fails != nil {
		flow.Assert(field.Name, flow.Input.Where(converted.Fails), field.Name+" cannot be converted to the type of its lookup key")
	}
	return converted.Expr, err
}

// stored keeps the last lookup row of each key.
func (l lookup) stored(flow *rules.Flow, rows ir.Stream, keyFields []ir.Field) (ir.Stream, error) {
	if l.cache == integerPairs {
		if len(keyFields) != 1 || len(l.returned) != 1 || keyFields[0].Kind != ir.KindInteger {
			return rows, diag.KettleFails.Gapf("it stores integer pairs, but does not have one Integer key and one value")
		}
		refuseNulls(flow, "stored", rows, keyFields[0])
	}
	groups := ordering.Groups{Stream: rows}
	for _, field := range keyFields {
		groups.Partition = append(groups.Partition, ordering.Plain(l.key(flow.Values, field.Value())))
	}
	if ordering.IsUnique(rows, groups.Partition) || hasOneRowAtMost(rows.Rows) {
		return rows, nil
	}
	rows, fromLast := rows.Compute("row_from_last", ir.RowNumber(ir.Reversed(groups.OrderWithin(flow)), groups.Partition...))
	return rows.Where(ir.Eq(fromLast, ir.Whole(1))), nil
}

func refuseNulls(flow *rules.Flow, name string, rows ir.Stream, key ir.Field) {
	if !key.Column.Type.NotNull {
		flow.Assert(name+" key", rows.Where(ir.IsNull(key.Column)), "a lookup by integer pairs has a null key")
	}
}
