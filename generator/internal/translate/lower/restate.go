package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var restatedByUser = diag.Define(diag.Code{
	ID: "K007", Title: "the configuration says what it does",
	Doc: "The package's [`statements`](untranslated.md#leaving-a-statement-out) say that a statement or a step changes nothing, or only " +
		"empties some tables. Nothing has checked that.",
	Example: "`{starts: call log_start, ignore: true}`",
})

// configuredStatements lists those of the configuration that may concern the step.
func (s *step) configuredStatements() (own []*config.Statement) {
	for i := range s.Package.Statements {
		statement := &s.Package.Statements[i]
		if (statement.File == "" || strings.EqualFold(statement.File, s.origin.At.File)) &&
			(statement.Step == "" || strings.TrimSpace(statement.Step) == strings.TrimSpace(s.node.Name)) {
			own = append(own, statement)
		}
	}
	return own
}

// restate applies the configuration's statements to the step's settings. If one stands for the whole step, it returns a
// rule in place of the step's own, and true.
func (s *step) restate(own rules.Rule) (rules.Rule, bool) {
	element := s.node.Element
	if statement := s.wholeStatement(); statement != nil {
		return rules.Rule{Describe: func(step *rules.Step) (rules.Lowering, error) { return s.describeRestated(step, statement) }}, true
	}
	if written := element.Child("sql"); written != nil && !strings.EqualFold(element.Value("sqlfromfile"), "T") {
		if text := s.restated(written.Text); text != written.Text {
			changed := *element
			changed.Children = slices.Clone(element.Children)
			changed.Children[slices.Index(element.Children, written)] = &rules.Element{Name: written.Name, Text: text, Line: written.Line}
			s.described.Settings = rules.NewSettings(&changed)
		}
	}
	return own, false
}

// wholeStatement finds the one that stands for all that the step does, or returns nil.
func (s *step) wholeStatement() *config.Statement {
	for _, statement := range s.configuredStatements() {
		if statement.Starts == "" {
			return statement
		}
		if s.node.Type == "DBProc" {
			if _, count := sql.Restate("call "+s.node.Element.Value("procedure"), ir.Generic, statement.Starts, nil); count > 0 {
				return statement
			}
		}
	}
	return nil
}

func (s *step) noteRestated(statement *config.Statement) {
	if statement != nil {
		s.Estate.Restated[statement] = true
		s.described.Note(restatedByUser, statement.Starts)
	}
}

// IsRestated reports whether the configuration says what a step or an entry does.
func IsRestated(origin *ir.Origin) bool { return slices.Contains(origin.Notes.Codes(), restatedByUser) }

// restated gives the step's SQL as the configuration has changed it.
func (s *step) restated(text string) string {
	if s.wholeStatement() != nil {
		return ""
	}
	if !slices.Contains(runsStatements, s.node.Type) {
		return text
	}
	for _, statement := range s.configuredStatements() {
		connection := s.described.Connection("connection")
		var emptied []sql.ObjectName
		for _, spelled := range statement.Empties {
			if name := configuredTable(spelled); strings.EqualFold(name.Connection, connection.Name) {
				emptied = append(emptied, sql.ObjectName{Schema: name.Schema, Name: name.Name})
			}
		}
		if len(emptied) < len(statement.Empties) {
			continue
		}
		var count int
		if text, count = sql.Restate(text, connection.Dialect, statement.Starts, emptied); count > 0 {
			s.noteRestated(statement)
		}
	}
	return text
}

// describeRestated passes rows on, and empties the statement's tables.
func (s *step) describeRestated(step *rules.Step, statement *config.Statement) (rules.Lowering, error) {
	element := s.node.Element
	step.Settings.IgnoreRest()
	step.Declared.AllowsCopies, step.Declared.IsSource = true, len(step.From) == 0
	step.Declared.RunsFirst = s.node.Type == "ExecSQL" && !element.Flag("execute_each_row")
	for _, spelled := range statement.Empties {
		step.Writes(configuredTable(spelled))
	}
	return func(flow *rules.Flow) error {
		rows := ir.Stream{Rows: ir.OneRow()}
		if flow.HasInput {
			rows = flow.Input
		}
		for _, name := range step.Declared.Writes {
			if !ir.HasOneRow(rows.Rows) {
				return diag.Construct.Gapf("the configuration says that it empties %s, but it runs only if a row arrives", name)
			}
			flow.Write(name, table.Write(ir.Replace, table.Target{Version: flow.Latest(name)}.NoRows()))
		}
		if !s.isEntry() {
			flow.Emit(withLostFields(rows, element))
		}
		return nil
	}, nil
}

// withLostFields adds the fields in which the database would have answered. Each is a gap for what uses it.
func withLostFields(rows ir.Stream, element *rules.Element) ir.Stream {
	add := func(name, kindName string) {
		if kind, err := value.KindNamed(kindName); name != "" && err == nil {
			gap := diag.Construct.Gapf("the field %q comes from a step that the configuration leaves out", name)
			rows = rows.Add(name, ir.Value{Expr: &ir.Unavailable{Type: value.Storage(kind), Gap: gap}, Kind: kind})
		}
	}
	add(element.Value("result/name"), element.Value("result/type"))
	for _, argument := range element.All("lookup/arg") {
		if !strings.EqualFold(argument.Value("direction"), "IN") {
			add(argument.Value("name"), argument.Value("type"))
		}
	}
	for _, path := range []string{"update_field", "insert_field", "delete_field", "read_field"} {
		add(element.Value(path), "Integer")
	}
	return rows
}
