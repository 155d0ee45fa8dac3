package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Declared is what a load's SQL leaves to the macro kettle_load, which finds it in the model's config and YAML.
type Declared struct {
	// Columns are the table's. The macro casts to their types.
	Columns []Column
	Limits  []ir.Limits
	// Unique lists the keys that the rows must not repeat.
	Unique [][]string
	// Batch is set where the model selects a step's input, and the macro works out the changes.
	Batch *ir.Batch
}

// TableColumns lists the columns of the model's table. Those that a load selects may have other types, or be others.
func (m *Model) TableColumns() []Column {
	if m.Declared != nil {
		return m.Declared.Columns
	}
	return m.Columns
}

// sharing says what reads the nodes of the estate's writes and checks.
type sharing struct {
	readers map[ir.Relation]int
	// passesOn holds the steps whose output, or whose written rows, something reads.
	passesOn map[*ir.Origin]bool
}

func (p *planner) findSharing() sharing {
	found := sharing{readers: map[ir.Relation]int{}, passesOn: map[*ir.Origin]bool{}}
	var roots []ir.Relation
	for rows := range p.sinks {
		if rows != nil {
			roots = append(roots, rows)
		}
	}
	for _, rows := range ir.PostOrder(nil, roots...) {
		for _, child := range ir.Children(rows) {
			found.readers[child]++
			if named, ok := child.(*ir.Named); ok && named.Role != ir.Part {
				found.passesOn[named.Origin] = true
			}
		}
	}
	return found
}

// shortenLoads leaves to the macro kettle_load what that can do for each load.
func (p *planner) shortenLoads() {
	shared := p.findSharing()
	for _, model := range p.loads {
		write := model.Load.Last.Write
		if !table.IsDeclared(schemaOf(model.Load)) || shared.readers[write.Rows] > 0 {
			continue
		}
		if batch := batchOf(model, shared); batch != nil {
			model.Declared = &Declared{Columns: model.Columns, Limits: batch.Limits, Batch: batch}
			model.Rows, model.Columns, p.sinks[batch.Rows] = batch.Rows, nil, true
			for _, column := range batch.Columns {
				model.Columns = append(model.Columns, Column{naming.Folded(column.Name), column.Value})
			}
		} else if selectsOnly(model.Rows, write.Rows) {
			p.declareColumns(model, shared)
		}
	}
}

// batchOf gives the short form of a load that is one write, or nil. Later steps get a dimension's keys from the long form.
func batchOf(model *Model, shared sharing) *ir.Batch {
	last := model.Load.Last
	write := last.Write
	if model.Effect != Merge || write.Batch == nil || write.Batch.StandsFor != write.Rows || last.Schema != model.Load.Table.Last.Schema ||
		write.Effect == ir.Dimension && shared.passesOn[write.Origin] {
		return nil
	}
	return write.Batch
}

// selectsOnly reports whether some rows are others, with more columns at most.
func selectsOnly(rows, others ir.Relation) bool {
	extend, ok := rows.(*ir.Extend)
	return rows == others || ok && selectsOnly(extend.Input, others)
}

// tail is the last nodes of a write, from its Named down. Nothing else reads them, and none drops some rows and keeps others.
type tail []ir.Relation

func (p *planner) tailOf(write *ir.Write, shared sharing) tail {
	nodes := tail{write.Rows}
	for {
		rows := ir.Inputs(nodes[len(nodes)-1])[0]
		belongs := shared.readers[rows] == 1 && !p.sinks[rows]
		switch r := rows.(type) {
		case *ir.Extend:
		case *ir.Named:
			belongs = belongs && r.Origin == write.Origin && r.Role == ir.Part && !r.Verbatim && !r.Store
		case *ir.Filter:
			belongs = belongs && (table.IsRefusal(r) || len(p.Mentions(r.Where)) == 0)
		default:
			belongs = false
		}
		if !belongs {
			return nodes
		}
		nodes = append(nodes, rows)
	}
}

