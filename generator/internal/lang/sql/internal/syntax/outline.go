package syntax

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Outline is what the words of some SQL tell without parsing it. Names are in lower case, without their schemas.
type Outline struct {
	// Words are its names and keywords, apart from Selected, the tables that stand right after a query's FROM or JOIN.
	Words, Selected []string
	// Qualifiers are the words before a dot, and Strings the contents of its literals.
	Qualifiers, Strings []string
	// Calls are the routines that it runs as statements.
	Calls []string
	// Targets are the tables that a statement is sure to change, and Temporaries those that it makes for its session.
	Targets     []ObjectName
	Temporaries []string
	// ChangesSelected is set where it changes rows through a query, and so perhaps those of a table that it selects from.
	ChangesSelected bool
	// Dynamic is set where it runs SQL that it builds, and Hidden where not even the form of that SQL can be told.
	Dynamic, Hidden bool
	// Functions are those that it calls outside a statement which names the table that it changes.
	Functions []string
	// Patterns are the names that hold variables, and the schemas that it drops.
	Patterns []Pattern
	// Sweeps names a word with which it may change tables that it does not name, such as the CASCADE of a TRUNCATE.
	Sweeps string
	// Renumbers is set where it may set a sequence.
	Renumbers bool
}

// Pattern fits the tables of a schema whose names start and end with some texts. Any of the three may be empty.
type Pattern struct{ Schema, Prefix, Suffix string }

// Definition is a routine, a view or a trigger, or the foreign keys of a table.
type Definition struct {
	// Schema is empty where the script names none.
	Schema, Name string
	IsView       bool
	// Uses lists the names in its text.
	Uses func() []ObjectName
	Outline
	// On are the tables whose changes set it off. For foreign keys, Cascades is set where a plain change does.
	On              []string
	IsKey, Cascades bool
	// DeletedWith are the tables from which a delete reaches the table of the keys.
	DeletedWith []string
	// Events are the verbs that set off a trigger. Intervenes is set where it runs before them, or in their place.
	Events     []string
	Intervenes bool
}

// words is a run of tokens.
type words []token

func (w words) key(i int) string {
	if i < 0 || i >= len(w) {
		return ""
	}
	return w[i].key
}

func (w words) isName(i int) bool {
	return i >= 0 && i < len(w) && (w[i].kind == word || w[i].kind == quotedWord)
}

// name reads a dotted name, and gives its parts and the place after it.
func (w words) name(i int) (parts []string, next int) {
	for w.isName(i) {
		parts = append(parts, strings.ToLower(w[i].text))
		if i++; w.key(i) != "." {
			break
		}
		for w.key(i) == "." {
			i++
		}
	}
	return parts, i
}

func (w words) endsAt(i int) bool {
	return i >= len(w) || w[i].key == ";" || w[i].key == "}" || w[i].kind == batchEnd || w[i].kind == end
}

var versionedComment = regexp.MustCompile(`/\*!\d*`)

// wordsOf also reads what mysqldump puts in comments for the server to run.
func wordsOf(source string, dialect ir.Dialect) words {
	if dialect == ir.MySQL {
		source = versionedComment.ReplaceAllString(source, "")
	}
	return lex(ir.PlainText(source), dialect, true).tokens
}

// OutlineOf reads SQL that need not parse.
func OutlineOf(source string, dialect ir.Dialect) Outline {
	var o Outline
	o.addScript(source, dialect, 0)
	return o
}

func (o *Outline) addScript(source string, dialect ir.Dialect, depth int) {
	w := wordsOf(source, dialect)
	o.Sweeps = cmp.Or(o.Sweeps, w.oddStart())
	o.add(w.running(dialect), dialect, depth)
}

var (
	verbs = setOf(`select insert update delete merge truncate alter drop create ;`)
	// beforeStatement holds the words after which a statement starts.
	beforeStatement = setOf(`; begin then else loop do`)
	// notCalled holds the words that may follow those, or EXECUTE, and name no routine.
	notCalled = setOf(`as begin case close commit continue declare else elsif end exception exit for forall if loop null on open raise
		return rollback select insert update delete merge values when while with function procedure`)
)

