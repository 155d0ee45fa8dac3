package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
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

// latestLoad gives the turn of the last load that a model cannot be built without, or 0.
func (p *planner) latestLoad(model *Model) int {
	latest, known := p.latest[model]
	if model.Load != nil {
		return model.turn
	} else if !known {
		for _, earlier := range slices.Concat(model.Parents, model.After) {
			latest = max(latest, p.latestLoad(earlier))
		}
		p.latest[model] = latest
	}
	return latest
}

// isReferenced reports whether a model can ref the holder of a version. A gold table that another job loads may not
// exist yet, and one that has more loads to come is not its model's yet. A snapshot's view must also bind under --empty,
// when the table has yet to gain a column.
func (p *planner) isReferenced(holder, by *Model) bool {
	switch {
	case holder.Kind == Silver, holder.Kind == Gold && holder.Table.Ejected != "":
		return true
	case holder.Kind == Gold:
		return by.Snapshot == nil && p.estate.RootOf[by.Origin] == holder.Load.Root
	}
	return false
}

// bindReads puts each model after the holders of the versions that it reads, and before the loads that change them.
func (p *planner) bindReads() {
	for _, model := range p.Models {
		for _, scan := range scansOf(model) {
			if holder := p.holders[scan.Version]; holder != nil && p.isReferenced(holder, model) {
				model.Parents = including(model.Parents, holder)
			} else if holder != nil {
				model.After = including(model.After, holder)
			}
		}
	}
	for _, model := range p.Models {
		for _, scan := range scansOf(model) {
			if load := p.loadChanging[scan.Version]; load != nil && p.golds[load.Table].Enabled() {
				p.readBefore(model, scan, p.holders[load.Last])
			}
		}
	}
}

// readBefore lets a model read a table before its next load. One that cannot be built by then reads a copy.
func (p *planner) readBefore(model *Model, scan *ir.Scan, next *Model) {
	switch {
	case model == next:
	case model.Load != nil && model.turn < next.turn:
		next.Follows = including(next.Follows, model)
	case model.Kind == Silver && p.latestLoad(model) < next.turn:
		model.Materialized = Table
		if root := p.estate.RootOf[model.Origin]; root == nil || root == next.Load.Root {
			next.After = including(next.After, model)
		} else {
			next.Follows = including(next.Follows, model)
		}
	default:
		if p.copies[scan.Version] == nil {
			p.copies[scan.Version] = p.addCopy(scan.Version, next)
		}
		p.copyColumns(p.copies[scan.Version], scan)
		model.Parents = including(model.Parents, p.copies[scan.Version])
	}
}

func (p *planner) addCopy(version *ir.Version, next *Model) *Model {
	scan := &ir.Scan{Version: version}
	model := p.add(&Model{
		Origin: next.Origin, part: version.Table.Name.Name + " before", Materialized: Table,
		Rows: scan, Nodes: []ir.Relation{scan}, Columns: []Column{{Name: PlaceholderColumn}},
	})
	if holder := p.holders[version]; holder != nil {
		model.After = []*Model{holder}
	}
	next.After = append(next.After, model)
	return model
}

func (p *planner) copyColumns(model *Model, from *ir.Scan) {
	scan := &ir.Scan{Version: from.Version, Columns: p.addNeeded(slices.Clip(model.Rows.(*ir.Scan).Columns), from)}
	model.Rows, model.Nodes, p.needs[scan] = scan, []ir.Relation{scan}, setOf(scan.Columns)
	if len(scan.Columns) > 0 {
		schema := &ir.Schema{}
		for _, column := range scan.Columns {
			schema.Columns = append(schema.Columns, ir.TableColumn{Name: column.Name})
		}
		model.Columns = (&state{scan, scan.Columns}).modelColumns(schema)
	}
}

// storedSchema gives the columns that the gold table has while it holds a version.
func (p *planner) storedSchema(version *ir.Version) *ir.Schema {
	if load := p.loadEnding[version]; load != nil {
		return schemaOf(load)
	}
	return lastingSchema(p.estate.TableOf(version))
}

// lastingSchema gives the columns with which a run finds a table. One that the last run has dropped has no rows, and so any columns.
func lastingSchema(table *link.Table) *ir.Schema {
	if write := table.Last.Write; write != nil && write.Drops && write.Effect == ir.Replace && table.Last.First().Schema.Closed {
		return table.Last.First().Schema
	}
	return table.Last.Schema
}

// addNeeded adds the needed columns of a scan to a list, with the types that their table gives them.
func (p *planner) addNeeded(columns []*ir.Column, scan *ir.Scan) []*ir.Column {
	schema := p.storedSchema(scan.Version)
	for _, column := range scan.Columns {
		if p.Needs(scan, column) && !slices.ContainsFunc(columns, func(c *ir.Column) bool { return strings.EqualFold(c.Name, column.Name) }) {
			known, _ := schema.Column(column.Name)
			columns = append(columns, &ir.Column{Name: known.Name, Type: known.Type})
		}
	}
	return columns
}

// locateReads says where each model finds each table, once the models have their names.
func (p *planner) locateReads() {
	for _, model := range p.Models {
		model.Reads = map[*ir.Version]Read{}
		for _, scan := range scansOf(model) {
			model.Reads[scan.Version] = p.locate(model, scan, model.Reads[scan.Version])
		}
		if (model.Effect == Append || model.Effect == Merge || len(model.Pending) > 0) && model.Gold.Table.Adopted {
			model.Adopts = p.useLanded(model.Gold.Table)
		}
	}
	slices.SortFunc(p.Sources, func(a, b Source) int { return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Table, b.Table)) })
}

func (p *planner) locate(model *Model, scan *ir.Scan, read Read) Read {
	table, holder := p.estate.TableOf(scan.Version), p.holders[scan.Version]
	if copied := p.copies[scan.Version]; slices.Contains(model.Parents, copied) {
		return Read{Place: Place{Model: copied.Name}}
	}
	if holder != nil && p.isReferenced(holder, model) {
		return Read{Place: Place{Model: holder.Name}}
	}
	read.Place = p.useLanded(table)
	if read.IsLanded = read.Place != (Place{}) && table.Intake == ""; table.IsBuilt() {
		read.Stored = p.golds[table]
		if read.NamesColumns = table.Ejected != "" || p.storedSchema(scan.Version) != table.Last.Schema; read.NamesColumns {
			read.Columns = p.addNeeded(read.Columns, scan)
		}
	}
	return read
}

// useLanded returns where a table's landed rows are, or nothing for a table that dbt builds from scratch.
func (p *planner) useLanded(table *link.Table) Place {
	if table.Intake != "" {
		return Place{Source: link.IntakeSource, Table: table.Intake}
	}
	if table.IsBuilt() && !table.Adopted {
		return Place{}
	}
	if _, found := p.landed[table]; !found {
		p.landed[table] = p.addSource(table)
	}
	return p.landed[table]
}
