package perrow

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A run that empties a table owns it from there on: whatever it reads there, it has written itself. So such a version is
// kept as the rows of each run, and the table is left with those of the last.

// Owns reports whether a version holds only what the current run has written.
func (r *Runs) Owns(version *ir.Version) bool {
	_, owned := r.owned[version]
	return owned
}

func (r *Runs) isOwned(rows ir.Relation) bool {
	scan, ok := rows.(*ir.Scan)
	return ok && r.Owns(scan.Version)
}

func (r *Runs) writeOwn(version *ir.Version, taken ir.Expr) (*ir.Write, error) {
	write := version.Write
	if len(write.Key) > 0 {
		return nil, cannotLift("a change by key to a table that it has emptied")
	}
	if write.Effect != ir.Append && !ir.IsBool(taken, true) {
		return nil, Dependent.Gapf("it runs once for each row, and only some of the runs empty or change %s", version.Table.Name.Name)
	}
	if slices.ContainsFunc(scansOf(version, write.Rows), func(scan *ir.Scan) bool { return !r.Owns(scan.Version) }) {
		return nil, dependsOnLastRun(version)
	}
	var parts []ir.Stream
	if write.Effect == ir.Append {
		parts = slices.Clip(r.owned[version.Previous])
	}
	runs, position := r.apart(r.rows)
	untouched := table.Target{Version: version.Previous}.Stored().Where(ir.Not(&ir.Subquery{Kind: ir.Exists, Rows: runs}))
	if write.Effect != ir.Append && ir.IsEmpty(write.Rows) {
		r.owned[version] = nil
		emptied := withRows(write, untouched)
		emptied.Effect = ir.Delete
		return emptied, nil
	}
	rows, err := r.lift(where(write.Rows.(*ir.Named).Input, taken))
	if err != nil {
		return nil, err
	}
	each := part(write, "each run", wholeRows(write, rows))
	r.owned[version] = append(parts, each)
	if !r.ordered {
		write.Origin.Notes.Add(diag.AssumedOrder, "")
	}
	last := ir.Bind("last_run", ir.Max(position))
	ofLast := each.Where(ir.Eq(r.position, &ir.Subquery{Kind: ir.Scalar, Rows: &ir.Group{Input: runs, Bindings: []ir.Binding{last}}, Column: last.Column}))
	if write.Effect == ir.Append {
		return withRows(write, ofLast), nil
	}
	changed := withRows(write, table.Union(ofLast, untouched))
	changed.Effect, changed.NeedsRows = ir.Update, false
	return changed, nil
}

// liftOwned gives the rows that each run finds in a table which it owns.
func (r *Runs) liftOwned(scan *ir.Scan) ir.Relation {
	all := &ir.SetOp{Kind: ir.UnionAll, Columns: slices.Concat(scan.Columns, r.columns)}
	for _, written := range r.owned[scan.Version] {
		rows, columns := asScanned(written, scan)
		all.Inputs, all.From = append(all.Inputs, rows.Rows), append(all.From, slices.Concat(columns, r.columns))
	}
	switch len(all.Inputs) {
	case 0:
		return &ir.Values{Columns: all.Columns}
	case 1:
		return &ir.Alias{Input: all.Inputs[0], Name: scan.As, From: all.From[0], Columns: all.Columns}
	}
	return all
}
