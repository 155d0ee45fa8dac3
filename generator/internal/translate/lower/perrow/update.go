package perrow

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// update leaves each stored row as the last run that finds it does, where no run reads what an earlier one has assigned.
func (r *Runs) update(version *ir.Version, taken ir.Expr) (*ir.Write, error) {
	write := version.Write
	updated := write.Rows.(*ir.Named).Input
	scans := scansOf(version, updated)
	if len(write.Key) > 0 || len(scans) != 1 || !takesEachAlone(updated, scans[0]) {
		return nil, dependsOnLastRun(version)
	}
	d, ok := r.assignmentsOf(write, scans[0])
	if !ok {
		return nil, dependsOnLastRun(version)
	}
	d.picked = where(d.picked, taken)
	stored, last, err := r.lastToPick(write, d, table.Target{Version: d.scan.Version}.Stored(namesOf(d.scan)...))
	if err != nil {
		return nil, err
	}
	stored = part(write, "stored", stored)
	found, columns := asScanned(stored, d.scan)
	withRun := &ir.Join{Kind: ir.InnerJoin, Left: found.Rows, Right: r.rows, On: ir.Eq(last, r.position)}
	input := &ir.Alias{Input: withRun, Name: d.scan.As, From: slices.Concat(columns, r.columns), Columns: slices.Concat(d.scan.Columns, r.columns)}
	r.varies[input], r.lifted[input] = true, input
	rows, err := r.lift(over(updated, d.scan, input))
	if err != nil {
		return nil, err
	}
	return withRows(write, table.Union(wholeRows(write, rows), stored.Where(ir.IsNull(last)))), nil
}

// assignmentsOf reads back which rows an update finds, if that and its values are the same whatever the runs before did.
func (r *Runs) assignmentsOf(write *ir.Write, scan *ir.Scan) (_ deletion, ok bool) {
	values := map[ir.Expr]ir.Expr{}
	for rows := write.Rows; rows != ir.Relation(scan); rows = ir.Inputs(rows)[0] {
		if _, joins := rows.(*ir.Join); joins {
			return deletion{}, false
		} else if extend, extends := rows.(*ir.Extend); extends {
			for _, binding := range extend.Bindings {
				values[binding.Column] = binding.Value
			}
		}
	}
	var assigned []*ir.Column
	var everyRow ir.Expr = ir.Bool(true)
	var conditions, newValues []ir.Expr
	for _, written := range write.Columns {
		old := scan.Column(written.Name)
		if written.Value == old {
			continue
		}
		condition, value := everyRow, values[written.Value]
		if choice, isChoice := value.(*ir.Case); isChoice && len(choice.Whens) == 1 && choice.Else == ir.Expr(old) {
			condition, value = choice.Whens[0].If, choice.Whens[0].Then
		} else if value == nil {
			value = written.Value
		}
		if values[condition] != nil {
			condition = values[condition]
		}
		assigned, conditions, newValues = append(assigned, old), append(conditions, condition), append(newValues, value)
	}
	if len(slices.Compact(conditions)) != 1 {
		return deletion{}, false
	}
	readsAssigned := func(e ir.Expr) bool { return len(readIn(&ir.Filter{Input: ir.OneRow(), Where: e}, assigned)) > 0 }
	// Where all runs store the same, it does not matter which of them find the row again.
	if slices.ContainsFunc(newValues, readsAssigned) || readsAssigned(conditions[0]) && slices.ContainsFunc(newValues, r.valueVaries) {
		return deletion{}, false
	}
	return deletion{scan, picking(scan, conditions[0])}, true
}
