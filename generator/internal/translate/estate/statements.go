package estate

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Statements are the SQL of a step or an entry, with the name of its connection and its line in the file.
type Statements struct {
	Connection, SQL string
	Line            int
}

// VariablesOf gives the variables with which a file starts if it is run by itself.
func (p *Package) VariablesOf(file *kettle.File) rules.Variables {
	return (&runner{Package: p}).bindEntryPoint(file)
}

// StatementsOf lists the SQL that is written in a file's steps or entries, whether or not it runs.
func (p *Package) StatementsOf(file *kettle.File) (all []Statements) {
	var variables rules.Variables
	for _, node := range file.Nodes {
		element := node.Element
		if node.Type != "SQL" && node.Type != "ExecSQL" || node.Drawing > 0 || strings.EqualFold(element.Value("sqlfromfile"), "T") || element.Value("sql") == "" {
			continue
		}
		if variables == nil {
			variables = p.VariablesOf(file)
		}
		expanded := func(name string) string { return variables.Template(element.Value(name)).String() }
		all = append(all, Statements{strings.TrimSpace(expanded("connection")), expanded("sql"), element.Child("sql").Line})
	}
	return all
}
