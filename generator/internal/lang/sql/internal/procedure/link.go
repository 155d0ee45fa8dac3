// Package procedure lowers procedural SQL: blocks, variables, conditions, loops and calls of stored routines.
//
// It runs the code once, with expressions in place of values. A branch that depends on data is taken under a condition, which
// every write in it carries. The body of a loop is run once for all of its rows.
package procedure

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Database is what linking needs to know of one.
type Database struct {
	*ir.Connection
	// Find lists the definitions that a name may mean, once some have been added to those of the database.
	Find func(added []*syntax.RoutineText, schema, name string) []*syntax.RoutineText
	// Accept returns the gap of what a statement itself uses, or nil.
	Accept func(*syntax.Statement) error
	// IsBuiltIn reports whether a function is the database's own.
	IsBuiltIn func(name string) bool
}

// Program is a script with the routines that it calls.
type Program struct {
	// Statements are all that may run, in the order of the text. They name no temporary table of a routine.
	Statements []*syntax.Statement
	// Gap is set where some statement cannot be followed, and WritesAny where that may write tables which it does not name.
	Gap       error
	WritesAny bool
	// Raises is set where it may end in an error of its own, and IsProcedural where it has a call, a block or a definition.
	Raises, IsProcedural bool

	body        []*syntax.Statement
	callees     map[*syntax.Invoke]*syntax.Routine
	refused     map[*syntax.Statement]error
	temporary   map[string]bool
	readsStatus bool
}

type linker struct {
	*Program
	Database
	added  []*syntax.RoutineText
	linked map[linkedAs]*linkedRoutine
	site
	// signals counts the statements so far whose error a handler could catch.
	signals int
}

// site is where the statements that are being linked stand.
type site struct {
	routine *syntax.Routine
	// schema holds the tables that they name without one. isIdle is set in a handler that no translated run enters.
	schema string
	isIdle bool
}

type linkedAs struct {
	text   *syntax.RoutineText
	schema string
	isIdle bool
}

type linkedRoutine struct {
	*syntax.Routine
	isOpen  bool
	signals int
}

// Link finds the routines that some statements call, and those that these call. It takes the statements over.
func Link(body []*syntax.Statement, in Database) *Program {
	l := &linker{Database: in, linked: map[linkedAs]*linkedRoutine{}, Program: &Program{
		callees: map[*syntax.Invoke]*syntax.Routine{}, refused: map[*syntax.Statement]error{}, temporary: map[string]bool{},
	}}
	if l.body = l.statements(body); len(body) == 1 && body[0].Err != nil && body[0].InBlock {
		l.IsProcedural = true
	}
	for i, statement := range l.Statements {
		if slices.ContainsFunc(slices.Concat(statement.Targets, statement.Uses.Tables), l.isTemporary) {
			public := *statement
			public.Targets = slices.DeleteFunc(slices.Clone(public.Targets), l.isTemporary)
			public.Uses.Tables = slices.DeleteFunc(slices.Clone(public.Uses.Tables), l.isTemporary)
			l.Statements[i] = &public
		}
	}
	return l.Program
}

func (p *Program) isTemporary(table *syntax.Table) bool {
	return p.temporary[strings.ToLower(table.Name)]
}

// Callee gives the routine that a call runs, or nil for one of the database's own.
func (p *Program) Callee(call *syntax.Invoke) *syntax.Routine { return p.callees[call] }

// within says in which routine a gap is.
func within(routine *syntax.Routine, err error) error {
	gap := *diag.AsGap(err)
	if routine == nil || strings.HasPrefix(gap.Reason, "in the routine ") {
		return err
	}
	gap.Reason = fmt.Sprintf("in the routine %s, %s", routine.Name, strings.Replace(gap.Reason, " of the SQL", " of its text", 1))
	return &gap
}

func refusal(format string, args ...any) error {
	return scalar.Untranslated.Gapf(format+" is not translated", args...)
}

func (l *linker) fail(err error, writesAny bool) {
	if !l.isIdle {
		l.Gap, l.WritesAny = cmp.Or(l.Gap, within(l.routine, err)), l.WritesAny || writesAny
	}
}

func (l *linker) statements(body []*syntax.Statement) []*syntax.Statement {
	body = rotated(body)
	for _, statement := range body {
		l.statement(statement)
	}
	return body
}

func (l *linker) statement(s *syntax.Statement) {
	l.findCall(s)
	for _, call := range s.Uses.Calls {
		for _, text := range l.effectsOf(call) {
			l.fail(refusal("a call of %s inside an expression, since it changes tables,", call.Name), false)
			l.IsProcedural = true
			l.link(text, "")
		}
	}
	l.record(s)
	switch s.Action.(type) {
	case *syntax.Define, *syntax.Block, *syntax.If, *syntax.Loop, *syntax.Invoke:
		l.IsProcedural = true
	}
	switch action := s.Action.(type) {
	case *syntax.Define:
		l.added = append(l.added, action.Definitions...)
	case *syntax.Block:
		l.block(action)
	case *syntax.If:
		for i, body := range action.Bodies {
			action.Bodies[i] = l.statements(body)
		}
		action.Else = l.statements(action.Else)
	case *syntax.Loop:
		action.Body = l.statements(action.Body)
	case *syntax.Invoke:
		l.invoke(s, action)
	case *syntax.Raise:
		l.signals, l.Raises = l.signals+1, l.Raises || !l.isIdle
	case *syntax.SelectInto:
		if action.Strict {
			l.signals++
		}
	}
}

