package dimensions

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/table"
	"github.com/ekos-gen/ekos-gen/rules/internal/load"
)

// fitsSnapshot reports whether the dimension follows from the list of changes that a dbt snapshot keeps.
func (u updating) fitsSnapshot() (bool, error) {
	version, input := u.target.Version, u.target.Flow.Input
	isPlain := u.dateField == "" && u.start == atChange && len(u.attributes) > 0 && len(u.with(newVersion)) == len(u.attributes)
	if !isPlain || version.Table.Adopted || version.Table.Shared || version.Write != nil || u.renumbersUnknownRow() {
		return false, nil
	}
	rows, member, err := u.target.Conditions(input, u.terms)
	if err != nil {
		return false, err
	}
	assignments, err := u.target.AssignAll(input, u.fromFields())
	if err != nil {
		return false, err
	}
	hasValue := func(a load.Assignment) bool {
		return a.Field.Column.Type.NotNull || slices.Contains(input.Key, a.Field.Column)
	}
	isFixed := func(column ir.TableColumn) bool {
		_, isConstant := column.Default.(*ir.Literal)
		return column.Default == nil || isConstant
	}
	return member.TellApart(rows) && load.All(assignments[:len(u.natural)], hasValue) &&
		load.All(assignments, load.Assignment.Exact) && load.All(version.Schema.Columns, isFixed), nil
}

// isFromSnapshot reports whether a table is derived from a snapshot, and so has no versions that overlap.
func isFromSnapshot(version *ir.Version) bool {
	return version.Write != nil && version.Write.Effect == ir.Dimension && version.Write.Gap == nil && len(version.Write.Key) == 0
}

// history is every state in which a member has arrived, with the run that brought it and its place in that run.
type history struct {
	rows               ir.Stream
	member             []*ir.Column
	loadedAt, position *ir.Column
}

func (u updating) updateFromSnapshot() error {
	flow := u.target.Flow
	h, err := u.history()
	if err != nil {
		return err
	}
	arrival, member := ir.Ascending(h.loadedAt, h.position), ir.AsExprs(h.member)
	lastKey := u.unknownKey()
	if u.key.method != tableMax {
		lastKey = max(lastKey, u.target.Version.Schema.FirstSerial-1)
	}
	var nth ir.Expr = ir.RowNumber(arrival)
	if lastKey > 0 {
		nth = ir.Add(ir.Whole(lastKey), nth)
	}
	rows, key := h.rows.Compute("technical_key", nth)
	rows, number := rows.Compute("version_number", ir.RowNumber(ir.Ascending(h.loadedAt), member...))
	rows, closedAt := rows.Compute("closed_at", &ir.Window{
		Func: "lead", Args: []ir.Expr{h.loadedAt}, Partition: member, Order: ir.Ascending(h.loadedAt), Type: ir.Timestamp.Type(),
	})
	rows = rows.Named("versions")

	values := sheet{Table: u.target}
	values.set(u.key.column, ir.KindInteger, key)
	values.set(u.version, ir.KindInteger, number)
	values.set(u.from, ir.KindDate, ir.If(ir.Eq(number, ir.Whole(1)), u.earliest, h.loadedAt))
	values.set(u.to, ir.KindDate, ir.Coalesce(closedAt, u.latest))
	for _, field := range rows.Fields {
		values.cells = append(values.cells, table.Cell{Column: field.Name, Value: field.Column})
	}
	if err := u.auditFromSnapshot(&values, h.loadedAt, closedAt); err != nil {
		return err
	}
	versions, err := values.insert(rows)
	if err != nil {
		return err
	}
	unknown, err := u.unknownRowWhere(ir.Whole(u.unknownKey()), load.Exists(h.rows))
	if err != nil {
		return err
	}
	u.target.Write(ir.Dimension, table.Union(unknown, versions.Named("members")))

	current, renaming := unordered(rows.Where(ir.IsNull(closedAt))).Optional("current_version", append(h.member, key)...)
	output, on := flow.Input, make([]ir.Expr, len(h.member))
	for i, value := range u.snapshotKey(output) {
		on[i] = ir.Eq(value.Value, renaming[h.member[i]])
	}
	output.Rows = &ir.Join{Kind: ir.LeftJoin, Left: output.Rows, Right: current.Rows, On: ir.And(on...)}
	flow.Emit(u.output(output, renaming[key]))
	return nil
}

// snapshotKey gives values that are never null and tell members apart. Empty text matches nothing in Kettle,
// so a member that has it is a new one in each run.
func (u updating) snapshotKey(rows ir.Stream) []ir.Binding {
	var key []ir.Binding
	for _, m := range u.natural {
		field := rows.Fields[rows.Index(m.Field)]
		if field.Kind != ir.KindString || !u.target.Values.EmptyIsNull() {
			key = append(key, ir.Bind(m.Column, field.Column))
			continue
		}
		ofThisRun := ir.Concat(ir.Text("(empty) "), ir.CastTo(u.target.Values.Now(), ir.Varchar.Type()))
		key = append(key, ir.Bind(m.Column+"_key", ir.Coalesce(u.target.Values.EmptyAsNull(field.Value()), ofThisRun)))
	}
	return key
}

func (u updating) history() (history, error) {
	flow := u.target.Flow
	assignments, err := u.target.AssignAll(flow.Input, u.fromFields())
	if err != nil {
		return history{}, err
	}
	var h history
	rows := flow.Input
	rows.Fields = nil
	for _, a := range assignments {
		rows = rows.Add(a.Column.Name, ir.Value{Expr: a.Stored})
	}
	stored := rows.Columns()
	snapshot := &ir.History{Tracked: stored[len(u.natural):], Columns: slices.Clone(stored)}
	for i, part := range u.snapshotKey(flow.Input) {
		column := stored[i]
		if _, isPlain := part.Value.(*ir.Column); !isPlain {
			rows, column = rows.Compute(part.Column.Name, part.Value)
			snapshot.Columns = append(snapshot.Columns, column)
		}
		h.member = append(h.member, column)
	}
	rows, h.loadedAt = rows.Compute("kettle_loaded_at", flow.Values.Now())
	rows, h.position = rows.Compute("kettle_position", ir.RowNumber(flow.OrderOf(flow.Input)))
	snapshot.Input, snapshot.Key, snapshot.Columns = rows.Rows, h.member, append(snapshot.Columns, h.loadedAt, h.position)
	h.member = slices.Clip(h.member)
	h.rows = ir.Stream{Rows: snapshot, Fields: rows.Fields}
	return h, nil
}

func (u updating) auditFromSnapshot(values *sheet, loadedAt, closedAt ir.Expr) error {
	for _, audit := range u.audits {
		switch audit.role {
		case lastVersion:
			values.set(audit.Column, ir.KindBoolean, ir.IsNull(closedAt))
		case insertedAt:
			values.set(audit.Column, ir.KindDate, loadedAt)
		case touchedAt:
			values.set(audit.Column, ir.KindDate, ir.Coalesce(closedAt, loadedAt))
		default:
			if err := values.setWhere(ir.IsNotNull(closedAt), audit.Column, closedAt); err != nil {
				return err
			}
		}
	}
	return nil
}
