package tables

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// miss is what a step does with a row that finds nothing.
type miss int

const (
	insertMiss miss = iota
	skipMiss
	failOnMiss
)

// merge is a change that comes down to one row of the batch for each key.
type merge struct {
	change
	onMiss miss
	// writesAlways is set where a row is updated without first being compared.
	writesAlways bool
}

// matched is the folded batch beside the stored rows.
type matched struct {
	load.Joined
	folded
	// inBatch is false for the stored rows that no row of the batch finds.
	inBatch ir.Expr
	// nth counts the rows that are inserted, where they get serial numbers.
	nth *ir.Column
	// numbers holds those, by the names of their columns.
	numbers map[string]ir.Expr
}

func (m merge) write(input ir.Stream) error {
	batch, err := m.fold(input)
	if err != nil {
		return err
	}
	key := m.writeKey(batch.conditions)
	rows := m.match(batch, key == nil)
	updates, changed, err := m.updates(&rows)
	if err != nil {
		return err
	}
	if key != nil {
		rows.Rows, changed = rows.Rows.Where(ir.Or(ir.Not(rows.Found), changed)), ir.Bool(true)
	}
	whole, err := m.wholeRows(rows, updates, changed)
	if err != nil {
		return err
	}
	effect := ir.Update
	if m.onMiss == insertMiss {
		effect = ir.Upsert
	}
	var changedColumns []string
	for _, mapping := range m.mappings.Updated() {
		if !m.writesKey(mapping) {
			changedColumns = append(changedColumns, mapping.Column)
		}
	}
	checked := m.RefuseRepeatedKeys(whole, changedColumns, key...)
	write := table.Write(effect, checked, key...)
	if key != nil && checked.Rows == whole.Rows {
		write.Batch = m.brief(input, key)
	}
	m.Flow.Write(m.Name, write)
	return nil
}

// writeKey gives a key by which the changed rows replace stored ones, or nil where the table has to be rebuilt.
func (m merge) writeKey(conditions load.Conditions) []ir.KeyPart {
	var key []ir.KeyPart
	for _, c := range conditions {
		if _, updated := m.mappings.Updated().For(c.Column); !c.IsEquality() || updated && m.respells(c.TableColumn) {
			return m.primaryKey()
		}
		key = append(key, ir.KeyPart{Name: c.TableColumn.Name, NullsMatch: c.Op == ir.OpSame && !c.TableColumn.Type.NotNull})
	}
	return key
}

// respells reports whether an update can give a key another spelling.
func (m merge) respells(column ir.TableColumn) bool {
	return collation.Respells(column, m.Connection)
}

func (m merge) primaryKey() []ir.KeyPart {
	var key []ir.KeyPart
	for _, name := range m.Version.Schema.Key {
		if _, updated := m.mappings.Updated().For(name); updated {
			return nil
		}
		key = append(key, ir.KeyPart{Name: name})
	}
	return key
}

func (m merge) match(batch folded, keepsAllStored bool) matched {
	kind, inBatch := ir.LeftJoin, ir.Expr(ir.Bool(true))
	switch {
	case keepsAllStored:
		kind = ir.FullJoin
		if m.onMiss == skipMiss {
			kind = ir.RightJoin
		}
		batch, inBatch = batch.optional()
	case m.onMiss == skipMiss:
		kind = ir.InnerJoin
	}
	joined := load.Join(kind, batch.rows, m.stored(), batch.conditions)
	if m.onMiss == failOnMiss {
		joined.Rows = load.Refuse(joined.Rows, ir.Not(joined.Found), m.Name.Name+" has no row to update for a key")
		joined.Found = ir.Bool(true)
	}
	return matched{Joined: joined, folded: batch, inBatch: inBatch}
}

// updates computes the new value of each updated column, and whether a stored row takes them.
func (m merge) updates(rows *matched) (map[string]ir.Expr, ir.Expr, error) {
	assignments, err := m.AssignAll(rows.Rows, m.mappings.Updated())
	if err != nil {
		return nil, nil, err
	}
	updates := map[string]ir.Expr{}
	var differences []ir.Expr
	for i, a := range assignments {
		if m.writesKey(m.mappings.Updated()[i]) && !m.respells(a.Column) {
			continue
		}
		var written *ir.Column
		rows.Rows, written = rows.Rows.Compute("new_"+a.Column.Name, ir.If(rows.inBatch, a.Stored, nil))
		stored := load.ColumnOf(rows.Stored, a.Column.Name)
		updates[strings.ToLower(a.Column.Name)] = written
		if m.writesAlways {
			differences = append(differences, ir.Compare(ir.OpDiffers, stored, written))
		} else {
			differences = append(differences, m.differs(stored, a, written))
		}
	}
	changed := ir.Or(differences...)
	rows.Rows = rows.Rows.Named("matched")
	if len(differences) > 0 && !rows.conditions.FindOneIn(m.Version.Schema) {
		// All stored rows of a key are updated together, and Kettle compares only the first.
		sought := ir.AsExprs(rows.conditions.Sought())
		if order := m.TableOrder(rows.Stored); len(order) > 0 && !m.writesAlways {
			changed = load.FirstValue(ir.And(rows.inBatch, changed), order, sought...)
		} else {
			changed = load.Over(load.Any(ir.And(rows.inBatch, changed)), sought...)
		}
	}
	if len(differences) > 0 {
		rows.Rows, changed = rows.Rows.Compute("is_changed", ir.And(rows.inBatch, changed))
	}
	if m.numbersRows() {
		rows.Rows, rows.nth = rows.Rows.Compute("nth_new", ir.RowNumber(rows.firstSeen, rows.Found))
		if err := m.number(rows); err != nil {
			return nil, nil, err
		}
	}
	rows.Rows = rows.Rows.Named("compared")
	return updates, changed, nil
}

