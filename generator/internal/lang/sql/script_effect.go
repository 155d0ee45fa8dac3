package sql

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Effect says what a script does to a table, even where it is a gap: Replace if it empties the table before any other use
// of its rows, Append if it only adds rows, and else Update. It is empty where no statement names the table as its target.
func (s *Script) Effect(table string) ir.Effect {
	isTable := func(other *syntax.Table) bool { return strings.EqualFold(other.Name, table) }
	if !slices.ContainsFunc(s.statements, func(statement *syntax.Statement) bool { return slices.ContainsFunc(statement.Targets, isTable) }) {
		return ""
	}
	for _, statement := range s.statements {
		isRead := slices.ContainsFunc(statement.Uses.Tables, func(other *syntax.Table) bool {
			return isTable(other) && !slices.Contains(statement.Targets, other)
		})
		if !slices.ContainsFunc(statement.Targets, isTable) {
			if isRead {
				return ir.Update
			}
			continue
		}
		switch action := statement.Action.(type) {
		case *syntax.Empty, *syntax.Refresh:
			return ir.Replace
		case *syntax.Rename:
			if slices.IndexFunc(statement.Targets, isTable)%2 == 1 {
				return ir.Replace
			}
			return ir.Update
		case *syntax.Create:
			if !action.IfMissing {
				return ir.Replace
			}
		case *syntax.Change:
			if _, isAlone := action.From.(*syntax.Table); isAlone && len(action.Set) == 0 && action.Where == nil {
				return ir.Replace
			}
			return ir.Update
		case *syntax.Insert:
			if action.Conflict != nil || isRead {
				return ir.Update
			}
		default:
			return ir.Update
		}
	}
	return ir.Append
}
