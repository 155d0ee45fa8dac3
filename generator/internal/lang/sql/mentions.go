package sql

import (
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

	definitions                   *Definitions
	changed, selected, qualifiers map[string]bool
	prefixes                      []string
	patterns                      [][]string
	// unbounded is set where it may change a table that it neither names nor has a pattern for.
	unbounded bool
	// texts are in lower case, for the names that are more than one word.
	texts    []string
	followed map[*syntax.Definition]bool
}

// Mentions starts with no SQL.
func (d *Definitions) Mentions() *Mentions {
	return &Mentions{
		definitions: d, followed: map[*syntax.Definition]bool{},
		changed: map[string]bool{}, selected: map[string]bool{}, qualifiers: map[string]bool{},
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
	m.addOutline(syntax.OutlineOf(variable.ReplaceAllString(text, syntax.VariableWord), m.definitions.dialect))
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
	for _, name := range outline.Selected {
		m.selected[name] = true
	}
	for _, name := range outline.Qualifiers {
		m.qualifiers[name] = true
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
	m.unbounded = m.unbounded || outline.Sweeps || outline.Dynamic || slices.ContainsFunc(slices.Concat(outline.Calls, outline.Functions), m.hidesWrites)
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
		upkeepRoutine.MatchString(routine) || slices.Contains(Functions(dialect), name)
}

// runsMore fits the database's own routines that run other SQL, and the names that a variable completes.
var runsMore = regexp.MustCompile(`dbms_(?:sql|job|scheduler|mview|utility)|` + syntax.VariableWord)

func (m *Mentions) hidesWrites(routine string) bool {
	return !m.isKnown(routine) || runsMore.MatchString(routine)
}

// Spares reports whether the SQL is sure to leave a table alone: all that it runs is known, and none of it spells the name.
func (m *Mentions) Spares(table string) bool {
	table = strings.ToLower(table)
	return m.IsBounded() && !m.MayChange(table) && !slices.ContainsFunc(m.patterns, func(texts []string) bool {
		return strings.HasPrefix(table, texts[0]) && strings.HasSuffix(table, texts[len(texts)-1])
	})
}

// IsBounded reports whether the SQL spares any table.
func (m *Mentions) IsBounded() bool {
	return !m.unbounded && !slices.ContainsFunc(m.patterns, func(texts []string) bool { return texts[0]+texts[len(texts)-1] == "" })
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

// Selects reports whether a query selects from a table.
func (m *Mentions) Selects(table string) bool { return m.selected[strings.ToLower(table)] }

// Qualifies reports whether a name stands before a dot, as that of another database would.
func (m *Mentions) Qualifies(name string) bool { return m.qualifiers[strings.ToLower(name)] }
