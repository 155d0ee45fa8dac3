package dimensions

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// updating is a dimension step in update mode, with its table.
type updating struct {
	dimension
	target load.Table
}

func (d dimension) update(flow *rules.Flow) error {
	u := updating{dimension: d, target: d.Open(flow)}
	if u.version == "" {
		return u.withoutVersions()
	}
	batch, err := u.versionEach()
	if err != nil {
		return err
	}
	rows, err := u.changedRows(batch)
	if err != nil {
		return err
	}
	unknown, err := u.unknownRow(batch.rows)
	if err != nil {
		return err
	}
	key, err := u.key.in(u.target)
	if err != nil {
		return err
	}
	write := table.Write(ir.Dimension, table.Union(rows, unknown), ir.KeyPart{Name: key.Name})
	write.History, write.Batch = u.history(), u.brief()
	flow.Write(u.Name, write)
	flow.Emit(d.output(batch.rows, batch.key))
	return nil
}

// history describes a dimension that keeps what a dbt snapshot does: every change makes a version, dated by the run.
func (u updating) history() *ir.History {
	tracked := u.with(newVersion)
	if u.dateField != "" || u.start != atChange || len(tracked) == 0 || len(tracked) < len(u.attributes) {
		return nil
	}
	return &ir.History{Key: u.natural.Columns(), Tracked: tracked.Columns(), Number: u.key.column}
}

// renumbersUnknownRow reports whether MySQL gives the unknown row the next key, as it does for a 0 in an auto-increment column.
func (u updating) renumbersUnknownRow() bool {
	column, _ := u.target.Version.Schema.Column(u.key.column)
	return u.Connection.Dialect == ir.MySQL && column.Serial && u.key.method != autoIncrement
}

func (u updating) hasUnknownRow() ir.Expr {
	stored := u.target.Stored(u.key.column)
	return load.Exists(stored.Where(ir.Eq(load.ColumnOf(stored, u.key.column), ir.Whole(u.unknownKey()))))
}

// lastKey gives the key after which this run numbers its versions, once the unknown row is in.
func (u updating) lastKey() ir.Expr {
	last := u.key.last(u.target)
	if u.renumbersUnknownRow() {
		return ir.If(u.hasUnknownRow(), last, ir.Add(u.target.LastSerial(u.key.column), ir.Whole(1)))
	}
	return ir.Func("greatest", ir.BigInt.Type(), last, ir.Whole(u.unknownKey()))
}

// unknownRow gives the row for misses, if any of the rows arrives and the table lacks it.
func (u updating) unknownRow(arriving ir.Stream) (ir.Stream, error) {
	var key ir.Expr = ir.Whole(u.unknownKey())
	if u.renumbersUnknownRow() {
		key = ir.Add(u.target.LastSerial(u.key.column), ir.Whole(1))
	}
	isDue := ir.And(load.Exists(arriving), ir.Not(u.hasUnknownRow()))
	values := sheet{Table: u.target}
	values.set(u.key.column, ir.KindInteger, key)
	values.set(u.version, ir.KindInteger, ir.Whole(1))
	row, err := values.insert(ir.Stream{Rows: ir.OneRow()}.Where(isDue))
	return row.Named("unknown row"), err
}

// fromFields lists the columns that take a field's value: the natural key, then the attributes.
func (u updating) fromFields() load.Mappings {
	return slices.Concat(u.natural, u.with(newVersion, overwrite, punchThrough))
}
