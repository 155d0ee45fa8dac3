package sql

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Definitions are the routines, views, triggers and foreign keys of a database.
type Definitions struct {
	dialect ir.Dialect
	// byName holds each under its own name, and byTable under those of the tables that set it off.
	byName, byTable map[string][]*syntax.Definition
	read            map[string]bool
}

// NewDefinitions starts with none.
func NewDefinitions(dialect ir.Dialect) *Definitions {
	return &Definitions{dialect, map[string][]*syntax.Definition{}, map[string][]*syntax.Definition{}, map[string]bool{}}
}

// Add takes in those of a script.
func (d *Definitions) Add(script string) {
	if d.read[script] {
		return
	}
	d.read[script] = true
	for _, definition := range syntax.DefinitionsIn(script, d.dialect) {
		if len(definition.On) == 0 {
			d.byName[definition.Name] = append(d.byName[definition.Name], &definition)
		}
		for _, table := range definition.On {
			d.byTable[table] = append(d.byTable[table], &definition)
		}
	}
}

// Mentions is what some untranslated SQL names, itself or through the definitions that it names.
type Mentions struct {
	// CallsUndefined is set where it runs a routine whose text is not known, and Dynamic where it builds SQL or a name.
	CallsUndefined, Dynamic bool
	// Renumbers is set where it may set a sequence, from which any table's serial column may count.
	Renumbers bool

	definitions         *Definitions
	changed, qualifiers map[string]bool
	prefixes            []string
	patterns            []syntax.Pattern
	// unbounded says why it may change a table that it neither names nor has a pattern for.
	unbounded string
	// outlines are those of its own statements.
	outlines []syntax.Outline
	// texts are in lower case, for the names that are more than one word.
	texts []string
	// written holds the views through which it changes rows.
	followed, written map[*syntax.Definition]bool
}

// Mentions starts with no SQL.
func (d *Definitions) Mentions() *Mentions {
	return &Mentions{
		definitions: d, followed: map[*syntax.Definition]bool{}, written: map[*syntax.Definition]bool{},
		changed: map[string]bool{}, qualifiers: map[string]bool{},
	}
}

var (
	plainWord = regexp.MustCompile(`[\pL\pN_#]+`)
	variable  = regexp.MustCompile(`\$\{[^}]*\}|%%\w+%%`)
	// A name is cut short by a variable, a placeholder or the end of a literal. Unless it stands where a table does,
	// only an underscore tells it from any other word.
	tablePrefix = regexp.MustCompile(`\b(?:into|update|from|table|truncate)\s+(?:\w+\.)?["` + "`" + `\[]?(\w+)(?:\$\{|%|\?|["']\s*(?:\+|\|\|))`)
	otherPrefix = regexp.MustCompile(`(\w{3,}_)(?:\$\{|%|\?|["']|$)`)
	// upkeepRoutine fits the databases' own routines, which change no table that their arguments do not name.
	upkeepRoutine = regexp.MustCompile(`^(?:(?:pg_catalog|sys)\..*|(?:pg|dbms|utl)_.*|setval|nextval|currval|set_config|sleep|get_lock|release_lock|` +
		`version|uuid|rand|random|count|found_rows|generate_series|unnest|txid_current|clock_timestamp|current_\w+|database|user|` +
		`last_insert_id|row_count|raise_application_error|(?:dbo\.)?sp_(?:rename|executesql|updatestats|recompile|addextendedproperty))$`)
)

// AddSQL takes in statements.
func (m *Mentions) AddSQL(text string) {
	if variable.MatchString(text) {
		m.Dynamic = true
		m.addPrefixes(strings.ToLower(text))
	}
	// A word in a variable's place keeps the statement's form.
	outline := syntax.OutlineOf(variable.ReplaceAllString(text, syntax.VariableWord), m.definitions.dialect)
	m.outlines = append(m.outlines, outline)
	m.addOutline(outline)
}

// AddText takes in a text that may be, or become, a part of some SQL.
func (m *Mentions) AddText(text string) {
	text = strings.ToLower(text)
	m.texts = append(m.texts, text)
	m.addPrefixes(text)
	for _, word := range plainWord.FindAllString(text, -1) {
		m.change(word)
	}
}

func (m *Mentions) addPrefixes(text string) {
	for _, pattern := range []*regexp.Regexp{tablePrefix, otherPrefix} {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			if match[1] != "set" && match[1] != "table" {
				m.prefixes = append(m.prefixes, match[1])
			}
		}
	}
}

func (m *Mentions) addOutline(outline syntax.Outline) {
	m.Dynamic = m.Dynamic || outline.Dynamic
	for _, word := range outline.Words {
		m.change(word)
	}
	if outline.ChangesSelected {
		m.changeThrough(outline.Selected...)
	}
	for _, target := range outline.Targets {
		m.changeThrough(strings.ToLower(target.Name))
	}
	for _, name := range outline.Qualifiers {
		m.qualifiers[name] = true
		if m.definitions.dialect == ir.Oracle && len(m.definitions.byName[name]) > 0 {
			m.change(name) // It may be a package.
		}
	}
	for _, text := range outline.Strings {
		if outline.Dynamic {
			m.AddText(text)
			continue
		}
		for _, word := range plainWord.FindAllString(strings.ToLower(text), -1) {
			m.change(word)
		}
	}
	for _, call := range outline.Calls {
		m.CallsUndefined = m.CallsUndefined || !m.isKnown(call)
	}
	m.patterns, m.Renumbers = append(m.patterns, outline.Patterns...), m.Renumbers || outline.Renumbers
	m.unbounded = cmp.Or(m.unbounded, m.whyUnbounded(outline))
}