// number gives the rows that are inserted the numbers of the serial columns that no field fills.
func (m merge) number(rows *matched) (err error) {
	rows.numbers = map[string]ir.Expr{}
	for _, column := range m.Version.Schema.Columns {
		if !m.IsNumbered(column) || containsFold(m.mappings.Columns(), column.Name) {
			continue
		}
		var place ir.Expr = rows.nth
		if m.SequenceFor(column.Name, column.Sequence).IsKnown() {
			place = ir.If(ir.Not(rows.Found), place, nil)
		}
		if rows.Rows, rows.numbers[column.Name], err = m.Numbered(rows.Rows, column, place); err != nil {
			return err
		}
	}
	return nil
}

func (m merge) wholeRows(rows matched, updates map[string]ir.Expr, changed ir.Expr) (ir.Stream, error) {
	var inserts []load.Assignment
	if m.onMiss == insertMiss {
		var err error
		if inserts, err = m.AssignAll(rows.asFirstSeen(rows.Rows), m.mappings); err != nil {
			return ir.Stream{}, err
		}
	}
	whole := m.refuseInexactKeys(rows, inserts)
	fields := slices.Clone(rows.Stored.Fields)
	for i, field := range fields {
		value, updated := updates[strings.ToLower(field.Name)]
		if updated {
			value = ir.If(ir.Or(ir.Not(rows.Found), changed), value, field.Column)
		} else {
			var err error
			if value, err = m.keptOrInserted(rows, field, inserts); err != nil {
				return ir.Stream{}, err
			}
		}
		whole, fields[i].Column = whole.Compute(field.Name, value)
	}
	whole.Fields = fields
	if m.onMiss != insertMiss {
		return whole, nil
	}
	return m.RefuseDuplicates(whole, ir.Not(rows.Found), m.uncoveredKeys(rows.Rows, inserts)), nil
}

// uncoveredKeys lists the unique keys that an inserted row could repeat, though it has found nothing.
func (m merge) uncoveredKeys(rows ir.Stream, inserts []load.Assignment) [][]string {
	return slices.DeleteFunc(m.fixedKeysAtRisk(rows, inserts), func(key []string) bool {
		return load.All(m.terms, func(term load.Term) bool { return term.IsEquality() && containsFold(key, term.Column) })
	})
}

// keptOrInserted gives the value of a column that no update changes.
func (m merge) keptOrInserted(rows matched, stored ir.Field, inserts []load.Assignment) (ir.Expr, error) {
	if m.onMiss != insertMiss {
		return stored.Column, nil
	}
	column, err := m.Column(stored.Name)
	if err != nil {
		return nil, err
	}
	var inserted ir.Expr
	switch i := assignmentTo(inserts, stored.Name); {
	case i >= 0:
		inserted = inserts[i].Stored
		isExactKey := m.writesKey(m.mappings[i]) && m.Values.Collated(stored.Column, column, m.Connection) == stored.Column
		if isExactKey && ir.IsBool(rows.inBatch, true) {
			return inserted, nil
		}
	case rows.numbers[column.Name] != nil:
		inserted = rows.numbers[column.Name]
	default:
		if inserted, err = m.Default(column); err != nil || ir.IsNullLiteral(inserted) {
			return stored.Column, err
		}
	}
	return ir.If(rows.Found, stored.Column, inserted), nil
}

// refuseInexactKeys fails the load for a key that its column would round: Kettle inserts such a row again and again.
func (m merge) refuseInexactKeys(rows matched, inserts []load.Assignment) ir.Stream {
	whole := rows.Rows
	for _, c := range rows.conditions {
		i := assignmentTo(inserts, c.Column)
		isFoundAsWritten := c.TableColumn.Type.Base == ir.Varchar && !jdbc.ComparesPadding(c.TableColumn, m.Connection)
		if i < 0 || inserts[i].Exact() || isFoundAsWritten || c.Sought[0].Type.Base == ir.Date {
			continue
		}
		isRounded := ir.If(rows.Found, ir.Bool(false), ir.Compare(ir.OpNe, c.Compared(inserts[i].Stored), c.Sought[0]))
		whole = load.Refuse(whole, isRounded, m.Name.Name+" cannot store a key exactly in "+c.TableColumn.Name)
	}
	return whole
}
