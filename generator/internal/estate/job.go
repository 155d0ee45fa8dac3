package estate

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// schedulerWork holds the types of entries that act outside the database and decide nothing.
var schedulerWork = strings.Fields(`MAIL SHELL FTP FTP_PUT SFTP SFTPPUT HTTP DELAY DELETE_FILE DELETE_FILES MOVE_FILES COPY_FILES ZIP_FILE CREATE_FOLDER`)

// job follows a job's hops from its start, taking each entry to succeed, and returns the guards that hold at its end.
func (r *runner) job(instance *lower.Instance) []link.Guard {
	visited := map[*kettle.Node]*ir.Origin{}
	last := instance.Guards
	var visit func(node *kettle.Node, guards []link.Guard)
	visit = func(node *kettle.Node, guards []link.Guard) {
		if earlier := visited[node]; earlier != nil {
			if _, calls := node.Reference(); calls && earlier.Gap == nil {
				earlier.Gap = earlier.Locate(diag.Construct.Gapf("it is reached more than once"))
				r.linked.MayWriteAnything(earlier.Gap)
			}
			return
		}
		origin := instance.Origin(node)
		visited[node], r.Steps = origin, append(r.Steps, origin)
		guards, undecided := r.entry(instance, node, origin, guards)
		last = guards
		for _, hop := range instance.File.Hops {
			if hop.Enabled && hop.From == node && (hop.When != kettle.OnFailure || undecided) {
				visit(hop.To, guards)
			}
		}
	}
	nodes := instance.File.Nodes
	if i := slices.IndexFunc(nodes, func(node *kettle.Node) bool { return node.Type == "SPECIAL" && node.Element.Flag("start") }); i >= 0 {
		visit(nodes[i], instance.Guards)
	}
	for _, node := range nodes {
		if visited[node] == nil {
			origin := instance.Origin(node)
			origin.NeverRuns, r.Steps = true, append(r.Steps, origin)
		}
	}
	return last
}

// entry runs one entry. It is undecided where its result depends on something that is not translated.
func (r *runner) entry(job *lower.Instance, node *kettle.Node, origin *ir.Origin, guards []link.Guard) (after []link.Guard, undecided bool) {
	switch {
	case node.Type == "SPECIAL" || node.Type == "SUCCESS" || node.Type == "WRITE_TO_LOG":
		return guards, false
	case node.Type == "TRANS" || node.Type == "JOB":
		return r.call(job, node, origin, guards), false
	case slices.Contains(schedulerWork, node.Type):
		origin.Gap = origin.Locate(diag.NotWarehouseWork.Gapf("a %s entry belongs in the scheduler", node.Type))
		return guards, false
	}
	origin.Gap = origin.Locate(diag.NoRule.Gapf("no rule translates a %s entry", node.Type))
	if node.Type == "SQL" || node.Type == "TRUNCATE_TABLES" {
		r.lowerer.MayWrite(job, origin, node.Element.Value("connection"))
		return guards, false
	}
	return behind(guards, origin), true
}
