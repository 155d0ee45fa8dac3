package sql

import (
	"regexp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// smallScript is the size up to which a script is quick to read whole.
const smallScript = 256 << 10

var dumpedInsert = regexp.MustCompile(`(?i)^(?:insert|replace)\s[^';]*?\bvalues\b`)

// A routine's statements are kept whole, from its heading to the line that ends it for the database's client.
var (
	routineStart = regexp.MustCompile(`(?i)^\s*(?:/\*!\d+ )?create\b[^(']{0,200}\b(?:procedure|proc|function|package)\b`)
	routineEnd   = regexp.MustCompile(`(?i)^\s*(?:go|/|delimiter\s+;)\s*$|\$\w*\$[\w\s']*;\s*$`)
)

// WithoutRows takes the rows of its INSERT and COPY statements out of a large script, since they define nothing and are
// nearly all of a dump. The other statements stay on their lines.
func WithoutRows(script string, dialect ir.Dialect) string {
	if len(script) <= smallScript {
		return script
	}
	var kept strings.Builder
	lastHead, inRoutine := "", false
	for rest := script; rest != ""; {
		line := rest
		if end := strings.IndexByte(rest, '\n'); end >= 0 {
			line = rest[:end+1]
		}
		head, rows := "", 0
		if !inRoutine {
			head, rows = dumpedRows(rest, line, lastHead, dialect)
		}
		if rows == 0 {
			inRoutine = (inRoutine || routineStart.MatchString(line)) && !routineEnd.MatchString(line)
			kept.WriteString(line)
			if rest = rest[len(line):]; len(strings.TrimSpace(line)) > len("GO") {
				lastHead = ""
			}
			continue
		}
		// The first of a run stays without its rows, so that a routine which was not recognized is a gap.
		if head != lastHead {
			kept.WriteString(head)
		} else if strings.HasPrefix(rest[len(head)+rows:], ";") {
			rows++
		}
		kept.WriteString(strings.Repeat("\n", strings.Count(rest[len(head):len(head)+rows], "\n")))
		rest, lastHead = rest[len(head)+rows:], head
	}
	return kept.String()
}

// dumpedRows finds the words before the rows of a statement at the start of a script, and the length of those rows.
func dumpedRows(script, line, lastHead string, dialect ir.Dialect) (head string, length int) {
	if strings.HasPrefix(line, "COPY ") && strings.HasSuffix(strings.TrimSpace(line), "FROM stdin;") {
		return line, max(strings.Index(script[len(line)-1:], "\n\\."), 0)
	}
	if head = lastHead; head == "" || !strings.HasPrefix(line, head) {
		head = dumpedInsert.FindString(line[:min(len(line), 1<<14)])
	}
	if head == "" {
		return "", 0
	}
	return head, tuplesLength(script[len(head):], dialect == ir.MySQL)
}

// tuplesLength measures a list of values in brackets. It gives 0 unless they are plainly that.
func tuplesLength(text string, hasEscapes bool) (length int) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '(':
			depth++
		case depth == 0 && !strings.ContainsRune(", \t\r\n", rune(c)):
			return length
		case c == ')':
			if depth--; depth == 0 {
				length = i + 1
			}
		case c == '\'':
			escapes := hasEscapes || i > 0 && text[i-1] == 'E'
			for i++; i < len(text) && text[i] != '\''; i++ {
				if escapes && text[i] == '\\' {
					i++
				}
			}
		case c == ';' || c == '"' || c == '$' || c == '#':
			return 0
		}
	}
	return length
}
