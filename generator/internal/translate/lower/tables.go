package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// versionsFor binds each of a step's tables to the version that it sees. The steps of a transformation run at once,
// so one that reads what another writes sees the new rows only if something makes it wait.
func (t *transformation) versionsFor(s *step) (map[ir.TableName]*ir.Version, error) {
	s.noteTypes()
	versions := map[ir.TableName]*ir.Version{}
	for _, name := range s.described.Declared.Writes {
		versions[name] = s.tables[name].Last
	}
	for _, name := range s.described.Declared.Reads {
		table := s.tables[name]
		t.read(s, table)
		if s.writes(table) {
			versions[name] = table.Last
			continue
		}
		versions[name] = t.found[table]
		for _, writer := range t.otherWriters(s, table) {
			follows, waits := t.follows(s, writer)
			feeds, _ := t.follows(writer, s)
			switch {
			case waits:
				versions[name] = table.Last
			case follows:
				return nil, race.Gapf("it reads %s while %q, which feeds it, is still writing that table", table.Name, writer.node.Name)
			case !feeds || !s.described.Declared.IsSource:
				s.described.Note(readsOldRows, table.Name.String())
			}
		}
	}
	return versions, nil
}

func (t *transformation) otherWriters(s *step, table *link.Table) []*step {
	if table.IsLeftToPentaho() || s.runsFirst() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.steps), func(other *step) bool { return other == s || other.runsFirst() || !other.writes(table) })
}

// checkWriters looks at the steps that write one table at the same time.
func (t *transformation) checkWriters(s *step, writes []rules.TableWrite) error {
	for _, written := range writes {
		s.replaces = s.replaces || written.Write.Effect == ir.Replace
		s.changes = s.changes || written.Write.Effect != ir.Append
		table := s.tables[written.Table]
		if table == nil {
			return ruleFault.Gapf("its rule writes %s without declaring it", written.Table)
		}
		for _, other := range t.otherWriters(s, table) {
			isOthers := func(version *ir.Version) bool { return version.Write.Origin == other.origin }
			if _, waits := t.follows(s, other); waits || !slices.ContainsFunc(t.outcome.Writes, isOthers) {
				continue
			}
			if s.replaces || other.replaces {
				return race.Gapf("it and %q write %s at the same time, and one of them empties it", other.node.Name, table.Name)
			}
			if s.changes || other.changes {
				s.described.Note(writersInTurn, table.Name.String())
			}
		}
	}
	return nil
}

// mayWrite deals with an untranslated step or entry that may write any table of a connection.
func (t *transformation) mayWrite(s *step, connection string) {
	origin := s.origin
	if t.WriteDeclared(s.Instance, origin, origin.At.File, origin.Step) {
		return
	}
	defined, _ := s.connections.find(connection)
	gap := UnknownWrites.Gapf("it is not translated, and may write any table of %q", connection)
	t.Estate.MayWriteDatabase(t.Estate.Use(defined), origin, gap.Needing(origin.At.File+": "+origin.Step), s.reach())
}

// WriteDeclared disables the tables that the configuration says a step, or with no step a file, writes.
// It reports whether the configuration says.
func (l *Lowerer) WriteDeclared(instance *Instance, origin *ir.Origin, file, step string) (declared bool) {
	for _, writes := range instance.Package.Writes {
		if !strings.EqualFold(writes.File, file) || writes.Step != "" && strings.TrimSpace(writes.Step) != strings.TrimSpace(step) {
			continue
		}
		declared = true
		for _, spelled := range writes.Tables {
			name := configuredTable(spelled)
			defined, _ := l.connectionsOf(instance).find(name.Connection)
			instance.Estate.Write(instance.Estate.Resolve(defined, name), &ir.Write{Origin: origin, Gap: diag.After(origin.Gap)})
		}
	}
	return declared
}

// configuredTable reads connection.table or connection.schema.table.
func configuredTable(spelled string) (name ir.TableName) {
	name.Connection, name.Name, _ = strings.Cut(spelled, ".")
	if schema, table, ok := strings.Cut(name.Name, "."); ok {
		name.Schema, name.Name = schema, table
	}
	return name
}
