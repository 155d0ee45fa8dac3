package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/naming"
)

// longestName leaves room for dbt's suffixes within a metastore's 128 characters.
const longestName = 100

// name gives every model the shortest of its names that no other model wants.
func (p *planner) name() {
	var gold, others []*Model
	for _, model := range p.Models {
		if model.Kind == Gold {
			gold = append(gold, model)
		} else {
			others = append(others, model)
		}
	}
	settle(gold, goldAliases)
	for _, model := range gold {
		model.Alias, model.SharesName = model.Name, model.Name != goldAliases(model)[0] && model.Table.Export == nil
		model.Name, model.ShortName = cmp.Or(model.Table.Ejected, "gold__"+model.Alias), model.Alias
	}
	settle(others, silverNames)
	for _, model := range others {
		model.ShortName = ColumnName(cmp.Or(model.part, model.Origin.Step))
	}
}

// settle moves all models that want one name on to their next, until they differ.
// Only one step that is run twice in the same way is told apart by a number.
func settle(models []*Model, choices func(*Model) []string) {
	lists := map[*Model][]string{}
	for _, model := range models {
		lists[model] = choices(model)
	}
	for moved := true; moved; {
		moved = false
		wanting := map[string][]*Model{}
		for _, model := range models {
			wanting[lists[model][0]] = append(wanting[lists[model][0]], model)
		}
		for _, rivals := range wanting {
			for _, model := range rivals {
				differs := func(other *Model) bool { return !slices.Equal(choices(other), choices(model)) }
				if len(lists[model]) > 1 && slices.ContainsFunc(rivals, differs) {
					lists[model], moved = lists[model][1:], true
				}
			}
		}
	}
	taken := naming.Taken{}
	for _, model := range models {
		model.Name = taken.Claim(lists[model][0])
	}
}

func goldAliases(model *Model) []string {
	table := model.Table
	if table.Export != nil {
		return exportAliases(table.Export)
	}
	if table.Settings.Name != "" {
		return []string{naming.Identifier(table.Settings.Name)}
	}
	name, connection := naming.Identifier(table.Name.Name), naming.ASCII(table.Name.Connection)
	prefix := connection
	if table.InOtherSchema {
		prefix = naming.ASCII(table.SourceSchema)
	}
	landing := naming.ASCII(table.Landing.Schema)
	return []string{name, prefix + "_" + name, landing + "_" + name, landing + "_" + name + "_" + naming.Digest(table.Name.String())}
}

func silverNames(model *Model) []string {
	origin := model.Origin
	step := naming.ASCII(origin.Step)
	if model.part != "" {
		step += "__" + naming.ASCII(model.part)
	}
	if model.Kind == Test {
		step += "__test"
	}
	pipeline := naming.ASCII(origin.Pipeline)
	caller := ""
	if len(origin.Calls) > 0 {
		caller = origin.Calls[len(origin.Calls)-1]
	}
	identity := strings.Join(slices.Concat([]string{origin.At.File, origin.Pipeline, origin.Step, model.part}, origin.Calls), "\n")
	var names []string
	for _, middle := range []string{
		pipeline,
		naming.ASCII(cmp.Or(strings.Trim(path.Dir(origin.At.File), "."), origin.Package)) + "_" + pipeline,
		pipeline + "_" + naming.ASCII(caller),
		pipeline + "_" + naming.Digest(identity),
	} {
		name := "pentaho__" + naming.Identifier(origin.Package) + "__" + middle + "__" + step
		if len(name) > longestName {
			name = strings.ToValidUTF8(name[:longestName-7], "") + "_" + naming.Digest(name)
		}
		names = append(names, name)
	}
	return names
}
