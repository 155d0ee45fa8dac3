package perrow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// A run that deletes a slice of a table and loads it again needs nothing from the run before. The table is left with the
// stored rows that no run deletes, and the new ones that no later run does.

// deletion is the rows of a scan that one run picks, each for its own values alone.
type deletion struct {
	scan   *ir.Scan
	picked ir.Relation
}

func (r *Runs) delete(version *ir.Version, h *history, taken ir.Expr) (*ir.Write, error) {
	write := version.Write
	d, stored, ok := deletionOf(version)
	if !ok {
		return nil, dependsOnLastRun(version)
	}
	d.picked = where(d.picked, taken)
	rows, last, err := r.lastToPick(write, d, table.Target{Version: stored.Version}.Stored(namesOf(stored)...))
	if err != nil {
		return nil, err
	}
	h.deletions = append(h.deletions, d)
	return withRows(write, rows.Where(ir.IsNull(last))), nil
}

func namesOf(scan *ir.Scan) (names []string) {
	for _, column := range scan.Columns {
		names = append(names, column.Name)
	}
	return names
}

// deletionOf reads a delete back from the rows that it keeps: those that fail a condition, or that a join does not find.
func deletionOf(version *ir.Version) (d deletion, stored *ir.Scan, ok bool) {
	kept, ok := withoutNames(version.Write.Rows).(*ir.Filter)
	if !ok {
		return d, nil, false
	}
	switch input := kept.Input.(type) {
	case *ir.Scan:
		stored, d.picked = input, picking(input, ir.Not(kept.Where))
	case *ir.Join:
		stored, _ = input.Left.(*ir.Scan)
		if matched, isAlias := input.Right.(*ir.Alias); isAlias && input.Kind == ir.LeftJoin {
			d.picked = withoutNames(matched.Input)
		}
	}
	if stored == nil || d.picked == nil {
		return d, nil, false
	}
	scans := scansOf(version, d.picked)
	if len(scans) != 1 {
		return d, nil, false
	}
	d.scan = scans[0]
	return d, stored, takesEachAlone(d.picked, d.scan)
}

func withoutNames(rows ir.Relation) ir.Relation {
	for named, ok := rows.(*ir.Named); ok; named, ok = rows.(*ir.Named) {
		rows = named.Input
	}
	return rows
}

// picking gives the rows that meet a condition, in a form that the engines can join to the runs by a hash.
func picking(rows ir.Relation, condition ir.Expr) ir.Relation {
	if call, ok := condition.(*ir.Call); ok && call.Func == "coalesce" && len(call.Args) == 2 && ir.IsBool(call.Args[1], false) {
		condition = call.Args[0]
	}
	if exists, ok := condition.(*ir.Subquery); ok && exists.Kind == ir.Exists {
		if found, ok := exists.Rows.(*ir.Filter); ok && len(readIn(found.Input, ir.Available(rows))) == 0 {
			rows, condition = &ir.Join{Kind: ir.CrossJoin, Left: rows, Right: found.Input}, found.Where
		}
	}
	return &ir.Filter{Input: rows, Where: condition}
}

// takesEachAlone reports whether what becomes of a scanned row does not depend on the others.
func takesEachAlone(rows ir.Relation, scan *ir.Scan) bool {
	inputs := ir.Inputs(rows)
	switch node := rows.(type) {
	case *ir.Scan:
		return node == scan
	case *ir.Join:
		if node.Kind == ir.RightJoin || node.Kind == ir.FullJoin {
			return false
		}
		if node.Kind == ir.LeftJoin {
			inputs = inputs[:1]
		}
	case *ir.Filter, *ir.Extend, *ir.Named:
	default:
		return false
	}
	return !slices.ContainsFunc(ir.Exprs(rows), ir.Contains[*ir.Window]) &&
		slices.ContainsFunc(inputs, func(input ir.Relation) bool { return takesEachAlone(input, scan) })
}

// readIn lists those of some columns that any expression under a relation names.
func readIn(rows ir.Relation, columns []*ir.Column) []*ir.Column {
	read := map[ir.Expr]bool{}
	for _, node := range ir.PostOrder(nil, rows) {
		for _, expr := range ir.Exprs(node) {
			ir.Walk(expr, func(e ir.Expr) { read[e] = true })
		}
	}
	return slices.DeleteFunc(slices.Clone(columns), func(column *ir.Column) bool { return !read[column] })
}

// lastToPick gives whole rows the position of the last run that picks them, which is null if none does.
func (r *Runs) lastToPick(write *ir.Write, d deletion, rows ir.Stream) (ir.Stream, *ir.Column, error) {
	return r.withPicker(write, d, rows, ir.Bind("last_run", ir.Max(r.position)))
}

// withPicker gives whole rows an aggregate over the runs that pick them.
func (r *Runs) withPicker(write *ir.Write, d deletion, rows ir.Stream, picker ir.Binding) (ir.Stream, *ir.Column, error) {
	rows, columns := asScanned(rows, d.scan)
	candidates := &ir.Alias{Input: rows.Rows, Name: d.scan.As, From: columns, Columns: d.scan.Columns}
	r.varies[candidates] = false // Each run looks at the rows of all.
	replacing := &ir.Rewriter{Relation: func(old, rebuilt ir.Relation) ir.Relation {
		if old == ir.Relation(d.scan) {
			return candidates
		}
		return rebuilt
	}}
	picked, err := r.lift(replacing.Rows(d.picked))
	if err != nil {
		return rows, nil, err
	}
	keys := readIn(d.picked, d.scan.Columns)
	found := ir.Stream{Rows: &ir.Group{Input: picked, Keys: keys, Bindings: []ir.Binding{picker}}}
	for _, key := range keys {
		found.Fields = append(found.Fields, ir.Field{Name: key.Name, Column: key})
	}
	found, renamed := part(write, "slices", found).Optional("slices", picker.Column)
	var same []ir.Expr
	for _, key := range keys {
		same = append(same, ir.Compare(ir.OpSame, columns[slices.Index(d.scan.Columns, key)], renamed[key]))
	}
	rows.Rows = &ir.Join{Kind: ir.LeftJoin, Left: rows.Rows, Right: found.Rows, On: ir.And(same...)}
	return rows, renamed[picker.Column], nil
}

