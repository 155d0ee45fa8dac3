package packs

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules/serve/wire"
)

// A pack refuses a request with a field that it does not know, even deep in the earlier steps' rows. These are the fields that
// packs of revision 0 do not know, and that a step can do without.
var (
	generatorsFields = []string{
		"diag.Gap.Columns", "diag.Gap.Missing", "ir.Format.readFrom", "ir.Origin.Callers", "ir.Schema.Listed", "ir.SortKey.AsJava", "ir.Write.History",
		"ir.Handwritten.Path", "ir.SortKey.IfUsed", "ir.Write.Batch", "rules.Step.InFile", "value.Env.ForEachRow",
	}
	// tablesFields matter only to a step that itself reads or writes a table.
	tablesFields = []string{
		"ir.Connection.LongestList", "ir.Connection.Options", "ir.Connection.Server", "ir.Connection.UsesJTDS", "ir.Schema.Checks",
		"ir.Schema.ForeignKeys", "ir.Schema.NextSerial", "ir.Schema.Unindexed", "ir.TableColumn.Collation", "ir.TableColumn.Storage", "ir.Version.Settled",
		"ir.Connection.SendsWholeSeconds",
		"ir.Schema.Sequence", "ir.Schema.View", "ir.TableColumn.Sequence", "ir.TableColumn.Identity", "ir.Write.Alters", "ir.Write.ReplacesOnBranch",
	}
)

// withheld lists the fields to leave out of a request to a pack of some revision. A field that could change the step's rows is
// always sent, so that an earlier pack refuses it and the user is told to rebuild the pack.
func withheld(revision int, request wire.Request) []string {
	step := request.Step
	if request.Flow != nil {
		step = request.Flow.Step
	}
	if revision > 0 || step == nil {
		return nil
	}
	fields := slices.Clone(generatorsFields)
	if request.Flow == nil || len(request.Flow.Tables) == 0 {
		fields = append(fields, tablesFields...)
	}
	if step.Values.Charset == value.DefaultSettings().Charset {
		fields = append(fields, "value.Settings.Charset")
	}
	return fields
}
