package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// MaxDepth is how deeply brackets, operators, joins and queries may nest.
const MaxDepth = 200

// Uses lists what a statement refers to, so that it can be checked and linked without walking the tree.
type Uses struct {
	Tables  []*Table
	Calls   []*Call
	Casts   []*Cast
	Objects []ObjectUse
	// Parameters counts the question marks.
	Parameters int
	Splices    []Splice
	// Fixed are the variables whose text is part of the statement, and Valued those that stand for values.
	Fixed, Valued []ir.Segment
	// Comments are those that belong to no CTE.
	Comments []string
	// Status is set where it reads how the last statement has gone.
	Status bool
	// Assigned are the variables of procedural SQL that its query sets for each row.
	Assigned []*Local
}

// parser reads tokens by recursive descent. Its methods stop at an error by a panic that attempt recovers.
type parser struct {
	*lexer
	next, depth int
	uses        Uses
	// ctes are the ones in scope, innermost last. One whose Query is nil is still being read.
	ctes []*CTE
	// parameterUses counts question marks, and readings of CTEs that hold one.
	parameterUses int
	// valued marks the tokens in which variables were read as values.
	valued []token
	// into reads the table of a SELECT INTO, where one may stand.
	into func()
	// proposed names the inserted row, where VALUES(column) may stand for a value of it.
	proposed  string
	variables map[string]sessionVariable
	// changesTables is set in a script, where a table may change between two statements.
	changesTables bool
	// scope is set in procedural SQL.
	scope *localScope
}

func newParser(template ir.Template, dialect ir.Dialect, script bool) *parser {
	return &parser{lexer: lex(template, dialect, script)}
}

// attempt runs a part of the parser, and returns the error at which it stopped.
func (p *parser) attempt(parse func()) (err *Error) {
	depth := p.depth
	defer func() {
		if stopped := recover(); stopped != nil {
			var ours bool
			if err, ours = stopped.(*Error); !ours {
				panic(stopped)
			}
			p.depth = depth
		}
	}()
	parse()
	return nil
}

func (p *parser) failf(format string, args ...any) {
	panic(&Error{Line: 1 + strings.Count(p.source[:p.peek().start], "\n"), Message: fmt.Sprintf(format, args...)})
}

// refuse stops at valid SQL that has no translation.
func (p *parser) refuse(what string) { p.failf("%s is not translated", what) }

// unexpected never quotes a string, which could be a secret.
func (p *parser) unexpected(wanted string) {
	switch t := p.peek(); t.kind {
	case invalid:
		p.failf("%s", t.text)
	case end, batchEnd:
		p.failf("the SQL ends where %s is expected", wanted)
	case text:
		p.failf("a string stands where %s is expected", wanted)
	default:
		p.failf("%q stands where %s is expected", t.text, wanted)
	}
}

// descend counts one level of nesting. The caller restores the depth that it returns.
func (p *parser) descend() int {
	if p.depth++; p.depth > MaxDepth {
		p.failf("the SQL nests more than %d levels deep", MaxDepth)
	}
	return p.depth - 1
}

func (p *parser) ascend(depth int) { p.depth = depth }

func (p *parser) peek() *token { return p.ahead(0) }

func (p *parser) ahead(n int) *token { return &p.tokens[min(p.next+n, len(p.tokens)-1)] }

func (p *parser) take() *token {
	t := p.peek()
	p.next = min(p.next+1, len(p.tokens)-1)
	return t
}

// sees reports whether the next tokens are these words or symbols.
func (p *parser) sees(keys ...string) bool {
	for i, key := range keys {
		if p.ahead(i).key != key {
			return false
		}
	}
	return true
}

func (p *parser) seesAny(keys ...string) bool { return slices.Contains(keys, p.peek().key) }

func (p *parser) accept(keys ...string) bool {
	if !p.sees(keys...) {
		return false
	}
	p.next += len(keys)
	return true
}

// acceptAny takes one of several words, and returns it or "".
func (p *parser) acceptAny(keys ...string) string {
	if !p.seesAny(keys...) {
		return ""
	}
	return p.take().key
}

// acceptAll passes any run of the keys.
func (p *parser) acceptAll(keys ...string) {
	for p.seesAny(keys...) {
		p.take()
	}
}

func (p *parser) expect(keys ...string) {
	for _, key := range keys {
		if !p.accept(key) {
			p.unexpected(`"` + strings.ToUpper(key) + `"`)
		}
	}
}

func (p *parser) in(dialects ...ir.Dialect) bool { return slices.Contains(dialects, p.dialect) }

// since returns the source from a token up to the last one taken.
func (p *parser) since(first *token) string { return p.source[first.start:p.tokens[p.next-1].end] }

// list reads items that commas separate.
func list[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

// bracketed reads a list in brackets.
func bracketed[T any](p *parser, item func() T) []T {
	p.expect("(")
	items := list(p, item)
	p.expect(")")
	return items
}

// skipOne passes over a token, or over brackets and all that they hold.
func (p *parser) skipOne() {
	for open := 0; ; {
		switch t := p.take(); {
		case t.key == "(":
			open++
		case t.key == ")":
			open--
		case t.kind == end:
			return
		}
		if open <= 0 {
			return
		}
	}
}

func (p *parser) atStatementEnd() bool {
	return p.sees(";") || p.peek().kind == end || p.peek().kind == batchEnd
}

// takeComments removes the comments that start in a range of the source, and returns their lines.
func (p *parser) takeComments(from, to int) []string {
	var lines []string
	p.comments = slices.DeleteFunc(p.comments, func(c comment) bool {
		if c.start < from || c.start >= to {
			return false
		}
		for line := range strings.Lines(c.text) {
			if line = strings.Trim(line, " \t\r\n*"); line != "" {
				lines = append(lines, line)
			}
		}
		return true
	})
	return lines
}

// finish completes the uses of the statement that the tokens make up.
func (p *parser) finish() Uses { return p.finishBetween(0, len(p.source)) }

// finishBetween completes the uses of the statement in a range of the source.
func (p *parser) finishBetween(from, to int) Uses {
	p.uses.Comments = p.takeComments(from, to)
	for _, h := range p.holes {
		touches := func(t token) bool { return t.start < h.end && h.start < t.end }
		switch {
		case h.end < from || h.start > to:
		case slices.ContainsFunc(p.valued, touches):
			p.uses.Valued = append(p.uses.Valued, h.segment)
		case slices.ContainsFunc(p.tokens, touches):
			p.uses.Fixed = append(p.uses.Fixed, h.segment)
		}
	}
	return p.uses
}
