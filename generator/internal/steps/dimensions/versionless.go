package dimensions

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// withoutVersions is an updating step that names no version column. Kettle can then find and overwrite rows, and fails to add one.
func (u updating) withoutVersions() error {
	flow := u.target.Flow
	v, err := u.find()
	if err != nil {
		return err
	}
	if err := u.compare(&v); err != nil {
		return err
	}
	v.key = v.compute("technical_key", ir.Coalesce(ir.CastTo(load.ColumnOf(v.found, u.key.column), ir.BigInt.Type()), ir.Whole(u.unknownKey())))
	u.refuseStaleCache(&v)
	v.rows = v.rows.Stored("versions")
	const cause = ", and the step names no version column to add it with"
	flow.Assert("new version", v.rows.Where(v.creates), u.Name.Name+" lacks a member or a version"+cause)
	flow.Assert("unknown row", ir.Stream{Rows: ir.OneRow()}.Where(ir.And(load.Exists(v.rows), ir.Not(u.hasUnknownRow()))),
		u.Name.Name+" lacks the unknown row"+cause)
	flow.Emit(u.output(v.rows, v.key))
	if len(u.with(overwrite, punchThrough)) == 0 {
		return nil
	}
	rows, err := u.overwritten(u.lastWrites(v))
	if err != nil {
		return err
	}
	if err := u.punch(&rows, v); err != nil {
		return err
	}
	key, err := u.target.Column(u.key.column)
	flow.Write(u.Name, table.Write(ir.Dimension, rows.Where(ir.Or(rows.touched...)).Named("changed"), ir.KeyPart{Name: key.Name}))
	return err
}
