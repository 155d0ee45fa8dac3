package dimensions

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// refuseStaleCache fails the load where a row would find an outdated version. Kettle caches a member under each spelling
// of its key, so a change that comes with one spelling is hidden from the later rows of another.
func (u updating) refuseStaleCache(v *versioned) {
	member := v.chain[:len(v.chain)-1]
	spelling := slices.Clone(member)
	for _, c := range v.member {
		if collation.Respells(c.TableColumn, u.Connection) {
			spelling = append(spelling, load.ColumnOf(v.rows, c.Fields[0]))
		}
	}
	if v.alone || !u.cached || len(spelling) == len(member) {
		return
	}
	changes := ir.Or(v.creates, v.overwrites, v.punches)
	byOthers := v.compute("changes_by_other_spellings", ir.Sub(v.countSoFar(changes, member), v.countSoFar(changes, spelling)))
	isStale := v.compute("is_stale", ir.Compare(ir.OpGt, byOthers, v.previous(byOthers, ir.Null(ir.TypeOf(byOthers)), spelling)))
	v.rows = load.Refuse(v.rows, isStale, u.Name.Name+": the batch changes a member under one spelling of its key between two rows "+
		"of another, for which Kettle's cache holds the outdated version; give the key one spelling, or turn the cache off")
}

// maySkip reports whether a column can hold a time that Kettle's zone skips in spring. Java reads that as an hour later.
func maySkip(target load.Table, column ir.TableColumn) bool {
	return target.Values.TimeZone != "UTC" && column.Type.Base == ir.Timestamp && column.Form != ir.Instant
}

// refuseSkippedEnds fails the load for a row of the hour after such a time, if a version ends at it. The database finds that version
// ended, and Kettle's cache finds it still in force, so the row's key depends on what the cache holds.
func (d dimension) refuseSkippedEnds(target load.Table, rows ir.Stream, asOf ir.Expr) ir.Stream {
	column, err := target.Column(d.to)
	if err != nil || !d.cached || d.preloaded || !maySkip(target, column) || ir.TypeOf(asOf).Base != ir.Timestamp {
		return rows
	}
	hourOf := func(moment ir.Expr) ir.Expr {
		return ir.Func("date_trunc", ir.Timestamp.Type(), ir.Text("hour"), moment)
	}
	ends := target.Stored(d.to)
	stored := load.ColumnOf(ends, d.to)
	ends, read := ends.Compute("read_as", target.Field(stored, column).Expr)
	ends, hour := ends.Where(ir.Compare(ir.OpGt, read, stored)).Compute("hour_after", hourOf(read))
	isDoubtful := &ir.Subquery{Kind: ir.Among, Rows: ends.Rows, Column: hour, Operand: hourOf(asOf)}
	return load.Refuse(rows, isDoubtful, d.Name.Name+": a version ends in the hour that spring skips, and a row of the next hour "+
		"may or may not find it in Kettle's cache; move the version's end, or turn the cache off")
}
