package infer

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	tables "github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// solver is all that the runs so far have shown.
type solver struct {
	tables map[string]*table
	// inOrder has the tables as they were met, so that no result depends on the order of a map.
	inOrder []*table
	// named finds the tables of the latest run, by their names in lower case.
	named  map[string]*table
	wants  map[want]*attempt
	doubts map[place]*doubt
	round  int
	// told holds each table's assumption as the latest run had it, in words.
	told map[string]string
}

// place names a step in every run.
type place struct {
	pkg  string
	at   diag.Position
	step string
}

func placeOf(step *ir.Origin) place { return place{step.Package, step.At, step.Step} }

// table is one whose schema is open.
type table struct {
	Table
	columns []*column
	byName  map[string]*column
	// isStarred is set where a query takes all its columns, isOrdered where their order matters too, and isRewritten where a
	// statement must keep them all.
	isStarred, isOrdered, isRewritten bool
	// isUnlistable is set where its list of columns is known to fall short, or could not be checked.
	isUnlistable bool
	// copiesAllFields is set where a step stores all columns of another table in it, which may be more than are known.
	copiesAllFields bool
}

type column struct {
	table *table
	name  string
	ballot
	// isNamed is set once a step names it as this table's, and isPlaced where it is only taken to be there.
	isNamed, isPlaced bool
	// wanted counts the steps that look for it among the fields of a star.
	wanted int
	// isRead is set where a step reads it before any has written it, and isReadBetween where one has written others by then.
	isRead, isReadBetween bool
	// written holds what each writer stores in it. isHistory is set where one keeps a dimension.
	written   map[place]writtenValue
	isHistory bool
	// roundsOthers is set where its places decide those of other values. Varying all types in step would not show that.
	roundsOthers bool
	// cutsOthers is set where its length decides that of other texts.
	cutsOthers bool
	// isSerial is set where the database numbers it, and isLeftOut where an insert leaves it to its default.
	isSerial, isLeftOut bool

	// isAsked is set where a gap has asked for its type, isUsed where a clue shows that it matters, and isGuessed where
	// it is given one in case it does. isDropped is set once that has turned out needless.
	isAsked, isUsed, isGuessed, isDropped bool
	// shape is the present choice, and rung how far its landed types have been narrowed.
	shape evidence.Shape
	rung  int
	// refusal says why it gets no type.
	refusal string
}

type writtenValue struct {
	held ir.Type
	from *column
}

func (t *table) name() ir.TableName { return t.Last.Table.Name }
func (t *table) isBuilt() bool      { return t.Last.Write != nil }

// isLanded reports whether the build can check what is assumed. Any other table is as the estate's own steps make it.
func (t *table) isLanded() bool { return !t.isBuilt() || t.Last.Table.Adopted }

// listsAll reports whether the table is taken to have no other columns.
func (t *table) listsAll() bool {
	return (t.isStarred || t.isRewritten || t.isBuilt() && t.isLanded()) && !t.isUnlistable
}

func (t *table) hasUntranslatedWriter() bool { return link.HasUntranslatedWrite(t.Last) }

func (t *table) column(name string) *column {
	key := strings.ToLower(name)
	if t.byName[key] == nil {
		t.byName[key] = &column{table: t, name: name}
		t.columns = append(t.columns, t.byName[key])
	}
	return t.byName[key]
}

func (c *column) String() string { return c.table.name().Column(c.name).String() }

// mayExist is false for a column that dbt's table would not have, since no step writes it.
func (c *column) mayExist() bool {
	return c.table.isLanded() || len(c.written) > 0 || c.isSerial || c.table.hasUntranslatedWriter()
}

// needsType reports whether the column is to have one.
func (c *column) needsType() bool {
	isStored := c.table.isBuilt() && (c.isReadBetween || c.table.listsAll() && c.isKnownOf())
	return c.mayExist() && (c.isAsked || c.isGuessed && !c.isDropped || isStored)
}

func (c *column) isKnownOf() bool { return c.isNamed || c.isPlaced || c.wanted > 0 }

// isTyped reports whether the column has an assumed type.
func (c *column) isTyped() bool { return c.shape != evidence.Any && c.refusal == "" && c.needsType() }

// follows reports whether the column has just the type of what is written to it.
func (c *column) follows() bool { return !c.table.isLanded() && len(c.written) > 0 }

// meet finds the tables of a run.
func (s *solver) meet(run *Run) {
	s.named = map[string]*table{}
	for _, met := range run.Tables {
		if met.Key == "" || met.Last.First().Schema.Closed {
			continue
		}
		t := s.tables[met.Key]
		if t == nil {
			t = &table{Table: met, byName: map[string]*column{}}
			s.tables[met.Key], s.inOrder = t, append(s.inOrder, t)
		}
		// A run of a part of the estate may not have the table's writers.
		if met.Last.Write != nil || !t.isBuilt() {
			t.Table = met
		}
		s.named[strings.ToLower(met.Last.Table.Name.String())] = t
	}
}

func (s *solver) tableNamed(name string) *table { return s.named[strings.ToLower(name)] }

// columnOf returns nil for a column of a table of which nothing may be assumed.
func (s *solver) columnOf(needed diag.Column) *column {
	if t := s.tableNamed(needed.Table); t != nil && needed.Name != "" {
		return t.column(needed.Name)
	}
	return nil
}

func (s *solver) columns() []*column {
	var all []*column
	for _, t := range s.inOrder {
		all = append(all, t.columns...)
	}
	return all
}

// purpose says what a lowering is for.
type purpose int

const (
	// tentative looks for clues.
	tentative purpose = iota
	// otherTypes and otherOrder vary what the build does not check, to see whether that changes the models.
	otherTypes
	otherOrder
	final
)

func (s *solver) assumptions(why purpose) Assumptions {
	assumed := Assumptions{}
	for _, t := range s.inOrder {
		a := &catalog.Assumption{Listed: t.listsAll(), Ordered: t.listsAll() && t.isOrdered, Tentative: why == tentative}
		for _, c := range t.columns {
			if c.isTyped() || c.mayExist() && (c.isPlaced || a.Listed && c.isKnownOf()) {
				a.Columns = append(a.Columns, c.assumed(why))
			}
		}
		if why == otherOrder && t.variesInOrder() {
			slices.Reverse(a.Columns)
		}
		if len(a.Columns) > 0 || a.Listed {
			assumed[t.Key] = a
		}
	}
	return assumed
}

func (c *column) assumed(why purpose) catalog.AssumedColumn {
	assumed := catalog.AssumedColumn{Accepts: catalog.AnyType}
	switch {
	case !c.isTyped():
	case c.follows():
		assumed.Type, _ = c.writtenType()
	default:
		r := c.ladder()[c.rung]
		if assumed.TableColumn, assumed.Accepts = r.taken, r.accepts; why == otherTypes && c.varies() {
			assumed.TableColumn = r.other
		}
	}
	assumed.Serial, assumed.ShapesOthers = c.isSerial && c.isTyped(), c.roundsOthers
	// A dimension leaves columns out only for its row of unknown members, which an adopted one has already.
	assumed.Name, assumed.MayHaveDefault = c.name, c.table.isBuilt() && !c.follows() && !c.isHistory
	// One that another step fills is most likely optional, which the adopted rows can refute.
	if c.isLeftOut && len(c.written) > 0 && c.table.isLanded() && !c.isSerial && !tables.NamesKey(c.table.name().Name, c.name) {
		assumed.MayHaveDefault, assumed.DefaultsToNull = false, true
	}
	return assumed
}
