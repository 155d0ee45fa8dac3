package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func scansOf(model *Model) []*ir.Scan {
	var scans []*ir.Scan
	for _, rows := range model.Nodes {
		if scan, ok := rows.(*ir.Scan); ok {
			scans = append(scans, scan)
		}
	}
	return scans
}

func ancestry(model *Model) map[*Model]bool {
	return reach(model, func(m *Model) []*Model { return slices.Concat(m.Parents, m.After) })
}

// bindReads makes each model follow the holders of the versions that it reads.
//
// A table as the run found it must be read before its gold model is rebuilt, and dbt allows no ref for that. A model
// that feeds the gold model reads the table directly, and is stored. Any other reads a copy, which the gold model waits
// for. The result says which models read which copies.
func (p *planner) bindReads() map[*Model]map[*ir.Version]*Model {
	for _, model := range p.Models {
		for _, scan := range scansOf(model) {
			if holder := p.holders[scan.Version]; holder != nil && !slices.Contains(model.Parents, holder) {
				model.Parents = append(model.Parents, holder)
			}
		}
	}
	copies := map[*ir.Version]*Model{}
	readers := map[*Model]map[*ir.Version]*Model{}
	for _, model := range p.Models {
		for _, scan := range scansOf(model) {
			table := p.estate.TableOf(scan.Version)
			if scan.Version.Write != nil || !table.IsBuilt() {
				continue
			}
			gold := p.holders[table.Last]
			gold.KeepsHistory = true
			if ancestry(gold)[model] {
				if model.Materialized == View {
					model.Materialized = Table
				}
				continue
			}
			if copies[scan.Version] == nil {
				copies[scan.Version] = p.addCopy(scan.Version, gold)
			}
			p.copyColumns(copies[scan.Version], scan)
			if readers[model] == nil {
				readers[model] = map[*ir.Version]*Model{}
			}
			readers[model][scan.Version] = copies[scan.Version]
			model.Parents = append(model.Parents, copies[scan.Version])
		}
	}
	return readers
}

func (p *planner) addCopy(before *ir.Version, gold *Model) *Model {
	scan := &ir.Scan{Version: before}
	model := p.add(&Model{
		Origin: gold.Origin, part: before.Table.Name.Name + " before", Materialized: Table,
		Rows: scan, Nodes: []ir.Relation{scan}, Columns: []Column{{Name: PlaceholderColumn}},
	})
	gold.After = append(gold.After, model)
	return model
}

func (p *planner) copyColumns(model *Model, from *ir.Scan) {
	scan := model.Rows.(*ir.Scan)
	scan.Columns = p.addNeeded(scan.Columns, from)
	p.needs[scan] = setOf(scan.Columns)
	if len(scan.Columns) > 0 {
		schema := &ir.Schema{}
		for _, column := range scan.Columns {
			schema.Columns = append(schema.Columns, ir.TableColumn{Name: column.Name})
		}
		model.Columns = (&state{scan, scan.Columns}).modelColumns(schema)
	}
}

// addNeeded adds the needed columns of a scan to a list, with the types that their table ends up with.
func (p *planner) addNeeded(columns []*ir.Column, scan *ir.Scan) []*ir.Column {
	schema := p.estate.TableOf(scan.Version).Last.Schema
	for _, column := range scan.Columns {
		if p.Needs(scan, column) && !slices.ContainsFunc(columns, func(c *ir.Column) bool { return strings.EqualFold(c.Name, column.Name) }) {
			known, _ := schema.Column(column.Name)
			columns = append(columns, &ir.Column{Name: known.Name, Type: known.Type})
		}
	}
	return columns
}

// locateReads says where each model finds each table, once the models have their names.
func (p *planner) locateReads(copies map[*Model]map[*ir.Version]*Model) {
	for _, model := range p.Models {
		model.Reads = map[*ir.Version]Read{}
		for _, scan := range scansOf(model) {
			table := p.estate.TableOf(scan.Version)
			read := model.Reads[scan.Version]
			if holder := cmp.Or(copies[model][scan.Version], p.holders[scan.Version]); holder != nil {
				read.Place = Place{Model: holder.Name}
			} else if read.Place = p.useLanded(table); table.IsBuilt() {
				read.Before, read.Columns = p.holders[table.Last], p.addNeeded(read.Columns, scan)
			}
			model.Reads[scan.Version] = read
		}
	}
	slices.SortFunc(p.Sources, func(a, b Source) int { return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Table, b.Table)) })
}

// useLanded returns where a table's landed rows are, or nothing for a table that dbt builds from scratch.
func (p *planner) useLanded(table *link.Table) Place {
	if table.Intake != "" {
		return p.useIntake(table)
	}
	if table.IsBuilt() && !table.Adopted {
		return Place{}
	}
	if _, found := p.landed[table]; !found {
		p.landed[table] = p.addSource(table)
	}
	return p.landed[table]
}

// orderGuards makes each load wait for the tests that guard it. dbt runs a test before a model if all the test's
// parents are among the model's ancestors. A test that itself needs the load cannot guard it.
func (p *planner) orderGuards() {
	for _, model := range p.Models {
		if !model.Enabled() {
			continue
		}
		for _, assert := range slices.Backward(p.guardsOf(model)) {
			test := p.tests[assert]
			if test == nil || ancestry(test)[model] {
				continue
			}
			for _, parent := range test.Parents {
				if !ancestry(model)[parent] {
					model.After = append(model.After, parent)
				}
			}
		}
	}
}