// record takes in what a statement itself uses.
func (l *linker) record(s *syntax.Statement) {
	if l.isIdle {
		if _, inserts := s.Action.(*syntax.Insert); inserts {
			l.qualify(s)
			l.Statements = append(l.Statements, &syntax.Statement{Action: &syntax.Insert{}, Targets: s.Targets})
		}
		return
	}
	if s.Temporary && (l.routine != nil || s.InBlock) && len(s.Targets) > 0 {
		l.temporary[strings.ToLower(s.Targets[0].Name)] = true
	}
	l.qualify(s)
	l.Statements, l.readsStatus = append(l.Statements, s), l.readsStatus || s.Uses.Status
	err := l.Accept(s)
	into, isQuery := s.Action.(*syntax.SelectInto)
	isForEffect := isQuery && len(into.Targets) == 0
	switch {
	case err == nil:
	case s.Err == nil && diag.AsGap(err).Code == scalar.Untranslated && !isForEffect && (l.routine != nil || s.InBlock):
		l.refused[s] = err
	default:
		l.fail(err, s.WritesAny || isForEffect)
	}
}

// qualify gives the tables of a routine of another schema that schema.
func (l *linker) qualify(s *syntax.Statement) {
	tables := slices.Concat(s.Targets, s.Uses.Tables)
	for _, object := range s.Uses.Objects {
		tables = append(tables, object.Table)
	}
	for _, table := range tables {
		if table.Schema != "" || l.schema == "" || strings.HasPrefix(table.Name, "#") {
			continue
		}
		if l.Dialect == ir.SQLServer {
			l.fail(refusal("the table %s, which may be in the schema %s or in dbo,", table.Name, l.schema), true)
		}
		table.Schema = l.schema
	}
}

func (l *linker) block(block *syntax.Block) {
	before := l.signals
	block.Body = l.statements(block.Body)
	mayCatch, outer := l.signals > before, l.site
	for _, handler := range block.Handlers {
		l.isIdle = outer.isIdle || failsAgain(handler) || !mayCatch && !slices.Contains(handler.Conditions, syntax.NotFound)
		handler.Body = l.statements(handler.Body)
	}
	l.site = outer
}

// failsAgain reports whether a handler is sure to end in an error.
func failsAgain(handler *syntax.Handler) bool {
	for _, s := range flattened(handler.Body) {
		switch s.Action.(type) {
		case *syntax.Raise:
			return true
		case *syntax.Return, *syntax.Leave:
			return false
		}
	}
	return false
}

// harmlessRoutine fits the databases' own that change no row.
var harmlessRoutine = regexp.MustCompile(`^(?:sys\.)?(?:dbms_(?:stats|output|application_info)\.\w+|dbms_(?:lock|session)\.sleep|` +
	`(?:dbo\.)?sp_(?:updatestats|recompile|addextendedproperty)|(?:pg_catalog\.)?pg_(?:sleep|notify|advisory_\w+))$`)

func qualified(schema, name string) string { return strings.TrimPrefix(schema+"."+name, ".") }

func (l *linker) invoke(s *syntax.Statement, call *syntax.Invoke) {
	name := qualified(call.Schema, call.Name)
	texts := l.find(call.Schema, call.Name)
	if len(texts) == 0 {
		if s.Action = nil; !harmlessRoutine.MatchString(strings.ToLower(name)) {
			l.fail(undefinedRoutine.Gapf("it calls %s, which nothing defines", name).Needing(name), true)
		}
		return
	}
	fitting := slices.DeleteFunc(slices.Clone(texts), func(text *syntax.RoutineText) bool {
		_, fits := matched(text.Parse(), call, l.Dialect)
		return !fits || l.Dialect == ir.MySQL && text.Parse().IsFunction != call.IsFunction
	})
	switch {
	case len(fitting) == 1:
		texts = fitting
	case len(fitting) > 1:
		l.fail(refusal("choosing among the %d routines called %s", len(fitting), name), false)
	case texts[0].Parse().Err == nil:
		l.fail(undefinedRoutine.Gapf("no definition of %s takes the arguments of its call", name).Needing(name), true)
	}
	for _, text := range texts {
		l.callees[call] = l.link(text, call.Schema)
	}
}

