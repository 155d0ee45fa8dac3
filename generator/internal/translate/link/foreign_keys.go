package link

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Parent finds the table that a foreign key refers to, among those that have been met. It returns nil if that is not one table.
func (e *Estate) Parent(child *Table, key ir.ForeignKey) *Table {
	found := slices.DeleteFunc(slices.Clone(e.byName[strings.ToLower(key.Table)]), func(table *Table) bool {
		return table.Name.Connection == ir.FileConnection || !child.Connection.reaches(table.Connection) ||
			!strings.EqualFold(table.SourceSchema, cmp.Or(key.Schema, child.SourceSchema))
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// suspendsKeys matches the SQL with which a database may be made to take any value for a foreign key.
var suspendsKeys = regexp.MustCompile(`(?i)foreign_key_checks|referential_integrity|session_replication_role|\bnocheck\b|` +
	`\b(?:drop|disable|modify)\s+(?:constraint|foreign|trigger)\b|\bdrop\s+table\b[^;]*\bcascade\b`)

// dropSuspendedKeys takes out the checks of foreign keys in each database in which the estate may turn them off.
func (e *Estate) dropSuspendedKeys() {
	suspends := map[*Connection]bool{}
	e.Checks = slices.DeleteFunc(e.Checks, func(check Check) bool {
		connection := check.KeyOf
		if _, known := suspends[connection]; !known && connection != nil {
			suspends[connection] = suspendsKeys.MatchString(connection.Kettle.Attributes[kettle.ConnectSQL]) ||
				slices.ContainsFunc(e.scripts, func(s script) bool { return connection.reaches(s.connection) && suspendsKeys.MatchString(s.text) })
		}
		return suspends[connection]
	})
}
