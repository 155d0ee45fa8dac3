package dimensions

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// versioned is the batch, each row with what it does to the dimension.
//
// The rows of one member that find the same stored version, or none, form a chain. Each is compared with the one
// before it, and the first with the stored version.
type versioned struct {
	rows ir.Stream
	// member holds the natural key as it is compared, and found the stored version that the row finds.
	member load.Conditions
	found  ir.Stream
	// alone is set where no two rows are of one member.
	alone bool

	position, asOf, isNewMember ir.Expr
	chain                       []ir.Expr
	// creates, overwrites and punches tell what the row does. A row that creates a version does not overwrite one.
	creates, overwrites, punches ir.Expr
	// key, number and begins describe the version that the row leaves with. Begins counts only for a new one.
	key, number, begins ir.Expr
}

func (v *versioned) compute(name string, value ir.Expr) ir.Expr {
	if _, isConstant := value.(*ir.Literal); isConstant {
		return value
	}
	var column *ir.Column
	v.rows, column = v.rows.Compute(name, value)
	return column
}

// soFar computes over the rows of a partition up to the current one.
func (v *versioned) soFar(function string, value ir.Expr, result ir.Type, partition []ir.Expr) *ir.Window {
	return &ir.Window{
		Func: function, Args: []ir.Expr{value}, Partition: partition, Order: ir.Ascending(v.position), Frame: ir.RowsSoFar(), Type: result,
	}
}

// countSoFar counts the rows up to the current one that meet a condition.
func (v *versioned) countSoFar(condition ir.Expr, partition []ir.Expr) ir.Expr {
	return v.soFar("count", ir.If(condition, ir.Whole(1), nil), ir.BigInt.Type().WithNotNull(true), partition)
}

// lastCreated gives a value of the row that made the chain's newest version, or null if it has made none.
func (v *versioned) lastCreated(value ir.Expr) ir.Expr {
	if v.alone {
		return ir.If(v.creates, value, nil)
	}
	last := v.soFar("last_value", ir.If(v.creates, value, nil), ir.TypeOf(value).Nullable(), v.chain)
	last.IgnoreNulls = true
	return last
}

func (v *versioned) previous(value, forFirst ir.Expr, partition []ir.Expr) ir.Expr {
	if v.alone {
		return forFirst
	}
	common := ir.CommonOf(value, forFirst)
	args := []ir.Expr{ir.CastTo(value, common)}
	if !ir.IsNullLiteral(forFirst) {
		args = append(args, ir.Whole(1), ir.CastTo(forFirst, common))
	}
	return &ir.Window{Func: "lag", Args: args, Partition: partition, Order: ir.Ascending(v.position), Type: common}
}

func (u updating) versionEach() (versioned, error) {
	v, err := u.find()
	if err != nil {
		return v, err
	}
	if err := u.compare(&v); err != nil {
		return v, err
	}
	if err := u.number(&v); err != nil {
		return v, err
	}
	u.refuseTimeTravel(&v)
	u.refuseStaleCache(&v)
	v.rows = v.rows.Stored("versions")
	return v, nil
}

// find pairs each row with the version that it would find before the run.
func (u updating) find() (versioned, error) {
	flow := u.target.Flow
	stored, err := u.stored(u.target, u.version)
	if err != nil {
		return versioned{}, err
	}
	rows, member, err := u.target.Conditions(flow.Input, u.terms)
	if err != nil {
		return versioned{}, err
	}
	v := versioned{member: member, alone: member.TellApart(rows)}
	flow.OrderOf(rows)
	rows, v.position = rows.Numbered("position")
	if rows, v.asOf, err = u.dated(u.target, rows); err != nil {
		return v, err
	}
	joined, err := u.inForce(u.target, rows.Named("batch"), stored, member, v.asOf)
	if err != nil {
		return v, err
	}
	v.rows, v.found = joined.Rows, joined.Stored
	v.chain = append(v.memberOf(), load.ColumnOf(v.found, u.key.column))
	v.rows = v.rows.Named("found")
	return v, nil
}

// memberOf tells the members apart. A row with a null in its key is a new one.
func (v *versioned) memberOf() []ir.Expr {
	member := ir.AsExprs(v.member.Sought())
	if isNull := v.member.NeverMatches(); !v.alone && !ir.IsBool(isNull, false) {
		member = append(member, v.compute("null_key", ir.If(isNull, v.position, nil)))
	}
	return member
}

func (u updating) compare(v *versioned) error {
	isNewMember := ir.IsNull(load.ColumnOf(v.found, u.key.column))
	if !v.alone {
		isFirst := ir.Eq(ir.RowNumber(ir.Ascending(v.position), v.chain...), ir.Whole(1))
		isNewMember = v.compute("is_new_member", ir.And(isNewMember, isFirst))
	}
	v.isNewMember = isNewMember
	differences := map[role][]ir.Expr{}
	for _, a := range u.attributes {
		differs, err := u.differs(v, a, isNewMember)
		if err != nil {
			return err
		}
		differences[a.role] = append(differences[a.role], differs)
	}
	v.rows = v.rows.Named("compared")
	v.creates = v.compute("creates", ir.Or(isNewMember, ir.Or(differences[newVersion]...)))
	v.punches = v.compute("punches", ir.And(ir.Not(isNewMember), ir.Or(differences[punchThrough]...)))
	v.overwrites = v.compute("overwrites", ir.And(ir.Not(v.creates), ir.Or(append(differences[overwrite], v.punches)...)))
	v.rows = v.rows.Named("classified")
	return nil
}

