package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// AnySchema is the schema of a target that a variable gives.
const AnySchema = VariableWord

var (
	beforeTarget = setOf(`only ignore low_priority if not exists`)
	notTargets   = setOf(`set statistics table top`)
)

// addTarget notes the table that a statement is sure to change, if its name starts at a place.
func (o *Outline) addTarget(w words, i int, dialect ir.Dialect) {
	parts, next := w.name(i)
	if beforeTarget[w.key(i)] || reserved[w.key(i)] || notTargets[w.key(i)] {
		return
	}
	at := i - 1
	for beforeTarget[w.key(at)] {
		at--
	}
	word, verb, name := w.key(at), w.key(at-1), parts[len(parts)-1]
	switch {
	case word == "table" && (verb == "temporary" || verb == "temp"):
		o.Temporaries = append(o.Temporaries, name)
		return
	case word == "update" && (w.startsStatement(at) || verb == ")" || dialect == ir.SQLServer && verb != "for" && verb != "after" && verb != "on" && verb != "of" && verb != ","),
		word == "from" && verb == "delete", word == "delete" && dialect == ir.SQLServer && w.startsStatement(at):
		if isAlias, ofQuery := w.aliases(name, next); isAlias && len(parts) == 1 {
			o.ChangesSelected = o.ChangesSelected || ofQuery
			return
		}
	case word == "into" && slices.Contains([]string{"insert", "ignore", "replace", "merge"}, verb):
	case word == "truncate", word == "table" && (verb == "truncate" || verb == "create"):
	default:
		return
	}
	if w.definesCTE(name) {
		o.ChangesSelected = true
		return
	}
	if len(parts) > 2 || w.key(next) == "@" || strings.HasPrefix(name, "#") || strings.Contains(name, VariableWord) {
		return
	}
	target := ObjectName{Name: w[next-1].kept(dialect), IsTable: true}
	if strings.Contains(parts[0], VariableWord) {
		target.Schema = AnySchema
	} else if len(parts) == 2 {
		target.Schema = w[i].kept(dialect)
	}
	o.Targets = append(o.Targets, target)
}

// longestStatement bounds, in tokens, the search for the end of a statement that has no mark there.
const longestStatement = 2000

// aliases reports whether the rest of a statement gives a name to a table, or to a query.
func (w words) aliases(name string, from int) (isAlias, ofQuery bool) {
	inList := false
	for i := from; i < from+longestStatement && !w.endsAt(i) && !changeVerbs[w.key(i)]; i++ {
		inList = inList || w.key(i) == "from" || w.key(i) == "using"
		before := i - 1
		if w.key(before) == "as" {
			before--
		}
		if inList && w.isName(i) && strings.EqualFold(w[i].text, name) && w.key(i+1) != "." &&
			(w.key(before) == ")" || w.isName(before) && !reserved[w.key(before)]) {
			return true, w.key(before) == ")"
		}
	}
	return false, false
}

func (w words) definesCTE(name string) bool {
	for i := range w {
		if w[i].key == "as" && w.key(i+1) == "(" && (w.key(i-2) == "with" || w.key(i-2) == ",") && strings.EqualFold(w[i-1].text, name) {
			return true
		}
	}
	return false
}
