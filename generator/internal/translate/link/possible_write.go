package link

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// possibleWrite is something untranslated that may write tables which it does not name exactly.
type possibleWrite struct {
	gap *diag.Gap
	// covers says which tables it may write of those that an entry point writes, or reads from now on.
	covers func(table *Table, root *Root) bool
	// always is set where even a table that was read earlier cannot be trusted.
	always bool
	// origin is nil where it names all its tables. connection is nil where it may use any.
	origin     *ir.Origin
	connection *Connection
	reach      Reach
	// root is the entry point that runs it, and entry counts the job entries so far, where it has a connection.
	root  *Root
	entry int
	// targets are the tables that it is known to write. isBounded is set where it spares some, and else why may say why not.
	targets   []*Table
	isBounded bool
	why       string
	// overwritten are the tables that its entry point goes on to fill anew, before any step has looked at them.
	overwritten map[*Table]bool
}

func (p *possibleWrite) reaches(table *Table, root *Root) bool {
	// A known target has the step's own reason.
	return p.covers(table, root) && !p.overwritten[table] && !(p.isBounded && slices.Contains(p.targets, table))
}

// use is a read or a write of a version, after some numbers of possible writes and of job entries.
type use struct {
	table        *Table
	root         *Root
	after, entry int
	version      *ir.Version
}

// MayWriteDatabase disables the tables of a connection that the current package writes, or reads from now on, and those
// of other packages that are in reach.
func (e *Estate) MayWriteDatabase(connection *Connection, origin *ir.Origin, gap *diag.Gap, reach Reach) {
	e.possibleWrites = append(e.possibleWrites, &possibleWrite{gap: origin.Locate(gap), origin: origin, connection: connection, reach: reach, root: e.Current, entry: e.entries, covers: func(table *Table, root *Root) bool {
		return root.Package == origin.Package && connection.reaches(table.Connection)
	}})
}

// MayWriteAnything disables the tables that the current entry point writes, or reads from now on, and those of other
// packages that are in reach.
func (e *Estate) MayWriteAnything(origin *ir.Origin, gap *diag.Gap, reach Reach) {
	current := e.Current
	e.possibleWrites = append(e.possibleWrites, &possibleWrite{gap: origin.Locate(gap), origin: origin, reach: reach, covers: func(_ *Table, root *Root) bool { return root == current }})
}

// MayWriteEverywhere disables every table.
func (e *Estate) MayWriteEverywhere(origin *ir.Origin, gap *diag.Gap) {
	e.possibleWrites = append(e.possibleWrites, &possibleWrite{gap: gap, origin: origin, always: true, covers: func(*Table, *Root) bool { return true }})
}

// Unbounded holds the files on the way to something that may write tables which it does not name.
func (e *Estate) Unbounded() map[string]bool {
	files := map[string]bool{}
	for _, possible := range e.possibleWrites {
		if possible.origin != nil {
			for _, file := range filesOf(possible.origin) {
				files[file] = true
			}
		}
	}
	return files
}

// MayWriteNamed disables the tables that have one of the names, on any connection.
func (e *Estate) MayWriteNamed(names []string, gap *diag.Gap) {
	e.possibleWrites = append(e.possibleWrites, &possibleWrite{gap: gap, always: true, covers: func(table *Table, _ *Root) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, table.Name.Name) })
	}})
}

func applyPossibleWrites(writes []*possibleWrite, table *Table, root *Root) {
	for _, possible := range writes {
		if possible.reaches(table, root) {
			table.distrust(possible.gap)
		}
	}
}