// differs compares a field with what the row's version holds by then, in the field's type.
func (u updating) differs(v *versioned, a attribute, isNewMember ir.Expr) (ir.Expr, error) {
	assignment, err := u.target.Assign(v.rows, a.Mapping)
	if err != nil {
		return nil, err
	}
	current, stored, err := u.comparable(assignment, load.ColumnOf(v.found, a.Column))
	if err != nil {
		return nil, err
	}
	written := current
	if !v.alone && !assignment.Exact() {
		// The next row sees the value as the column has rounded it, unless it finds the version in the cache.
		_, readBack, err := u.comparable(assignment, assignment.Stored)
		if err != nil {
			return nil, err
		}
		written = ir.If(ir.Or(isNewMember, ir.Bool(!u.cached)), readBack, current)
	}
	before := v.previous(written, stored, v.chain)
	if !v.alone {
		before = v.compute("previous_"+assignment.Column.Name, before)
	}
	return ir.Compare(ir.OpDiffers, current, before), nil
}

func (u updating) comparable(a load.Assignment, stored ir.Expr) (current, other ir.Expr, err error) {
	field, read := a.Field.Value(), u.target.Field(stored, a.Column)
	field.Format.Trim = ""
	if field.Kind == ir.KindUnknown || read.Kind == ir.KindUnknown {
		return u.target.Comparable(field), u.target.Comparable(read), nil
	}
	return u.target.Values.Keys(field, read)
}

// number gives each row the key, number and start of the version that it leaves with.
func (u updating) number(v *versioned) error {
	storedKey, storedNumber := load.ColumnOf(v.found, u.key.column), load.ColumnOf(v.found, u.version)
	created := ir.If(v.creates, ir.Whole(1), ir.Whole(0))
	if !v.alone {
		created = v.countSoFar(v.creates, v.chain)
	}
	v.number = v.compute("version_number", ir.Add(ir.Coalesce(ir.CastTo(storedNumber, ir.BigInt.Type()), ir.Whole(0)), created))
	newKey, err := u.newKey(v)
	if err != nil {
		return err
	}
	begins, err := u.begins(v)
	if err != nil {
		return err
	}
	v.begins = v.compute("new_start", begins)
	v.rows = v.rows.Named("numbered")

	if !v.alone && !ir.IsNullLiteral(begins) {
		v.begins = v.compute("version_start", v.lastCreated(v.begins))
	}
	v.key = v.compute("technical_key", ir.Coalesce(v.lastCreated(newKey), ir.CastTo(storedKey, ir.BigInt.Type())))
	return nil
}

// newKey gives the key of a version that the row creates.
func (u updating) newKey(v *versioned) (key ir.Expr, err error) {
	nth := v.countSoFar(v.creates, nil)
	if v.rows, key, err = u.key.drawn(u.target, v.rows, ir.If(v.creates, nth, nil)); key != nil || err != nil {
		return key, err
	}
	return ir.Add(v.compute("last_key", u.lastKey()), v.compute("nth_new", nth)), nil
}

// begins gives the start of a version that the row creates.
func (u updating) begins(v *versioned) (ir.Expr, error) {
	switch u.start {
	case atSystemDate:
		return v.asOf, nil
	case atNull:
		return ir.Null(ir.Timestamp.Type()), nil
	case atField:
		field, err := v.rows.Field(u.startField)
		if err != nil {
			return nil, err
		}
		return asDate(u.target.Flow, field)
	default:
		return ir.If(v.isNewMember, u.earliest, ir.CastTo(v.asOf, ir.Timestamp.Type())), nil
	}
}

// refuseTimeTravel fails the load where a row would not find the version that its chain has reached.
// What Kettle does then depends on its cache and on the order in which the database returns overlapping versions.
func (u updating) refuseTimeTravel(v *versioned) {
	if v.alone || u.dateField == "" && u.start != atField {
		return
	}
	member := v.chain[:len(v.chain)-1]
	storedKey := v.chain[len(member)]
	changes := v.creates
	if u.cached {
		changes = ir.Or(v.creates, v.overwrites)
	}
	before := v.soFar("bool_or", changes, ir.Boolean.Type(), member)
	before.Frame = &ir.Frame{From: ir.FirstRow, To: -1}
	leavesChain := ir.And(before, ir.Compare(ir.OpDiffers, storedKey, v.previous(storedKey, ir.Null(ir.TypeOf(storedKey)), member)))
	v.rows = v.rows.Named("keyed")
	var isEarlier ir.Expr = ir.Bool(false)
	if !ir.IsNullLiteral(v.begins) {
		isEarlier = ir.Compare(ir.OpLt, v.asOf, v.previous(v.begins, ir.Null(ir.TypeOf(v.begins)), v.chain))
	}
	isOutOfOrder := v.compute("is_out_of_order", ir.Or(leavesChain, isEarlier))
	v.rows = load.Refuse(v.rows, isOutOfOrder,
		u.Name.Name+": after a change of one member, the batch has a row for another of its versions; sort the rows by date, or load them in separate runs")
}
