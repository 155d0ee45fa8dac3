package syntax

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var (
	// storedCode holds the kinds of definition whose statements run only when something sets them off.
	storedCode = setOf(`procedure proc function package trigger rule`)
	// upkeepVerbs start the statements that change no row.
	upkeepVerbs = setOf(`analyse analyze comment grant optimize reindex revoke vacuum`)
	indexWords  = setOf(`unique clustered nonclustered fulltext spatial bitmap index`)
)

// running leaves out of a script what can change no row when it is run: the code that it defines, and its upkeep.
func (w words) running(dialect ir.Dialect) (kept words) {
	for i := 0; i < len(w); i++ {
		kind, at := w.defines(i)
		switch _, next := w.name(at); {
		case storedCode[kind] && next > at:
			i = w.endOf(next, kind, dialect) - 1
		case w.startsStatement(i) && w.isUpkeep(i, dialect):
			i = w.statementEnd(i, dialect) - 1
		default:
			kept = append(kept, w[i])
		}
	}
	return kept
}

func (w words) startsStatement(i int) bool {
	return i == 0 || beforeStatement[w.key(i-1)] || w[i-1].kind == batchEnd
}

func (w words) isUpkeep(i int, dialect ir.Dialect) bool {
	key, object := w.key(i), w.key(i+1)
	if !upkeepVerbs[key] && (key != "create" || !indexWords[object]) && (key != "drop" || object != "index" && !storedCode[object]) {
		return false
	}
	// After THEN or ELSE such a word may be a column, and a function that is dropped with CASCADE may take columns along.
	return w.key(i-1) != "then" && w.key(i-1) != "else" &&
		!slices.ContainsFunc(w[i:w.statementEnd(i, dialect)], func(t token) bool { return t.key == "cascade" || t.kind == invalid })
}

// otherStarts are the further words that start a statement in SQL Server.
var otherStarts = setOf(`backup break bulk close continue dbcc deallocate else end fetch goto open raiserror restore return throw waitfor while`)

// statementEnd finds the token after a simple statement. SQL Server needs no mark between two, so there the next verb ends it.
func (w words) statementEnd(start int, dialect ir.Dialect) int {
	// expects holds the verbs that may still come as a part of this statement.
	expects := map[string][]string{"insert": {"select", "exec", "execute"}, "update": {"set"}}[w.key(start)]
	cases := 0
	for i := start + 1; ; i++ {
		key, before := w.key(i), w.key(i-1)
		switch {
		case i >= len(w) || key == ";" || w[i].kind == batchEnd || w[i].kind == end:
			return min(i, len(w))
		case key == "(":
			i = w.closing(i)
		case dialect != ir.SQLServer, before == "@", before == ".":
		case key == "case":
			cases++
		case cases > 0:
			if key == "end" {
				cases--
			}
		case key == "values", slices.Contains(expects, key):
			expects = nil
		case key == "if" && w.key(i+1) == "exists" && w.key(i+2) != "(", key == "set" && before == "update":
		case slices.Contains([]string{"union", "all", "except", "intersect", "as", "then", "grant", "revoke", ","}, before):
		case statementWords[key], otherStarts[key], key == "with" && w.isName(i+1):
			return i
		}
	}
}
