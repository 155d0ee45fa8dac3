package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// gapFinder spreads gaps through data and guards.
type gapFinder struct {
	*planner
	// unavailable holds the gaps of columns that SQL cannot give, and own those of nodes that use one to choose rows.
	unavailable map[*ir.Column]*diag.Gap
	own         map[ir.Relation][]*diag.Gap
	summaries   map[*ir.Version]*summary
	// disabled holds the gaps of ejected tables whose models are disabled.
	disabled map[*link.Table]*diag.Gap
}

// summary is the gaps of something, short of those of the table versions that it reads.
type summary struct {
	gaps  []*diag.Gap
	reads []*ir.Version
}

func newGapFinder(p *planner) *gapFinder {
	return &gapFinder{
		planner: p, unavailable: map[*ir.Column]*diag.Gap{}, disabled: map[*link.Table]*diag.Gap{},
		own: map[ir.Relation][]*diag.Gap{}, summaries: map[*ir.Version]*summary{},
	}
}

func (f *gapFinder) isUnavailable(column *ir.Column) bool { return f.unavailable[column] != nil }

// ofVersion lists the root causes for which a version cannot be built.
func (f *gapFinder) ofVersion(version *ir.Version) []*diag.Gap {
	return f.collect(&summary{reads: []*ir.Version{version}})
}

func (f *gapFinder) ofAssert(assert *ir.Assert) []*diag.Gap {
	var s summary
	f.addAssert(&s, assert)
	f.addOtherJobs(&s, assert.Origin)
	return f.collect(&s)
}

func (f *gapFinder) collect(start *summary) []*diag.Gap {
	gaps := slices.Clone(start.gaps)
	seen := map[*ir.Version]bool{}
	for queue := slices.Clone(start.reads); len(queue) > 0; queue = queue[1:] {
		if version := queue[0]; !seen[version] {
			seen[version] = true
			if f.summaries[version] == nil {
				f.summaries[version] = f.summarize(version)
			}
			gaps, queue = append(gaps, f.summaries[version].gaps...), append(queue, f.summaries[version].reads...)
		}
	}
	return diag.Roots(gaps...)
}

func (f *gapFinder) summarize(version *ir.Version) *summary {
	table := f.estate.TableOf(version)
	s := &summary{gaps: slices.Clone(table.Gaps)}
	switch {
	case !table.IsBuilt():
		return s
	case version.Write == nil:
		s.reads = []*ir.Version{table.Last}
		return s
	}
	translated := true
	for v := version; v.Write != nil; v = v.Previous {
		if v.Write.Gap != nil {
			s.gaps, translated = append(s.gaps, v.Write.Gap), false
		}
		for _, guard := range f.estate.Guards[v] {
			if guard.Binding {
				f.addAssert(s, guard.Assert)
			}
		}
	}
	slices.Reverse(s.gaps)
	switch {
	case !translated:
	case version == table.Last:
		for _, load := range f.loadsOf[table] {
			f.addLoad(s, load)
		}
	default:
		whole := f.stateOf(version)
		f.addRows(s, whole.rows, whole.columns)
		f.addOtherJobs(s, version.Write.Origin)
	}
	return s
}

func (f *gapFinder) addLoad(s *summary, load *link.Load) {
	var own summary
	rows, effect, _ := f.changesOf(load)
	f.addRows(&own, rows.rows, rows.columns)
	f.addOtherJobs(&own, load.Last.Write.Origin)
	if known, all := len(load.Last.Schema.Columns), schemaOf(load).Columns; (effect == Merge || effect == Rewrite) && known < len(all) {
		own.gaps = append(own.gaps, undescribed(load.Table, all[known].Name)) // It would blank the columns that only later loads write.
	}
	s.gaps, s.reads = append(s.gaps, own.gaps...), append(s.reads, own.reads...)
}

// addOtherJobs makes a step that reads what another entry point has loaded depend on all the loads of that table, since
// any of them may have been the latest.
func (f *gapFinder) addOtherJobs(s *summary, reader *ir.Origin) {
	for _, version := range s.reads {
		if load := f.loadEnding[version]; load != nil && load.Root != f.estate.RootOf[reader] {
			f.addRead(s, load.Table.Last)
		}
	}
}

