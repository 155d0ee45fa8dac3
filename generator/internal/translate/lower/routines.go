package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// defineRoutines lets later steps call the routines that a step's SQL defines.
func (s *step) defineRoutines() {
	if !slices.Contains(runsStatements, s.node.Type) || s.origin.NeverRuns || s.node.Redacted {
		return
	}
	element := s.node.Element
	defined, isDefined := s.connections.find(element.Value("connection"))
	if !isDefined {
		return
	}
	text, _ := s.writtenSQL()
	script := ir.PlainText(text)
	if element.Flag("replace_variables") || strings.EqualFold(element.Value("useVariableSubstitution"), "T") {
		script = s.Variables.Template(text)
	}
	s.Estate.DefineRoutines(&defined.Connection, script)
	defined.Routines = s.Estate.Routines(&defined.Connection)
}
