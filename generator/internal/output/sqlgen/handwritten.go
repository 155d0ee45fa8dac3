package sqlgen

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// handwritten makes a CTE of each input, and one of the user's text. That is not indented, since a literal may span lines.
func (p *printer) handwritten(r *ir.Handwritten) *block {
	names := map[*ir.HandwrittenInput]string{}
	var text strings.Builder
	for i, input := range r.Inputs {
		if names[input] == "" {
			var list selection
			for _, column := range input.Columns {
				list.outputs = append(list.outputs, output{column.Name, column.Value})
			}
			names[input] = p.sealAs(p.build(input.Rows), p.partName(input.Name), list, nil).from[0].table.name
		}
		text.WriteString(r.Pieces[i] + naming.Quote(names[input]))
	}
	text.WriteString(r.Pieces[len(r.Inputs)])

	t := &table{name: p.cteNames.Claim(p.partName("override")), isCTE: true}
	t.text = fixedText(identifier(t.name))
	for _, column := range r.Columns {
		t.columns = append(t.columns, output{column.Name, column})
	}
	p.ctes = append(p.ctes, cte{name: t.name, rows: r, origin: p.step, body: text.String(), isTemplate: true})
	return reading(t)
}

// definition spells a CTE as the text of a dbt file.
func (c cte) definition() string {
	if c.isTemplate {
		return asTemplate(identifier(c.name)) + " as (\n" + c.body + "\n)"
	}
	return asTemplate(identifier(c.name) + " as (\n" + indent(c.body) + "\n)")
}
