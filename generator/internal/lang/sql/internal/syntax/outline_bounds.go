package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// VariableWord stands in an outline's SQL for a variable whose text is not known.
const VariableWord = "kettle_variable"

var (
	// firstWords may start a batch. With any other, SQL Server calls a procedure.
	firstWords = setOf(`alter analyse analyze begin call comment commit copy create declare delete do drop exec execute grant if insert load
		lock merge optimize prepare print refresh reindex rename replace revoke select set start truncate update use vacuum with { ;`)
	// sweepingVerbs act on a whole database.
	sweepingVerbs = setOf(`flashback import reassign restore`)
	// keepRows holds the objects that are dropped or altered with a CASCADE that reaches no rows of other tables.
	keepRows = setOf(`table view materialized index sequence trigger schema`)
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
	inChange, depth, cascadesToRows := false, 0, true
	for i, t := range w {
		before := w.key(i - 1)
		if t.key == ";" || t.key == "truncate" || before == "drop" && w.startsStatement(i-1) || before == "alter" && w.startsStatement(i-1) {
			cascadesToRows = !keepRows[t.key]
		}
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
		if schema := w.droppedSchema(i); schema != "" {
			o.Patterns = append(o.Patterns, Pattern{Schema: schema})
		} else if w.sweepsAt(i) || cascadesToRows && t.key == "cascade" && before != "delete" && before != "update" {
			o.Sweeps = cmp.Or(o.Sweeps, t.shown())
		}
		if before == "use" && w.isName(i) {
			o.Qualifiers = append(o.Qualifiers, strings.ToLower(t.text))
		}
		o.ChangesSelected = o.ChangesSelected || t.key == "(" && w.key(i+1) == "select" &&
			(before == "update" || before == "delete" || before == "into" || before == "from" && w.key(i-2) == "delete")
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
		case !strings.Contains(name, VariableWord), beforeValue[before], before == "," && depth > 0, before == "use":
		default:
			texts := strings.Split(name, VariableWord)
			pattern := Pattern{Prefix: texts[0], Suffix: texts[len(texts)-1]}
			if first == i-2 && !strings.Contains(strings.ToLower(w[first].text), VariableWord) {
				pattern.Schema = strings.ToLower(w[first].text)
			}
			o.Patterns = append(o.Patterns, pattern)
		}
	}
}

// droppedSchema gives the name after a SCHEMA or a DATABASE that is dropped, if that is the statement's only one.
func (w words) droppedSchema(i int) string {
	if w.key(i-1) != "drop" || w.key(i) != "schema" && w.key(i) != "database" {
		return ""
	}
	if i++; w.key(i) == "if" {
		i += 2
	}
	if parts, next := w.name(i); len(parts) == 1 && w.key(next) != "," && !strings.Contains(parts[0], VariableWord) {
		return parts[0]
	}
	return ""
}

// shown gives a keyword as a message spells it. Any other token may be a part of a secret.
func (t token) shown() string {
	if t.key == "cascade" || sweepingVerbs[t.key] || sharedObjects[t.key] || t.key == "global" {
		return strings.ToUpper(t.key)
	}
	return "a statement that cannot be read"
}

func (w words) sweepsAt(i int) bool {
	key, before := w.key(i), w.key(i-1)
	return w[i].kind == invalid || w.startsStatement(i) && sweepingVerbs[key] ||
		(before == "drop" || before == "alter") && sharedObjects[key] && w.startsStatement(i-1) || before == "set" && key == "global"
}

// oddStart says so if a batch of a script starts with something that is no known statement.
func (w words) oddStart() string {
	for i, t := range w {
		if (i == 0 || w[i-1].kind == batchEnd) && !w.endsAt(i) && !firstWords[t.key] {
			return t.shown()
		}
	}
	return ""
}
