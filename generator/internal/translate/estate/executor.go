package estate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// executor is a step while it runs its child.
type executor struct {
	*runner
	lower.Call
	child *kettle.File
	at    site
	// done gathers the runs, and left holds the result rows of each that has some.
	done, left []ir.Stream
	mayFail    bool
}

// execute runs the child of an executor or an injection, between the steps of its transformation. After an error, which is a
// gap, nothing has run.
func (r *runner) execute(t thread, execution lower.Execution, at site) (thread, *lower.Executed, error) {
	child, gap := r.find(execution.Call)
	if gap != nil {
		return t, nil, gap
	}
	e := &executor{runner: r, Call: execution.Call, child: child, at: site{branch: at.branch}}
	plan := e.plan
	if execution.Inject != nil {
		plan = e.planInjection
	}
	run, once, err := plan(execution)
	if err != nil {
		return t, nil, err
	}
	before := t.last
	execution.SoFar.ResultRows = &noRows // What the steps have read tells the child what to load.
	t = r.apply(t, execution.SoFar, at)
	for _, check := range execution.SoFar.Checks {
		if check.Explicit {
			t.last.guards = append(slices.Clip(t.last.guards), link.Guard{Assert: check.Assert, Binding: true})
		}
	}
	first := len(r.uses)
	t = run(t)
	t.last.verdict, t.last.rows = before.verdict, before.rows
	r.markCertainFiles(t.when)

	executed := &lower.Executed{Child: child, Runs: chained(e.done), Once: once, NeverFails: !e.mayFail}
	if len(e.left) > 0 {
		executed.ResultRows = new(chained(e.left))
	}
	for _, use := range r.uses[first:] {
		table := []*link.Table{use.table}
		if use.origin == nil {
			executed.Reads = union(executed.Reads, table)
			continue
		}
		if executed.Writes = union(executed.Writes, table); use.effect != ir.Append {
			executed.Changes = union(executed.Changes, table)
		}
	}
	return t, executed, nil
}

func chained(streams []ir.Stream) ir.Stream {
	if len(streams) == 0 {
		return outcomeRow(ir.Bool(true)).Where(ir.Bool(false))
	}
	if i := slices.IndexFunc(streams, func(rows ir.Stream) bool { return gapOf(rows) != nil }); i >= 0 {
		return streams[i]
	}
	all, err := ir.Chain(streams...)
	if err != nil {
		return hiddenRows(diag.AsGap(err))
	}
	return all
}

func outcomeRow(succeeded ir.Expr) ir.Stream {
	return ir.Stream{Rows: ir.OneRow()}.Add("succeeded", ir.Value{Expr: succeeded, Kind: ir.KindBoolean})
}

// plan chooses how an executor's runs are translated, and says whether there is at most one. The error is a gap.
func (e *executor) plan(execution lower.Execution) (run func(thread) thread, once bool, err error) {
	g, err := readGrouping(e.lowerer.Values(e.From, e.Origin), e.Call, execution.Rows)
	if err != nil {
		return nil, false, err
	}
	e.Origin.Notes.Add(childFailureStops, "")
	listed, known := listedRows(g.rows)
	switch {
	case ir.IsEmpty(g.rows.Rows):
		return func(t thread) thread { return t }, true, nil
	case known && (g.size == 1 || len(listed) == 1):
		return func(t thread) thread { return e.inTurn(t, g, listed) }, len(listed) == 1, nil
	case ir.HasOneRow(g.rows.Rows) || known && g.takesAll():
		return func(t thread) thread { return e.runOnce(t, e.Call, g.rows, g.ofOnlyGroup()) }, true, nil
	case e.From.Runs != nil:
		return nil, false, eachRow.Gapf("its rows decide how often it runs its child, in a file that itself runs once for each row")
	case g.takesAll():
		return func(t thread) thread { return e.ifAnyRow(t, g) }, true, nil
	}
	return func(t thread) thread { return e.forAllGroups(t, g) }, false, nil
}

func (e *executor) inTurn(t thread, g *grouping, listed [][]ir.Expr) thread {
	for _, cells := range listed {
		row, from := rowOf(g.rows.Fields, cells), *e.From
		if len(listed) > 1 {
			from.Calls = append(slices.Clip(from.Calls), spelled(cells))
		}
		t = e.runOnce(t, lower.Call{From: &from, Node: e.Node, Origin: e.Origin}, row, g.texts(cells, ir.Bool(g.size == 1)))
	}
	return t
}

func (e *executor) ifAnyRow(t thread, g *grouping) thread {
	ways := e.split(t, e.Origin, &ir.Subquery{Kind: ir.Exists, Rows: g.rows.Rows})
	ran := e.runOnce(ways[0], e.Call, g.rows, g.ofOnlyGroup())
	taken := e.expr(e.within(ran.when, t.when))
	for _, gathered := range [][]ir.Stream{e.done, e.left} {
		if len(gathered) > 0 && gapOf(gathered[0]) == nil {
			gathered[0] = gathered[0].Where(taken)
		}
	}
	ran.last.rows, ways[1].last.rows = noRows, noRows
	return e.join(ran, ways[1])
}

