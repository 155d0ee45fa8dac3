package estate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// argument is a parameter that a caller passes: a text, or a field of the row for which the child runs.
type argument struct{ name, text, field string }

// fields gives the text of a field of that row. It is nil where there is no row.
type fields func(name, field string) ir.Template

func hiddenFields(gap *diag.Gap) fields {
	return func(name, _ string) ir.Template { return hidden(name, gap) }
}

func (row fields) of(passed argument) ir.Template {
	if row == nil {
		return nil
	}
	return row(passed.name, passed.field)
}

func readArguments(list []*rules.Element, name, text, field string) []argument {
	var arguments []argument
	for _, element := range list {
		if passed := (argument{element.Value(name), element.Value(text), strings.TrimSpace(element.Value(field))}); passed.name != "" {
			arguments = append(arguments, passed)
		}
	}
	return arguments
}

// inherit gives a file its caller's variables, and its own locations.
func inherit(inherited rules.Variables, file *kettle.File) rules.Variables {
	variables := rules.Variables{}
	maps.Copy(variables, inherited)
	maps.Copy(variables, Texts(file.InternalVariables()))
	return variables
}

// bindEntryPoint gives a file the parameters of the command line, else its defaults.
func (r *runner) bindEntryPoint(file *kettle.File) rules.Variables {
	variables := inherit(r.Variables, file)
	for _, parameter := range file.Parameters {
		variables[parameter.Name] = r.open(parameter.Name, cmp.Or(r.arguments[parameter.Name], r.Settings.Parameters[parameter.Name], parameter.Default))
	}
	var arguments []ir.Template
	for _, text := range r.commandLine {
		arguments = append(arguments, r.fromCommandLine(variables.Template(text)))
	}
	return withArguments(variables, arguments)
}

// bindEntry gives the child of a job entry its variables.
func (j *job) bindEntry(call lower.Call, child *kettle.File, row fields) rules.Variables {
	element, own := call.Node.Element, call.From.Variables
	arguments := readArguments(element.All("parameters/parameter"), "name", "value", "stream_name")
	passesAll := element.Value("parameters/pass_all_parameters") == "" || element.Flag("parameters/pass_all_parameters")
	if child.Kind == kettle.Transformation {
		variables := j.bindTransformation(own, child, arguments, row, passesAll)
		if !passesAll && j.lowerer.Values(call.From, call.Origin).AtLeast(8, 1) {
			j.dropUnpassed(variables, child, arguments)
		}
		return variables
	}
	// A job takes only the parameters that it declares, and of its caller's variables only those that are parameters.
	variables := inherit(own, child)
	for _, parameter := range child.Parameters {
		given := j.defaultOf(parameter, own, passesAll)
		if passesAll || element.Flag("params_from_previous") {
			given = j.orElse(parameter.Name, j.parameters[parameter.Name], given)
		}
		for _, passed := range arguments {
			if passed.name == parameter.Name && passed.field != "" {
				given = j.orElse(passed.name, row.of(passed), given)
			} else if passed.name == parameter.Name {
				given = j.orElse(passed.name, own.Template(passed.text), given)
			}
		}
		variables[parameter.Name] = given
	}
	return variables
}

// dropUnpassed leaves a transformation its own parameters, those that it is passed, and the variables of Kettle's process.
// A value that something untranslated has set stays, since its scope is not known.
func (r *runner) dropUnpassed(variables rules.Variables, child *kettle.File, arguments []argument) {
	maps.DeleteFunc(variables, func(name string, text ir.Template) bool {
		_, isInstalled := r.Variables[name]
		return !isInstalled && !slices.Contains(r.inJVM, name) && !strings.HasPrefix(name, "Internal.") && gapIn(text) == nil &&
			!slices.ContainsFunc(child.Parameters, func(declared kettle.Parameter) bool { return declared.Name == name }) &&
			!slices.ContainsFunc(arguments, func(passed argument) bool { return passed.name == name })
	})
}

// bindStep gives the child of a step its variables.
func (r *runner) bindStep(call lower.Call, child *kettle.File, row fields) rules.Variables {
	element := call.Node.Element
	settings := cmp.Or(element.Child("mappings/parameters"), element.Child("parameters"))
	arguments := readArguments(settings.All("variablemapping"), "variable", "input", "field")
	for i, passed := range arguments {
		if passed.field != "" {
			arguments[i].text = ""
		}
	}
	return r.bindChildOfStep(call.From.Variables, child, arguments, row, settings == nil || settings.Flag("inherit_all_vars"))
}

