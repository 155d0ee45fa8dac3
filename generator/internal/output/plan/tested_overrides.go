package plan

import "github.com/ekos-gen/ekos-gen/generator/ir"

// testedOverride gives the user's query that a node holds alone, as it does where the query has unit tests, or nil.
func testedOverride(rows ir.Relation) *ir.Handwritten {
	named, ok := rows.(*ir.Named)
	if !ok || !named.Whole {
		return nil
	}
	for rows = named.Input; ; {
		switch r := rows.(type) {
		case *ir.Extend:
			rows = r.Input
		case *ir.Handwritten:
			return r
		default:
			return nil
		}
	}
}

// cutTestedOverrides makes models of such a query and of each of its inputs, since dbt can test only a whole model.
func (p *planner) cutTestedOverrides() {
	for _, rows := range p.order {
		if query := testedOverride(rows); query != nil {
			for _, input := range query.Inputs {
				if named, ok := input.Rows.(*ir.Named); ok {
					p.store(named, View)
				}
			}
			p.store(rows.(*ir.Named), View)
		}
	}
}

// TestedOverride gives the query that a model holds for its unit tests, and the names of the models of its inputs. It gives nil
// for any other model.
func (p *Plan) TestedOverride(model *Model) (query *ir.Handwritten, inputs []string) {
	if query = testedOverride(model.Rows); query == nil || p.modelOf[model.Rows] != model {
		return nil, nil
	}
	for _, input := range query.Inputs {
		if p.modelOf[input.Rows] == nil {
			return nil, nil
		}
		inputs = append(inputs, p.modelOf[input.Rows].Name)
	}
	return query, inputs
}
