package dimensions

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var combinationLookup = rules.Rule{
	Types: []string{"CombinationLookup"}, Title: "Combination lookup/update", Family: family,
	Doc: "New combinations get the next keys in order of appearance, by any of the three methods, and nulls match. " +
		"The hash code column is a gap.",
	Describe: describeCombination,
}

type combination struct {
	load.Address
	key           technicalKey
	terms         []load.Term
	mappings      load.Mappings
	replaces      bool
	inTransaction bool
	stampColumn   string
}

func describeCombination(step *rules.Step) (rules.Lowering, error) {
	address, err := load.Written(step, "")
	if err != nil {
		return nil, err
	}
	settings := step.Settings
	settings.Ignore("cache_size", "preloadCache", "crcfield")
	if settings.Flag("crc") {
		return nil, diag.Construct.Gapf("it stores and looks up Java's hash code of each combination")
	}
	c := combination{
		Address: address, replaces: settings.Flag("replace"), inTransaction: settings.Int("commit", 0) > 0,
		stampColumn: settings.Text("last_update_field"),
	}
	if c.key, err = readTechnicalKey(step, address.Connection.Dialect); err != nil {
		return nil, err
	}
	c.key.declareSequence(step, address)
	c.terms, c.mappings, err = naturalKey(step, ir.OpSame)
	return c.lower, err
}

func (c combination) lower(flow *rules.Flow) error {
	target := c.Open(flow)
	if _, err := c.key.in(target); err != nil {
		return err
	}
	input, err := target.WithoutRefused(c.mappings, "CBL001", c.inTransaction)
	if err != nil {
		return err
	}
	rows, key, isNew, err := c.keyed(target, input)
	if err != nil {
		return err
	}
	assignments, err := target.AssignAll(rows, c.mappings)
	if err != nil {
		return err
	}
	values := sheet{Table: target, cells: load.Cells(assignments)}
	values.set(c.key.column, ir.KindInteger, key)
	if c.stampColumn != "" {
		values.set(c.stampColumn, ir.KindDate, flow.Values.Now())
	}
	inserted, err := values.insert(rows.Where(isNew))
	if err != nil {
		return err
	}
	target.Write(ir.Append, inserted)

	rows = rows.Add(c.key.column, load.NewInteger(key, 10))
	for _, m := range c.mappings {
		if i := rows.Index(m.Field); c.replaces && i >= 0 {
			rows = rows.Remove(i)
		}
	}
	flow.Emit(rows)
	return nil
}

// keyed gives each row its combination's key, and tells the first row of each new combination.
func (c combination) keyed(target load.Table, input ir.Stream) (rows ir.Stream, key, isNew *ir.Column, err error) {
	target.Flow.OrderOf(input)
	rows, position := input.Numbered("position")
	rows, conditions, err := target.Conditions(rows, c.terms)
	if err != nil {
		return rows, nil, nil, err
	}
	stored, isUnique := target.Stored(slices.Concat(c.mappings.Columns(), []string{c.key.column})...), conditions.FindOneIn(target.Version.Schema)
	rows, stored, conditions = withTextKeys(rows, stored, conditions)
	if !isUnique {
		stored = c.distinct(stored, conditions)
	}
	joined := load.Join(ir.LeftJoin, rows.Named("batch"), stored, conditions)
	rows, first := joined.Rows.Compute("first_position", load.Over(ir.Min(position), ir.AsExprs(conditions.Sought())...))
	rows, storedKey := rows.Compute("stored_key", ir.CastTo(load.ColumnOf(joined.Stored, c.key.column), ir.BigInt.Type()))
	rows, isNew = rows.Compute("is_new", ir.And(ir.IsNull(storedKey), ir.Eq(position, first)))
	nth := &ir.Window{
		Func: "dense_rank", Partition: []ir.Expr{ir.IsNull(storedKey)}, Order: ir.Ascending(first), Type: ir.BigInt.Type().WithNotNull(true),
	}
	rows, newKey, err := c.key.drawn(target, rows.Named("matched"), ir.If(ir.IsNull(storedKey), nth, nil))
	if err != nil {
		return rows, nil, nil, err
	}
	if newKey == nil {
		newKey = ir.Add(c.key.last(target), nth)
	}
	rows, key = rows.Compute("technical_key", ir.Coalesce(storedKey, newKey))
	return rows.Named("keyed"), key, isNew, nil
}

// distinct returns the stored rows, with only the lowest key of a combination that is stored twice.
func (c combination) distinct(stored ir.Stream, conditions load.Conditions) ir.Stream {
	combination := make([]ir.Expr, len(conditions))
	for i, condition := range conditions {
		combination[i] = condition.Compared(load.ColumnOf(stored, condition.Column))
	}
	return load.FirstOfEach(stored, "copy", ir.Ascending(load.ColumnOf(stored, c.key.column)), combination...).Named("stored")
}