func (f *gapFinder) addAssert(s *summary, assert *ir.Assert) {
	if assert.Gap != nil {
		s.gaps = append(s.gaps, assert.Gap)
	} else {
		f.addRows(s, assert.Rows, nil)
	}
}

func (f *gapFinder) addRows(s *summary, root ir.Relation, columns []*ir.Column) {
	for _, rows := range ir.PostOrder(nil, root) {
		if _, done := f.own[rows]; !done {
			f.own[rows] = f.inspect(rows)
		}
		s.gaps = append(s.gaps, f.own[rows]...)
		if scan, ok := rows.(*ir.Scan); ok {
			f.addRead(s, scan.Version)
		}
	}
	for _, column := range columns {
		if gap := f.unavailable[column]; gap != nil {
			s.gaps = append(s.gaps, gap)
		}
	}
}

// inspect marks the unavailable columns that a node defines, and returns the gaps that keep it from giving its rows.
func (f *gapFinder) inspect(rows ir.Relation) []*diag.Gap {
	decisive := ir.Exprs(rows)
	switch r := rows.(type) {
	case *ir.Gap:
		return []*diag.Gap{r.Gap}
	case *ir.Scan:
		f.inspectScan(r)
	case *ir.Extend:
		f.markBindings(r.Bindings)
		return nil
	case *ir.Group:
		f.markBindings(r.Bindings)
		decisive = ir.AsExprs(r.Keys)
	case *ir.Alias:
		f.markColumns(r.Columns, ir.AsExprs(r.From))
		return nil
	case *ir.Values:
		for _, row := range r.Rows {
			f.markColumns(r.Columns, row)
		}
		return nil
	case *ir.SetOp:
		if r.Kind == ir.UnionAll {
			for _, from := range r.From {
				f.markColumns(r.Columns, ir.AsExprs(from))
			}
			return nil
		}
	}
	var gaps []*diag.Gap
	for _, e := range decisive {
		if gap := f.gapIn(e); gap != nil {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// inspectScan finds the columns that a table without DDL cannot give: dbt's table has only those that the estate
// writes, and the empty table of a first build needs their types.
func (f *gapFinder) inspectScan(scan *ir.Scan) {
	table := f.estate.TableOf(scan.Version)
	if !table.IsBuilt() {
		return
	}
	described := scan.Version
	if described.Write == nil {
		described = table.Last
	}
	for v := described; v.Write != nil; v = v.Previous {
		if v.Write.Gap != nil {
			return // That gap reaches the reader, and its step may well write the columns.
		}
	}
	schema := described.Schema
	if scan.Version.Write == nil {
		schema = lastingSchema(table)
	}
	for _, column := range scan.Columns {
		known, exists := schema.Column(column.Name)
		if !exists || scan.Version.Write == nil && !known.Type.Known() && !table.Adopted {
			f.unavailable[column] = undescribed(table, column.Name)
		}
	}
}

func undescribed(table *link.Table, column string) *diag.Gap {
	if table.Undescribed == nil {
		table.Undescribed = diag.UnknownType.Gapf("the column %q of %s is read back, and neither DDL nor an earlier write tells what it holds", column, table.Name).
			Needing(table.Name.String())
	}
	return table.Undescribed
}

func (f *gapFinder) markBindings(bindings []ir.Binding) {
	for _, binding := range bindings {
		f.markColumns([]*ir.Column{binding.Column}, []ir.Expr{binding.Value})
	}
}

func (f *gapFinder) markColumns(columns []*ir.Column, values []ir.Expr) {
	for i, column := range columns {
		if gap := f.gapIn(values[i]); gap != nil {
			f.unavailable[column] = gap
		}
	}
}

func (f *gapFinder) gapIn(expr ir.Expr) (gap *diag.Gap) {
	ir.Walk(expr, func(e ir.Expr) {
		if gap != nil {
			return
		}
		switch e := e.(type) {
		case *ir.Unavailable:
			gap = e.Gap
		case *ir.Column:
			gap = f.unavailable[e]
		case *ir.Subquery:
			gap = f.unavailable[e.Column]
		}
	})
	return gap
}