func (e *executor) forAllGroups(t thread, g *grouping) thread {
	members, groups := g.groups()
	return e.atOnce(t, e.Call, groups, e.at, func(call lower.Call) []thread {
		runs := call.From.Runs
		rows, texts := g.ofGroup(members, runs.Row())
		t = e.runOnce(t, call, rows, texts)
		for _, gathered := range [][]ir.Stream{e.done, e.left} {
			if len(gathered) == 0 || gapOf(gathered[0]) != nil {
				continue
			}
			all, err := runs.All(gathered[0])
			if gathered[0] = all; err != nil {
				gathered[0] = hiddenRows(e.Origin.Locate(diag.AsGap(err)))
			}
		}
		return []thread{t}
	})[0]
}

// runOnce runs the child on some rows. The executor goes on however that ends.
func (e *executor) runOnce(t thread, call lower.Call, rows ir.Stream, texts map[string]ir.Template) thread {
	instance := e.instance(call, e.child, e.bindExecutor(call, texts))
	inside := t
	inside.last.rows, inside.last.verdict = rows, verdict{}
	if e.child.Kind == kettle.Job {
		inside.scopes = []rules.Variables{maps.Clone(t.variables())} // The job has no parent job.
	}
	ends, succeeded := e.run(instance, inside, call.Origin, e.at), never
	for i, end := range ends {
		if !end.last.failed() {
			succeeded = e.or(succeeded, end.when)
		}
		ends[i].last.verdict = verdict{}
	}
	end := ends[0]
	for _, other := range ends[1:] {
		end = e.join(end, other)
	}
	succeeded = e.within(succeeded, t.when)
	e.done, e.mayFail = append(e.done, outcomeRow(e.expr(succeeded))), e.mayFail || succeeded != always
	if left := end.last.rows; (e.child.Kind == kettle.Job || left.Rows != rows.Rows) && (len(left.Fields) > 0 || gapOf(left) != nil) {
		e.left = append(e.left, left)
	}
	if e.child.Kind == kettle.Job {
		end.scopes = e.withJVMVariables(t, end.variables()).scopes
	}
	return end
}

// withJVMVariables gives a thread the variables that a job without a parent has set for all of Kettle's process.
func (r *runner) withJVMVariables(t thread, after rules.Variables) thread {
	var set []lower.Assignment
	for _, name := range differing(t.variables(), after) {
		if slices.Contains(r.inJVM, name) {
			set = append(set, lower.Assignment{Assignment: rules.Assignment{Name: name, Scope: rules.JVM, Value: after[name]}})
		}
	}
	return r.assign(t, set)
}

// bindExecutor gives the child its variables. A job takes a parameter's value before its field, and a transformation its field first.
func (e *executor) bindExecutor(call lower.Call, texts map[string]ir.Template) rules.Variables {
	own, inherits := call.From.Variables, call.Node.Element.Flag("parameters/inherit_all_vars")
	arguments, given := executorArguments(call.Node), map[string]ir.Template{}
	for i, passed := range arguments {
		given[passed.name] = texts[passed.name]
		if e.child.Kind == kettle.Transformation && (passed.field != "" || passed.text == "" && !inherits) {
			given[passed.name] = e.orElse(passed.name, texts[passed.name], own.Template(passed.text))
			arguments[i] = argument{name: passed.name, field: cmp.Or(passed.field, passed.name)}
		}
	}
	return e.bindChildOfStep(own, e.child, arguments, func(name, _ string) ir.Template { return given[name] }, inherits)
}

func executorArguments(step *kettle.Node) []argument {
	arguments := readArguments(step.Element.All("parameters/variablemapping"), "variable", "input", "field")
	for i, passed := range arguments {
		if isBlank(passed.text) {
			arguments[i].text = ""
		}
	}
	return arguments
}

// planInjection runs a template once. Of the caller's variables, only its parameters beat the template's defaults.
func (e *executor) planInjection(execution lower.Execution) (run func(thread) thread, once bool, err error) {
	injection, err := execution.Inject(e.child)
	if err != nil {
		return nil, false, err
	}
	variables := inherit(withArguments(e.From.Variables, nil), e.child)
	for _, parameter := range e.child.Parameters {
		var given ir.Template
		if slices.ContainsFunc(e.From.File.Parameters, func(own kettle.Parameter) bool { return own.Name == parameter.Name }) {
			given = e.From.Variables[parameter.Name]
		}
		variables[parameter.Name] = e.orElse(parameter.Name, given, ir.PlainText(parameter.Default))
	}
	return func(t thread) thread {
		instance := e.instance(e.Call, e.child, variables)
		instance.Injection = injection
		t = e.run(instance, t, e.Origin, e.at)[0]
		if t.last.rows.Rows != noRows.Rows {
			e.left = append(e.left, t.last.rows)
		}
		return t
	}, true, nil
}
