package dimensions

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

type keyMethod string

const (
	tableMax      keyMethod = "tablemax"
	autoIncrement keyMethod = "autoinc"
	fromSequence  keyMethod = "sequence"
)

// technicalKey is the column that identifies a row of a dimension, and how it is numbered.
type technicalKey struct {
	column string
	method keyMethod
	// sequence is the one that the step names.
	sequence ir.TableName
}

func readTechnicalKey(step *rules.Step, dialect ir.Dialect) (technicalKey, error) {
	settings := step.Settings
	settings.Ignore("sequence", "fields/return/use_autoinc")
	key := technicalKey{column: settings.Text("fields/return/name"), method: tableMax}
	switch method := keyMethod(settings.Text("fields/return/creation_method")); {
	case key.column == "":
		return key, diag.KettleFails.Gapf("it names no technical key")
	case method == autoIncrement && dialect != ir.Oracle, method == fromSequence && hasSequences(dialect):
		key.method = method
	}
	return key, nil
}

// declareSequence is for a step that makes new keys. One whose sequence is not known continues from the highest key.
func (k *technicalKey) declareSequence(step *rules.Step, address load.Address) {
	if k.method != fromSequence {
		return
	}
	if name, err := step.TableName(address.Connection, "schema", "sequence"); err == nil {
		k.sequence = name
		step.Uses(ir.ObjectUse{Verb: ir.DrawsNumbers, Name: name})
	}
}

// drawn gives the new keys at some places from 1, or nil if no sequence with a known number makes them. The error is a gap.
func (k technicalKey) drawn(target load.Table, rows ir.Stream, place ir.Expr) (ir.Stream, ir.Expr, error) {
	sequence := k.sequenceIn(target)
	if !sequence.IsKnown() {
		return rows, nil, nil
	}
	rows, numbers, err := sequence.Draw(rows, "new_key", place)
	if err != nil {
		return rows, nil, err
	}
	return rows, numbers[0], nil
}

func (k technicalKey) sequenceIn(target load.Table) table.Sequence {
	name := k.sequence
	if column, _ := target.Version.Schema.Column(k.column); k.method == autoIncrement {
		name = column.Sequence
	}
	return target.SequenceFor(k.column, name)
}

func hasSequences(dialect ir.Dialect) bool {
	return dialect != ir.MySQL && dialect != ir.SQLite && dialect != ir.Generic
}

// in finds the key's column in a table that gets new rows. The error is a gap.
func (k technicalKey) in(target load.Table) (ir.TableColumn, error) {
	column, err := target.Column(k.column)
	if schema := target.Version.Schema; err == nil && k.method == autoIncrement && !target.IsNumbered(column) && schema.Closed && !schema.KeysUnknown {
		err = diag.Construct.Gapf("it leaves the technical key %q to the database, whose DDL does not number it", column.Name)
	}
	return column, err
}

// last gives the key after which new ones are numbered.
func (k technicalKey) last(target load.Table) ir.Expr {
	if k.method == tableMax {
		return table.Highest(target.Version, k.column)
	}
	return target.LastSerial(k.column)
}

// naturalKey reads the fields that identify a member, as conditions and as the columns that a new row gets.
func naturalKey(step *rules.Step, op ir.Op) ([]load.Term, load.Mappings, error) {
	var terms []load.Term
	var mappings load.Mappings
	for _, key := range step.Settings.All("fields/key") {
		m := load.Mapping{Field: key.Text("name"), Column: key.Text("lookup")}
		terms, mappings = append(terms, load.Term{Column: m.Column, Op: op, Fields: []string{m.Field}}), append(mappings, m)
	}
	if len(terms) == 0 {
		return nil, nil, diag.KettleFails.Gapf("it has no key to look up")
	}
	return terms, mappings, nil
}

// sheet gathers the values that Kettle makes itself, such as keys and dates, as their columns store them.
// It keeps the first gap that it meets.
type sheet struct {
	load.Table
	cells []table.Cell
	err   error
}

func (s *sheet) stored(name string, kind ir.Kind, expr ir.Expr) ir.Expr {
	column, err := s.Column(name)
	if err == nil {
		checked, storeErr := s.Values.Store(ir.Value{Expr: expr, Kind: kind}, column, s.Connection)
		if err = storeErr; err == nil {
			return checked.Expr
		}
	}
	if s.err == nil {
		s.err = err
	}
	return expr
}

func (s *sheet) set(name string, kind ir.Kind, expr ir.Expr) {
	s.cells = append(s.cells, table.Cell{Column: name, Value: s.stored(name, kind, expr)})
}

// insert makes whole rows from the values gathered.
func (s *sheet) insert(rows ir.Stream) (ir.Stream, error) {
	if s.err != nil {
		return ir.Stream{}, s.err
	}
	return s.Insert(rows, s.cells)
}
