package plan

import (
	"cmp"
	"path"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const longestFormerName = 100

// keepMentionedNames leaves a model the longer name that earlier releases gave it, for as long as the user's own files
// have that name in them. It returns the other models.
func (p *planner) keepMentionedNames(models []*Model, taken naming.Taken) (others []*Model) {
	var overrides strings.Builder
	for _, rows := range p.order {
		if override, ok := rows.(*ir.Handwritten); ok {
			overrides.WriteString(strings.Join(override.Pieces, " "))
		}
	}
	former := naming.Taken{}
	for i, name := range shortest(models, formerNames) {
		name = former.Claim(name)
		if p.project.GeneratedNames[name] || strings.Contains(overrides.String(), name+"'") || strings.Contains(overrides.String(), name+`"`) {
			models[i].Name = taken.Claim(name)
		} else {
			others = append(others, models[i])
		}
	}
	return others
}

func formerNames(model *Model) []string {
	origin := model.Origin
	step := naming.ASCII(origin.Step)
	if model.part != "" {
		step += "__" + naming.ASCII(model.part)
	}
	if model.Kind == Test {
		step += testSuffix
	}
	pipeline := naming.ASCII(origin.Pipeline)
	var names []string
	for _, middle := range []string{
		pipeline,
		naming.ASCII(cmp.Or(strings.Trim(path.Dir(origin.At.File), "."), origin.Package)) + "_" + pipeline,
		pipeline + "_" + naming.ASCII(caller(origin)),
		pipeline + "_" + naming.Digest(identity(model)),
	} {
		name := silverPrefix + naming.Identifier(origin.Package) + "__" + middle + "__" + step
		if len(name) > longestFormerName {
			name = strings.ToValidUTF8(name[:longestFormerName-7], "") + "_" + naming.Digest(name)
		}
		names = append(names, name)
	}
	return names
}
