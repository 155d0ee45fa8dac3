package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// keyEnforcers are the types of connection whose databases refuse a row that breaks a foreign key.
var keyEnforcers = strings.Fields("POSTGRESQL MYSQL MARIADB MSSQL MSSQLNATIVE ORACLE H2")

// checkForeignKeys gives a step a check for each foreign key whose parent's rows are at hand. Such a check is not explicit, so
// a parent that is disabled takes only the check with it.
func (t *transformation) checkForeignKeys(s *step, flow *rules.Flow) error {
	// Some bulk loaders pass over constraints.
	if t.Runs != nil || strings.Contains(strings.ToLower(s.node.Type), "bulk") {
		return nil
	}
	for _, written := range flow.Result.Writes {
		child := s.tables[written.Table]
		if !storesRows(written) {
			continue
		}
		for _, key := range written.Version.Schema.ForeignKeys {
			connection, parent := &child.Connection.Kettle.Connection, t.knownParent(child, key, written.Write)
			if parent == nil || !slices.Contains(keyEnforcers, strings.ToUpper(connection.Type)) {
				continue
			}
			target := table.Target{Values: flow.Values, Version: written.Version, Connection: connection}
			target.Values.Notes = &diag.Notes{}
			orphans, ok := target.Orphans(key, parent.Last)
			if !ok {
				continue
			}
			name := "orphan " + strings.Join(key.Columns, " ")
			named, err := s.adopt(name, orphans)
			if err != nil {
				return err
			}
			message := fmt.Sprintf("a row of %s breaks its foreign key to %s", child.Name.Name, parent.Name.Name)
			assert := &ir.Assert{Origin: s.origin, Name: name, Message: message, Rows: named.Rows, Shown: named.Fields}
			t.outcome.Checks = append(t.outcome.Checks, link.Check{Assert: assert, KeyOf: child.Connection})
		}
	}
	return nil
}

// knownParent finds the table that a key refers to, if an earlier entry has loaded it or the written rows are made from it.
// The rows of one that is being written at the same time depend on timing.
func (t *transformation) knownParent(child *link.Table, key ir.ForeignKey, write *ir.Write) *link.Table {
	parent := t.Estate.Parent(child, key)
	if parent == nil || slices.ContainsFunc(t.steps, func(s *step) bool { return s.writes(parent) }) {
		return nil
	}
	scansParent := func(rows ir.Relation) bool {
		scan, ok := rows.(*ir.Scan)
		return ok && scan.Version == parent.Last
	}
	if t.Estate.Current.Writes[parent] || slices.ContainsFunc(ir.PostOrder(nil, write.Rows), scansParent) {
		return parent
	}
	return nil
}
