package syntax

import (
	"slices"
	"strings"
	"sync"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// RoutineText is the definition of a routine, which is parsed when it is first wanted.
type RoutineText struct {
	// Schema and Name are in lower case.
	Schema, Name string
	// Text is the definition as written.
	Text  string
	Parse func() *Routine
}

var routineKinds = setOf(`procedure proc function package`)

// RoutinesIn finds the routines that a script defines, as dump tools and people write them.
func RoutinesIn(script ir.Template, dialect ir.Dialect) (found []*RoutineText) {
	l := lexRoutines(script, dialect, true)
	for i := 0; i < len(l.tokens); i++ {
		if texts, next := l.routinesAt(i); texts != nil {
			found, i = append(found, texts...), next-1
		}
	}
	return found
}

// routinesAt reads a definition that starts at a token, and gives the place after it.
func (l *lexer) routinesAt(i int) (texts []*RoutineText, next int) {
	w := words(l.tokens)
	kind, at := w.defines(i)
	parts, afterName := w.name(at)
	isAltered := w.key(i) == "alter" && l.dialect != ir.SQLServer
	if !routineKinds[kind] || len(parts) == 0 || isAltered {
		return nil, i
	}
	next = min(w.endOf(afterName, kind, l.dialect), len(w)-1)
	template, dialect := l.templateBetween(w[i].start, w[next].start), l.dialect
	if kind == "package" {
		if w.key(at-1) != "body" {
			return []*RoutineText{}, next
		}
		return packageMembers(template, parts[len(parts)-1], afterName-i), next
	}
	text, nameAt := &RoutineText{Name: parts[len(parts)-1], Text: template.String()}, at-i
	if len(parts) > 1 {
		text.Schema = parts[len(parts)-2]
	}
	text.Parse = sync.OnceValue(func() *Routine {
		p := newRoutineParser(template, dialect)
		p.next = nameAt
		return p.routine(kind == "function")
	})
	return []*RoutineText{text}, next
}

// packageMembers reads the body of an Oracle package, from the token after its name. Each member starts by declaring the package's constants.
func packageMembers(template ir.Template, name string, from int) []*RoutineText {
	members := []*RoutineText{}
	p := newRoutineParser(template, ir.Oracle)
	p.next = from + 1
	var constants []*Statement
	for !p.seesAny("begin", "end") && p.peek().kind != end {
		first := p.next
		if !p.seesAny("procedure", "function") {
			if p.ahead(1).key == "constant" {
				constants = append(constants, p.statementOf(p.declaration))
			}
			p.next = first
			p.skipToSemicolon()
			p.take()
			continue
		}
		known := len(p.scope.declared)
		routine := p.routine(p.take().key == "function")
		p.scope.declared, routine.Schema = p.scope.declared[:known], name
		if routine.Err != nil {
			for p.next = first + 1; p.peek().kind != end && !(p.sees(";") && routineKinds[p.ahead(1).key]); {
				p.take()
			}
		} else {
			routine.Body = slices.Concat(constants, routine.Body)
		}
		if p.accept(";"); !p.isForward(first) {
			text := p.source[p.tokens[first].start:p.peek().start]
			members = append(members, &RoutineText{name, strings.ToLower(routine.Name), text, func() *Routine { return routine }})
		}
	}
	return members
}

// isForward reports whether a member's heading has no body.
func (p *routineParser) isForward(first int) bool {
	return !slices.ContainsFunc(p.tokens[first:p.next], func(t token) bool { return t.key == "is" || t.key == "as" })
}

// templateBetween gives a range of the source with its variables.
func (l *lexer) templateBetween(from, to int) (template ir.Template) {
	for _, h := range l.holes {
		if h.start >= from && h.end <= to {
			template, from = append(template, ir.Segment{Text: l.source[from:h.start]}, h.segment), h.end
		}
	}
	return append(template, ir.Segment{Text: l.source[from:to]})
}

// lexRoutines also reads what mysqldump puts in comments for the server to run.
func lexRoutines(template ir.Template, dialect ir.Dialect, script bool) *lexer {
	return (&lexer{dialect: dialect, script: script, runsComments: dialect == ir.MySQL}).read(template)
}

// runComment passes over the marks around such a comment.
func (l *lexer) runComment() bool {
	switch rest := l.rest(); {
	case strings.HasPrefix(rest, "/*!"):
		l.at += len(rest) - len(strings.TrimLeft(rest[len("/*!"):], "0123456789"))
	case strings.HasPrefix(rest, "*/") && !strings.HasPrefix(rest, "*/*"):
		l.at += len("*/")
	default:
		return false
	}
	return true
}
