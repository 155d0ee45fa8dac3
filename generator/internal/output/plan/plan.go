package plan

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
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
	// Questions are the facts that could shorten the SQL, and Relied those that have.
	Questions, Relied []*Claim
	// BehindEjected lists the landed tables that ejected tables are made from, if the premises are hopeful.
	BehindEjected []*link.Table

	*liveness
	estate  *link.Estate
	modelOf map[ir.Relation]*Model
	golds   map[*link.Table]*Model
	// loads are the models that change tables, ejected ones too, in their order.
	loads []*Model
	// loneTests are those that guard no load, as they were before facts dropped any.
	loneTests []*Model
}

// ModelOf returns the model that a node has become, or nil.
func (p *Plan) ModelOf(rows ir.Relation) *Model { return p.modelOf[rows] }

type planner struct {
	*Plan
	project  *project.Project
	premises Premises
	states   map[*ir.Version]*state
	gaps     *gapFinder
	// holders are the models that make table versions: the load that stores one, or a silver model for any other that is read.
	holders map[*ir.Version]*Model
	// copies hold the versions that are read after their tables have moved on.
	copies    map[*ir.Version]*Model
	tests     map[*ir.Assert]*Model
	snapshots []*Model
	landed    map[*link.Table]Place
	callers   map[string]*link.Root
	latest    map[*Model]int
	// sinks holds the rows of the writes and of the asserts.
	sinks map[ir.Relation]bool
	// pendingRows finds what the passes have made of the rows of a load's pending batches.
	pendingRows map[*ir.Named]*ir.Named

	loadsOf map[*link.Table][]*link.Load
	// loadEnding finds a load by the version that it leaves, and loadChanging by the one that it finds.
	loadEnding, loadChanging map[*ir.Version]*link.Load
	// standsFor and modelOfLoad give what has become of each of the estate's loads, if anything.
	standsFor   map[*link.Load]*link.Load
	modelOfLoad map[*link.Load]*Model
}

// Make plans the models of a linked estate.
func Make(estate *link.Estate, dbt *project.Project, premises Premises, measure Measure) *Plan {
	p := &planner{
		Plan:    &Plan{liveness: newLiveness(), estate: estate, modelOf: map[ir.Relation]*Model{}, golds: map[*link.Table]*Model{}},
		project: dbt, premises: premises,
		states: map[*ir.Version]*state{}, holders: map[*ir.Version]*Model{}, copies: map[*ir.Version]*Model{},
		tests: map[*ir.Assert]*Model{}, callers: map[string]*link.Root{}, latest: map[*Model]int{},
		sinks: map[ir.Relation]bool{}, pendingRows: map[*ir.Named]*ir.Named{},
		loadsOf: map[*link.Table][]*link.Load{}, loadEnding: map[*ir.Version]*link.Load{}, loadChanging: map[*ir.Version]*link.Load{},
		standsFor: map[*link.Load]*link.Load{}, modelOfLoad: map[*link.Load]*Model{},
	}
	p.findLandedTables()
	p.findCallers()
	p.listSinks()
	p.listLoads()
	p.addGoldModels()
	p.shortenLoads()
	p.addVersionModels()
	p.addTests()
	p.addVersionModels()
	p.addSnapshots()
	p.runPasses()
	p.markLive(p.Models, p.gaps.isUnavailable)
	p.cutPendingBatches()
	p.cut()
	p.cutLongModels(measure)
	p.bindReads()
	p.freezeMarks()
	p.storeViews()
	for _, snapshot := range p.snapshots {
		p.add(snapshot)
	}
	p.listGuards()
	p.assignTags()
	p.name()
	p.nameEjectedLoads()
	p.schedule()
	p.listFeeds()
	p.traceLandedReads()
	p.setAsideEjected()
	p.addGates()
	p.locateReads()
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
