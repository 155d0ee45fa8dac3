package emit

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/sqlgen"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
)

// assumptions spells the checks of what a model takes for granted of its landed tables.
func (e *emitter) assumptions(model *plan.Model) string {
	var out strings.Builder
	for _, assumed := range e.plan.Assumptions(model) {
		var columns, optional []string
		for _, column := range assumed.Columns {
			columns = append(columns, "\n    "+jinja.String(naming.Folded(column.Name))+": "+jinja.String(column.Accepts))
			if column.DefaultsToNull {
				optional = append(optional, jinja.String(naming.Folded(column.Name)))
			}
		}
		args := []string{sqlgen.Locate(assumed.Place), "{" + strings.Join(columns, ",") + "\n}"}
		if assumed.Listed {
			args = append(args, "no_others=true")
		}
		if assumed.Ordered {
			args = append(args, "in_order=true")
		}
		if len(optional) > 0 {
			args = append(args, "no_default=["+strings.Join(optional, ", ")+"]")
		}
		if assumed.Gold != nil {
			args = append(args, "until="+jinja.String(assumed.Gold.Name))
		}
		out.WriteString("{{ " + e.call("kettle_assume", args...) + " }}\n\n")
	}
	return out.String()
}
