package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const (
	silverPrefix = "pentaho__"
	testSuffix   = "__test"
)

// name gives every model the shortest of its names that no other model wants.
func (p *planner) name() {
	var others []*Model
	for _, model := range p.Models {
		if model.Kind != Gold {
			others = append(others, model)
			continue
		}
		table := model.Table
		model.Name, model.ShortName = cmp.Or(table.Ejected, "gold__"+table.Alias), table.Alias
		model.Alias, model.SharesName = table.Alias, table.SharesName
	}
	// Only one step that is run twice in the same way is told apart by a number.
	taken := naming.Taken{}
	unnamed := p.keepMentionedNames(others, taken)
	for i, name := range shortest(unnamed, silverNames) {
		unnamed[i].Name = taken.Claim(name)
	}
	for _, model := range others {
		model.ShortName = ColumnName(cmp.Or(model.part, model.Origin.Step))
	}
}

// shortest moves all that want one name on to their next, until they differ or have no other.
func shortest[T comparable](all []T, choices func(T) []string) []string {
	lists := map[T][]string{}
	for _, one := range all {
		lists[one] = choices(one)
	}
	for moved := true; moved; {
		moved = false
		wanting := map[string][]T{}
		for _, one := range all {
			wanting[lists[one][0]] = append(wanting[lists[one][0]], one)
		}
		for _, rivals := range wanting {
			for _, one := range rivals {
				differs := func(other T) bool { return !slices.Equal(choices(other), choices(one)) }
				if len(lists[one]) > 1 && slices.ContainsFunc(rivals, differs) {
					lists[one], moved = lists[one][1:], true
				}
			}
		}
	}
	names := make([]string, len(all))
	for i, one := range all {
		names[i] = lists[one][0]
	}
	return names
}

// silverNames gives first the name that depends on the model's own step alone, and then those for a file that is run twice.
func silverNames(model *Model) []string {
	origin := model.Origin
	name := silverName{pkg: naming.Identifier(origin.Package), file: naming.ASCII(origin.Pipeline), step: naming.ASCII(origin.Step)}
	if folder := strings.Trim(path.Dir(origin.At.File), "./"); folder != "" {
		name.folder = naming.ASCII(folder)
	}
	if model.part != "" {
		name.part = naming.ASCII(model.part)
	}
	if model.Kind == Test {
		name.suffix = testSuffix
	}
	called, marked := name, name
	if len(origin.Calls) > 0 {
		called.caller = naming.ASCII(caller(origin))
	}
	marked.caller = naming.Digest(identity(model))
	return []string{name.String(), called.String(), marked.String()}
}

func caller(origin *ir.Origin) string {
	if len(origin.Calls) == 0 {
		return ""
	}
	return origin.Calls[len(origin.Calls)-1]
}

func identity(model *Model) string {
	origin := model.Origin
	return strings.Join(slices.Concat([]string{origin.At.File, origin.Pipeline, origin.Step, model.part}, origin.Calls), "\n")
}