func (m *Mentions) whyUnbounded(outline syntax.Outline) string {
	for _, routine := range slices.Concat(outline.Calls, outline.Functions) {
		switch {
		case strings.Contains(routine, syntax.VariableWord):
			return "a variable names the routine that it runs"
		case runsMore.MatchString(routine):
			return "it has " + routine + " run other SQL"
		case !m.isKnown(routine):
			return "no DDL defines the routine " + routine
		}
	}
	switch {
	case outline.Hidden:
		return "it runs SQL that it builds"
	case outline.Sweeps != "":
		return "its SQL has " + outline.Sweeps
	case slices.Contains(outline.Patterns, syntax.Pattern{}):
		return "a table's whole name comes from a variable or a row"
	}
	return ""
}

// changeThrough notes that the rows of some tables or views are changed, and so those of the tables under the views.
func (m *Mentions) changeThrough(names ...string) {
	for _, name := range names {
		m.change(name)
		for _, definition := range m.definitions.byName[name] {
			if definition.IsView && !m.written[definition] {
				m.written[definition] = true
				m.changeThrough(definition.Selected...)
			}
		}
	}
}

func (m *Mentions) isKnown(routine string) bool {
	// In Oracle the name before the last may be a package, whose other routines need no such name.
	parts, dialect := strings.Split(routine, "."), m.definitions.dialect
	isDefined := func(name string) bool { return len(m.definitions.byName[name]) > 0 }
	name := parts[len(parts)-1]
	if dialect == ir.Oracle {
		for definition := range m.followed {
			if i := slices.Index(definition.Words, name); i > 0 && definition.Words[i-1] == "procedure" {
				return true
			}
		}
	}
	return isDefined(name) || dialect == ir.Oracle && slices.ContainsFunc(parts, isDefined) || strings.Contains(name, syntax.VariableWord) ||
		upkeepRoutine.MatchString(routine) || isBuiltin(name, dialect)
}

// runsMore fits the database's own routines that run other SQL.
var runsMore = regexp.MustCompile(`dbms_(?:sql|job|scheduler|mview|utility)`)

// Spares reports whether the SQL is sure to leave a table alone: all that it runs is known, and none of it spells the name.
// schemas are the names by which the table's schema and its database are known. Without any, it may be in any schema.
func (m *Mentions) Spares(table string, schemas ...string) bool {
	table = strings.ToLower(table)
	return m.Unbounded() == "" && !m.MayChange(table) && !slices.ContainsFunc(m.patterns, func(p syntax.Pattern) bool {
		inSchema := p.Schema == "" || len(schemas) == 0 || slices.ContainsFunc(schemas, func(s string) bool { return strings.EqualFold(s, p.Schema) })
		return inSchema && strings.HasPrefix(table, p.Prefix) && strings.HasSuffix(table, p.Suffix)
	})
}

// Unbounded says why the SQL spares no table. It is empty if it spares some.
func (m *Mentions) Unbounded() string { return m.unbounded }

// Targets lists the lasting tables that a statement of the SQL, or of a routine that it runs, is sure to change if it is reached.
func (m *Mentions) Targets() (targets []ObjectName) {
	var temporaries []string
	run := map[*syntax.Definition]bool{}
	for queue := slices.Clone(m.outlines); len(queue) > 0; queue = queue[1:] {
		outline := queue[0]
		targets, temporaries = append(targets, outline.Targets...), append(temporaries, outline.Temporaries...)
		for _, routine := range slices.Concat(outline.Calls, outline.Functions) {
			for _, definition := range m.definitions.byName[routine[strings.LastIndexByte(routine, '.')+1:]] {
				if !run[definition] {
					run[definition], queue = true, append(queue, definition.Outline)
				}
			}
		}
	}
	return slices.DeleteFunc(targets, func(target ObjectName) bool {
		name := strings.ToLower(target.Name)
		return slices.Contains(temporaries, name) || slices.ContainsFunc(m.definitions.byName[name], func(d *syntax.Definition) bool { return d.IsView })
	})
}

func (m *Mentions) change(name string) {
	if m.changed[name] {
		return
	}
	m.changed[name] = true
	for _, definition := range slices.Concat(m.definitions.byName[name], m.definitions.byTable[name]) {
		if !definition.IsKey || definition.Cascades || m.changed["cascade"] {
			m.follow(definition)
		}
	}
	if name != "cascade" {
		return
	}
	for table, definitions := range m.definitions.byTable {
		for _, definition := range definitions {
			if m.changed[table] {
				m.follow(definition)
			}
		}
	}
}

func (m *Mentions) follow(definition *syntax.Definition) {
	if m.followed[definition] {
		return
	}
	m.followed[definition] = true
	m.addOutline(definition.Outline)
}

// MayChange reports whether a table is named, or could be spelled, other than as one that a query selects from.
func (m *Mentions) MayChange(table string) bool {
	table = strings.ToLower(table)
	return m.changed[table] || slices.ContainsFunc(m.prefixes, func(prefix string) bool { return strings.HasPrefix(table, prefix) }) ||
		plainWord.FindString(table) != table && slices.ContainsFunc(m.texts, func(text string) bool { return strings.Contains(text, table) })
}

// Qualifies reports whether a name stands before a dot, as that of another database would.
func (m *Mentions) Qualifies(name string) bool { return m.qualifiers[strings.ToLower(name)] }
