// Package js translates the scripts of Modified JavaScript Value, with the meaning that Rhino and Kettle give them.
package js

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Source is a step's scripts and the variables that it makes fields of.
type Source struct {
	// Start runs before the first row, Row for each row, and End after the last.
	Start, Row, End string
	// Tabs holds every script by its name, for LoadScriptFromTab.
	Tabs map[string]string
	// Compatible makes each field an object of Kettle 2.5's class Value.
	Compatible bool
	Outputs    []Output
}

// Output is a variable that becomes a field.
type Output struct {
	Variable, Field string
	Kind            ir.Kind
}

// Env is what a script sees of Kettle.
type Env struct {
	Values value.Env
	// Variable looks up one of Kettle's variables.
	Variable func(name string) (ir.Template, bool)
	// Order gives the keys that order the input. It is called only if a result depends on them.
	Order func() []ir.SortKey
}

// Translation is a script as SQL, over the rows of its Stream.
type Translation struct {
	// Stream has the input's fields, as the script leaves them.
	Stream ir.Stream
	// Outputs are in the order of the source's.
	Outputs []ir.Expr
	// Keeps is true for the rows that are passed on, and Stops for those that end the run with an error.
	Keeps, Stops ir.Expr
	// Fails is true for the rows on which the script throws, and Reason says why it may.
	Fails  ir.Expr
	Reason string
	// Unsure is true for the rows that SQL cannot follow, and Doubt says why it may not.
	Unsure ir.Expr
	Doubt  string
	// Carries is set if a result depends on earlier rows.
	Carries bool
	// Assigned are the calls of setVariable.
	Assigned []Assigned
}

// Assigned is one of Kettle's variables that a script sets.
type Assigned struct {
	Name string
	// Scope is Kettle's letter: s, r, p or g.
	Scope string
	// Text is null on the rows that do not set it.
	Text ir.Expr
}

// Script is a step's parsed scripts.
type Script struct {
	source          Source
	start, row, end *program
	tabs            map[string]*program
	usage           usage
}

// Parse reads a step's scripts. The error is a gap.
func Parse(source Source) (*Script, error) {
	s := &Script{source: source, usage: newUsage(), tabs: map[string]*program{}}
	var errs [3]error
	s.start, errs[0] = s.parse("the start script", source.Start)
	s.row, errs[1] = s.parse("", source.Row)
	s.end, errs[2] = s.parse("the end script", source.End)
	if s.usage.called["LoadScriptFromTab"] {
		for name, tab := range source.Tabs {
			s.tabs[name], _ = s.parse("the script "+name, tab) // one that cannot be read is refused if it is loaded
		}
	}
	return s, cmp.Or(errs[:]...)
}

// Translate runs the scripts on the rows of a stream. The error is a gap.
func (s *Script) Translate(env Env, input ir.Stream) (Translation, error) {
	return s.translate(env, input, false)
}

// run is one symbolic execution of a script.
type run struct {
	*symexec.Machine
	*Script
	env   Env
	jdk   jdk.Library
	input ir.Stream
	// checking is set where the input is not known.
	checking bool
	// job is set for the script of a job's entry.
	job *Job

	current *program
	scope   *scope
	targets []target
	// leave returns from the function that is running.
	leave func(val)
	// thrown is the variable of the innermost catch.
	thrown symexec.Variable
	// fields is the scope of the row's fields. It is nil outside the row's script.
	fields   *scope
	assigned []Assigned
	breaks   map[*ast.IfStatement]controlBreak

	opaque        map[opaqueKey]ir.Expr
	maybeInfinite map[ir.Expr]bool
	magnitudes    map[ir.Expr]float64
	readsLong     map[ir.Expr]bool
	// meetsHuge is set once a variable has been given a whole number that may be beyond 2^53.
	meetsHuge bool
	// parameters holds the variables whose text dbt may change, by the expression that gives it.
	parameters map[ir.Expr]ir.Template
	// parsedFrom gives the JSON of which a form was read.
	parsedFrom    map[ir.Expr]ir.Expr
	parsedMembers map[parsedKey]val
}

func (s *Script) newRun(env Env, input ir.Stream) *run {
	env.Values = env.Values.Forgiving()
	machine := symexec.New()
	x := &run{
		Machine: machine, Script: s, env: env, jdk: jdk.New(machine, env.Values), input: input,
		opaque: map[opaqueKey]ir.Expr{}, maybeInfinite: map[ir.Expr]bool{}, parameters: map[ir.Expr]ir.Template{},
		magnitudes: map[ir.Expr]float64{}, readsLong: map[ir.Expr]bool{},
		parsedFrom: map[ir.Expr]ir.Expr{}, parsedMembers: map[parsedKey]val{},
	}
	machine.Amend = func(made, built ir.Expr) ir.Expr {
		return symexec.RefuseNaN(made, x.inDoubles(made, built), func(e ir.Expr) bool { return x.ReadsDouble(e, x.input) })
	}
	return x
}

func (s *Script) translate(env Env, input ir.Stream, checking bool) (t Translation, err error) {
	x := s.newRun(env, input)
	x.checking = checking
	err = x.Run(func() { t = x.translate() })
	return t, x.current.locate(err)
}

func (x *run) translate() Translation {
	x.execute(x.start)
	if x.checking {
		x.input.Fields = x.possibleFields()
	}
	x.current = x.row
	x.declare(x.row.DeclarationList)
	x.findControlBreaks()
	rows := symexec.Rows{Order: x.env.Order, Outlives: outlivesRow, Notes: x.env.Values.Notes}
	var objects map[int]*kettleValue
	x.EachRow(rows, func() {
		objects = x.putFields()
		x.execute(x.row)
	})
	return x.results(rows, objects)
}

func (x *run) possibleFields() []ir.Field {
	var fields []ir.Field
	for _, name := range slices.Sorted(maps.Keys(x.usage.read)) {
		if !x.usage.called[name] && !isReserved(name) && x.Get(global(name)).May(symexec.Unset) {
			fields = append(fields, ir.Field{Name: name, Column: &ir.Column{Name: name, Type: ir.Type{Needs: ir.TableName{}.Column(name)}}})
		}
	}
	return fields
}

// putFields gives the script the fields whose names it holds. In compatibility mode it returns their objects, by index.
func (x *run) putFields() map[int]*kettleValue {
	x.fields, x.assigned = &scope{names: map[string]bool{}}, nil
	objects := map[int]*kettleValue{}
	for i, field := range x.input.Fields {
		if !strings.Contains(x.source.Row, field.Name) {
			continue
		}
		x.fields.names[field.Name] = true
		variable := symexec.Variable{Scope: x.fields, Name: field.Name}
		if x.source.Compatible {
			objects[i] = x.newKettleValue(field)
			x.Set(variable, just(objects[i]))
		} else {
			x.Set(variable, x.fieldValue(field))
		}
	}
	return objects
}

// checkEnd accepts an end script, which can change no row, unless it does what SQL cannot.
func (x *run) checkEnd() {
	x.Aside(func() { x.execute(x.end) })
	x.current = x.row
}