// find looks first beside the routine that calls, where the database does.
func (l *linker) find(schema, name string) []*syntax.RoutineText {
	if schema == "" && l.routine != nil && l.Dialect != ir.PostgreSQL {
		if beside := l.Find(l.added, cmp.Or(l.schema, l.routine.Schema), name); len(beside) > 0 {
			return beside
		}
	}
	return l.Find(l.added, schema, name)
}

// link reads a routine afresh, since its statements are then changed to fit the call.
func (l *linker) link(text *syntax.RoutineText, calledIn string) *syntax.Routine {
	as := linkedAs{text, l.schemaOf(text, calledIn), l.isIdle}
	if known := l.linked[as]; known != nil {
		if l.signals += known.signals; known.isOpen {
			l.fail(refusal("a routine that calls itself, as %s does,", known.Name), false)
		}
		return known.Routine
	}
	routine, outer, before := &linkedRoutine{Routine: text.Reparse(), isOpen: true}, l.site, l.signals
	l.linked[as], l.site = routine, site{routine.Routine, as.schema, l.isIdle}
	if routine.ReturnsRows {
		l.fail(refusal("running a function that returns rows for its effect"), false)
	}
	if routine.Err != nil {
		l.fail(scalar.Untranslated.Gapf("%s", routine.Err), true)
	}
	for _, d := range append(slices.Clone(routine.Parameters), routine.Result) {
		if d != nil && d.LikeTable != nil {
			l.record(&syntax.Statement{Uses: syntax.Uses{Tables: []*syntax.Table{d.LikeTable}}})
		}
	}
	routine.Body = l.statements(routine.Body)
	l.site, routine.isOpen, routine.signals = outer, false, l.signals-before
	return routine.Routine
}

// schemaOf gives the schema in which a routine looks for tables, or "" for the connection's own.
func (l *linker) schemaOf(text *syntax.RoutineText, calledIn string) string {
	switch schema := cmp.Or(calledIn, l.schema); {
	case l.Dialect == ir.PostgreSQL:
		return cmp.Or(text.Parse().SearchPath, l.schema)
	case l.Dialect == ir.MySQL && !strings.EqualFold(schema, l.Connection.Database),
		l.Dialect == ir.SQLServer && !strings.EqualFold(schema, "dbo"):
		return schema
	case l.Dialect == ir.Oracle && !text.InPackage:
		return schema
	case l.Dialect == ir.Oracle:
		return l.schema
	}
	return ""
}

// matched gives the argument of each parameter, or nil where that has its default. It reports whether the call fits.
func matched(routine *syntax.Routine, call *syntax.Invoke, dialect ir.Dialect) ([]*syntax.Argument, bool) {
	given, next := make([]*syntax.Argument, len(routine.Parameters)), 0
	isResult := func(parameter *syntax.Declaration) bool {
		return dialect == ir.PostgreSQL && routine.IsFunction && !parameter.In
	}
	for i, argument := range call.Arguments {
		for next < len(given) && isResult(routine.Parameters[next]) {
			next++
		}
		at := next
		if next++; argument.Name != "" {
			at = slices.IndexFunc(routine.Parameters, func(parameter *syntax.Declaration) bool { return parameter.Name == argument.Name })
		}
		if at < 0 || at >= len(given) {
			return nil, false
		}
		if argument.Value != nil {
			given[at] = &call.Arguments[i]
		}
	}
	for i, parameter := range routine.Parameters {
		if given[i] == nil && parameter.Default == nil && !isResult(parameter) {
			return nil, false
		}
	}
	return given, true
}

func splitName(name string) (schema, own string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// effectsOf lists the definitions of a function that may change tables.
func (l *linker) effectsOf(call *syntax.Call) []*syntax.RoutineText {
	if call.Operator || l.IsBuiltIn(call.Name) {
		return nil
	}
	return slices.DeleteFunc(l.find(splitName(strings.TrimPrefix(call.Name, syntax.RowsOf))), func(text *syntax.RoutineText) bool {
		return !l.hasEffects(text, map[*syntax.RoutineText]bool{})
	})
}

func (l *linker) hasEffects(text *syntax.RoutineText, seen map[*syntax.RoutineText]bool) (has bool) {
	if seen[text] {
		return false
	}
	seen[text] = true
	syntax.EachStatement(text.Parse().Body, func(s *syntax.Statement) {
		_, calls := s.Action.(*syntax.Invoke)
		has = has || calls || len(s.Targets) > 0 || slices.ContainsFunc(s.Uses.Calls, func(call *syntax.Call) bool {
			return !call.Operator && slices.ContainsFunc(l.find(splitName(call.Name)), func(inner *syntax.RoutineText) bool { return l.hasEffects(inner, seen) })
		})
	})
	return has
}

// isUnread reports whether some of a routine was not understood, and so may change tables.
func isUnread(text *syntax.RoutineText) bool {
	is := text.Parse().Err != nil
	syntax.EachStatement(text.Parse().Body, func(s *syntax.Statement) { is = is || s.Err != nil })
	return is
}