// declareColumns takes the casts, the checks of values and those of keys out of a load that is one write's rows.
func (p *planner) declareColumns(model *Model, shared sharing) {
	last := model.Load.Last
	declared, nodes := &Declared{Columns: model.Columns}, p.tailOf(last.Write, shared)
	dropped := declared.takeKeyChecks(model, nodes)
	uses := map[*ir.Column]int{}
	for _, rows := range slices.Concat(nodes, aboveWrite(model)) {
		for _, e := range ir.Exprs(rows) {
			for _, column := range p.Mentions(e) {
				if !dropped[rows] {
					uses[column]++
				}
			}
		}
	}
	into := map[*ir.Column]ir.TableColumn{}
	for i, column := range model.Columns {
		uses[column.Value]++
		into[column.Value] = last.Schema.Columns[i]
	}
	successors := map[*ir.Column]ir.Binding{}
	for _, rows := range slices.Backward(slices.Concat(aboveWrite(model), nodes)) {
		eachDefinition(rows, func(column *ir.Column, stored ir.Expr) {
			to, isWritten := into[column]
			if value, limits := table.Unchecked(stored, to.Type); isWritten && uses[column] == 1 && value != stored {
				successors[column], declared.Limits = ir.Bind(column.Name, value), table.WithLimits(declared.Limits, to.Name, limits...)
			}
		})
	}
	if len(successors) == 0 && len(dropped) == 0 {
		return
	}
	r := withoutChecks(slices.Concat(nodes, aboveWrite(model)), dropped, successors)
	model.Declared, model.Rows, model.Columns = declared, r.Rows(model.Rows), slices.Clone(model.Columns)
	for i, column := range model.Columns {
		model.Columns[i].Value = r.Column(column.Value)
	}
	p.sinks[r.Rows(last.Write.Rows)] = true
}

// aboveWrite lists the nodes with which a load gives a write's rows the table's columns.
func aboveWrite(model *Model) (nodes tail) {
	for rows := model.Rows; rows != model.Load.Last.Write.Rows; rows = ir.Inputs(rows)[0] {
		nodes = append(nodes, rows)
	}
	return nodes
}

// withoutChecks gives the rewriter that leaves out some nodes of a tail, and gives some of its columns other values.
func withoutChecks(nodes tail, dropped map[ir.Relation]bool, successors map[*ir.Column]ir.Binding) *ir.Rewriter {
	return &ir.Rewriter{
		Skip: func(rows ir.Relation) bool { return !slices.Contains(nodes, rows) },
		Expr: func(old, rebuilt ir.Expr) ir.Expr {
			if column, ok := old.(*ir.Column); ok && successors[column].Column != nil {
				return successors[column].Column
			}
			return rebuilt
		},
		Relation: func(old, rebuilt ir.Relation) ir.Relation {
			if dropped[old] {
				return ir.Inputs(rebuilt)[0]
			}
			extend, ok := old.(*ir.Extend)
			if !ok {
				return rebuilt
			}
			bindings := slices.Clone(extend.Bindings)
			for i, binding := range bindings {
				if successor, changes := successors[binding.Column]; changes {
					bindings[i] = successor
				}
			}
			return &ir.Extend{Input: ir.Inputs(rebuilt)[0], Bindings: bindings}
		},
	}
}

// takeKeyChecks declares the unique keys that a tail checks just as the macro does, and returns the nodes that check them.
func (d *Declared) takeKeyChecks(model *Model, nodes tail) map[ir.Relation]bool {
	dropped := map[ir.Relation]bool{}
	last := model.Load.Last
	for i := len(nodes) - 1; i >= 0; i-- {
		check, ok := table.KeyCheckAt(nodes[i], last)
		if !ok || len(check.Nodes) > len(nodes)-i || !checksAsMacro(model.Load, model.Effect, check.Stored) {
			continue
		}
		d.Unique = append(d.Unique, check.Key)
		for _, limits := range check.Limits {
			d.Limits = table.WithLimits(d.Limits, limits.Column, limits.Options...)
		}
		for _, rows := range check.Nodes {
			dropped[rows] = true
		}
	}
	return dropped
}

// checksAsMacro reports whether a check looks for keys in the rows that the load leaves in the table. Stored is nil if it looks in none.
func checksAsMacro(load *link.Load, effect Effect, stored *ir.Version) bool {
	switch effect {
	case Append:
		return stored == load.First.Previous
	case Replace:
		isEmptied := stored != nil && stored.Write != nil && stored.Write.Effect == ir.Replace && ir.IsEmpty(stored.Write.Rows)
		return stored == nil || isEmptied && stored == load.Last.Previous
	default:
		return false
	}
}
