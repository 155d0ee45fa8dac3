package syntax

import (
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// sequence is what the scripts have said of one. A number that they have not given is 0.
type sequence struct {
	// schema and name are in lower case.
	schema, name      string
	start, next, step int64
	defined           ir.Sequence
}

// SequenceDefinition is a sequence of which the scripts say something.
type SequenceDefinition struct {
	Schema, Name string
	Sequence     ir.Sequence
}

const otherSteps = "it is numbered in steps other than 1"

// sequenceNamed finds a sequence, or makes one. A name without a schema fits any.
func (p *ddlParser) sequenceNamed(schema, name string) *sequence {
	schema, name = strings.ToLower(schema), strings.ToLower(name)
	for _, s := range slices.Backward(p.sequences[name]) {
		if schema == "" || s.schema == "" || s.schema == schema {
			return s
		}
	}
	s := &sequence{schema: schema, name: name, defined: ir.Sequence{Step: 1}}
	p.sequences[name] = append(p.sequences[name], s)
	return s
}

// sequence reads what follows CREATE SEQUENCE or ALTER SEQUENCE.
func (p *ddlParser) sequence(isNew bool) {
	keepsEarlier := p.accept("if", "not", "exists")
	p.accept("if", "exists")
	s := p.sequenceNamed(p.qualifiedName())
	options := p.sequenceOptions()
	switch {
	case isNew && keepsEarlier && s.defined.Known:
		return
	case isNew:
		s.start, s.next, s.step, s.defined = 0, 0, 0, options.Created(p.dialect)
	default:
		s.defined = options.Altered(s.defined)
	}
	for _, setting := range [][2]*int64{{&s.start, options.Start}, {&s.next, options.Next}, {&s.step, options.Step}} {
		if setting[1] != nil {
			*setting[0] = *setting[1]
		}
	}
}

// restoreSequence reads the setval with which a dump says how far a sequence has come.
func (p *ddlParser) restoreSequence() {
	var name *Table
	if p.attempt(func() { name = p.sequenceName() }) != nil || !p.accept(",") || p.peek().kind != number {
		return
	}
	s, next := p.sequenceNamed(name.Schema, name.Name), p.wholeNumber()
	if !p.accept(",", "false") && !p.accept(",", "0") {
		next += s.defined.Step
	}
	s.next, s.defined = next, SequenceOptions{Next: &next}.Altered(s.defined)
}

// SequenceOf names the sequence that numbers a column, or returns nil.
func (t *TableDefinition) SequenceOf(column *ColumnDefinition, dialect ir.Dialect) *Table {
	switch {
	case column.Draws != nil:
		return column.Draws
	case column.sequence != nil:
		return &Table{Schema: column.sequence.schema, Name: column.sequence.name}
	case dialect == ir.PostgreSQL && (column.Identity && column.Serial || strings.Contains(column.Type.Name, "serial")):
		return &Table{Schema: t.Schema, Name: serialSequence(t.Name, column.Name)}
	}
	return nil
}

// definedSequences also lists those that PostgreSQL makes for its serial columns.
func (p *ddlParser) definedSequences() (all []SequenceDefinition) {
	for _, table := range p.tables {
		for _, column := range table.Columns {
			if name := table.SequenceOf(column, p.dialect); name != nil && column.Draws == nil {
				if s := p.sequenceNamed(name.Schema, name.Name); !s.defined.Known {
					s.defined = SequenceOptions{Start: new(max(table.FirstSerial, 1))}.Created(p.dialect)
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.sequences)) {
		for _, s := range p.sequences[name] {
			all = append(all, SequenceDefinition{s.schema, s.name, s.defined})
		}
	}
	return all
}

// applySequences gives each table the numbers of its column's sequence.
func (p *ddlParser) applySequences() {
	for _, table := range p.tables {
		isNumbered := false
		for _, column := range table.Columns {
			switch s := column.sequence; {
			case s == nil:
			case s.step != 0 && s.step != 1:
				column.Serial, column.Obscure = false, otherSteps
			case !isNumbered:
				table.FirstSerial, table.NextSerial = max(table.FirstSerial, s.start), s.next
			case max(s.start, s.next, 1) != max(table.FirstSerial, table.NextSerial, 1):
				column.Serial, column.Obscure = false, "it is the table's second counter, and stands at another number"
			}
			isNumbered = isNumbered || column.Serial || strings.Contains(column.Type.Name, "serial")
		}
	}
}
