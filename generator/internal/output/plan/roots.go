package plan

import (
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// addVersionModels gives a model to each version that is read, and that its gold table never holds.
func (p *planner) addVersionModels() {
	for i := 0; i < len(p.Models); i++ {
		if !p.Models[i].Enabled() {
			continue
		}
		for _, rows := range ir.PostOrder(nil, p.Models[i].Rows) {
			scan, ok := rows.(*ir.Scan)
			if !ok || scan.Version.Write == nil || p.holders[scan.Version] != nil || !p.estate.TableOf(scan.Version).IsBuilt() {
				continue
			}
			version := scan.Version
			whole := p.stateOf(version)
			p.holders[version] = p.add(&Model{
				Origin: version.Write.Origin, part: version.Table.Name.Name, Materialized: Table,
				Rows: whole.rows, Columns: whole.modelColumns(version.Schema),
			})
		}
	}
}

// addTests makes a test of each Abort, and of each check that an enabled load would not make by itself.
func (p *planner) addTests() {
	evaluated := map[ir.Expr]bool{}
	guarding := map[*ir.Assert]bool{}
	for _, model := range p.Models {
		if !model.Enabled() {
			continue
		}
		wanted := columnSet{}
		for _, column := range model.Columns {
			wanted[column.Value] = true
		}
		// Of a batch, the load may use only some rows.
		if model.Declared == nil || model.Declared.Batch == nil {
			markEvaluated(model.Rows, wanted, evaluated)
		}
		for _, guard := range p.guardsOf(model) {
			guarding[guard] = true
		}
	}
	for _, check := range p.estate.Checks {
		assert := check.Assert
		if !check.Explicit && (!guarding[assert] || evaluated[assert.Raiser]) || assert.Gap != nil || ir.IsEmpty(assert.Rows) ||
			len(p.gaps.ofAssert(assert)) > 0 {
			continue
		}
		test := &Model{Kind: Test, Origin: assert.Origin, part: assert.Name, Assert: assert, Rows: assert.Rows}
		names := naming.Taken{}
		for _, field := range assert.Shown {
			if !p.gaps.isUnavailable(field.Column) && !isUntyped(field.Column) {
				test.Columns = append(test.Columns, Column{names.Claim(ColumnName(field.Name)), field.Column})
			}
		}
		p.tests[assert] = p.add(test)
	}
}

// isUntyped reports whether a column's type is that of a bare null, which no engine can show or store.
func isUntyped(column *ir.Column) bool {
	return !column.Type.Known() && !column.Type.Needs.IsSet()
}

// guardsOf lists the asserts that come before a load, or before any write of a disabled table that the user has taken over.
func (p *planner) guardsOf(model *Model) []*ir.Assert {
	var versions []*ir.Version
	if model.Load != nil {
		versions = model.Load.Versions()
	} else if model.Kind == Gold && model.isEjected() && !model.Enabled() {
		for version := model.Table.Last; version.Write != nil; version = version.Previous {
			versions = append(versions, version)
		}
	}
	var asserts []*ir.Assert
	for _, version := range versions {
		for _, guard := range p.estate.Guards[version] {
			asserts = including(asserts, guard.Assert)
		}
	}
	return asserts
}

// markEvaluated finds the expressions that an engine must evaluate on every row of their node to give the wanted columns.
func markEvaluated(root ir.Relation, columns columnSet, evaluated map[ir.Expr]bool) {
	// Nodes that pass their input's columns on share one set with it.
	wantedOf := map[ir.Relation]columnSet{root: columns}
	pass := func(input ir.Relation, wanted columnSet) {
		if wantedOf[input] == nil {
			wantedOf[input] = wanted
			return
		}
		both := maps.Clone(wantedOf[input])
		maps.Copy(both, wanted)
		wantedOf[input] = both
	}
	for _, rows := range slices.Backward(ir.PostOrder(nil, root)) {
		wanted := wantedOf[rows]
		if wanted == nil {
			continue
		}
		switch r := rows.(type) {
		case *ir.Named:
			pass(r.Input, wanted)
		case *ir.Extend:
			for _, binding := range slices.Backward(r.Bindings) {
				if wanted[binding.Column] {
					markUnconditional(binding.Value, wanted, evaluated)
				}
			}
			pass(r.Input, wanted)
		case *ir.Join:
			if r.Kind == ir.LeftJoin {
				pass(r.Left, wanted)
			}
		case *ir.Alias:
			pass(r.Input, wanted.behind(r.Columns, r.From))
		case *ir.SetOp:
			for i, input := range r.Inputs {
				if r.Kind == ir.UnionAll {
					pass(input, wanted.behind(r.Columns, r.From[i]))
				}
			}
		}
	}
}

// behind gives the columns that those of the set come from.
func (s columnSet) behind(columns, from []*ir.Column) columnSet {
	inner := columnSet{}
	for i, column := range columns {
		if s[column] {
			inner[from[i]] = true
		}
	}
	return inner
}

// markUnconditional follows first operands only, since an engine may skip the rest once one is null or decides.
func markUnconditional(e ir.Expr, wanted columnSet, evaluated map[ir.Expr]bool) {
	evaluated[e] = true
	switch e := e.(type) {
	case *ir.Column:
		wanted[e] = true
		return
	case *ir.Operation:
		if e.Op == ir.OpAnd || e.Op == ir.OpOr {
			return
		}
	}
	if operands := ir.Operands(e); len(operands) > 0 {
		markUnconditional(operands[0], wanted, evaluated)
	}
}