func (o *Outline) add(w words, dialect ir.Dialect, depth int) {
	if o.addBounds(w); dialect == ir.SQLServer {
		o.Functions = nil // Its functions cannot change a table.
	}
	// verb holds the latest at each level of brackets, and inList whether that level is in a list of tables.
	verb, inList := []string{""}, []bool{false}
	for i := 0; i < len(w); i++ {
		switch t := w[i]; {
		case t.key == "(":
			verb, inList = append(verb, verb[len(verb)-1]), append(inList, false)
		case t.key == ")" && len(verb) > 1:
			verb, inList = verb[:len(verb)-1], inList[:len(verb)-1]
		case verbs[t.key]:
			verb[len(verb)-1], inList[len(verb)-1] = t.key, false
		case t.key == "from", t.key == "into", endsTables[t.key], statementWords[t.key]:
			inList[len(verb)-1] = t.key == "from"
		}
		switch t := w[i]; {
		case t.kind == text && dialect == ir.PostgreSQL && depth < 3 && (w.key(i-1) == "as" || w.key(i-1) == "do" || w.key(i-3) == "do" && w.key(i-2) == "language"):
			o.add(wordsOf(t.text, dialect), dialect, depth+1)
		case t.kind == text:
			o.Strings = append(o.Strings, t.text)
		case w.isName(i):
			o.addCall(w, i, dialect, depth)
			o.addTarget(w, i, dialect)
			parts, next := w.name(i)
			o.Qualifiers = append(o.Qualifiers, parts[:len(parts)-1]...)
			before := w.key(i - 1)
			isListed := before == "from" || before == "join" || before == "," && inList[len(verb)-1]
			if verb[len(verb)-1] == "select" && isListed && w.key(next) != "(" || before == "references" {
				o.Selected = append(o.Selected, parts[len(parts)-1])
			} else {
				o.Words = append(o.Words, parts[len(parts)-1])
			}
			i = next - 1
		}
	}
}

// addCall notes a statement that starts at a word and runs a routine, or SQL that it has built.
func (o *Outline) addCall(w words, i int, dialect ir.Dialect, depth int) {
	key, starts := w.key(i), w.startsStatement(i)
	at := i + 1
	if w.key(at) == "@" && w.key(at+2) == "=" {
		at += 3
	} else if w.key(at) == "*" && w.key(at+1) == "from" {
		at += 2
	}
	parts, next := w.name(at)
	hasArguments := w.key(next) == "("
	runs := false
	switch {
	case key == "exec" || key == "execute":
		runs = key == "exec" || dialect == ir.SQLServer
		if !notCalled[w.key(at)] && (!runs || len(parts) == 0 || parts[len(parts)-1] == "sp_executesql") {
			o.addBuilt(w.built(i, dialect), dialect, depth)
		}
	case key == "call":
		runs = (hasArguments || w.endsAt(next)) && w.key(i-1) != "(" && w.key(i-1) != ","
	case key == "perform", key == "select" && starts && dialect != ir.SQLServer:
		runs = hasArguments && w.endsAt(w.closing(next)+1)
	case (dialect == ir.Oracle || dialect == ir.Generic) && i > 0 && starts && w.key(i-1) != "do":
		at = i
		if parts, next = w.name(i); w.key(next) == "(" {
			next = w.closing(next) + 1
		}
		runs = w.key(next) == ";"
	}
	if runs && len(parts) > 0 && !notCalled[w.key(at)] {
		o.Calls = append(o.Calls, strings.Join(parts, "."))
	}
}

func (o *Outline) addBuilt(texts []string, dialect ir.Dialect, depth int) {
	if o.Dynamic = true; len(texts) == 0 || depth >= deepestText || slices.Contains(texts, VariableWord) {
		o.Hidden = true
		return
	}
	for _, text := range texts {
		o.addScript(text, dialect, depth+1)
	}
}

