package bind

import (
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A recursive CTE is spelled out level by level. Trino computes a CTE again for each use, so the rows so far are stored after
// every few levels, and the next level starts from that table.
const (
	deepestLevel   = 15
	levelsInOneRun = 4
)

var limitedDepth = diag.Define(diag.Code{
	ID: "K341", Title: "a recursion is at most 15 levels deep",
	Doc:     "A recursive query is spelled out for 15 levels below its first rows. Data that goes deeper, or goes round in a circle, fails the build.",
	Example: "A chain of managers.",
})

// recursion is a recursive CTE while it is being lowered.
type recursion struct {
	*syntax.CTE
	at place
	// first holds the rows that it starts with, and steps the selects that make each level of the one before.
	first    *Result
	steps    []syntax.Body
	distinct bool
}

func (b *Binder) recursive(cte *syntax.CTE, at place) *Result {
	whole := b.ctes[cte]
	defer func() { b.ctes[cte] = whole }()
	b.ctes[cte] = func() *Result { return b.refuseRecursion() }
	r := b.startRecursion(cte, at)
	if b.Err() != nil {
		return r.first
	}
	if counted := b.counted(r); counted != nil {
		return counted
	}
	b.Notes.Add(limitedDepth, "")
	parts, latest := []*Result{atLevel(r.first, 0)}, r.first
	for level := 1; ; level++ {
		if latest = b.nextLevel(r, latest, level); b.Err() != nil {
			return r.first
		}
		if parts = append(parts, atLevel(latest, level)); level > deepestLevel {
			return b.withinDepth(r, b.unionAll(parts, at))
		}
		if level%levelsInOneRun == 0 {
			all := b.unionAll(parts, at)
			all.Rows = &ir.Named{Input: all.Rows, Name: fmt.Sprintf("%s to level %d", cte.Name, level), Fields: all.Stream().Fields, Store: true}
			parts, latest = []*Result{all}, withoutLevel(all)
			latest.Rows = &ir.Filter{Input: all.Rows, Where: ir.Eq(levelOf(all), ir.Whole(int64(level)))}
		}
	}
}

func (b *Binder) refuseRecursion() *Result {
	b.Refuse("a recursive CTE that is not a UNION of first rows and of plain selects, each of which joins it once,")
	return &Result{Rows: ir.OneRow()}
}

func (b *Binder) startRecursion(cte *syntax.CTE, at place) *recursion {
	r := &recursion{CTE: cte, at: at}
	union, ok := cte.Query.Body.(*syntax.SetOp)
	if !ok || union.Kind != ir.Union && union.Kind != ir.UnionAll || cte.Query.Order != nil || cte.Query.Limit != nil || cte.Query.Offset != nil || at.outer != nil {
		r.first = b.refuseRecursion()
		return r
	}
	b.declare(cte.Query.With, at)
	var starts []*Result
	for _, body := range branches(union) {
		switch joined := b.timesJoined(body, cte); joined {
		case 0:
			starts = append(starts, b.body(body, at))
		case 1:
			r.steps = append(r.steps, body)
		default:
			b.refuseRecursion()
		}
	}
	if len(starts) == 0 || len(r.steps) == 0 {
		starts = []*Result{b.refuseRecursion()}
	}
	r.first, r.distinct = b.unionAll(starts, at), union.Kind == ir.Union
	b.renameOutputs(r.first, cte.Columns)
	r.first.Rows = &ir.Named{Input: r.first.Rows, Name: cte.Name + " level 0", Fields: r.first.Stream().Fields}
	return r
}

// timesJoined counts the uses of a CTE in a select's FROM. It is -1 for a select that looks at several rows of it at once.
func (b *Binder) timesJoined(body syntax.Body, cte *syntax.CTE) (count int) {
	switch body := body.(type) {
	case *syntax.Query:
		if count = b.timesJoined(body.Body, cte); count > 0 && (body.Limit != nil || body.Offset != nil) {
			return -1
		}
	case *syntax.Select:
		for _, joined := range syntax.Tables(body.From) {
			if joined.CTE == cte {
				count++
			}
		}
		foldsRows := func(entry syntax.Item) bool {
			return syntax.Any(entry.Value, func(e syntax.Expr) bool {
				call, ok := e.(*syntax.Call)
				return ok && (call.Over != nil || b.isAggregate(call))
			})
		}
		if count > 0 && (body.GroupBy != nil || body.DistinctOn != nil || slices.ContainsFunc(body.Items, foldsRows)) {
			return -1
		}
	}
	return count
}

func (b *Binder) nextLevel(r *recursion, previous *Result, level int) *Result {
	b.ctes[r.CTE] = func() *Result { return previous }
	var made []*Result
	for _, step := range r.steps {
		rows := b.body(step, r.at)
		if b.requireInOrder(rows); len(rows.Outputs) != len(r.first.Outputs) {
			b.Fail(diag.KettleFails.Gapf("the parts of the CTE %s have %d and %d columns", r.Name, len(r.first.Outputs), len(rows.Outputs)))
			return previous
		}
		next := &Result{Rows: rows.Rows, each: rows.each}
		for i, first := range r.first.Outputs {
			next.add(first.Name, b.InTypeOf(first.Name, rows.Outputs[i].Value.Held(rows.Outputs[i].Column), first.Value, first.Column))
		}
		made = append(made, next)
	}
	next := b.unionAll(made, r.at)
	if r.distinct {
		b.distinct(next)
	}
	next.Rows = &ir.Named{Input: next.Rows, Name: fmt.Sprintf("%s level %d", r.Name, level), Fields: next.Stream().Fields}
	return next
}

// unionAll knows nothing of the order of its rows.
func (b *Binder) unionAll(inputs []*Result, at place) *Result {
	copies := make([]*Result, len(inputs))
	for i, input := range inputs {
		copies[i] = new(*input)
	}
	if len(copies) == 1 {
		b.requireInOrder(copies[0])
		return copies[0]
	}
	result, _ := b.combine(ir.UnionAll, copies, at)
	return result
}

// atLevel adds the level as a last output.
func atLevel(rows *Result, level int) *Result {
	with := &Result{Rows: rows.Rows, Outputs: slices.Clone(rows.Outputs), each: rows.each}
	with.add("recursion_level", scalar.Value{Expr: ir.Whole(int64(level))})
	return with
}

func levelOf(rows *Result) *ir.Column { return rows.Outputs[len(rows.Outputs)-1].Column }

func withoutLevel(rows *Result) *Result {
	return &Result{Rows: rows.Rows, Outputs: slices.Clone(rows.Outputs[:len(rows.Outputs)-1]), each: rows.each}
}

// withinDepth fails if the level past the deepest has brought a row. The result is stored, so that no filter can hide that row.
func (b *Binder) withinDepth(r *recursion, all *Result) *Result {
	result, level := withoutLevel(all), levelOf(all)
	if r.distinct {
		b.distinct(result)
		first, group := ir.Bind("recursion_level", ir.Min(level)), result.Rows.(*ir.Group)
		group.Bindings, level = append(group.Bindings, first), first.Column
	}
	deepest := result.compute("deepest_level", &ir.Window{Func: "max", Args: []ir.Expr{level}, Type: level.Type})
	message := fmt.Sprintf("The recursive query %s goes more than %d levels deep", r.Name, deepestLevel)
	checked := table.Refuse(result.Stream(), ir.Compare(ir.OpGt, deepest, ir.Whole(deepestLevel)), message)
	result.Rows, result.assumed = checked.Stored(r.Name).Rows, ir.Ascending(level)
	return result
}
