package estate

import (
	"maps"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// withArguments returns variables that hold other command-line arguments.
func withArguments(variables rules.Variables, arguments []ir.Template) rules.Variables {
	variables = maps.Clone(variables)
	for i := range rules.MostArguments {
		delete(variables, rules.ArgumentVariable(i+1))
		if i < len(arguments) {
			variables[rules.ArgumentVariable(i+1)] = arguments[i]
		}
	}
	return variables
}

// fromCommandLine leaves each unset variable of an entry point's argument to --vars, since a scheduler may compute it for each run.
func (r *runner) fromCommandLine(text ir.Template) (argument ir.Template) {
	for _, segment := range text {
		if !segment.Unset {
			argument = append(argument, segment)
			continue
		}
		missing := ir.Fail(ir.Text("give the command-line argument "+segment.Variable+" with --vars"), ir.Varchar.Type())
		given := ir.NullIf(r.open(segment.Variable, "").Expr(), ir.Text(""))
		argument = append(argument, rules.Computed(segment.Variable, ir.Coalesce(given, missing))...)
	}
	return argument
}

// passArguments gives the child of an entry the fields of its row as arguments, or those that the entry lists, or else its job's.
func passArguments(call lower.Call, variables rules.Variables, row ir.Stream, text fields) rules.Variables {
	element := call.Node.Element
	var arguments []ir.Template
	if element.Flag("arg_from_previous") {
		for i := 0; gapOf(row) != nil && i < rules.MostArguments; i++ {
			arguments = append(arguments, hidden(rules.ArgumentVariable(i+1), gapOf(row)))
		}
		for i, field := range row.Fields {
			arguments = append(arguments, text(rules.ArgumentVariable(i+1), field.Name))
		}
		return withArguments(variables, arguments)
	}
	for i := 0; element.Value("argument"+strconv.Itoa(i)) != ""; i++ {
		arguments = append(arguments, call.From.Variables.Template(element.Value("argument"+strconv.Itoa(i))))
	}
	if len(arguments) == 0 {
		return variables
	}
	return withArguments(variables, arguments)
}
