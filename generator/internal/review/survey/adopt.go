package survey

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// toAdopt lists, by connection, the tables that the estate writes and whose earlier rows some step reads.
func toAdopt(run *estate.Result) map[string][]string {
	var traces []*lower.Trace
	replaces := map[*ir.Version]bool{}
	for _, findings := range run.Findings {
		traces = append(traces, findings.Traces...)
	}
	traces = slices.DeleteFunc(traces, func(trace *lower.Trace) bool { return trace.Origin.NeverRuns })
	var read []*ir.Version
	for _, trace := range traces {
		read = append(read, trace.Reads...)
		for _, version := range trace.Writes {
			switch trace.Intent(version.Table.Name) {
			case ir.Replace:
				replaces[version] = true
			case ir.Append, "":
			default:
				read = append(read, version.Previous)
			}
		}
	}
	adopted := map[string][]string{}
	for _, version := range read {
		for version.Write != nil && !replaces[version] {
			version = version.Previous
		}
		if table := run.Estate.TableOf(version); version.Write == nil && table != nil && table.IsBuilt() && table.Export == nil && !table.IsSequence() {
			connection := table.Connection.Kettle.Name
			adopted[connection] = append(adopted[connection], spelling(table, run.Estate.Tables))
		}
	}
	for connection, names := range adopted {
		adopted[connection] = slices.Compact(slices.Sorted(slices.Values(names)))
	}
	return adopted
}

// spelling gives a table its schema where the bare name would also mean another.
func spelling(table *link.Table, all []*link.Table) string {
	hasNamesake := slices.ContainsFunc(all, func(other *link.Table) bool {
		return other != table && other.Connection == table.Connection && strings.EqualFold(other.Name.Name, table.Name.Name)
	})
	if table.SourceSchema != "" && (table.InOtherSchema || hasNamesake) {
		return table.SourceSchema + "." + table.Name.Name
	}
	return table.Name.Name
}
