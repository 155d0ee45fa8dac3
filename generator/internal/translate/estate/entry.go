package estate

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// doesWork reports whether an entry does more than report what has happened, or act outside the database.
func doesWork(entry *kettle.Node) bool {
	return entry.Type != "SPECIAL" && entry.Type != "WRITE_TO_LOG" && entry.Type != "ABORT" && !lower.IsOutsideWork(entry)
}

// keepsErrors holds the types of entries before which Kettle does not reset the count of errors.
var keepsErrors = []string{"WRITE_TO_LOG", "DELAY", "EVAL", "MSGBOX_INFO"}

// seenBy keeps what can still matter of a verdict once the next entry has run.
func (v verdict) seenBy(next *kettle.Node) verdict {
	seen := verdict{isFalse: v.isFalse && next.Type == "SPECIAL", hasErrors: v.hasErrors && slices.Contains(keepsErrors, next.Type)}
	if !doesWork(next) || seen.hasErrors {
		seen.cause = v.cause
	}
	return seen
}

// report lists a run of an entry. One that does no work is listed once.
func (j *job) report(node *kettle.Node) *ir.Origin {
	j.ranNodes[node] = true
	if j.reported[node] == nil || doesWork(node) {
		j.reported[node] = j.Origin(node)
		j.Steps = append(j.Steps, j.reported[node])
	}
	return j.reported[node]
}

// entry runs one entry, and returns the ways in which it can end.
func (j *job) entry(t thread, node *kettle.Node, at site) []thread {
	j.linked.BeginEntry(t.when != always)
	instance := *j.Instance
	instance.Variables, instance.ResultRows, instance.AfterErrors = j.visibleVariables(t), t.last.rows, t.last.hasErrors
	switch node.Type {
	case "SPECIAL", "WRITE_TO_LOG":
		j.report(node)
	case "SUCCESS":
		j.report(node)
		t.last.verdict = verdict{}
	case "ABORT":
		t.last.isFalse, t.last.hasErrors, t.last.abort = true, true, j.report(node)
		t.last.message = instance.Variables.Template(node.Element.Value("message")).String()
	case "TRANS", "JOB":
		return j.call(t, lower.Call{From: &instance, Node: node, Origin: j.report(node)}, at)
	default:
		return j.byRule(t, &instance, node, at)
	}
	return []thread{t}
}

func (j *job) byRule(t thread, instance *lower.Instance, node *kettle.Node, at site) []thread {
	j.markCertainFiles(t.when)
	instance.InRunsWhere = j.runsTaking(t)
	outcome := j.askRules(instance, node)
	origin := outcome.Steps[0]
	if lower.IsOutsideWork(node) {
		j.distrustOutsideWork(instance, node, origin)
		if j.reported[node] != nil {
			outcome.Steps = nil
		}
	}
	j.ranNodes[node], j.reported[node] = true, origin
	t = j.apply(t, outcome, at)
	t.last.hasErrors = t.last.hasErrors && node.Type != "EVAL" // It forgets them once its script has seen them.
	if instance.Runs != nil {
		return j.splitRuns(t, origin, outcome)
	}
	ends := j.split(t, origin, outcome.Succeeds)
	if outcome.FileCheck != nil && outcome.FileCheck.Waits && origin.Gap == nil {
		return ends[:1] // Until the file comes, the job neither fails nor goes on.
	}
	return ends
}

// distrustOutsideWork disables what a script is declared to write, or may write through a database's own client.
func (j *job) distrustOutsideWork(instance *lower.Instance, node *kettle.Node, origin *ir.Origin) {
	if !j.lowerer.WriteDeclared(instance, origin, j.File.Path, node.Name) && lower.RunsDatabaseClient(node) && !lower.IsRestated(origin) {
		gap := lower.UnknownWrites.Gapf("its script runs a program that may write any table")
		j.linked.MayWriteAnything(origin, gap.Needing(j.File.Path+": "+node.Name), link.Reach{Everything: true})
	}
}
