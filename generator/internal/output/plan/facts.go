package plan

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/fact"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/lock"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/simplify"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Premises is what the planner takes to be true of the landed rows.
type Premises struct {
	// Facts holds those of each table, by its key in the lock.
	Facts map[string][]fact.Fact
	// Hopeful takes every fact but a key for true, to learn which could be used. Such a plan must not be generated.
	Hopeful bool
	// Asks notes the questions even where there are no facts to answer them, which takes another round.
	Asks bool
}

// Claim is a fact about a table, whether or not it is true. Its columns are named as they land.
type Claim struct {
	Table *link.Table
	fact.Fact
	// IsLikely is set for a key that the table or the estate suggests, whatever the rows show.
	IsLikely bool
	// hashes are those that must not collide.
	hashes []simplify.Hash
}

// LockKey names a landed table in the lock.
func LockKey(table *link.Table) string {
	return lock.TableKey(table.Landing.Catalog, table.Landing.Schema, table.Name.Name)
}

// oracle answers the simplifier from the premises, and notes its questions.
type oracle struct {
	*planner
	asked map[*link.Table][]*Claim
}

// landedTable gives the table of a version if facts can be about it: nothing in a build changes its rows. Otherwise it gives nil.
func (p *Plan) landedTable(version *ir.Version) *link.Table {
	if table := p.estate.TableOf(version); !table.IsBuilt() && table.Intake == "" && table.Ejected == "" {
		return table
	}
	return nil
}

// claimOf spells a fact as the lock does. It gives nil for one that no test could check.
func (p *Plan) claimOf(version *ir.Version, about fact.Fact) *Claim {
	claim := &Claim{Table: p.landedTable(version), Fact: fact.Fact{Kind: about.Kind, Length: about.Length}}
	for _, name := range about.Columns {
		column, found := version.Schema.Column(name)
		needsType := about.Kind != fact.Unique && about.Kind != fact.NotNull
		if name == "" || !found && version.Schema.Closed || needsType && !column.Type.Known() {
			return nil
		}
		claim.Columns = append(claim.Columns, naming.Folded(name))
	}
	if claim.Table == nil || len(claim.Columns) == 0 {
		return nil
	}
	if about.Kind == fact.Unique {
		slices.Sort(claim.Columns)
	}
	return claim
}

func (o oracle) Keys(version *ir.Version) (keys [][]string) {
	for _, known := range o.premises.Facts[LockKey(o.estate.TableOf(version))] {
		if known.Kind == fact.Unique && o.claimOf(version, known) != nil {
			keys = append(keys, known.Columns)
		}
	}
	return keys
}

func (o oracle) Holds(version *ir.Version, asked fact.Fact) bool {
	claim := o.claimOf(version, asked)
	if claim == nil {
		return false
	}
	o.note(claim)
	return o.premises.Hopeful || slices.ContainsFunc(o.premises.Facts[LockKey(claim.Table)], claim.Is)
}

// note returns the question, as it was first asked.
func (o oracle) note(claim *Claim) *Claim {
	for _, earlier := range o.asked[claim.Table] {
		if earlier.Is(claim.Fact) {
			return earlier
		}
	}
	o.asked[claim.Table], o.Questions = append(o.asked[claim.Table], claim), append(o.Questions, claim)
	return claim
}

// noteKey leaves out a key that the DDL gives already, and one with a measure or a flag in it, which could only be unique by chance.
func (o oracle) noteKey(wanted simplify.WantedKey) {
	schema := wanted.Version.Schema
	claim := o.claimOf(wanted.Version, fact.Fact{Kind: fact.Unique, Columns: wanted.Columns})
	isUnfit := func(name string) bool {
		column, _ := schema.Column(name)
		t := column.Type
		return t.Base == ir.Double || t.Scale > 0 || t.Base == ir.Boolean || t.Base == ir.Array ||
			t.Base == ir.Timestamp && len(wanted.Columns) == 1
	}
	isLacking := func(name string) bool {
		column, _ := schema.Column(name)
		return !column.Type.NotNull || !slices.Contains(claim.Columns, naming.Folded(name))
	}
	if claim == nil || slices.ContainsFunc(claim.Columns, isUnfit) ||
		slices.ContainsFunc(schema.UniqueKeys(), func(key []string) bool { return !slices.ContainsFunc(key, isLacking) }) {
		return
	}
	claim = o.note(claim)
	isFirst := schema.Closed && slices.Equal(claim.Columns, []string{naming.Folded(schema.Columns[0].Name)})
	claim.IsLikely = claim.IsLikely || wanted.IsJoined || isFirst
}

// rely notes what the simplified SQL rests on.
func (o oracle) rely(reliances []*simplify.Reliance) {
	for _, reliance := range reliances {
		claim := o.note(o.claimOf(reliance.Version, reliance.Fact))
		claim.hashes, o.Relied = append(claim.hashes, reliance.Hashes...), including(o.Relied, claim)
	}
	o.Questions = slices.DeleteFunc(o.Questions, func(claim *Claim) bool { return claim.Kind == fact.NoCollision && claim.hashes == nil })
}