// append gives the rows that the runs add and no later one deletes. Their keys are checked once those are known.
func (r *Runs) append(version *ir.Version, deletions []deletion, ofAll bool, taken ir.Expr) (_ *ir.Write, err error) {
	write := version.Write
	if ofAll && len(deletions) == 0 {
		return write, nil
	}
	unchecked := beforeKeyChecks(write)
	numbering := serialValue(version, unchecked)
	if len(scansOf(version, unchecked)) > timesScanned(version, numbering) {
		return nil, dependsOnLastRun(version)
	}
	ir.Walk(numbering, func(e ir.Expr) { r.spansRuns[e] = true })
	rows := wholeRows(write, unchecked)
	if !ofAll {
		if rows.Rows, err = r.lift(where(unchecked, taken)); err != nil {
			return nil, err
		}
	} else if !ir.Provides(unchecked, r.position) {
		return nil, cannotLift("its write")
	}
	if len(deletions) > 0 && unchecked != write.Rows.(*ir.Named).Input {
		if rows, err = r.refuseEarlyKeys(version, deletions, rows); err != nil {
			return nil, err
		}
	}
	for _, d := range deletions {
		var last *ir.Column
		if rows, last, err = r.lastToPick(write, d, part(write, "added", rows)); err != nil {
			return nil, err
		}
		rows = rows.Where(ir.Or(ir.IsNull(last), ir.Compare(ir.OpLe, last, r.position)))
	}
	all := *write
	all.Rows = over(write.Rows, unchecked, rows.Rows)
	return &all, nil
}

// refuseEarlyKeys fails the load where a run adds the key of a stored row that only a later run deletes.
func (r *Runs) refuseEarlyKeys(version *ir.Version, deletions []deletion, rows ir.Stream) (_ ir.Stream, err error) {
	keys := version.Schema.UniqueKeys()
	stored := table.Target{Version: deletions[0].scan.Version}.Stored(slices.Concat(keys...)...)
	firsts := make([]*ir.Column, len(deletions))
	for i, d := range deletions {
		if stored, firsts[i], err = r.withPicker(version.Write, d, stored, ir.Bind("first_run", ir.Min(r.position))); err != nil {
			return rows, err
		}
	}
	stored = part(version.Write, "before the runs", stored)
	for _, key := range keys {
		if slices.ContainsFunc(key, func(name string) bool { return rows.Index(name) < 0 || strings.EqualFold(name, serialOf(version)) }) {
			continue
		}
		var clash []ir.Expr
		held, renamed := stored.Alias("held", firsts...)
		for _, name := range key {
			clash = append(clash, ir.Eq(held.Fields[held.Index(name)].Column, rows.Fields[rows.Index(name)].Column))
		}
		for _, first := range firsts {
			clash = append(clash, ir.Or(ir.IsNull(renamed[first]), ir.Compare(ir.OpGt, renamed[first], r.position)))
		}
		var isHeld *ir.Column
		rows, isHeld = rows.Compute("key_is_held", &ir.Subquery{Kind: ir.Exists, Rows: held.Where(ir.And(clash...)).Rows})
		rows = table.Refuse(rows, isHeld, fmt.Sprintf("duplicate key (%s) in %s", strings.Join(key, ", "), version.Table.Name.Name))
	}
	return rows, nil
}

// beforeKeyChecks finds a write's rows as they are before it looks for repeated keys.
func beforeKeyChecks(write *ir.Write) ir.Relation {
	unchecked := write.Rows.(*ir.Named).Input
	for rows := unchecked; ; rows = ir.Inputs(rows)[0] {
		switch node := rows.(type) {
		case *ir.Named:
			if node.Origin != write.Origin {
				return unchecked
			}
		case *ir.Extend:
			if table.StartsKeyCheck(node) {
				unchecked = node.Input
			}
		case *ir.Filter:
		default:
			return unchecked
		}
	}
}

// serialValue finds the expression with which a write continues the numbers of a serial column. It is a null if there is none.
func serialValue(version *ir.Version, rows ir.Relation) ir.Expr {
	field, err := wholeRows(version.Write, rows).Field(serialOf(version))
	for _, node := range builtBy(rows, version.Write.Origin) {
		extend, ok := node.(*ir.Extend)
		if ok && err == nil && extend.Bindings[0].Column == field.Column && timesScanned(version, extend.Bindings[0].Value) > 0 {
			return extend.Bindings[0].Value
		}
	}
	return ir.Null(ir.BigInt.Type())
}

func timesScanned(version *ir.Version, value ir.Expr) int {
	return len(scansOf(version, &ir.Filter{Input: ir.OneRow(), Where: value}))
}

// over rebuilds the nodes from top down to old on other rows.
func over(top, old, rows ir.Relation) ir.Relation {
	if top == old {
		return rows
	}
	input := over(ir.Inputs(top)[0], old, rows)
	switch node := top.(type) {
	case *ir.Extend:
		return &ir.Extend{Input: input, Bindings: node.Bindings}
	case *ir.Filter:
		return &ir.Filter{Input: input, Where: node.Where}
	}
	named := *top.(*ir.Named)
	named.Input = input
	return &named
}
