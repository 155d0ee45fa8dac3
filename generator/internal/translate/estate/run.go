package estate

import (
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// runner runs one entry point.
type runner struct {
	*Package
	*Findings
	*logic
	lowerer *lower.Lowerer
	linked  *link.Estate

	// askRules is the lowerer's Lower, or its Describe. described is what the one takes over from the other.
	askRules  func(*lower.Instance, *kettle.Node) lower.Outcome
	described described

	// arguments are the parameters that the configuration gives this entry point alone.
	arguments map[string]string
	// commandLine holds the arguments that follow the options of Kitchen or Pan.
	commandLine []string
	// parameters are those that --vars can change, in the order in which the run has met them.
	parameters []ir.Segment
	effects    []*effect
	turns      []*turn
	uses       []use
	visits     []visit
	// inJVM names the variables that have been set for the whole of the process that runs Kettle.
	inJVM    []string
	fileUses *fileUses
	// stepsRun counts the steps and entries of the files that have been run.
	stepsRun int
}

func newRunner(pkg *Package, findings *Findings, lowerer *lower.Lowerer, linked *link.Estate) *runner {
	return &runner{
		Package: pkg, Findings: findings, logic: newLogic(), lowerer: lowerer, linked: linked, askRules: lowerer.Lower, fileUses: newFileUses(),
	}
}

func startThread(variables rules.Variables) thread {
	return thread{when: always, scopes: []rules.Variables{variables}, last: result{rows: noRows}}
}

// follow runs a file by itself, and returns the ways in which it can end.
func (r *runner) follow(file *kettle.File) []thread {
	instance := &lower.Instance{
		Estate: r.linked, Package: r.Settings, Files: r.Files, Properties: r.Properties, Descriptions: r.described.steps, Mapped: r.mapped,
	}
	r.enter(instance, file, r.bindEntryPoint(file))
	if file.Unreadable != nil {
		r.unreadable(instance, file, nil)
		return nil
	}
	return r.run(instance, startThread(r.Variables), nil, site{})
}

// lower runs a file by itself, and makes loads of its writes and tests of its failures.
func (r *runner) lower(file *kettle.File) {
	ends := r.follow(file)
	r.refuseRaces()
	r.groupLoads()
	r.handFeedsToIntake()
	r.testFailures(ends)
}

// enter makes an instance that of a run of a file.
func (r *runner) enter(instance *lower.Instance, file *kettle.File, variables rules.Variables) {
	r.ran[file] = true
	r.stepsRun += len(file.Nodes) + 1
	instance.File, instance.Variables, instance.InJVM = file, variables, r.inJVM
	if file.Kind == kettle.Job {
		instance.Jobs = append(slices.Clip(instance.Jobs), r.jobName(file))
		if root := r.linked.Current; !slices.Contains(root.Jobs, r.jobName(file)) {
			root.Jobs = append(root.Jobs, r.jobName(file))
		}
	}
}

// run runs a file for an entry, which is nil for an entry point, and returns the ways in which it can end.
func (r *runner) run(instance *lower.Instance, t thread, entry *ir.Origin, at site) []thread {
	if instance.File.Kind == kettle.Job {
		return r.job(instance, t, at)
	}
	return r.transformation(instance, t, entry, at)
}

func (r *runner) transformation(instance *lower.Instance, t thread, entry *ir.Origin, at site) (ends []thread) {
	var handedOver []link.Check
	// The checks that come before the child of a step bind the rest of the transformation, but not the later entries.
	defer func() {
		for i, end := range ends {
			ends[i].last.guards = slices.DeleteFunc(slices.Clone(end.last.guards), func(guard link.Guard) bool {
				return guard.Binding && slices.ContainsFunc(handedOver, func(check link.Check) bool { return check.Assert == guard.Assert })
			})
		}
	}()
	instance.ResultRows, instance.InRunsWhere = t.last.rows, r.runsTaking(t)
	r.markCertainFiles(t.when)
	instance.Execute = func(execution lower.Execution) (executed *lower.Executed, err error) {
		t, executed, err = r.execute(t, execution, at)
		handedOver = append(handedOver, execution.SoFar.Checks...)
		return executed, err
	}
	outcome := r.askRules(instance, nil)
	if instance.Injection != nil {
		outcome.ResultRows = outcome.Watched
	}
	stops := slices.DeleteFunc(slices.Clone(outcome.Checks), func(check link.Check) bool { return !check.Explicit })
	if !at.caught || len(stops) == 0 {
		return []thread{r.apply(t, outcome, at)}
	}
	if len(outcome.Writes) > 0 || instance.Runs != nil {
		entry.Notes.Add(failureNotCaught, "")
		return []thread{r.apply(t, outcome, at)}
	}
	outcome.Checks = nil
	return r.split(r.apply(t, outcome, at), entry, passes(stops))
}

// passes is the result of a transformation that only checks.
func passes(checks []link.Check) ir.Expr {
	var conditions []ir.Expr
	for _, check := range checks {
		switch assert := check.Assert; {
		case check.Quiet:
		case assert.Gap != nil:
			return &ir.Unavailable{Type: ir.Boolean.Type(), Gap: assert.Gap}
		case !ir.IsEmpty(assert.Rows):
			conditions = append(conditions, ir.Not(&ir.Subquery{Kind: ir.Exists, Rows: assert.Rows}))
		}
	}
	return ir.And(conditions...)
}

// apply takes in what a transformation or an entry has done on a thread.
func (r *runner) apply(t thread, outcome lower.Outcome, at site) thread {
	r.Steps = append(r.Steps, outcome.Steps...)
	r.Traces = append(r.Traces, outcome.Traces...)
	way := t.when
	t.when = r.inAnyRun(way)
	r.noteFiles(t, outcome)
	if len(outcome.Checks) > 0 {
		taken := r.expr(t.when)
		outcome.ReplaceAsserts(func(assert *ir.Assert) *ir.Assert { return conditionalAssert(assert, taken) })
	}
	guards := slices.Clone(t.last.guards)
	for _, check := range outcome.Checks {
		r.linked.Assert(check)
		if check.Feed != nil {
			check.Feed.Guards = append(check.Feed.Guards, check.Assert)
		}
		guards = append(guards, link.Guard{Assert: check.Assert, Binding: check.Explicit})
		// The other checks of a transformation that writes stop its loads, and so all that follows those.
		if check.Explicit || len(outcome.Writes) == 0 {
			t.last.guards = append(slices.Clip(t.last.guards), link.Guard{Assert: check.Assert})
		}
	}
	for _, version := range outcome.Writes {
		r.linked.Guards[version] = slices.Clip(guards)
		r.uses = append(r.uses, use{r.linked.TableOf(version), version.Write.Effect, version.Write.Origin, at.branch, t.when})
	}
	t.last.passed = r.takeTurn(t, outcome)
	for _, table := range outcome.Reads {
		r.uses = append(r.uses, use{table: table, branch: at.branch, when: t.when})
	}
	t.when = way
	for _, call := range outcome.Calls {
		t = r.untranslatedCall(t, call, at)
	}
	if outcome.ResultRows != nil {
		t.last.rows = *outcome.ResultRows
	}
	return r.assign(t, outcome.Assignments)
}

// jobName is the job's name in tags: that of its file, with its folder if another job of the package has the same.
func (p *Package) jobName(job *kettle.File) string {
	if p.jobNames == nil {
		byName := map[string][]*kettle.File{}
		for _, file := range p.Files.Files {
			if file.Kind == kettle.Job {
				name := naming.ASCII(lower.PipelineName(file))
				byName[name] = append(byName[name], file)
			}
		}
		p.jobNames = map[*kettle.File]string{}
		for name, files := range byName {
			for _, file := range files {
				if len(files) > 1 {
					name = naming.ASCII(strings.TrimSuffix(file.ID, path.Ext(file.ID)))
				}
				p.jobNames[file] = naming.Identifier(p.Settings.Name) + "__" + name
			}
		}
	}
	return p.jobNames[job]
}