func (r *runner) bindChildOfStep(caller rules.Variables, child *kettle.File, arguments []argument, row fields, inherits bool) rules.Variables {
	variables := r.bindTransformation(caller, child, arguments, row, inherits)
	if !inherits {
		r.dropUnpassed(variables, child, arguments)
	}
	return variables
}

func (r *runner) bindTransformation(caller rules.Variables, child *kettle.File, arguments []argument, row fields, passesAll bool) rules.Variables {
	own, given := maps.Clone(caller), rules.Variables{}
	for _, passed := range arguments {
		fallback, _ := own.Lookup(passed.name)
		if passed.field != "" {
			fallback = row.of(passed)
		}
		given[passed.name] = r.orElse(passed.name, own.Template(passed.text), fallback)
		own[passed.name] = given[passed.name]
	}
	variables := inherit(own, child)
	for _, parameter := range child.Parameters {
		passed, isPassed := given[parameter.Name]
		if !isPassed && passesAll {
			passed, _ = own.Lookup(parameter.Name)
		}
		variables[parameter.Name] = r.orElse(parameter.Name, passed, r.defaultOf(parameter, own, passesAll))
	}
	return variables
}

// defaultOf gives a child's own default. --vars may change it only if the caller would pass such a variable on, and has none.
func (r *runner) defaultOf(parameter kettle.Parameter, caller rules.Variables, passesAll bool) ir.Template {
	if _, shadowed := caller[parameter.Name]; shadowed || !passesAll {
		return ir.Template{{Text: parameter.Default, Variable: parameter.Name}}
	}
	return r.open(parameter.Name, parameter.Default)
}

// open makes a parameter that --vars can change. It takes the one that the descriptions refer to, if there is one.
func (r *runner) open(name, text string) ir.Template {
	opened, found := r.described.takeParameter(name, text)
	if !found {
		variable := intrinsic.Parameter.Call().
			With("name", name).With("default", text).With("package", r.Settings.Name)
		opened = ir.Segment{Text: text, Variable: name, Value: variable, Parameter: &ir.Parameter{Name: name, Default: text}}
	}
	r.parameters = append(r.parameters, opened)
	return ir.Template{opened}
}

// listFixed lists the parameters that the run has fixed, each once.
func (r *runner) listFixed() {
	for _, opened := range r.parameters {
		if parameter := *opened.Parameter; parameter.Fixed && !slices.Contains(r.Fixed, parameter) {
			r.Fixed = append(r.Fixed, parameter)
		}
	}
}

// orElse gives a value unless it is empty, which Kettle takes for none.
func (r *runner) orElse(name string, given, fallback ir.Template) ir.Template {
	given, fallback = withoutBlanks(given), withoutBlanks(fallback)
	hasText := func(s ir.Segment) bool { return !s.RunTime && s.Text != "" || isHidden(s) }
	isRunTime := func(s ir.Segment) bool { return s.RunTime }
	switch {
	case len(given) == 0:
		return named(name, fallback)
	case len(fallback) == 0 || slices.ContainsFunc(given, hasText) || slices.Equal(given, fallback):
		return named(name, given)
	case slices.ContainsFunc(given, isRunTime):
		return rules.Computed(name, ir.Coalesce(ir.NullIf(given.Expr(), ir.Text("")), fallback.Expr()))
	case len(given) == 1 && !slices.ContainsFunc(fallback, func(s ir.Segment) bool { return s.RunTime || s.Unset }):
		return r.open(given[0].Parameter.Name, fallback.Fix())
	}
	for _, segment := range given {
		segment.Fix()
	}
	return named(name, fallback)
}

func withoutBlanks(text ir.Template) ir.Template {
	return slices.DeleteFunc(slices.Clone(text), func(s ir.Segment) bool { return s.Text == "" && s.Value == nil })
}

// named marks the plain parts of a variable's value as that variable's.
func named(name string, text ir.Template) ir.Template {
	text = withoutBlanks(text)
	for i := range text {
		text[i].Variable = cmp.Or(text[i].Variable, name)
	}
	return text
}
