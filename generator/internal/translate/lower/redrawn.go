package lower

import (
	"fmt"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// checkRedrawn stops a load that would give an adopted table a sequence's number again. That happens where the DDL says how the
// sequence was made, and not how far Pentaho has taken it since.
func (t *transformation) checkRedrawn(s *step, flow *rules.Flow) error {
	for _, written := range flow.Result.Writes {
		stored := s.tables[written.Table]
		if len(t.Estate.SequenceUses) == 0 || !stored.Adopted || written.Write.Effect != ir.Append || t.Runs != nil {
			continue
		}
		rows, sequence := table.Target{Values: flow.Values, Version: written.Version.Previous}.Redrawn(written.Write)
		if sequence == nil {
			continue
		}
		const name = "number given twice"
		named, err := s.adopt(name, rows)
		if err != nil {
			return err
		}
		message := fmt.Sprintf("%s already holds a number that %s has just given: put the sequence's next number under the connection's sequences, "+
			"and drop its gold table", stored.Name.Name, sequence.Name.Name)
		t.outcome.Checks = append(t.outcome.Checks, link.Check{Assert: &ir.Assert{Origin: s.origin, Name: name, Message: message, Rows: named.Rows, Shown: named.Fields}})
	}
	return nil
}
