package estate

import (
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/fileset"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

var doneByIntake = diag.Define(diag.Code{
	ID: "K703", Title: "intake moves or deletes the files",
	Doc: "The entry archives or deletes a feed's files or its ready marker. `ekos-gen intake` does that once dbt has committed the batch, " +
		"and only to the files of that batch.",
	Example: "Move files, after the transformation that loads them.",
})

// fileUses is what the run of an entry point has done with data files, and on which of its ways.
type fileUses struct {
	feeds []*link.Feed
	read  map[*link.Feed]*condition
	// checks holds the file checks by the index of their decisions.
	checks  map[int]*link.FileCheck
	changes []fileChange
	written map[*link.Written]*condition
	// takenOver holds the entries whose work intake does, by their places.
	takenOver map[diag.Position]bool
}

type fileChange struct {
	link.FileChange
	when *condition
	// after counts the feeds that were read before it.
	after int
}

func newFileUses() *fileUses {
	return &fileUses{
		read: map[*link.Feed]*condition{}, checks: map[int]*link.FileCheck{},
		written: map[*link.Written]*condition{}, takenOver: map[diag.Position]bool{},
	}
}

// noteFiles takes in what a transformation or an entry has done with files on a thread.
func (r *runner) noteFiles(t thread, outcome lower.Outcome) {
	uses := r.fileUses
	for _, landed := range outcome.Feeds {
		if uses.read[landed] == nil {
			uses.feeds, uses.read[landed] = append(uses.feeds, landed), never
		}
		uses.read[landed] = r.or(uses.read[landed], t.when)
	}
	for _, change := range outcome.Changes {
		uses.changes = append(uses.changes, fileChange{change, t.when, len(uses.feeds)})
	}
	for _, written := range outcome.Written {
		uses.written[written] = t.when
	}
	if outcome.FileCheck != nil {
		uses.checks[r.decisions] = outcome.FileCheck
		uses.takenOver[outcome.FileCheck.Origin.At] = true
	}
}

// markCertainFiles tells which files are sure to have been written where a condition holds.
func (r *runner) markCertainFiles(when *condition) {
	for written, wrote := range r.fileUses.written {
		written.Certain = r.implies(when, wrote)
	}
}

func (l *logic) implies(a, b *condition) bool { return !l.overlap(a, l.not(b)) }

// ways spells a condition in file checks alone. merge joins the outcomes of each other decision.
func (r *runner) ways(c *condition, merge func(a, b *condition) *condition) link.Ways {
	var all link.Ways
	var walk func(part *condition, way map[*link.FileCheck]bool)
	walk = func(part *condition, way map[*link.FileCheck]bool) {
		if part == always {
			all = append(all, way)
		} else if part != never {
			yes, no := maps.Clone(way), maps.Clone(way)
			check := r.fileUses.checks[part.on.index]
			yes[check], no[check] = true, false
			walk(part.yes, yes)
			walk(part.no, no)
		}
	}
	walk(r.onChecksAlone(c, merge), map[*link.FileCheck]bool{})
	return all
}

func (r *runner) onChecksAlone(c *condition, merge func(a, b *condition) *condition) *condition {
	return c.rebuild(func(part, yes, no *condition) *condition {
		if r.fileUses.checks[part.on.index] == nil {
			return merge(yes, no)
		}
		return r.node(part.on, yes, no)
	})
}

// hopeToAvoid finds answers to the file checks with which the entry point need not fail.
func (r *runner) hopeToAvoid(failures []*failure) {
	if len(r.fileUses.checks) == 0 {
		return
	}
	for _, check := range r.fileUses.checks {
		check.Hoped = !check.Empty
	}
	calm := always
	for _, f := range failures {
		calm = r.and(calm, r.not(f.when))
	}
	for part := r.onChecksAlone(calm, r.or); part != always && part != never; {
		check := r.fileUses.checks[part.on.index]
		if check.Hoped = part.no == never || check.Hoped && part.yes != never; check.Hoped {
			part = part.yes
		} else {
			part = part.no
		}
	}
}

// handFeedsToIntake says when each feed is read, and hands intake the entries that clear up after it.
func (r *runner) handFeedsToIntake() {
	uses := r.fileUses
	r.markCertainFiles(always)
	for _, landed := range uses.feeds {
		landed.Maybe, landed.Surely = r.ways(uses.read[landed], r.or), r.ways(uses.read[landed], r.and)
	}
	whole := map[diag.Position]bool{}
	for _, change := range uses.changes {
		taken := false
		for i, landed := range uses.feeds {
			taken = r.takeOver(change, landed, i < change.after) || taken
		}
		others, seen := whole[change.Origin.At]
		whole[change.Origin.At] = taken && (others || !seen)
	}
	for _, change := range uses.changes {
		if origin := change.Origin; whole[origin.At] && origin.Gap != nil {
			origin.Gap, uses.takenOver[origin.At] = nil, true
			origin.Notes.Add(doneByIntake, "")
		}
	}
	r.guardTargets()
}

// takeOver makes a change one of a feed's cleanups, if it removes the feed's files after they are read, or its marker.
func (r *runner) takeOver(change fileChange, landed *link.Feed, isLater bool) bool {
	if !change.Removes || change.Manual || !r.overlap(change.when, r.fileUses.read[landed]) {
		return false
	}
	when := r.ways(r.within(change.when, r.fileUses.read[landed]), r.and)
	cleanup := link.Cleanup{Change: change.Change, When: when, OfData: isLater && fileset.MeetsAny(change.From, landed.Sources)}
	var markers []*link.FileCheck
	for _, way := range landed.Maybe {
		for check, passes := range way {
			if passes && !check.Empty && slices.ContainsFunc(check.Sources, func(marker feed.Source) bool { return fileset.Has(change.From, marker.Path) }) {
				markers = append(markers, check)
			}
		}
	}
	if len(when) == 0 || !cleanup.OfData && len(markers) == 0 {
		return false
	}
	for _, marker := range markers {
		marker.IsMarker = true
	}
	landed.Cleanups = append(landed.Cleanups, cleanup)
	return true
}

// guardTargets makes each table that a feed's rows reach wait for the feed's tests, and load a tracked batch once.
func (r *runner) guardTargets() {
	uses := r.fileUses
	if len(uses.feeds) == 0 {
		return
	}
	for _, landed := range uses.feeds {
		if landed.Accounting != nil && (landed.IsTracked() || landed.Settings.IsListed()) {
			r.linked.Assert(link.Check{Assert: landed.Accounting})
			landed.Guards = append(landed.Guards, landed.Accounting)
		}
	}
	reaching := r.feedsByTable()
	for _, e := range r.effects {
		var tracked []*link.Feed
		e.feedsRead = always
		for _, landed := range uses.feeds {
			if !reaching[e.version.Table][landed] {
				continue
			}
			for _, guard := range landed.Guards {
				r.linked.Guards[e.version] = append(slices.Clip(r.linked.Guards[e.version]), link.Guard{Assert: guard})
			}
			if landed.IsTracked() && r.implies(e.when, uses.read[landed]) {
				tracked, e.feedsRead = append(tracked, landed), r.and(e.feedsRead, uses.read[landed])
			}
		}
		if len(tracked) > 0 && e.version.Write.Gap == nil {
			e.isPending = r.isPending(e.load, tracked)
		}
	}
}

// feedsByTable finds the feeds whose rows reach each table that the run writes, through other tables too.
func (r *runner) feedsByTable() map[*ir.Table]map[*link.Feed]bool {
	reaching := map[*ir.Table]map[*link.Feed]bool{}
	for _, landed := range r.fileUses.feeds {
		reaching[landed.Table.Table] = map[*link.Feed]bool{landed: true}
	}
	for _, e := range r.effects {
		if reaching[e.version.Table] == nil {
			reaching[e.version.Table] = map[*link.Feed]bool{}
		}
		if e.version.Write.Gap != nil {
			continue
		}
		for _, rows := range ir.PostOrder(nil, e.version.Write.Rows) {
			if scan, ok := rows.(*ir.Scan); ok && (scan.Version.Write != nil || r.linked.TableOf(scan.Version).Intake != "") {
				maps.Copy(reaching[e.version.Table], reaching[scan.Version.Table])
			}
		}
	}
	return reaching
}

// isPending is true while a load has yet to store the current batch of each of the feeds.
func (r *runner) isPending(load *link.Load, feeds []*link.Feed) ir.Expr {
	known := slices.IndexFunc(load.Pending, func(pending link.PendingBatches) bool { return slices.Equal(pending.Feeds, feeds) })
	if known < 0 {
		pending := link.PendingBatches{Feeds: feeds, Target: ir.Text(load.Table.ReceiptName())}
		pending.Rows = r.pendingRows(load.Table, &pending)
		known, load.Pending = len(load.Pending), append(load.Pending, pending)
	}
	return &ir.Subquery{Kind: ir.Exists, Rows: load.Pending[known].Rows}
}

// writeCondition is the condition of a write. The test for a pending batch already includes the conditions under which its feeds are read.
func (r *runner) writeCondition(e *effect, when *condition) ir.Expr {
	if e.isPending == nil {
		return r.expr(when)
	}
	return ir.And(r.expr(r.within(when, e.feedsRead)), e.isPending)
}

// pendingRows gives the receipts that a load owes: one for each feed, or none unless all of them have a batch that it has yet to store.
func (r *runner) pendingRows(table *link.Table, pending *link.PendingBatches) *ir.Named {
	pkg, feeds := r.Settings.Name, pending.Feeds
	pendingBatch := func(landed *link.Feed) ir.Stream {
		rows := lower.StateOf(r.linked.Batches(pkg), landed.Name, link.Landed)
		rows.Fields = []ir.Field{rows.Fields[rows.Index("batch")]}
		receipts := r.linked.Receipts(pkg).Last.Scan()
		given := &ir.Operation{Op: ir.OpIn, Args: []ir.Expr{receipts.Column("target")}, Type: ir.Boolean.Type().WithNotNull(true)}
		pending.Given = append(pending.Given, given)
		own := &ir.Filter{Input: receipts, Where: given}
		return rows.Where(ir.Not(&ir.Subquery{Kind: ir.Among, Operand: rows.Fields[0].Column, Rows: own, Column: receipts.Column("batch")}))
	}
	var parts []ir.Stream
	var conditions []ir.Expr
	for _, landed := range feeds {
		parts, conditions = append(parts, pendingBatch(landed)), append(conditions, r.expr(r.fileUses.read[landed]))
		if len(feeds) > 1 {
			conditions = append(conditions, &ir.Subquery{Kind: ir.Exists, Rows: pendingBatch(landed).Rows})
		}
	}
	rows, _ := ir.Chain(parts...) // They have one layout.
	rows = rows.Where(ir.And(conditions...)).Add("target", ir.Value{Expr: pending.Target, Kind: ir.KindString})
	return &ir.Named{Input: rows.Rows, Name: table.Name.Name + " due", Fields: rows.Fields, Origin: feeds[0].Origin, Whole: true}
}
