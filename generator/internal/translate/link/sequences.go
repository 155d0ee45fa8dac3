package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// uncounted is a use of a sequence that was taken to need no table, by a statement or by the column of some table.
// With no name, it may be of any.
type uncounted struct {
	connection *Connection
	name       string
	table      *Table
}

// IsSequence reports whether the table stands for a sequence of its database.
func (t *Table) IsSequence() bool { return t.Last.Schema.Sequence != nil }

// describers lists a connection, and the others whose DDL describes the same tables.
func (e *Estate) describers(defined *kettle.Connection) []*Connection {
	connection := e.Use(defined)
	return append([]*Connection{connection}, e.otherNames(connection, &defined.Connection, connection.landing())...)
}

// Sequence finds the table of a sequence.
func (e *Estate) Sequence(defined *kettle.Connection, name ir.TableName) *Table {
	table := e.Resolve(defined, name)
	if !table.IsSequence() && !table.IsBuilt() {
		*table.Last.Schema = *e.sequenceAsDefined(defined, name).Schema()
		table.Assumed, table.TypesFrom, table.Adopted = nil, "", false
	}
	return table
}

// sequenceAsDefined is a sequence before the first run, by the DDL and the configuration.
func (e *Estate) sequenceAsDefined(defined *kettle.Connection, name ir.TableName) ir.Sequence {
	sequence, schema := ir.Sequence{Step: 1, Start: 1}, defaultSchema(&defined.Connection)
	if name.Path() != nil || name.Schema == "" && defined.SearchPath != nil {
		name.Schema = e.Resolve(defined, name).SourceSchema
	}
	describers := e.describers(defined)
	for _, connection := range slices.Backward(describers) {
		if found := e.catalog.Object(&connection.Kettle.Connection, name, schema).Definition.Sequence; found != nil {
			sequence = *found
		}
	}
	for _, connection := range slices.Backward(describers) {
		for _, wanted := range []string{name.Name, cmp.Or(name.Schema, schema) + "." + name.Name} {
			for _, spelled := range slices.Sorted(maps.Keys(connection.Settings.Sequences)) {
				if strings.EqualFold(spelled, wanted) {
					sequence.Next, sequence.Known = connection.Settings.Sequences[spelled], true
				}
			}
		}
	}
	return sequence
}

// Counts reports whether a sequence needs a table. One that numbers a single column in steps of 1, and that nothing else
// touches, does not: that column's highest number says where it stands. numbered is that column's table, if a step writes it.
func (e *Estate) Counts(defined *kettle.Connection, name ir.TableName, numbered *Table) bool {
	columns := 0
	for _, connection := range e.describers(defined) {
		columns = max(columns, e.catalog.ColumnsNumberedBy(&connection.Kettle.Connection, name))
	}
	if numbered != nil || slices.ContainsFunc(e.Tables, func(table *Table) bool { return table.isNumberedBy(name.Name) }) {
		columns = max(columns, 1)
	}
	use := e.SequenceUses[strings.ToLower(name.Name)]
	if use == sql.Drawn || columns > 1 || columns == 1 && (use == sql.Moved || e.sequenceAsDefined(defined, name).Step != 1) {
		return true
	}
	e.uncounted = append(e.uncounted, uncounted{e.Use(defined), name.Name, numbered})
	return false
}

// SetsAnySequence notes a statement that is left out since it changes nothing for the sequences that have no table.
func (e *Estate) SetsAnySequence(defined *kettle.Connection) {
	e.uncounted = append(e.uncounted, uncounted{connection: e.Use(defined)})
}

func (t *Table) isNumberedBy(sequence string) bool {
	return slices.ContainsFunc(t.Last.Schema.Columns, func(column ir.TableColumn) bool { return strings.EqualFold(column.Sequence.Name, sequence) })
}

// refuseUncounted disables a sequence that has got a table after some use of it was left out.
func (e *Estate) refuseUncounted() {
	for _, use := range e.uncounted {
		named := e.byName[strings.ToLower(use.name)]
		if use.name == "" {
			named = e.Tables
		}
		for _, sequence := range named {
			if !sequence.IsSequence() || !sequence.IsBuilt() || !use.connection.reaches(sequence.Connection) {
				continue
			}
			gap := diag.Construct.Gapf("the sequence %s is used in several ways, of which one is known only during the run", sequence.Name)
			if sequence.AddGap(gap); use.table != nil {
				use.table.AddGap(gap)
			}
		}
	}
}
