package syntax

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// SequenceOptions are those of a CREATE or ALTER SEQUENCE. One that is not given is nil.
type SequenceOptions struct {
	Start, Next, Step, Min, Max *int64
	Restarts                    bool
	Cycles                      *bool
}

// endless is a limit past which a sequence is taken to have none.
const endless = 1e18

// Created describes a new sequence. SQL Server starts one at the least number of its type, which is left unknown.
func (o SequenceOptions) Created(dialect ir.Dialect) ir.Sequence {
	s := o.Altered(ir.Sequence{Step: 1})
	lap := o.limit(s.Step < 0)
	if lap == nil {
		s.Lap = int64(cmp.Compare(s.Step, 0))
	}
	if o.Start == nil {
		s.Start = s.Lap
	}
	s.Next, s.Known = s.Start, dialect != ir.SQLServer || o.Start != nil || lap != nil
	s.Cycles = s.Cycles && (dialect != ir.SQLServer || lap != nil)
	return s
}

func (o SequenceOptions) limit(upper bool) *int64 {
	if upper {
		return o.Max
	}
	return o.Min
}

// Altered describes a sequence after the options.
func (o SequenceOptions) Altered(s ir.Sequence) ir.Sequence {
	if o.Start != nil {
		s.Start = *o.Start
	}
	if o.Step != nil && *o.Step != 0 {
		s.Step = *o.Step
	}
	if limit := o.limit(s.Step > 0); limit != nil {
		s.Limit, s.Bounded = *limit, -endless < *limit && *limit < endless
	}
	if lap := o.limit(s.Step < 0); lap != nil {
		s.Lap = *lap
	}
	if o.Cycles != nil {
		s.Cycles = *o.Cycles
	}
	switch {
	case o.Next != nil:
		if s.Next = *o.Next; !s.Known && o.Start == nil {
			s.Start = 1
		}
		s.Known = true
	case o.Restarts:
		s.Next, s.Known = s.Start, s.Known || o.Start != nil
	}
	return s
}

func (p *ddlParser) sequenceOptions() (o SequenceOptions) {
	for !p.atScriptBreak() && !p.seesAny("create", "alter") {
		if p.accept("no", "cycle") || p.accept("nocycle") {
			o.Cycles = new(false)
			continue
		}
		word := p.take().key
		if word == "cycle" {
			o.Cycles = new(true)
		}
		setting := map[string]**int64{"start": &o.Start, "restart": &o.Next, "increment": &o.Step, "minvalue": &o.Min, "maxvalue": &o.Max}[word]
		if o.Restarts = o.Restarts || word == "restart"; setting == nil {
			continue
		}
		if p.acceptAny("with", "by", "="); p.peek().kind == number || p.sees("-") {
			*setting = new(p.wholeNumber())
		}
	}
	return o
}

// sequenceName reads a name, or a text that holds one.
func (p *parser) sequenceName() *Table {
	name := &Table{}
	if p.peek().kind != text {
		name.Schema, name.Name = p.qualifiedName()
		return name
	}
	spelled := newParser(ir.PlainText(p.take().text), p.dialect, false)
	if spelled.attempt(func() { name.Schema, name.Name = spelled.qualifiedName() }) != nil || spelled.peek().kind != end {
		p.refuse("this name of a sequence")
	}
	for p.accept("::") {
		p.typeName()
	}
	return name
}

