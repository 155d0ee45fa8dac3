package lower

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// runsStatements holds the types of steps and entries whose SQL may change tables.
var runsStatements = []string{"SQL", "ExecSQL"}

// statements is the SQL of such a step. It may hold secrets.
type statements struct {
	script  string
	dialect ir.Dialect
}

// sqlText gives the SQL in a step's settings or in its file, and false for a file that is not in the package.
// It may hold secrets.
func (s *step) sqlText() (text string, found bool) {
	text, found = s.writtenSQL()
	return s.Variables.Template(text).String(), found
}

func (s *step) writtenSQL() (text string, found bool) {
	element := s.node.Element
	if text, found = element.Value("sql"), true; strings.EqualFold(element.Value("sqlfromfile"), "T") {
		var content []byte
		content, found = s.Files.BytesAt(InPackage(s.Package, s.Variables.Template(element.Value("sqlfilename")).String()))
		text = strings.ToValidUTF8(string(content), "_")
	}
	return s.restated(text), found
}

// noteScript keeps the SQL that a step runs, since it may define routines.
func (s *step) noteScript() {
	if !slices.Contains(runsStatements, s.node.Type) {
		return
	}
	s.script, _ = s.sqlText()
	if defined, isDefined := s.connections.find(s.node.Element.Value("connection")); isDefined {
		s.dialect = defined.Dialect
		s.Estate.Runs(s.Estate.Use(defined), s.script)
	}
}

// noteNames tells the estate of the SQL that a step runs on its connection, and of the routines and sequences that it names.
func (s *step) noteNames() {
	element := s.node.Element
	if defined, isDefined := s.connections.find(element.Value("connection")); isDefined {
		s.Estate.Names(link.Naming{Connection: defined.Name, Routines: s.Estate.Routines(&defined.Connection), Origin: s.origin, SQL: func() string {
			text, _ := s.writtenSQL()
			named := []string{"call " + element.Value("procedure"), element.Value("seqname"), element.Value("sequence"), text}
			return s.Variables.Template(strings.Join(named, ";\n")).String()
		}})
	}
}

// fixedPath fits a path that is absolute and has no variable.
var fixedPath = regexp.MustCompile(`^(?:[/\\]|[A-Za-z]:|file:)[^$%]*$`)

// reach says what an untranslated step that may write any table can touch.
func (s *step) reach() link.Reach {
	element, reach := s.node.Element, s.BuiltAtRunTime()
	expanded := func(path string) string { return s.Variables.Template(element.Value(path)).String() }
	text, found := s.sqlText()
	switch {
	case s.node.Type == "DBProc":
		reach.SQL, reach.Dynamic = "call "+expanded("procedure")+"()", false
	case !found:
		// A file that is missing, unless the run itself has written it, is like a missing child.
		reach.Everything = fixedPath.MatchString(expanded("sqlfilename")) &&
			!slices.ContainsFunc(s.Estate.Written, func(written *link.Written) bool { return written.Root.Package == s.Package.Name })
	case element.Flag("partitioning_enabled") && !element.Flag("tablename_in_field"):
		reach.SQL = "insert into " + expanded("table") + "_${period}"
	case text != "":
		reach.SQL, reach.Dynamic = text, s.node.Type == "DynamicSQLRow" || element.Flag("execute_each_row")
	default:
		for _, path := range []string{"table", "lookup/table", "tablename"} {
			if name := expanded(path); name != "" {
				reach.SQL = "insert into " + name
			}
		}
	}
	reach.Whole = s.wholeSQL()
	return reach
}

// wholeSQL gives what a step runs, with a variable for each text that is not known. It is empty where rows supply the SQL.
func (s *step) wholeSQL() string {
	element := s.node.Element
	text, _ := s.writtenSQL()
	table := cmp.Or(element.Value("table"), element.Value("lookup/table"), element.Value("tablename"))
	into := "insert into "
	if schema := cmp.Or(element.Value("schema"), element.Value("lookup/schema")); schema != "" {
		into += schema + "."
	}
	switch {
	case s.node.Type == "DBProc":
		text = "call " + element.Value("procedure") + "()"
	case slices.Contains(runsStatements, s.node.Type):
		if element.Flag("execute_each_row") {
			text = strings.ReplaceAll(text, "?", unknownText)
		}
	case element.Flag("tablename_in_field"):
		text = into + unknownText
	case text != "" || table == "":
		return ""
	case element.Flag("partitioning_enabled"):
		text = into + table + "_" + unknownText
	default:
		text = into + table
	}
	var whole strings.Builder
	for _, segment := range s.Variables.Template(text) {
		// An empty one waits for a value, and dbt's --vars may change a parameter that nothing has fixed.
		if segment.Variable != "" && (segment.Text == "" || segment.Parameter != nil && !segment.Parameter.Fixed) {
			segment.Text = unknownText
		}
		whole.WriteString(segment.Text)
	}
	return whole.String()
}

const unknownText = "${?}"

// BuiltAtRunTime is the reach of SQL or names that the run makes from this file, its callers and some others.
func (i *Instance) BuiltAtRunTime(others ...*kettle.File) link.Reach {
	files, variables := slices.Concat(i.Callers, []*kettle.File{i.File}, others), i.Variables
	return link.Reach{Dynamic: true, Texts: func() (texts []string) {
		var visit func(element *rules.Element)
		visit = func(element *rules.Element) {
			if element.Text != "" && element.Name != "type" && element.Name != "description" {
				texts = append(texts, variables.Template(element.Text).String())
			}
			for _, child := range element.Children {
				visit(child)
			}
		}
		for _, file := range files {
			for _, node := range file.Nodes {
				visit(node.WithSecrets())
			}
			for _, parameter := range file.Parameters {
				texts = append(texts, parameter.Default)
			}
		}
		return texts
	}}
}
