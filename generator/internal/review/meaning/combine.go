package meaning

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const ifMatched = "if_matched"

func (w *walker) join(r *ir.Join, at position) *rows {
	kind, first, second := r.Kind, r.Left, r.Right
	if kind == ir.RightJoin {
		kind, first, second = ir.LeftJoin, second, first
	}
	isOuter := kind == ir.LeftJoin || kind == ir.FullJoin
	leftAt, rightAt := at, at
	if isOuter {
		rightAt = at.below("")
	}
	if kind == ir.FullJoin {
		leftAt = at.below("")
	}
	left := w.walk(first, leftAt)
	rightAt.outer = left
	right := w.walk(second, rightAt)
	both := newRows(at, union(left.sources, right.sources)...)
	maps.Copy(both.columns, left.columns)
	maps.Copy(both.columns, right.columns)
	conditions := w.conditions(r.On, both, at)
	if !isOuter {
		for _, condition := range conditions {
			w.keep(condition, at)
		}
		return both
	}

	out := newRows(at, both.sources...)
	maps.Copy(out.columns, left.columns)
	joined, says := out.optional(right), "Looks up %s, and keeps rows with no match"
	if kind == ir.FullJoin {
		sides := []string{out.optional(left), joined}
		slices.Sort(sides)
		joined, says = strings.Join(sides, " with "), "Joins %s, and keeps the rows of either that have no match"
		leftAt.scope.text = "before the full join of " + joined
	}
	rightAt.scope.text = "before the " + string(kind) + " of " + joined
	var matching []*term
	for _, condition := range conditions {
		if kind == ir.LeftJoin && len(condition.sources) > 0 && len(union(condition.sources, right.sources)) == len(right.sources) {
			w.keep(condition, rightAt)
		} else {
			matching = append(matching, condition)
		}
	}
	if len(matching) == 0 {
		matching = []*term{constant(ir.Bool(true))}
	}
	says = strings.Replace(says, "%s", joined+" on "+strings.Join(texts(matching), " and "), 1)
	for _, condition := range matching {
		w.note(Fact{Kind: Join, Text: string(kind) + " " + joined + " on " + condition.text, Says: says, PassesNulls: condition.passesNulls}, at, nil)
		says = ""
	}
	return out
}

// optional takes in the columns of a side that may be missing, and returns the side's name.
func (r *rows) optional(side *rows) string {
	name := cmp.Or(strings.Join(side.sources, " and "), "one row")
	for column, value := range side.columns {
		r.define(column, func() *term {
			t := value()
			if t.keepsNull() {
				return t
			}
			marked := call(ifMatched, &term{text: name, sources: side.sources}, t)
			marked.step = t.step
			return marked
		})
	}
	return name
}

func (w *walker) setOp(r *ir.SetOp, at position) *rows {
	order := make([]int, len(r.Inputs))
	for i := range order {
		order[i] = i
	}
	if r.Kind != ir.Except && r.Kind != ir.ExceptAll {
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Compare(w.signature(r.Inputs[a], r.From[a]), w.signature(r.Inputs[b], r.From[b]))
		})
	}
	out := newRows(at)
	branches, names := make([]*rows, len(order)), make([]string, len(order))
	for n, i := range order {
		below := at.below("")
		branches[n] = w.walk(r.Inputs[i], below)
		out.sources, names[n] = union(out.sources, branches[n].sources), cmp.Or(strings.Join(branches[n].sources, " and "), "one row")
		below.scope.text = "in the branch of " + names[n]
	}
	for j, column := range r.Columns {
		out.define(column, func() *term {
			values := make([]*term, len(order))
			for n, i := range order {
				values[n] = branches[n].column(r.From[i][j])
			}
			if len(distinct(values)) == 1 {
				return values[0]
			}
			return call("either", values...)
		})
	}
	text := string(r.Kind) + " of " + strings.Join(names, ", ")
	if r.Kind != ir.UnionAll {
		text += " by " + list(distinct(w.values(ir.AsExprs(r.Columns), out, at)))
	}
	w.note(Fact{Kind: Join, Text: text, Says: "Takes the " + text}, at, nil)
	return out
}

func (w *walker) signature(relation ir.Relation, columns []*ir.Column) string {
	if _, known := w.signatures[relation]; !known {
		outputs := make([]Output, len(columns))
		for i, column := range columns {
			outputs[i] = Output{Value: column}
		}
		alone := w.newWalker(w.shared)
		alone.outputs(relation, outputs)
		w.signatures[relation] = Signature(alone.facts())
	}
	return w.signatures[relation]
}

// Signature orders sets of facts: by their sources first, so that a small edit seldom changes the order.
func Signature(facts []Fact) string {
	var lines []string
	for _, kind := range Kinds {
		start := len(lines)
		for _, fact := range facts {
			if fact.Kind == kind {
				lines = append(lines, fact.Text+" "+fact.Where)
			}
		}
		slices.Sort(lines[start:])
	}
	return strings.Join(lines, "\n")
}
