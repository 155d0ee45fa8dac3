package plan

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/naming"
)

// Feed is a feed that an enabled model reads.
type Feed struct {
	*link.Feed
	// Targets are the gold models that give receipts for its batches.
	Targets []*Model
	// Unfinished is a disabled model of its entry point, if any. Pentaho then still needs the files.
	Unfinished *Model
}

// cutDues makes a view of each table's due batches, so that its load and its receipt see the same, and a retry sees neither.
func (p *planner) cutDues() {
	for _, model := range p.Models {
		if model.Kind != Gold || !model.Enabled() {
			continue
		}
		for _, due := range model.Table.Dues {
			if p.needs[due.Rows] != nil {
				model.Dues = append(model.Dues, p.store(due.Rows, View))
			}
		}
	}
}

// useIntake returns the place of a table that intake lands.
func (p *planner) useIntake(table *link.Table) Place {
	if !slices.Contains(p.Intake, table) {
		p.Intake = append(p.Intake, table)
	}
	return Place{Source: link.IntakeSource, Table: table.Intake}
}

// listFeeds finds the feeds and file checks that enabled models need.
func (p *planner) listFeeds() {
	slices.SortFunc(p.Intake, func(a, b *link.Table) int { return strings.Compare(a.Intake, b.Intake) })
	for _, landed := range p.estate.Feeds {
		isTested := func(model *Model) bool { return slices.Contains(landed.Guards, model.Assert) }
		if !slices.Contains(p.Intake, landed.Table) && !slices.ContainsFunc(p.Models, isTested) {
			continue
		}
		planned := Feed{Feed: landed}
		for _, model := range p.Models {
			if model.Kind != Gold || !landed.Root.Writes[model.Table] {
				continue
			}
			owes := func(due link.Due) bool { return slices.Contains(due.Feeds, landed) && p.modelOf[due.Rows] != nil }
			if !model.Enabled() {
				planned.Unfinished = model
			} else if slices.ContainsFunc(model.Table.Dues, owes) {
				planned.Targets = append(planned.Targets, model)
			}
		}
		p.Feeds = append(p.Feeds, planned)
	}
	p.FileChecks = p.estate.FileChecks
}

func exportAliases(export *link.Export) []string {
	name, origin := naming.ASCII(export.Name), export.Origin
	inPipeline := naming.ASCII(origin.Pipeline) + "_" + name
	inPackage := naming.ASCII(origin.Package) + "_" + inPipeline
	return []string{name, inPipeline, inPackage, inPackage + "_" + naming.Digest(origin.At.File+"\n"+origin.Step+"\n"+export.Shown)}
}
