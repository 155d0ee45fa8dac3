package syntax

import (
	"slices"
	"strings"
)

// VariableWord stands in an outline's SQL for a variable whose text is not known.
const VariableWord = "kettle_variable"

var (
	// firstWords may start a batch. With any other, SQL Server calls a procedure.
	firstWords = setOf(`alter analyse analyze begin call comment commit copy create declare delete do drop exec execute grant if insert load
		lock merge optimize print refresh reindex rename replace revoke select set start truncate update vacuum with { ;`)
	// sweepingVerbs act on a whole database, or change what later names mean.
	sweepingVerbs = setOf(`flashback import reassign restore use`)
	// sharedObjects are those on which tables depend that a statement about them does not name.
	sharedObjects = setOf(`database domain event extension owned role schema session synonym system tablespace type user`)
	// beforeValue holds the words after which a variable is a value, and no name of a table.
	beforeValue = setOf(`= < > <= >= <> != + - * / ( := and between in like limit or where`)
	// beforeFunction holds the words after which a name with brackets is a call, and notFunctions the names that still are none.
	beforeFunction = setOf(`select perform from join where when then else and or not if return , ( = := + - || < >`)
	notFunctions   = setOf(`all any array cast convert exists extract if lateral over row some table top values`)
	changeVerbs    = setOf(`insert replace update delete merge create alter`)
)

// addBounds notes what takes some SQL past the tables that it spells out.
func (o *Outline) addBounds(w words) {
	inChange, depth := false, 0
	for i, t := range w {
		before := w.key(i - 1)
		switch {
		case t.key == "(":
			depth++
		case t.key == ")":
			depth--
		case changeVerbs[t.key] && w.key(i+1) != "(" && before != "for":
			inChange = true
		case t.kind == batchEnd, t.key == ";", t.key == "begin", depth == 0 && slices.Contains([]string{"exec", "execute", "declare"}, t.key):
			inChange = false
		}
		o.Sweeps = o.Sweeps || w.sweepsAt(i)
		o.Renumbers = o.Renumbers || t.key == "sequence" || t.key == "setval"
		if !w.isName(i) || w.key(i+1) == "." {
			continue
		}
		name, first := strings.ToLower(t.text), i
		for w.key(first-1) == "." && first > 1 {
			first -= 2
		}
		before = w.key(first - 1)
		switch {
		case !inChange && w.key(i+1) == "(" && beforeFunction[before] && !reserved[t.key] && !notFunctions[t.key]:
			o.Functions = append(o.Functions, name)
		case !strings.Contains(name, VariableWord), beforeValue[before], before == "," && depth > 0:
		default:
			o.Patterns = append(o.Patterns, strings.Split(name, VariableWord))
		}
	}
}

func (w words) sweepsAt(i int) bool {
	key, before := w.key(i), w.key(i-1)
	starts := i == 0 || beforeStatement[before] || w[i-1].kind == batchEnd
	return w[i].kind == invalid || starts && sweepingVerbs[key] ||
		key == "cascade" && before != "delete" && before != "update" ||
		(before == "drop" || before == "alter") && sharedObjects[key] ||
		(before == "set" || before == "local" || before == "session") && (key == "search_path" || key == "schema" || key == "global")
}

// startsOddly reports whether a batch of a script starts with something that is no known statement.
func (w words) startsOddly() bool {
	for i, t := range w {
		if (i == 0 || w[i-1].kind == batchEnd) && !w.endsAt(i) && !firstWords[t.key] {
			return true
		}
	}
	return false
}
