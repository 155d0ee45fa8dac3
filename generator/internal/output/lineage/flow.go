package lineage

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// mostNamed bounds the lists of a Flow, and so the work for each expression.
const mostNamed = 4

// Few is the start of a list.
type Few[T comparable] struct {
	Items []T
	// More is set where some are left out.
	More bool
}

func (f Few[T]) with(items ...T) Few[T] {
	for _, item := range items {
		switch {
		case slices.Contains(f.Items, item):
		case len(f.Items) == mostNamed:
			f.More = true
		default:
			f.Items = append(slices.Clip(f.Items), item)
		}
	}
	return f
}

func (f Few[T]) and(other Few[T]) Few[T] {
	f.More = f.More || other.More
	return f.with(other.Items...)
}

// Source is a column of a table that a step reads.
type Source struct {
	Table  *ir.Table
	Column string
}

// Flow is where a column's values come from. It is empty for one that holds only nulls.
type Flow struct {
	Sources Few[Source]
	// Computed are the steps that compute them. With none, those of the sources are copied.
	Computed Few[*ir.Origin]
	// Set are the steps that give constants.
	Set Few[*ir.Origin]
}

func (f Flow) and(other Flow) Flow {
	return Flow{f.Sources.and(other.Sources), f.Computed.and(other.Computed), f.Set.and(other.Set)}
}

func (f Flow) isConstant() bool { return len(f.Sources.Items) == 0 && len(f.Computed.Items) == 0 }

// computedIn is the flow of what a step computes from this one.
func (f Flow) computedIn(step *ir.Origin) Flow {
	return Flow{Sources: f.Sources, Computed: f.Computed.with(step)}
}

// Tracer finds flows. It follows each column of the IR once.
type Tracer struct {
	graph *Graph
	flows map[*ir.Column]Flow
	// written holds the table of each step that writes one.
	written map[*ir.Origin]*ir.Table
}

// NewTracer makes a tracer for the tables of one estate.
func NewTracer() *Tracer {
	return &Tracer{graph: NewGraph(), flows: map[*ir.Column]Flow{}, written: map[*ir.Origin]*ir.Table{}}
}

// Table gives the flows of all writes up to a version, by their columns' names in lower case.
func (t *Tracer) Table(last *ir.Version) map[string]Flow {
	var writes []*ir.Write
	for version := last; version.Write != nil; version = version.Previous {
		if write := version.Write; write.Rows != nil && !ir.IsEmpty(write.Rows) {
			writes = append(writes, write)
			t.written[write.Origin] = last.Table
			t.graph.Add(write)
		}
	}
	flows := map[string]Flow{}
	for _, write := range slices.Backward(writes) {
		for _, written := range write.Columns {
			name, flow := strings.ToLower(written.Name), t.column(written.Value)
			// A value that a write takes from the stored row has come from another write.
			flow.Sources.Items = slices.DeleteFunc(slices.Clone(flow.Sources.Items), func(source Source) bool {
				return source.Table == last.Table && strings.EqualFold(source.Column, name)
			})
			flows[name] = flows[name].and(flow)
		}
	}
	return flows
}

func (t *Tracer) column(column *ir.Column) Flow {
	flow, done := t.flows[column]
	if done {
		return flow
	}
	t.flows[column] = flow
	definition := t.graph.Of(column)
	switch rows := definition.Rows.(type) {
	case *ir.Scan:
		flow.Sources = flow.Sources.with(Source{definition.Scanned.Table, column.Name})
	case *ir.Handwritten:
		// Nothing reads the user's SQL, so any column may be among its sources.
		flow = flow.computedIn(definition.Step)
		flow.Sources.More = true
	case *ir.Group:
		flow = t.expr(t.groupedBy(rows, definition.Values[0]), definition.Step)
	case *ir.Series, *ir.Unnest:
		flow = t.all(definition.Values, definition.Step).computedIn(definition.Step)
	default:
		flow = t.all(definition.Values, definition.Step)
	}
	t.flows[column] = flow
	return flow
}

// groupedBy sees through the max that picks one spelling of a group's own key, and returns any other value as it is.
func (t *Tracer) groupedBy(group *ir.Group, value ir.Expr) ir.Expr {
	pick, ok := value.(*ir.Aggregate)
	if !ok || pick.Func != "max" && pick.Func != "min" {
		return value
	}
	for _, key := range group.Keys {
		for _, made := range t.graph.Of(key).Values {
			for operands := []ir.Expr{made}; len(operands) > 0; operands = ir.Operands(operands[0]) {
				if operands[0] == pick.Args[0] {
					return operands[0]
				}
			}
		}
	}
	return value
}

