package lower

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower/perrow"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Instance is one run of a file: the file and the bindings that it reads.
type Instance struct {
	Estate  *link.Estate
	Package *config.Package
	Files   *kettle.Package
	File    *kettle.File
	// Callers are the files that are running it, Calls their entries or steps, and Jobs the names of the jobs among them.
	Callers     []*kettle.File
	Calls, Jobs []string
	Variables   rules.Variables
	// Properties are those with which the package's Kettle starts, and InJVM names the variables that have been set for all of it since.
	Properties map[string]string
	InJVM      []string
	// ResultRows is what the previous entry left, and AfterErrors is set if it has ended with errors.
	ResultRows  ir.Stream
	AfterErrors bool
	// Runs is set where it stands for one run for each of some rows.
	Runs *perrow.Runs
	// InRunsWhere holds for those of the runs that reach it.
	InRunsWhere ir.Expr
	// Descriptions are those of its entry point that wait to be lowered.
	Descriptions Descriptions
	// Mapped starts the child of a Mapping step. The error is a gap.
	Mapped func(Call) (*Instance, error)
	// Execute runs the child of an executor or an injection. After an error, which is a gap, nothing has run.
	Execute func(Execution) (*Executed, error)
	// Injection is set for a template, and holds what has been injected.
	Injection *Injection
}

// Origin starts the record of one of the file's steps or entries.
func (i *Instance) Origin(node *kettle.Node) *ir.Origin {
	origin := &ir.Origin{
		Package: i.Package.Name, Pipeline: PipelineName(i.File), Calls: i.Calls, Jobs: i.Jobs,
		Step: node.Name, Type: node.Type, Description: node.Description,
	}
	origin.At.File, origin.At.Line = i.File.Path, node.Element.Line
	for _, caller := range i.Callers {
		origin.Callers = append(origin.Callers, caller.Path)
	}
	return origin
}

// PipelineName prefers the file's name, since a copied file often keeps the name inside it.
func PipelineName(file *kettle.File) string {
	name := file.ID[strings.LastIndexAny(file.ID, "/#")+1:]
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		name = name[:dot]
	}
	return name
}

// scope is the run that a step belongs to. The steps of a mapping have their own.
type scope struct {
	*Instance
	connections connections
	stepNames   []string
}

func (l *Lowerer) scopeOf(instance *Instance) *scope {
	own := &scope{Instance: instance, connections: l.connectionsOf(instance)}
	if instance.File.Kind != kettle.Job {
		for _, node := range instance.File.Nodes {
			own.stepNames = append(own.stepNames, node.Name)
		}
	}
	return own
}
