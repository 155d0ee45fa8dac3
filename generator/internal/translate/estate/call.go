package estate

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

const (
	// deepestCall bounds how deeply files may call each other, and mostSteps how many steps and entries one entry point may run.
	deepestCall = 50
	mostSteps   = 50000
)

// resolve finds the file that a node calls. The reference is empty for a node that calls none.
func resolve(pkg *Package, from *kettle.File, node *kettle.Node, variables rules.Variables) (*kettle.File, kettle.Reference, bool) {
	reference, calls := node.Reference()
	if !calls {
		return nil, reference, false
	}
	expanded := reference
	for _, text := range []*string{&expanded.Filename, &expanded.Name, &expanded.Folder} {
		*text = variables.Template(*text).Fix()
	}
	if mapped := lower.InPackage(pkg.Settings, expanded.Filename); mapped != expanded.Filename {
		if child, _ := pkg.Files.Resolve(from, kettle.Reference{Kind: reference.Kind, Filename: mapped}); child != nil {
			return child, reference, false
		}
	}
	child, guessed := pkg.Files.Resolve(from, expanded)
	return child, reference, guessed
}

// find returns a call's child, and a gap if it cannot be run.
func (r *runner) find(call lower.Call) (*kettle.File, *diag.Gap) {
	child, reference, guessed := resolve(r.Package, call.From.File, call.Node, call.From.Variables)
	r.Called[call.Node] = child
	switch {
	case child == nil:
		return nil, missingChild.Gapf("it runs %s, which is not in the package and may write any table", reference).Needing(reference.String())
	case child.Unreadable != nil:
		return child, unreadableGap(child)
	case child == call.From.File || slices.Contains(call.From.Callers, child):
		return child, loop.Gapf("it runs %s, which is already running", child.Path)
	case len(call.From.Callers) >= deepestCall:
		return child, tooManyRuns.Gapf("it is more than %d calls deep", deepestCall)
	case r.stepsRun > mostSteps:
		return child, tooManyRuns.Gapf("its entry point runs more than %d steps and entries", mostSteps)
	case guessed:
		call.Origin.Notes.Add(guessedChild, child.Path)
	}
	return child, nil
}

// skip keeps the tables that a child which cannot be run may write from looking complete.
func (r *runner) skip(t thread, call lower.Call, child *kettle.File, gap *diag.Gap) thread {
	if child != nil && child.Unreadable != nil {
		// Kettle fails here, so nothing behind a success hop may load.
		if declared := r.unreadable(call.From, child, call.Origin); !declared {
			behind := unreadableFile.Gapf("it runs after %s, which cannot be read", child.Path).Needing(child.Path)
			stop := &ir.Assert{Gap: call.Origin.Locate(behind), Origin: call.Origin}
			t.last.guards = append(slices.Clip(t.last.guards), link.Guard{Assert: stop, Binding: true})
		}
		return t
	}
	if child == nil {
		reference, _ := call.Node.Reference()
		broken := BrokenLink{File: call.From.File.Path, Entry: call.Node.Name, Target: reference.String()}
		if !slices.Contains(r.BrokenLinks, broken) {
			r.BrokenLinks = append(r.BrokenLinks, broken)
		}
	}
	call.Origin.Gap = cmp.Or(call.Origin.Gap, call.Origin.Locate(gap))
	reach := link.Reach{Everything: true}
	if child != nil || r.mayBeInPackage(call) {
		reach = call.From.BuiltAtRunTime(r.Files.Files...)
	}
	r.mayWriteAnything(call, gap, reach)
	return t
}