// closing finds the bracket that closes one.
func (w words) closing(i int) int {
	for depth := 0; i < len(w); i++ {
		if w[i].key == "(" {
			depth++
		} else if w[i].key == ")" {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return i
}

var definedKinds = setOf(`procedure proc function package trigger rule view synonym table`)

// DefinitionsIn finds what a script defines.
func DefinitionsIn(source string, dialect ir.Dialect) (definitions []Definition) {
	w := wordsOf(source, dialect)
	for i := 0; i < len(w); i++ {
		kind, at := w.defines(i)
		parts, next := w.name(at)
		if kind == "" || len(parts) == 0 {
			continue
		}
		body := w[next:w.endOf(next, kind, dialect)]
		definition := Definition{Name: parts[len(parts)-1], IsKey: kind == "table", IsView: kind == "view"}
		if len(parts) > 1 {
			definition.Schema = parts[len(parts)-2]
		}
		definition.Uses = func() []ObjectName { return body.objectNames(dialect, deepestText) }
		for j := range body {
			switch on, _ := body.name(j + 1); {
			case len(on) == 0:
			case definition.IsKey && body.key(j) == "references",
				len(definition.On) == 0 && (kind == "trigger" && body.key(j) == "on" || kind == "rule" && body.key(j) == "to"):
				definition.On = append(definition.On, on[len(on)-1])
			case body.key(j) == "delete" || body.key(j) == "update":
				definition.Cascades = definition.Cascades || on[0] == "cascade" || on[0] == "set"
				if n := len(definition.On); definition.IsKey && n > 0 && body.key(j) == "delete" && (on[0] == "cascade" || on[0] == "set") {
					definition.DeletedWith = append(definition.DeletedWith, definition.On[n-1])
				}
			}
		}
		if definition.IsKey {
			definition.Words = []string{definition.Name}
		} else {
			definition.add(body, dialect, 0)
			definition.addEvents(body)
		}
		if !definition.IsKey || len(definition.On) > 0 {
			definitions = append(definitions, definition)
		}
		i = next + len(body) - 1
	}
	return definitions
}

// addEvents reads the heading of a trigger or a rule.
func (d *Definition) addEvents(body words) {
	for i := 0; len(d.On) > 0 && i < len(body); i++ {
		switch key := body.key(i); key {
		case "insert", "update", "delete", "truncate":
			d.Events = append(d.Events, key)
		case "before", "instead", "compound":
			d.Intervenes = true
		case "as", "begin", "declare", "each", "execute", "do":
			if d.Intervenes = d.Intervenes || body.key(i+1) == "instead"; d.Events != nil {
				return
			}
		}
	}
}

// defines gives the kind of object that a CREATE or ALTER at a place defines, and the place of its name.
func (w words) defines(i int) (kind string, name int) {
	if w.key(i) != "create" && (w.key(i) != "alter" || !slices.Contains([]string{"table", "procedure", "proc"}, w.key(i+1))) {
		return "", len(w)
	}
	// A definer and other options may come first.
	for at := i + 1; at < i+30 && !w.endsAt(at) && w.key(at) != "as" && w.key(at) != "on"; at++ {
		if definedKinds[w.key(at)] {
			for name = at + 1; slices.Contains([]string{"body", "if", "not", "exists", "only"}, w.key(name)); {
				name++
			}
			if after, _ := w.name(name); len(after) > 0 && w.key(name+1) == "owner" {
				break
			}
			return w.key(at), name
		}
	}
	return "", len(w)
}

// endOf finds where a definition ends.
func (w words) endOf(start int, kind string, dialect ir.Dialect) int {
	// There a routine takes up the rest of its batch.
	toBatch := (dialect == ir.SQLServer || dialect == ir.Oracle) && kind != "table" && kind != "view" && kind != "synonym"
	depth := 0
	for i := start; i < len(w); i++ {
		switch key := w[i].key; {
		case w[i].kind == batchEnd:
			return i
		case key == "create" || key == "alter":
			if next, _ := w.defines(i); next != "" && depth == 0 && (!toBatch || next != "table" && next != "view") {
				return i
			}
		case toBatch:
		case key == "begin" && (dialect != ir.PostgreSQL || w.key(i+1) == "atomic"), key == "case" && w.key(i-1) != "end":
			depth++
		case key == "end" && depth > 0 && !slices.Contains([]string{"if", "loop", "while", "repeat"}, w.key(i+1)):
			depth--
		case key == ";" && depth == 0:
			return i
		}
	}
	return len(w)
}
