package simplify

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// knowledge is what holds of a column wherever it is seen. It grows as the nodes are rewritten, children first.
type knowledge struct {
	*survey
	*evidence
	origins map[*ir.Column]*origin
}

// origin says where a column's values come from, and keeps what has been found out about them.
type origin struct {
	// sources are the expressions from one of which each value is taken.
	sources []ir.Expr
	// isBound is set where there is one, and it is computed on the column's own row.
	isBound bool
	// version and declared are set for a column of a table.
	version  *ir.Version
	declared ir.TableColumn
	// over is the rows that a window was computed over, and total says that its order has no ties.
	over  *rowSet
	total proof

	traits    map[trait]proof
	span      *span
	constants *constants
}

func (k *knowledge) define(column *ir.Column, from *origin) {
	if k.definers[column] <= 1 {
		k.origins[column] = from
	}
}

// learn notes the columns that a node defines. Those of bindings are noted as they are folded.
func (k *knowledge) learn(rows ir.Relation) {
	switch r := rows.(type) {
	case *ir.Scan:
		for _, column := range r.Columns {
			declared, _ := r.Version.Schema.Column(column.Name)
			k.define(column, &origin{version: r.Version, declared: declared})
		}
	case *ir.Values:
		for i, column := range r.Columns {
			cells := []ir.Expr{}
			for _, row := range r.Rows {
				cells = append(cells, ir.CastTo(row[i], column.Type))
			}
			k.define(column, &origin{sources: cells})
		}
	case *ir.Series:
		k.define(r.Column, &origin{span: &span{1, k.spanOf(r.Count).most}})
	case *ir.Unnest:
		k.define(r.Element, &origin{})
		k.define(r.Position, &origin{span: new(positive)})
	case *ir.Alias:
		for i, column := range r.Columns {
			k.define(column, &origin{sources: []ir.Expr{r.From[i]}})
		}
	case *ir.SetOp:
		for i, column := range r.Columns {
			var branches []ir.Expr
			for _, from := range r.From {
				branches = append(branches, ir.CastTo(from[i], column.Type))
			}
			k.define(column, &origin{sources: branches})
		}
	}
}

// boundTo returns what a column is computed as on its own row, or nil.
func (k *knowledge) boundTo(column *ir.Column) ir.Expr {
	if from := k.origins[column]; from != nil && from.isBound && !k.isOptional[column] {
		return from.sources[0]
	}
	return nil
}

// choices lists the expressions from one of which each value that is not null is taken unchanged.
func choices(expr ir.Expr) ([]ir.Expr, bool) {
	switch e := expr.(type) {
	case *ir.Case:
		return resultsOf(e), true
	case *ir.Conversion:
		return []ir.Expr{e.Result}, true
	case *ir.Subquery:
		return []ir.Expr{e.Column}, e.Kind == ir.Scalar
	case *ir.Call:
		if e.Func == "nullif" {
			return e.Args[:1], true
		}
		return e.Args, e.Func == "coalesce" || e.Func == "greatest" || e.Func == "least"
	case *ir.Aggregate:
		return e.Args[:min(len(e.Args), 1)], slices.Contains([]string{"min", "max", "min_by", "max_by"}, e.Func)
	case *ir.Window:
		if len(e.Args) == 3 {
			return []ir.Expr{e.Args[0], e.Args[2]}, isNeighbour(e)
		}
		return e.Args[:min(len(e.Args), 1)], isNeighbour(e) || isOneOfFrame(e)
	case *ir.Macro:
		if intrinsic.Calls(e, intrinsic.First, intrinsic.Last) {
			return e.Args[:1], true
		}
		return nil, intrinsic.Calls(e, intrinsic.Fail)
	}
	return nil, ir.IsNullLiteral(expr)
}

func isNeighbour(window *ir.Window) bool { return window.Func == "lag" || window.Func == "lead" }

func isOneOfFrame(window *ir.Window) bool {
	return slices.Contains([]string{"first_value", "last_value", "min", "max"}, window.Func)
}

func resultsOf(choice *ir.Case) []ir.Expr {
	results := make([]ir.Expr, 0, len(choice.Whens)+1)
	for _, when := range choice.Whens {
		results = append(results, when.Then)
	}
	if choice.Else != nil {
		results = append(results, choice.Else)
	}
	return results
}

// remembered answers a question about a column once.
func (k *knowledge) remembered(column *ir.Column, asked trait, prove func(*origin) proof) proof {
	from := k.origins[column]
	if from == nil {
		return proof{}
	}
	answer, found := from.traits[asked]
	if !found {
		if answer = prove(from); from.traits == nil {
			from.traits = map[trait]proof{}
		}
		from.traits[asked] = answer
	}
	return answer
}
