package syntax

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Text is a string literal in some SQL.
type Text struct {
	// Spelled has its quotes and escapes, and Value has not.
	Spelled, Value string
	// Names and Others are the names and the other texts of its statement.
	Names, Others []string
}

// RewriteTexts gives SQL without its comments, and with what a function spells in place of each literal. It takes the body
// of a PostgreSQL routine for SQL, not for a literal. ok is false where a string or a comment is not closed.
func RewriteTexts(source string, dialect ir.Dialect, rewrite func(Text) string) (rewritten string, ok bool) {
	w := words(lex(ir.PlainText(source), dialect, false).tokens)
	var out strings.Builder
	ok = true
	for i, copied := 0, 0; i < len(w); i++ {
		t := w[i]
		out.WriteString(withoutComments(source[copied:t.start]))
		spelled := source[t.start:t.end]
		switch {
		case t.kind == text && spelled[0] == '$' && w.key(i-1) == "as":
			tag := dollarTag.FindString(spelled)
			body, isWhole := RewriteTexts(t.text, dialect, rewrite)
			spelled, ok = tag+body+tag, ok && isWhole
		case t.kind == text:
			spelled = rewrite(w.textAt(i, spelled))
		case t.kind == invalid:
			ok = ok && !strings.HasSuffix(t.text, "is not closed")
		}
		out.WriteString(spelled)
		copied = t.end
	}
	return out.String(), ok
}

// withoutComments keeps of what lies between two tokens the line break and the indentation at its end.
func withoutComments(gap string) string {
	if strings.TrimSpace(gap) == "" {
		return gap
	}
	lastBreak := strings.LastIndexByte(gap, '\n')
	if lastBreak < 0 {
		return " "
	}
	line := gap[lastBreak+1:]
	return "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (w words) textAt(at int, spelled string) Text {
	literal, start := Text{Spelled: spelled, Value: w[at].text}, at
	for start > 0 && w.key(start-1) != ";" {
		start--
	}
	for i := start; !w.endsAt(i); i++ {
		if w.isName(i) {
			literal.Names = append(literal.Names, w[i].text)
		} else if i != at && w[i].kind == text {
			literal.Others = append(literal.Others, w[i].text)
		}
	}
	return literal
}
