package tables

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// brief gives the short form of a merge whose rows replace the stored ones of a key, or nil. The macro kettle_upsert takes it.
func (m merge) brief(input ir.Stream, key []ir.KeyPart) *ir.Batch {
	effect := "update"
	if m.onMiss == insertMiss {
		effect = "upsert"
	}
	b := m.Briefly(effect, input)
	if b == nil || !m.Values.EmptyIsNull() {
		return nil
	}
	rows, conditions, err := b.Conditions(input, m.terms)
	if err != nil {
		return nil
	}
	b.Input = rows
	b.Key(conditions, m.mappings)
	var nullsMatch []string
	for _, c := range conditions {
		if c.Op == ir.OpSame && !c.TableColumn.Type.NotNull {
			nullsMatch = append(nullsMatch, c.Column)
		}
	}
	b.Set("nulls_match", b.Names(nullsMatch...))
	m.giveValues(b, conditions)
	b.Set("skip_lookup", m.writesAlways)
	b.Set("must_exist", m.onMiss == failOnMiss)

	if m.numbersRows() {
		b.OrderBy(rows.OrderKeys())
	} else if !conditions.TellApart(rows) {
		b.OrderBy(rows.OrderKeys(), plainKeys(conditions)...)
	}
	if !conditions.FindOneIn(m.Version.Schema) {
		var order []string
		for _, key := range b.TableOrder(b.Stored()) {
			order = append(order, key.Value.(*ir.Column).Name)
		}
		b.Fact("stored_order", b.Names(order...))
	}
	var rowKey []string
	for _, part := range key {
		rowKey = append(rowKey, part.Name)
	}
	if !slices.EqualFunc(rowKey, conditions.Columns(), strings.EqualFold) {
		b.Fact("row_key", b.Names(rowKey...))
	}
	return b.Done()
}

// plainKeys lists the values that are looked for, of those that are compared as they are.
func plainKeys(conditions load.Conditions) (keys []ir.Expr) {
	for _, c := range conditions {
		if probe := load.Probe(c.TableColumn); c.Compared(probe) == probe {
			keys = append(keys, c.Sought[0])
		}
	}
	return keys
}

// giveValues gives the batch the columns that are written, besides the key.
func (m merge) giveValues(b *load.Brief, conditions load.Conditions) {
	assignments, err := b.AssignAll(b.Input, m.mappings)
	if !b.Require(err == nil) {
		return
	}
	var updated, inserted []string
	for i, a := range assignments {
		mapping := m.mappings[i]
		isKey := containsFold(conditions.Columns(), mapping.Column)
		if !isKey {
			b.Give(a.Column.Name, b.Unstored(a.Stored, a.Column))
		}
		b.Require(!isKey || m.writesKey(mapping))
		switch {
		case !mapping.InsertOnly && (!isKey || m.respells(a.Column)):
			updated = append(updated, mapping.Column)
			probe := load.Probe(a.Column)
			test, ok := change{Table: b.Table}.differs(probe, a, probe).(*ir.Operation)
			b.Require(m.writesAlways || ok && test.Op == ir.OpDiffers)
		case !isKey:
			inserted = append(inserted, mapping.Column)
		}
	}
	b.Set("update", b.Names(updated...))
	if m.onMiss != insertMiss {
		return
	}
	b.Require(len(m.uncoveredKeys(b.Input, assignments)) == 0)
	var serials []string
	for _, column := range m.Version.Schema.Columns {
		switch {
		case b.Gives(column.Name):
		case b.IsNumbered(column):
			serials = append(serials, column.Name)
			b.Require(column.Serial && !b.SequenceFor(column.Name, column.Sequence).IsKnown())
			b.CountFrom(b.LastSerial(column.Name))
		case !b.HasConstantDefault(column):
			if stored, err := b.Default(column); b.Require(err == nil) {
				inserted = append(inserted, column.Name)
				b.Give(column.Name, b.Unstored(stored, column))
			}
		}
	}
	b.Set("insert_only", b.Names(inserted...))
	if len(serials) > 0 && b.Require(len(serials) == 1) {
		b.Set("serial", b.Names(serials...)[0])
	}
}
