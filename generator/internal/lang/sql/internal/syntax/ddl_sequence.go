package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// sequence is what the scripts have said of one. A number that they have not given is 0.
type sequence struct {
	// schema and name are in lower case.
	schema, name      string
	start, next, step int64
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
	s := &sequence{schema: schema, name: name}
	p.sequences[name] = append(p.sequences[name], s)
	return s
}

// sequenceSpelled is sequenceNamed for the tokens of a name, or of a text that holds one. NEXTVAL may stand before or after.
func (p *ddlParser) sequenceSpelled(tokens []token) *sequence {
	parts := []string{"", ""}
	for _, t := range tokens {
		switch {
		case t.kind == text:
			return p.sequenceSpelled(lex(ir.PlainText(t.text), p.dialect, false).tokens)
		case (t.kind == word || t.kind == quotedWord) && !strings.EqualFold(t.text, "nextval"):
			parts = append(parts, t.text)
		}
	}
	return p.sequenceNamed(parts[len(parts)-2], parts[len(parts)-1])
}

// sequence reads what follows CREATE SEQUENCE or ALTER SEQUENCE.
func (p *ddlParser) sequence(isNew bool) {
	keepsEarlier := p.accept("if", "not", "exists")
	p.accept("if", "exists")
	s := p.sequenceNamed(p.qualifiedName())
	if isNew && !keepsEarlier {
		s.start, s.next, s.step = 0, 0, 0
	}
	for !p.atStatementEnd() {
		setting := map[string]*int64{"start": &s.start, "restart": &s.next, "increment": &s.step}[p.take().key]
		if setting != nil {
			p.acceptAny("with", "by", "=")
			*setting = p.wholeNumber()
		}
	}
}

// setval reads how pg_dump restores a sequence.
func (p *ddlParser) setval() {
	s := p.sequenceSpelled([]token{*p.take()})
	if p.accept(",") && p.peek().kind == number {
		if s.next = p.wholeNumber(); !p.accept(",", "false") {
			s.next++
		}
	}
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
