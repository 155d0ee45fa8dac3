package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Restate takes the statements that start with some words out of a script, and empties some tables in their place.
// It counts those statements. The lines and the question marks of the others keep their numbers.
func Restate(source string, dialect ir.Dialect, beginning string, emptied []ObjectName) (restated string, count int) {
	w, wanted := words(lex(ir.PlainText(source), dialect, false).tokens), words(lex(ir.PlainText(beginning), dialect, false).tokens)
	wanted = slices.DeleteFunc(wanted, func(t token) bool { return t.kind == end || t.key == ";" })
	isSame := func(a, b token) bool {
		return (a.kind == text) == (b.kind == text) && (a.text == b.text || a.kind != text && strings.EqualFold(a.text, b.text))
	}
	inBlock := dialect == ir.Oracle && (w.key(0) == "declare" || w.key(0) == "begin")
	var out strings.Builder
	copied := 0
	for i := 0; len(wanted) > 0 && i+len(wanted) < len(w); i++ {
		if !slices.EqualFunc(w[i:i+len(wanted)], wanted, isSame) || !w.startsOwnStatement(i, dialect) {
			continue
		}
		last := w.statementEnd(i, dialect)
		if w.key(last) != ";" {
			last--
		}
		removed := source[w[i].start:w[last].end]
		out.WriteString(source[copied:w[i].start] + emptying(emptied, dialect, inBlock, w.key(i-1) == "begin" || w.key(i-1) == "else" || !w.startsStatement(i)))
		if marks := strings.Count(removed, "?"); marks > 0 {
			out.WriteString(" /* " + strings.Repeat("?", marks) + " */ ")
		}
		out.WriteString(strings.Repeat("\n", strings.Count(removed, "\n")))
		copied, count, i = w[last].end, count+1, last
	}
	return out.String() + source[copied:], count
}

// startsOwnStatement is false for a part of another statement, such as the UPDATE of a MERGE or the EXEC of an INSERT.
func (w words) startsOwnStatement(at int, dialect ir.Dialect) bool {
	first := at
	for first > 0 && w.key(first-1) != ";" && w[first-1].kind != batchEnd {
		first--
	}
	if dialect != ir.SQLServer {
		return w.startsStatement(at) && !slices.ContainsFunc(w[first:at], func(t token) bool { return changeVerbs[t.key] || t.key == "select" })
	}
	for first < at {
		if key := w.key(first); key == "begin" || key == "else" || key == "end" || key == "try" || key == "catch" {
			first++
		} else {
			first = w.statementEnd(first, dialect)
		}
	}
	return first == at
}

// emptying spells what stands in place of a statement. One that may be all of a branch must leave exactly one behind.
func emptying(tables []ObjectName, dialect ir.Dialect, inBlock, mayBeBranch bool) string {
	mark, verb := `"`, "truncate table "
	if dialect == ir.MySQL {
		mark = "`"
	}
	if inBlock {
		verb = "delete from " // PL/SQL has no TRUNCATE.
	}
	quoted := func(name string) string { return mark + strings.ReplaceAll(name, mark, mark+mark) + mark }
	statements := ""
	for _, table := range tables {
		if statements += verb; table.Schema != "" {
			statements += quoted(table.Schema) + "."
		}
		statements += quoted(table.Name) + "; "
	}
	switch isBranch := dialect == ir.SQLServer && mayBeBranch; {
	case inBlock && len(tables) == 0:
		return "null;"
	case isBranch && len(tables) == 0:
		return "set nocount on;"
	case isBranch && len(tables) > 1:
		return "begin " + statements + "end;"
	}
	return statements
}
