package compile

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/sqlgen"
)

// Replan plans the same estate on other premises. It leaves the result as it is.
func (r *Result) Replan(dbt *project.Project, premises plan.Premises) *plan.Plan {
	return plan.Make(r.Run.Estate, dbt, premises, sqlgen.Measure)
}