// mayBeInPackage reports whether a child that was not found has a name that only the run can tell, or that several files have.
func (r *runner) mayBeInPackage(call lower.Call) bool {
	reference, _ := call.Node.Reference()
	spelled := call.From.Variables.Template(reference.String()).String()
	name := spelled[strings.LastIndexAny(spelled, `/\`)+1:]
	return name == "" || strings.Contains(name, "${") || strings.Contains(name, "%%") || slices.ContainsFunc(r.Files.Files, func(file *kettle.File) bool {
		return file != call.From.File && file.Kind == reference.Kind && strings.EqualFold(lower.PipelineName(file), strings.TrimSuffix(name, path.Ext(name)))
	})
}

func (r *runner) mayWriteAnything(call lower.Call, gap *diag.Gap, reach link.Reach) {
	if !r.lowerer.WriteDeclared(call.From, call.Origin, call.From.File.Path, call.Node.Name) {
		r.linked.MayWriteAnything(call.Origin, gap, reach)
	}
}

func unreadableGap(file *kettle.File) *diag.Gap {
	gap := unreadableFile.Gapf("%s cannot be read, and may write this table", file.Path).Needing(file.Path)
	gap.At = diag.Position{File: file.Path, Line: file.Unreadable.Problem.At.Line}
	return gap
}

// unreadable keeps the tables that an unreadable file may write from looking complete, and reports whether the
// configuration lists them. The caller is nil for an entry point.
func (r *runner) unreadable(instance *lower.Instance, file *kettle.File, caller *ir.Origin) (declared bool) {
	r.ran[file] = true
	gap := unreadableGap(file)
	origin := cmp.Or(caller, &ir.Origin{Package: r.Settings.Name, At: gap.At})
	origin.Gap = gap
	if r.lowerer.WriteDeclared(instance, origin, file.Path, "") || caller != nil && r.lowerer.WriteDeclared(instance, origin, caller.At.File, caller.Step) {
		return true
	}
	key := project.FileKey(r.Settings.Name, file.Path)
	written := r.Record.WrittenBy(key)
	for _, table := range written {
		r.linked.WroteBefore(table.Identity, origin, gap)
	}
	r.linked.MayWriteNamed(file.Unreadable.Tables, gap)
	if file.Unreadable.Opaque && (len(written) == 0 || r.Record.File(key).Unbounded) {
		r.linked.MayWriteEverywhere(origin, gap)
	}
	return false
}

// instance starts a run of a call's child.
func (r *runner) instance(call lower.Call, child *kettle.File, variables rules.Variables) *lower.Instance {
	instance := *call.From
	instance.Injection = nil
	instance.Callers = append(slices.Clip(instance.Callers), call.From.File)
	instance.Calls = append(slices.Clip(instance.Calls), call.Node.Name)
	r.enter(&instance, child, variables)
	return &instance
}

// mapped starts the child of a Mapping step.
func (r *runner) mapped(call lower.Call) (*lower.Instance, error) {
	child, gap := r.find(call)
	if gap != nil {
		return nil, gap
	}
	return r.instance(call, child, r.bindStep(call, child, nil)), nil
}

// call runs the child of a Transformation or Job entry.
func (j *job) call(t thread, call lower.Call, at site) []thread {
	child, gap := j.find(call)
	if gap != nil {
		t = j.skip(t, call, child, gap)
		t.last.rows = hiddenRows(gap)
		return []thread{t}
	}
	if call.Node.Element.Flag("exec_per_row") {
		return j.callForEachRow(t, call, child, at)
	}
	if call.Node.Element.Flag("clear_rows") {
		t.last.rows = noRows
	}
	return j.runChild(j.instance(call, child, passArguments(call, j.bindEntry(call, child, nil), noRows, nil)), t, call.Origin, at)
}

func (j *job) runChild(child *lower.Instance, t thread, entry *ir.Origin, at site) []thread {
	ends := j.run(child, t, entry, at)
	for i := range ends {
		last := &ends[i].last
		last.isFalse, last.hasErrors = last.failed(), last.failed()
		if child.File.Kind == kettle.Job {
			last.rows = unlessEmpty(last.rows, t.last.rows)
		}
	}
	return ends
}

// unlessEmpty gives the rows that a job leaves, which replace its caller's only if there are any.
// Earlier rows of another layout could not be read in their place.
func unlessEmpty(rows, earlier ir.Stream) ir.Stream {
	switch {
	case ir.IsEmpty(rows.Rows):
		return earlier
	case rows.Rows == earlier.Rows || gapOf(rows) != nil || ir.IsEmpty(earlier.Rows):
		return rows
	case !slices.EqualFunc(rows.Fields, earlier.Fields, func(a, b ir.Field) bool { return strings.EqualFold(a.Name, b.Name) }):
		return rows
	}
	both, err := ir.Chain(rows, earlier.Where(ir.Not(&ir.Subquery{Kind: ir.Exists, Rows: rows.Rows})))
	if err != nil {
		return rows
	}
	return both
}

var injectsTarget = regexp.MustCompile(`(?i)TABLE|SCHEMA|CONNECTION|SQL|PROCEDURE`)

// untranslatedCall disables what the child of an untranslated step writes, and hides what it sets.
func (r *runner) untranslatedCall(t thread, call lower.Call, at site) thread {
	child, gap := r.find(call)
	if gap != nil {
		return r.skip(t, call, child, gap)
	}
	gap = call.Origin.Gap
	if redirectsWrites(call.Node, child) {
		r.mayWriteAnything(call, lower.UnknownWrites.Gapf("it tells its child which tables to write").
			Needing(call.From.File.Path+": "+call.Node.Name), call.From.BuiltAtRunTime(child))
	}
	return r.perhaps(t, gap, func(inside thread) []thread {
		inside.last.rows = hiddenRows(gap)
		instance := r.instance(call, child, r.bindStep(call, child, hiddenFields(gap)))
		return r.run(instance, inside, call.Origin, site{branch: at.branch})
	})
}

// redirectsWrites reports whether metadata injection may change what a step of the child writes.
func redirectsWrites(node *kettle.Node, child *kettle.File) bool {
	return slices.ContainsFunc(node.Element.All("mappings/mapping"), func(injected *rules.Element) bool {
		return injectsTarget.MatchString(injected.Value("target_attribute_key")) && slices.ContainsFunc(child.Nodes, func(step *kettle.Node) bool {
			return strings.EqualFold(step.Name, injected.Value("target_step_name")) && lower.MayWriteTables(step)
		})
	})
}
