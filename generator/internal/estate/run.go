package estate

import (
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// runner runs one entry point.
type runner struct {
	*Package
	*Findings
	lowerer *lower.Lowerer
	linked  *link.Estate
	// running holds the jobs that have not finished yet, outermost first.
	running []*kettle.File
}

func (r *runner) start(file *kettle.File) {
	instance := &lower.Instance{Estate: r.linked, Package: r.Settings, File: file, Variables: bind(r.Variables, file, r.Settings.Parameters)}
	if file.Unreadable != nil {
		r.unreadable(instance, file, nil)
		return
	}
	r.run(instance)
}

// run returns the guards that hold after the file has succeeded.
func (r *runner) run(instance *lower.Instance) []link.Guard {
	r.ran[instance.File] = true
	if instance.File.Kind == kettle.Job {
		r.running = append(r.running, instance.File)
		defer func() { r.running = r.running[:len(r.running)-1] }()
		return r.job(instance)
	}
	outcome := r.lowerer.Transformation(instance)
	r.Steps = append(r.Steps, outcome.Steps...)
	return slices.Concat(instance.Guards, outcome.Guards)
}

// bind gives a file its variables: the inherited ones, its own locations, and its parameters, given or by default.
func bind(inherited rules.Variables, file *kettle.File, given map[string]string) rules.Variables {
	variables := rules.Variables{}
	maps.Copy(variables, inherited)
	maps.Copy(variables, Texts(file.InternalVariables()))
	for _, parameter := range file.Parameters {
		text := given[parameter.Name]
		if text == "" {
			text = parameter.Default
		}
		variables[parameter.Name] = ir.Template{{Text: text, Variable: parameter.Name}}
	}
	return variables
}

// resolve finds the file that a node calls. The reference is empty for a node that calls none.
func resolve(pkg *Package, from *kettle.File, node *kettle.Node, variables rules.Variables) (*kettle.File, kettle.Reference, bool) {
	reference, calls := node.Reference()
	if !calls {
		return nil, reference, false
	}
	expanded := reference
	for _, text := range []*string{&expanded.Filename, &expanded.Name, &expanded.Folder} {
		*text = variables.Template(*text).String()
	}
	child, guessed := pkg.Files.Resolve(from, expanded)
	return child, reference, guessed
}

// call runs the child of a job entry, and returns the guards that then hold.
func (r *runner) call(job *lower.Instance, node *kettle.Node, origin *ir.Origin, guards []link.Guard) []link.Guard {
	child, reference, guessed := resolve(r.Package, job.File, node, job.Variables)
	switch {
	case child == nil:
		link := BrokenLink{File: job.File.Path, Entry: node.Name, Target: reference.String()}
		if !slices.Contains(r.BrokenLinks, link) {
			r.BrokenLinks = append(r.BrokenLinks, link)
		}
		origin.Gap = origin.Locate(missingChild.Gapf("it runs %s, which is not in the package and may write any table", reference).Needing(reference.String()))
		if !r.lowerer.WriteDeclared(job, origin, job.File.Path, node.Name) {
			r.linked.MayWriteAnything(origin.Gap)
		}
		return guards
	case child.Unreadable != nil:
		r.unreadable(job, child, origin)
		return guards
	case slices.Contains(r.running, child):
		origin.Gap = origin.Locate(diag.Construct.Gapf("it runs %s, which is already running", child.Path))
		r.linked.MayWriteAnything(origin.Gap)
		return guards
	case node.Element.Flag("exec_per_row"):
		origin.Gap = origin.Locate(diag.Construct.Gapf("it runs its child once for each row"))
		guards = behind(guards, origin)
	}
	if guessed {
		origin.Notes.Add(guessedChild, child.Path)
	}
	return r.run(&lower.Instance{
		Estate: r.linked, Package: r.Settings, File: child, Calls: append(slices.Clip(job.Calls), node.Name),
		Variables: bind(job.Variables, child, passed(job, node, child)), Guards: guards,
	})
}

// passed lists the parameter values that an entry hands to its child.
func passed(job *lower.Instance, node *kettle.Node, child *kettle.File) map[string]string {
	given := map[string]string{}
	if !strings.EqualFold(node.Element.Value("parameters/pass_all_parameters"), "N") {
		for _, parameter := range child.Parameters {
			given[parameter.Name] = job.Variables[parameter.Name].String()
		}
	}
	for _, parameter := range node.Element.All("parameters/parameter") {
		given[parameter.Value("name")] = job.Variables.Template(parameter.Value("value")).String()
	}
	return given
}

// unreadable keeps the tables that an unreadable file may write from looking complete. The caller is nil for an entry point.
func (r *runner) unreadable(instance *lower.Instance, file *kettle.File, caller *ir.Origin) {
	r.ran[file] = true
	gap := unreadableFile.Gapf("%s cannot be read, and may write this table", file.Path).Needing(file.Path)
	gap.At = diag.Position{File: file.Path, Line: file.Unreadable.Problem.At.Line}
	origin := caller
	if caller == nil {
		origin = &ir.Origin{Package: r.Settings.Name, At: gap.At}
	}
	origin.Gap = gap
	if r.lowerer.WriteDeclared(instance, origin, file.Path, "") {
		return
	}
	r.linked.MayWriteNamed(file.Unreadable.Tables, gap)
	if file.Unreadable.Opaque {
		r.linked.MayWriteAnything(gap)
	}
}

// behind adds an untranslated entry to the guards: whether what follows it runs is not known.
func behind(guards []link.Guard, origin *ir.Origin) []link.Guard {
	return append(slices.Clip(guards), link.Guard{Assert: &ir.Assert{Origin: origin, Gap: origin.Gap}, Binding: true})
}