var storingSteps = []string{"TableOutput", "InsertUpdate", "Update", "SynchronizeAfterMerge", "DimensionLookup", "CombinationLookup"}

// onlyStores reports whether a step does no more with its fields than to convert and compare them for a table.
func onlyStores(step *ir.Origin) bool {
	return slices.Contains(storingSteps, step.Type) || strings.HasSuffix(step.Type, "BulkLoader")
}

// arrivesAt reports whether a flow holds a field that comes to a step, as opposed to what the step makes of its own table.
func (f Flow) arrivesAt(step *ir.Origin, table *ir.Table) bool {
	isOther := func(other *ir.Origin) bool { return other != step }
	return slices.ContainsFunc(f.Computed.Items, isOther) || slices.ContainsFunc(f.Set.Items, isOther) ||
		slices.ContainsFunc(f.Sources.Items, func(source Source) bool { return source.Table != table })
}

func (t *Tracer) all(values []ir.Expr, step *ir.Origin) (flow Flow) {
	for _, value := range values {
		flow = flow.and(t.expr(value, step))
	}
	return flow
}

// These hand on their first argument, as it is or as a column of another type holds it.
var (
	passingMacros = []*intrinsic.Func{
		intrinsic.Store, intrinsic.EmptyAsNull, intrinsic.BlankAsEmpty, intrinsic.First, intrinsic.Last, intrinsic.Timestamp, intrinsic.Real,
		intrinsic.WidenReal, intrinsic.WallClock, intrinsic.ExistingTime, intrinsic.DoubleAsStoredDecimal, intrinsic.DoubleAsStoredText,
		intrinsic.SQLInexact, intrinsic.NotNaN, intrinsic.NarrowText,
	}
	pickingFunctions = []string{"first_value", "last_value", "any_value"}
)

// expr leaves out what only picks, orders or groups the rows.
func (t *Tracer) expr(e ir.Expr, step *ir.Origin) Flow {
	operands, passes := ir.Operands(e), false
	switch e := e.(type) {
	case *ir.Column:
		return t.column(e)
	case *ir.Literal:
		if e.Null {
			return Flow{}
		}
		return Flow{Set: Few[*ir.Origin]{}.with(step)}
	case *ir.Case:
		return t.choice(e, step)
	case *ir.Cast:
		passes = true
	case *ir.Subquery:
		if passes = e.Kind == ir.Scalar; passes {
			operands = []ir.Expr{e.Column}
		}
	case *ir.Conversion:
		return t.expr(e.Result, step)
	case *ir.Call:
		if passes = e.Func == "nullif" || e.Func == "coalesce"; e.Func == "nullif" {
			operands = operands[:1]
		}
	case *ir.Window:
		operands, passes = e.Args, slices.Contains(pickingFunctions, e.Func)
	case *ir.Aggregate:
		operands, passes = e.Args, slices.Contains(pickingFunctions, e.Func)
	case *ir.Macro:
		if intrinsic.Calls(e, intrinsic.Fail) {
			return Flow{}
		}
		if passes = intrinsic.Calls(e, passingMacros...); passes {
			operands = operands[:1]
		}
	}
	flow := t.all(operands, step)
	if passes {
		return flow
	}
	if onlyStores(step) && flow.arrivesAt(step, t.written[step]) {
		// The step's own constants are the settings of a conversion.
		flow.Set.Items = slices.DeleteFunc(slices.Clone(flow.Set.Items), func(other *ir.Origin) bool { return other == step })
		return flow
	}
	return flow.computedIn(step)
}

// choice takes a case for its value where its other branches give null, fail, or keep a stored value. Any other case
// computes, from its conditions too.
func (t *Tracer) choice(choice *ir.Case, step *ir.Origin) Flow {
	var flow Flow
	var results, conditions []ir.Expr
	for _, when := range choice.Whens {
		results, conditions = append(results, when.Then), append(conditions, when.If)
	}
	if choice.Else != nil {
		results = append(results, choice.Else)
	}
	choices := 0
	for _, result := range results {
		branch := t.expr(result, step)
		if flow = flow.and(branch); !branch.onlyKeeps(t.written[step]) {
			choices++
		}
	}
	if onlyStores(step) || choices <= 1 && !flow.isConstant() || choices == 0 {
		return flow
	}
	return flow.and(t.all(conditions, step)).computedIn(step)
}

// onlyKeeps reports whether a flow brings nothing but a table's own values.
func (f Flow) onlyKeeps(table *ir.Table) bool {
	return len(f.Computed.Items)+len(f.Set.Items) == 0 && !slices.ContainsFunc(f.Sources.Items, func(source Source) bool { return source.Table != table })
}
