package perrow

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Dependent is the code of runs that no one query can stand for.
var Dependent = diag.Define(diag.Code{
	ID: "G503", Title: "runs depend on each other", Cause: diag.Unsupported,
	Doc: "A child runs once for each row, and its runs cannot be [one query](jobs.md#a-child-for-each-row): one finds what another has " +
		"written or set.",
	Example: "A job for each day that adds the day's sales to the balance which the run before has stored.",
})

// history is what one run does to a table, in its order.
type history struct {
	// deletions come before all its other writes.
	deletions       []deletion
	writes, appends int
	// isRead is set once a run has read rows that an earlier one may have written.
	isRead bool
	// clashes is set where the writes of all runs cannot be made one statement after another.
	clashes bool
}

func (r *Runs) historyOf(table *ir.Table) *history {
	if r.histories[table] == nil {
		r.histories[table] = &history{}
	}
	return r.histories[table]
}

// Read records that each run reads a table.
func (r *Runs) Read(version *ir.Version) {
	if !r.Owns(version) {
		r.historyOf(version.Table).isRead = true
	}
}

// ClashOn reports whether a run finds a table as the one before has left it, in a way that the writes do not follow.
func (r *Runs) ClashOn(table *ir.Table) bool {
	h := r.historyOf(table)
	return h.clashes || h.isRead && h.writes > 0
}

// Write gives the write of the runs that take it, for one that makes a version. With ofAll, its rows were built on the result
// of All for those runs. The error is a gap.
func (r *Runs) Write(version *ir.Version, ofAll bool, taken ir.Expr) (*ir.Write, error) {
	write, h := version.Write, r.historyOf(version.Table)
	earlier := *h
	h.writes++
	for _, scan := range scansIn(write.Rows, write.Origin) {
		if scan.Version.Table != version.Table {
			r.Read(scan.Version)
		}
	}
	onlyDeleted := earlier.writes == len(earlier.deletions)
	switch {
	case write.Drops || write.Defines != nil:
		return nil, Dependent.Gapf("it runs once for each row, and makes its table anew each time")
	case !ofAll && (write.Effect == ir.Replace || r.Owns(version.Previous)):
		h.clashes = h.clashes || !onlyDeleted && !r.Owns(version.Previous)
		return r.writeOwn(version, taken)
	case write.Effect == ir.Replace:
		return nil, Dependent.Gapf("it runs once for each row, and empties its table each time")
	case write.Effect == ir.Append:
		h.appends++
		h.clashes = h.clashes || earlier.writes > len(earlier.deletions)+earlier.appends || earlier.appends > 0 && serialOf(version) != ""
		return r.append(version, h.deletions, ofAll, taken)
	case ofAll:
		h.clashes = h.clashes || earlier.writes > 0
		return write, nil
	case write.Effect == ir.Delete:
		h.clashes = h.clashes || !onlyDeleted
		return r.delete(version, h, taken)
	}
	h.clashes = h.clashes || earlier.writes > 0
	return r.update(version, taken)
}

func dependsOnLastRun(version *ir.Version) error {
	return Dependent.Gapf("it runs once for each row, and each run depends on what the last one wrote to %s", version.Table.Name.Name)
}

func serialOf(version *ir.Version) string {
	if i := slices.IndexFunc(version.Schema.Columns, func(column ir.TableColumn) bool { return column.Serial }); i >= 0 {
		return version.Schema.Columns[i].Name
	}
	return ""
}

// builtBy lists the nodes of some rows that one step has built.
func builtBy(rows ir.Relation, step *ir.Origin) []ir.Relation {
	isEarlier := func(rows ir.Relation) bool {
		named, ok := rows.(*ir.Named)
		return ok && named.Origin != step
	}
	return slices.DeleteFunc(ir.PostOrder(isEarlier, rows), isEarlier)
}

func scansIn(rows ir.Relation, step *ir.Origin) (scans []*ir.Scan) {
	for _, node := range builtBy(rows, step) {
		if scan, ok := node.(*ir.Scan); ok {
			scans = append(scans, scan)
		}
	}
	return scans
}

// scansOf lists the scans with which the step that makes a version reads that same table.
func scansOf(version *ir.Version, rows ir.Relation) []*ir.Scan {
	return slices.DeleteFunc(scansIn(rows, version.Write.Origin), func(scan *ir.Scan) bool { return scan.Version.Table != version.Table })
}

// wholeRows gives some rows the fields of a write.
func wholeRows(write *ir.Write, rows ir.Relation) ir.Stream {
	stream := ir.Stream{Rows: rows}
	for _, column := range write.Columns {
		stream.Fields = append(stream.Fields, ir.Field{Name: column.Name, Column: column.Value})
	}
	return stream
}

// withRows returns a write of other whole rows.
func withRows(write *ir.Write, rows ir.Stream) *ir.Write {
	changed, named := *write, *write.Rows.(*ir.Named)
	named.Input, named.Fields = rows.Rows, rows.Fields
	changed.Rows, changed.Columns = &named, table.Write(write.Effect, rows).Columns
	return &changed
}

// part names an intermediate result of a write's step.
func part(write *ir.Write, name string, rows ir.Stream) ir.Stream {
	rows.Rows = &ir.Named{Input: rows.Rows, Name: name, Fields: rows.Fields, Origin: write.Origin}
	return rows
}

// asScanned finds, in whole rows, a column for each of a scan's.
func asScanned(rows ir.Stream, scan *ir.Scan) (ir.Stream, []*ir.Column) {
	columns := make([]*ir.Column, len(scan.Columns))
	for i, scanned := range scan.Columns {
		var stored ir.Expr = ir.Null(scanned.Type)
		if field, err := rows.Field(scanned.Name); err == nil {
			if stored = field.Column; scanned.Type.Known() && field.Column.Type.Known() {
				stored = ir.CastTo(stored, scanned.Type)
			}
		}
		rows, columns[i] = rows.Compute(scanned.Name, stored)
	}
	return rows, columns
}
