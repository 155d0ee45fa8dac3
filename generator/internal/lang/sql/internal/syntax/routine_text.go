package syntax

import (
	"cmp"
	"crypto/sha256"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// RoutineText is the definition of a routine, which is parsed when it is first wanted.
type RoutineText struct {
	// Schema and Name are in lower case.
	Schema, Name string
	InPackage    bool
	// Digest is the same for two definitions that differ only in blanks and case.
	Digest [sha256.Size]byte
	// Parse always gives the same tree, which must stay as it is. Reparse gives a new one.
	Parse, Reparse func() *Routine
}

var routineKinds = setOf(`procedure proc function package`)

// redacted stands where a secret has been cut out of a routine.
const redacted = "[redacted]"

// RoutinesIn finds the routines that a script defines, as dump tools and people write them.
// Redact, if set, cuts the secrets out of each, for a script that has no variables.
func RoutinesIn(script ir.Template, dialect ir.Dialect, redact func(string) string) (found []*RoutineText) {
	l := lexRoutines(script, dialect, true)
	w, database := words(l.tokens), ""
	for i := 0; i < len(w); i++ {
		if dialect == ir.MySQL && w.key(i) == "use" && w.isName(i+1) && w.endsAt(i+2) {
			database = strings.ToLower(w[i+1].text)
		}
		if texts, next := l.routinesAt(i, redact); texts != nil {
			for _, text := range texts {
				text.Schema = cmp.Or(text.Schema, database)
			}
			found, i = append(found, texts...), next-1
		}
	}
	return found
}

// routinesAt reads a definition that starts at a token, and gives the place after it.
func (l *lexer) routinesAt(i int, redact func(string) string) (texts []*RoutineText, next int) {
	w := words(l.tokens)
	kind, at := w.defines(i)
	parts, afterName := w.name(at)
	isAltered := w.key(i) == "alter" && l.dialect != ir.SQLServer
	if !routineKinds[kind] || len(parts) == 0 || isAltered {
		return nil, i
	}
	next = min(w.endOf(afterName, kind, l.dialect), len(w)-1)
	written, dialect := l.templateBetween(w[i].start, w[next].start), l.dialect
	template := sync.OnceValue(func() ir.Template {
		if redact == nil {
			return written
		}
		return ir.PlainText(withoutSecrets(written.String(), redact(written.String()), dialect))
	})
	digest := sha256.Sum256([]byte(strings.ToLower(strings.Join(strings.Fields(l.source[w[min(afterName, next)].start:w[next].start]), ""))))
	if kind == "package" {
		if w.key(at-1) != "body" {
			return []*RoutineText{}, next
		}
		read := func() []*Routine { return packageMembers(template(), parts[len(parts)-1], afterName-i) }
		texts = []*RoutineText{}
		for n, member := range read() {
			texts = append(texts, &RoutineText{
				Schema: member.Schema, Name: strings.ToLower(member.Name), InPackage: true, Digest: digest,
				Parse: func() *Routine { return member }, Reparse: func() *Routine { return read()[n] },
			})
		}
		return texts, next
	}
	text, nameAt := &RoutineText{Name: parts[len(parts)-1], Digest: digest}, at-i
	if len(parts) > 1 {
		text.Schema = parts[len(parts)-2]
	}
	text.Reparse = func() *Routine {
		p := newRoutineParser(template(), dialect)
		p.next = nameAt
		return p.routine(kind == "function")
	}
	text.Parse = sync.OnceValue(text.Reparse)
	return []*RoutineText{text}, next
}

// withoutSecrets replaces the texts of some SQL that its redacted form has lost. The code stays, though it may look like a secret.
func withoutSecrets(source, safe string, dialect ir.Dialect) string {
	var kept strings.Builder
	copied := 0
	for _, t := range lexRoutines(ir.PlainText(source), dialect, false).tokens {
		spelled := source[t.start:t.end]
		if t.kind != text || strings.Contains(safe, spelled) {
			continue
		}
		replacement := "'" + redacted + "'"
		if tag := dollarTag.FindString(spelled); tag != "" && strings.Contains(t.text, ";") {
			replacement = tag + withoutSecrets(t.text, safe, dialect) + tag
		}
		kept.WriteString(source[copied:t.start] + replacement)
		copied = t.end
	}
	return kept.String() + source[copied:]
}

// packageMembers reads the body of an Oracle package, from the token after its name. Each member starts by declaring the package's constants.
func packageMembers(template ir.Template, name string, from int) (members []*Routine) {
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
			members = append(members, routine)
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
	return (&lexer{dialect: dialect, script: script, procedural: true}).read(template)
}

var rangeStart = regexp.MustCompile(`^\d*\.\.`)

// routineMark passes over the marks around such a comment, and reads the dots of a range.
func (l *lexer) routineMark() bool {
	start, mysql := l.at, l.dialect == ir.MySQL
	switch rest := l.rest(); {
	case mysql && strings.HasPrefix(rest, "/*!"):
		l.at += len(rest) - len(strings.TrimLeft(rest[len("/*!"):], "0123456789"))
	case mysql && strings.HasPrefix(rest, "*/") && !strings.HasPrefix(rest, "*/*"):
		l.at += len("*/")
	case mysql || l.dialect == ir.SQLServer || rest[0] != '.' && !isDigit(rest, 0) || !l.skip(rangeStart):
		return false
	case rest[0] == '.':
		l.emit(symbol, start, "..")
	default:
		l.at -= len("..")
		l.emit(number, start, l.source[start:l.at])
	}
	return true
}
