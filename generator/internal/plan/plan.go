package plan

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/project"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Plan is every model to generate.
type Plan struct {
	Models  []*Model
	Sources []Source
	// PackMacros holds, by their names, the files of the macros that models may call besides the companion ones.
	PackMacros map[string][]byte
	// Intake lists the tables that intake lands, Feeds the files behind them, and FileChecks the questions that it answers.
	Intake     []*link.Table
	Feeds      []Feed
	FileChecks []*link.FileCheck

	*liveness
	modelOf map[ir.Relation]*Model
}

// ModelOf returns the model that a node has become, or nil.
func (p *Plan) ModelOf(rows ir.Relation) *Model { return p.modelOf[rows] }

type planner struct {
	*Plan
	estate  *link.Estate
	project *project.Project
	states  map[*ir.Version]*state
	gaps    *gapFinder
	// holders are the models that hold table versions: a gold model for the last, a silver one for any other that is read.
	holders map[*ir.Version]*Model
	tests   map[*ir.Assert]*Model
	landed  map[*link.Table]Place
}

// Make plans the models of a linked estate.
func Make(estate *link.Estate, dbt *project.Project) *Plan {
	p := &planner{
		Plan:   &Plan{liveness: newLiveness(), modelOf: map[ir.Relation]*Model{}},
		estate: estate, project: dbt,
		states: map[*ir.Version]*state{}, holders: map[*ir.Version]*Model{}, tests: map[*ir.Assert]*Model{},
	}
	p.findLandedTables()
	p.gaps = newGapFinder(p)
	p.addGoldModels()
	p.addVersionModels()
	p.addTests()
	p.addVersionModels()
	p.keepDoubles()
	p.markLive(p.Models, p.gaps.isUnavailable)
	p.cutDues()
	p.cut()
	copies := p.bindReads()
	p.assignPackages()
	p.orderGuards()
	p.assignJobs()
	p.name()
	p.setAsideEjected()
	p.locateReads(copies)
	p.listFeeds()
	return p.Plan
}

func (p *planner) add(model *Model) *Model {
	model.order = len(p.Models)
	if model.Package == "" {
		model.Package = model.Origin.Package
	}
	p.Models = append(p.Models, model)
	return model
}
