package syntax

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// built gives the statements that an EXECUTE may run, with VariableWord for each part that is computed. It gives none
// where their form cannot be told.
func (w words) built(execute int, dialect ir.Dialect) (texts []string) {
	at := execute + 1
	if w.key(at) == "immediate" || w.key(at) == "sp_executesql" {
		at++
	} else if dialect == ir.MySQL {
		return w.prepared(w.key(at), dialect)
	}
	return w[at:w.valueEnd(at, dialect)].sources(w, dialect)
}

// prepared gives the texts of a MySQL statement name.
func (w words) prepared(name string, dialect ir.Dialect) (texts []string) {
	for i := range w {
		if w[i].key == "prepare" && w.key(i+1) == name && w.key(i+2) == "from" {
			more := w[i+3:w.valueEnd(i+3, dialect)].sources(w, dialect)
			if more == nil {
				return nil
			}
			texts = append(texts, more...)
		}
	}
	return texts
}

func (w words) valueEnd(start int, dialect ir.Dialect) int {
	last := w.statementEnd(start-1, dialect)
	for i := start; i < last; i++ {
		switch w[i].key {
		case "(":
			i = w.closing(i)
		case ",", "using", "into", "loop", "from":
			return i
		}
	}
	return last
}

// sources spells an expression, or if it is a variable, each value that some code gives it.
func (w words) sources(code words, dialect ir.Dialect) (texts []string) {
	if w = w.unbracketed(); w.key(0) == "@" && len(w) == 2 {
		w = w[1:]
	}
	if len(w) != 1 || w[0].kind != word {
		return []string{w.spelled()}
	}
	for i := range code {
		if code[i].key != w[0].key {
			continue
		}
		first := i
		if code.key(i-1) == "@" {
			first--
		}
		switch before, after := code.key(first-1), code.key(i+1); {
		case after == ":=", after == "=" && (before == "set" || before == "select" || code.startsStatement(first)):
			texts = append(texts, code[i+2:code.valueEnd(i+2, dialect)].spelled())
		case slices.Contains([]string{"execute", "immediate", "sp_executesql", "from", "print"}, before):
		case before == "(" && strings.HasPrefix(code.key(first-2), "exec"):
		case slices.Contains([]string{"declare", ";", "is", "as"}, before) && code.isName(i+1) &&
			!slices.ContainsFunc(code[i:code.statementEnd(i, dialect)], func(t token) bool { return t.key == ":=" || t.key == "=" || t.key == "default" }):
		default:
			return nil // It is a parameter, is read from a table, or is built from itself.
		}
	}
	return texts
}

func (w words) unbracketed() words {
	for w.key(0) == "(" && w.closing(0) == len(w)-1 {
		w = w[1 : len(w)-1]
	}
	return w
}

var formatMark = regexp.MustCompile(`%(?:\d+\$)?[sIL]`)

// spelled gives the text of a concatenation.
func (w words) spelled() string {
	w = w.unbracketed()
	isCall := w.key(1) == "(" && w.closing(1) == len(w)-1
	switch parts := w.split("||", "+"); {
	case len(parts) > 1:
		return spelledAll(parts)
	case len(w) == 1 && w[0].kind == text:
		return w[0].text
	case len(w) > 1 && w[0].kind == text && w[1].kind == text:
		return w[0].text + w[1:].spelled()
	case isCall && w.key(0) == "concat":
		return spelledAll(w[2 : len(w)-1].split(","))
	case isCall && w.key(0) == "format":
		return formatMark.ReplaceAllString(w[2 : len(w)-1].split(",")[0].spelled(), VariableWord)
	}
	return VariableWord
}

func spelledAll(parts []words) string {
	var all strings.Builder
	for _, part := range parts {
		all.WriteString(part.spelled())
	}
	return all.String()
}

// split cuts at the marks that stand outside brackets. It leaves a CASE whole, since only one of its branches counts.
func (w words) split(marks ...string) (parts []words) {
	from, cases := 0, 0
	for i := 0; i < len(w); i++ {
		switch key := w[i].key; {
		case key == "(":
			i = w.closing(i)
		case key == "case":
			cases++
		case key == "end":
			cases--
		case cases == 0 && slices.Contains(marks, key):
			parts, from = append(parts, w[from:i]), i+1
		}
	}
	return append(parts, w[from:])
}