// findOverwritten spares the tables of which nothing that a possible write does can last or be seen. A counter would last,
// and so might what is done in the same transformation, whose steps run at once.
func (e *Estate) findOverwritten() {
	for i, possible := range e.possibleWrites {
		possible.overwritten = map[*Table]bool{}
		refills := map[*Table]*ir.Version{}
		for _, write := range e.writings {
			if write.root == possible.root && write.after > i && refills[write.table] == nil {
				refills[write.table] = write.version
				possible.overwritten[write.table] = write.version.Write.Effect == ir.Replace && write.entry > possible.entry && !write.table.hasSerial()
			}
		}
		for _, read := range e.readings {
			if refill := refills[read.table]; refill != nil && read.root == possible.root && read.after > i && !isFrom(read.version, refill) {
				possible.overwritten[read.table] = false
			}
		}
	}
}

// isFrom reports whether a version is another, or comes after it.
func isFrom(version, first *ir.Version) bool {
	for version != nil && version != first {
		version = version.Previous
	}
	return version != nil
}

// distrust disables a table that something untranslated may write. It spares one that Pentaho still writes, since its
// landed rows hold whatever was done to it.
func (t *Table) distrust(gap *diag.Gap) {
	if !t.IsLeftToPentaho() && !slices.Contains(t.Gaps, gap) {
		t.Gaps = append(t.Gaps, gap)
	}
}

// Finish ends the last entry point, and checks what can only be known once all have run.
func (e *Estate) Finish() {
	e.findOverwritten()
	e.narrowPossibleWrites()
	e.explainPossibleWrites()
	for _, read := range e.readings {
		applyPossibleWrites(e.possibleWrites[:read.after], read.table, read.root)
	}
	e.applyLostWrites()
	e.distrustOtherPackages()
	e.refuseContestedRoutines()
	e.refuseSideEffects()
	e.refuseViewsOfWritten()
	e.refuseUncounted()
	e.refuseSwept()
	e.dropSuspendedKeys()
	e.refuseStaleFeeds()
	e.refuseSplitTables()
	e.refuseGuesses()
	for _, table := range e.Tables {
		for _, root := range e.roots {
			if root.Writes[table] {
				applyPossibleWrites(e.possibleWrites, table, root)
			}
		}
		for _, possible := range e.possibleWrites {
			if possible.always && possible.covers(table, nil) {
				table.distrust(possible.gap)
			}
		}
		e.checkView(table)
		checkFilled(table)
		refuseAltered(table)
		if table.Adopted && table.IsBuilt() && !table.Last.Schema.Closed && !table.Last.Schema.Listed && !HasUntranslatedWrite(table.Last) {
			table.AddGap(diag.UnknownType.Gapf("%s is adopted, so all its columns must be known", table.Name).Needing(table.Name.String()))
		}
	}
}

// HasUntranslatedWrite reports whether a gap is among the writes that make a version.
func HasUntranslatedWrite(version *ir.Version) bool {
	for ; version.Write != nil; version = version.Previous {
		if version.Write.Gap != nil {
			return true
		}
	}
	return false
}

// checkView refuses a view whose tables change after it is made, since its rows would change with them.
func (e *Estate) checkView(table *Table) {
	for version := table.Last; version.Write != nil; version = version.Previous {
		write := version.Write
		for _, read := range write.Follows {
			if e.TableOf(read).Last != read {
				table.AddGap(write.Origin.Locate(diag.Construct.Gapf("it is a view of %s, which is written after the view is made", read.Table.Name)))
			}
		}
	}
}

// checkFilled refuses a table that would be empty for want of its landed rows, or that has no known column.
func checkFilled(table *Table) {
	version := table.Last
	for version.Write != nil && version.Write.NeedsRows {
		version = version.Previous
	}
	switch name := table.Name.String(); {
	case !table.IsBuilt() || HasUntranslatedWrite(table.Last):
	case version.Write == nil && !table.Adopted:
		table.AddGap(neverFilled.Gapf("statements change the rows of %s, but nothing adds any: list it under the connection's adopt", name).Needing(name))
	case len(table.Last.Schema.Columns) == 0:
		table.AddGap(diag.UnknownType.Gapf("%s is only emptied, and its columns are not known", name).Needing(name))
	}
}