// nextValue reads any of the ways to draw a number from a sequence, or returns nil.
func (p *parser) nextValue() Expr {
	isLast := func(n int) bool {
		return p.ahead(n).key == "." && strings.EqualFold(p.ahead(n+1).text, "nextval") && p.ahead(n+2).key != "("
	}
	var sequence *Table
	switch {
	case p.accept("next", "value", "for"):
		if sequence = p.sequenceName(); p.sees("over") {
			p.refuse("NEXT VALUE FOR with OVER")
		}
	// Elsewhere a function of that name that takes a text is the user's own.
	case p.sees("nextval", "(") && (p.in(ir.PostgreSQL, ir.H2) || p.in(ir.MySQL) && p.ahead(2).kind != text) && p.accept("nextval", "("),
		p.accept("pg_catalog", ".", "nextval", "("):
		brackets := 1
		for ; p.accept("("); brackets++ {
			continue
		}
		if p.in(ir.PostgreSQL) && p.peek().kind != text {
			p.refuse("a sequence whose name is computed")
		}
		for sequence = p.sequenceName(); brackets > 0; brackets-- {
			if p.expect(")"); brackets > 1 && p.accept("::") {
				p.typeName()
			}
		}
	case p.in(ir.Oracle, ir.H2) && (isLast(1) || p.ahead(1).key == "." && isLast(3)):
		if sequence = (&Table{Name: p.name()}); !isLast(0) {
			p.take()
			sequence.Schema, sequence.Name = sequence.Name, p.name()
		}
		p.next += 2
	default:
		return nil
	}
	if strings.Contains(sequence.Schema+sequence.Name, "${") {
		p.refuse("a sequence whose name holds a variable with no value")
	}
	p.uses.Objects = append(p.uses.Objects, ObjectUse{ir.DrawsNumbers, sequence})
	return &Call{Name: "nextval", Sequence: sequence}
}

// IsDraw reports whether an expression is the next number of a sequence.
func IsDraw(e Expr) bool {
	call, ok := e.(*Call)
	return ok && call.Sequence != nil
}

func (p *scriptParser) setSequence(action *SetSequence) *SetSequence {
	action.Sequence = p.sequenceName()
	p.uses.Objects = append(p.uses.Objects, ObjectUse{ir.SetsSequence, action.Sequence})
	return action
}

// defineSequence reads what follows CREATE SEQUENCE or ALTER SEQUENCE.
func (p *scriptParser) defineSequence(creates bool) *SetSequence {
	p.accept("if", "exists")
	action := p.setSequence(&SetSequence{Creates: creates, IfMissing: p.accept("if", "not", "exists")})
	if p.sees("rename") || p.sees("set", "schema") {
		p.refuse("renaming a sequence")
	}
	action.Options, p.current.WritesAny = p.sequenceOptions(), false
	return action
}

// setval reads a SELECT of PostgreSQL's or MariaDB's setval alone, or returns nil.
func (p *scriptParser) setval() Action {
	if !p.accept("select", "setval", "(") && !p.accept("select", "pg_catalog", ".", "setval", "(") {
		return nil
	}
	if !p.in(ir.PostgreSQL) {
		p.refuse("this database's SETVAL")
	}
	action := &SetSequence{IsCalled: true}
	switch {
	case p.accept("pg_get_serial_sequence", "("):
		owner := p.sequenceName()
		p.expect(",")
		action.Sequence = &Table{Schema: owner.Schema, Name: serialSequence(owner.Name, p.take().text)}
		p.uses.Objects = append(p.uses.Objects, ObjectUse{ir.SetsSequence, action.Sequence})
		p.expect(")")
	case p.peek().kind == text:
		p.setSequence(action)
	default:
		p.refuse("a sequence whose name is computed")
	}
	p.expect(",")
	position := selectOf([]Expr{p.expr()})
	if p.accept(",") {
		switch t := p.take(); strings.ToLower(t.text) {
		case "true", "t":
		case "false", "f":
			action.IsCalled = false
		default:
			p.refuse("a setval whose third argument is computed")
		}
	}
	p.expect(")")
	if p.alias(); p.accept("from") {
		position.From, position.Where = p.sources(), p.where()
	}
	action.Position, p.current.WritesAny = &Query{Body: position}, false
	return action
}

// catchingUp matches the setval by which each of many serial columns is made to go on from its highest number.
var catchingUp = regexp.MustCompile(`(?i)^select\s+setval\s*\(\s*'?\$\{\?\d+}'?\s*,\s*\(\s*select\s+max\s*\([^()]+\)\s*from\s+\S*?\$\{\?\d+}\s*\)\s*\)\s*(;|$)`)

// catchUp reads such a statement, whose names come from a row, or returns nil.
func (p *scriptParser) catchUp() Action {
	if !p.sees("select", "setval") || !catchingUp.MatchString(p.source[p.peek().start:]) {
		return nil
	}
	p.passOver()
	p.uses.Objects = append(p.uses.Objects, ObjectUse{ir.SetsAnySequence, &Table{}})
	return &CatchUp{}
}

// serialSequence is PostgreSQL's name for the sequence of a serial or identity column.
func serialSequence(table, column string) string { return table + "_" + column + "_seq" }
