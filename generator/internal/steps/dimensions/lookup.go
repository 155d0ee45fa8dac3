package dimensions

import (
	"cmp"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

func (d dimension) lookUp(flow *rules.Flow) error {
	target, err := d.OpenToRead(flow)
	if err != nil {
		return err
	}
	stored, err := d.stored(target)
	if err != nil {
		return err
	}
	rows, asOf, err := d.dated(target, flow.Input)
	if err != nil {
		return err
	}
	conditionsOf := target.Conditions
	if d.preloaded {
		conditionsOf = func(rows ir.Stream, terms []load.Term) (ir.Stream, load.Conditions, error) {
			return target.ConditionsInMemory(rows, terms, target.ToColumnKind)
		}
	}
	rows, conditions, err := conditionsOf(rows, d.terms)
	if err != nil {
		return err
	}
	pair := d.inForce
	if d.canTrim(target, conditions) {
		pair = d.inTrimmedRange
	}
	joined, err := pair(target, rows, stored, conditions, asOf)
	if err != nil {
		return err
	}
	key := ir.CastTo(load.ColumnOf(joined.Stored, d.key.column), ir.BigInt.Type())
	rows = d.output(joined.Rows, ir.Coalesce(key, ir.Whole(d.unknownKey())))
	for _, a := range d.attributes {
		column, err := target.Column(a.Column)
		if err != nil {
			return err
		}
		rows = rows.Add(cmp.Or(a.Field, a.Column), target.Field(load.ColumnOf(joined.Stored, a.Column), column))
	}
	flow.Emit(rows)
	return nil
}

// dated gives the moment for which each row looks: its date field, without which it fails, or the start of the run.
func (d dimension) dated(target load.Table, rows ir.Stream) (ir.Stream, ir.Expr, error) {
	flow := target.Flow
	field, err := rows.Field(d.dateField)
	if d.dateField == "" || err != nil {
		flow.Values.Evidence().Wants(d.dateField)
		// Kettle also takes the start of the run for a field that is not there.
		return rows, flow.Values.Now(), nil //nolint:nilerr // See above.
	}
	date, err := asDate(flow, field)
	if err != nil {
		return rows, nil, err
	}
	if t := ir.TypeOf(date); !t.NotNull {
		date = ir.Coalesce(date, ir.Fail(ir.Text("the date field "+field.Name+" is null"), t))
	}
	rows, asOf := rows.Compute("as_of", date)
	return d.refuseSkippedEnds(target, rows, asOf), asOf, nil
}

// asDate reads a field as a Date. One of unknown type is taken to be a date or a time already.
func asDate(flow *rules.Flow, field ir.Field) (ir.Expr, error) {
	flow.Values.Evidence().Is(evidence.Likely, evidence.Moment, field.Column)
	switch field.Kind {
	case ir.KindUnknown:
		return ir.CastTo(field.Column, ir.Timestamp.Type()), nil
	case ir.KindDate, ir.KindTimestamp:
		return field.Column, nil
	default:
		return flow.Values.As(field.Value(), ir.KindDate)
	}
}

// inForce pairs each row with the stored version that holds its moment, if there is one.
func (d dimension) inForce(target load.Table, rows, stored ir.Stream, key load.Conditions, asOf ir.Expr) (load.Joined, error) {
	from, to, err := d.bounds(target, asOf)
	if err != nil {
		return load.Joined{}, err
	}
	conditions := slices.Concat(key, load.Conditions{from, to})
	if !mayOverlap(target, key) {
		return load.Join(ir.LeftJoin, rows, stored, conditions), nil
	}
	// Versions overlap after a late change. Kettle takes the first that the database returns.
	identified := load.Identified(rows)
	joined := load.Join(ir.LeftJoin, identified, stored, conditions)
	order := ir.Ascending(load.ColumnOf(joined.Stored, d.key.column))
	if d.Connection.Dialect == ir.PostgreSQL {
		// There, closing a version moves it behind the open ones.
		order = append([]ir.SortKey{{Value: load.ColumnOf(joined.Stored, d.to), Descending: true}}, order...)
	}
	joined.Rows = load.FirstOfEach(joined.Rows, d.key.column+"_rank", order, ir.AsExprs(identified.Key)...)
	joined.Rows.Key = rows.Key
	return joined, nil
}

func mayOverlap(target load.Table, key load.Conditions) bool {
	return !key.FindOneIn(target.Version.Schema)
}

func (d dimension) startMayBeNull() bool {
	return d.start == atNull || d.start == atField || d.preloaded
}

func (d dimension) canTrim(target load.Table, key load.Conditions) bool {
	isPlain := func(c load.Condition) bool { return c.Op == ir.OpEq && c.Compare == nil }
	return mayOverlap(target, key) && d.Connection.Dialect == ir.PostgreSQL && !d.startMayBeNull() && load.All(key, isPlain) &&
		target.Version.Schema.Closed
}

// inTrimmedRange is inForce without ranking the rows, which are many. Of overlapping versions the one that ends last is taken,
// so each version is in force only until the first of those that end later begins.
func (d dimension) inTrimmedRange(target load.Table, rows, stored ir.Stream, key load.Conditions, asOf ir.Expr) (load.Joined, error) {
	from, to, err := d.bounds(target, asOf)
	if err != nil {
		return load.Joined{}, err
	}
	start, end := load.ColumnOf(stored, d.from), load.ColumnOf(stored, d.to)
	takenOver := &ir.Window{
		Func: "min", Args: []ir.Expr{start}, Frame: &ir.Frame{From: ir.FirstRow, To: -1}, Type: start.Type.Nullable(),
		Order: append([]ir.SortKey{{Value: end, Descending: true}}, ir.Ascending(load.ColumnOf(stored, d.key.column))...),
	}
	for _, c := range key {
		takenOver.Partition = append(takenOver.Partition, c.Compared(load.ColumnOf(stored, c.Column)))
	}
	stored, next := stored.Compute("taken_over_at", takenOver)
	to.Column = stored.FreeName("in_force_until")
	stored = stored.Add(to.Column, ir.Value{Expr: ir.If(ir.Compare(ir.OpLt, next, end), next, end), Kind: ir.KindTimestamp})
	return load.Join(ir.LeftJoin, rows, stored.Named("ranges"), slices.Concat(key, load.Conditions{from, to})), nil
}

func (d dimension) bounds(target load.Table, asOf ir.Expr) (from, to load.Condition, err error) {
	if from, err = d.bound(target, d.from, asOf, ir.OpLe, d.startMayBeNull()); err == nil {
		to, err = d.bound(target, d.to, asOf, ir.OpGt, false)
	}
	return from, to, err
}

// bound is the condition on one end of a version's range.
func (d dimension) bound(target load.Table, name string, asOf ir.Expr, op ir.Op, mayBeNull bool) (load.Condition, error) {
	column, err := target.Column(name)
	if err != nil {
		return load.Condition{}, err
	}
	moment, err := target.Values.Parameter(ir.Value{Expr: asOf, Kind: ir.KindDate}, column, d.Connection)
	return load.Condition{
		Term:     load.Term{Column: name, Op: op},
		Compared: func(stored ir.Expr) ir.Expr { return stored },
		Compare: func(stored ir.Expr, _ []*ir.Column) ir.Expr {
			if d.preloaded && maySkip(target, column) {
				stored = target.Field(stored, column).Expr
			}
			return ir.Or(ir.Compare(op, stored, moment.Expr), ir.And(ir.Bool(mayBeNull), ir.IsNull(stored)))
		},
	}, err
}
