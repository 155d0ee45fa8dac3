package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// reading is one run, as it is learnt from.
type reading struct {
	*solver
	steps map[*ir.Origin]*lower.Trace
	// touched lists the columns of each step's clues in their order, and stars the tables of which it takes all columns.
	touched map[*ir.Origin][]*column
	stars   map[*ir.Origin][]*table
}

// learn takes in a run, and chooses anew. It returns the keys of the tables whose assumptions have changed.
func (s *solver) learn(run *Run) map[string]bool {
	s.meet(run)
	s.round++
	r := &reading{solver: s, steps: map[*ir.Origin]*lower.Trace{}, touched: map[*ir.Origin][]*column{}, stars: map[*ir.Origin][]*table{}}
	for _, step := range run.Steps {
		r.steps[step.Origin] = step
	}
	for _, clue := range run.Clues {
		r.takeOfColumn(clue)
	}
	for _, clue := range run.Clues {
		r.takeOfTables(clue)
	}
	for _, step := range run.Steps {
		r.takeGap(step)
	}
	for _, gap := range run.valueGaps() {
		r.ask(gap)
	}
	r.askForReadBack()
	if s.findRewritten() {
		r.askForReadBack()
	}
	changed := s.choose()
	if r.doubt(run, changed) {
		s.choose()
	}
	return s.changes()
}

func (r *reading) takeOfColumn(clue evidence.Clue) {
	c, other := r.columnOf(clue.Column.Needed()), r.columnOf(clue.Other.Needed())
	if c == nil {
		return
	}
	r.touched[clue.Step], c.isNamed = append(r.touched[clue.Step], c), c.isNamed || !c.isPlaced && c.wanted == 0
	switch clue.Finding {
	case evidence.Typed:
		c.isUsed = true
		c.vote(clue)
	case evidence.Linked:
		c.isUsed = c.isUsed || clue.Weight > evidence.Hint
		c.link(other)
	case evidence.Read:
		c.isRead, c.isReadBetween = true, c.isReadBetween || clue.Version.Write != nil && !clue.Version.Settled
	case evidence.LeftOut:
		c.isLeftOut = true
	case evidence.Rounding:
		c.isUsed, c.roundsOthers = true, true
	case evidence.Cutting:
		c.cutsOthers = true
	case evidence.Written:
		r.takeWritten(c, other, clue)
	default:
	}
}

func (r *reading) takeWritten(c, from *column, clue evidence.Clue) {
	c.link(from)
	step := r.steps[clue.Step]
	isOwn := func(name ir.TableName) bool { return strings.EqualFold(name.Name, c.table.name().Name) }
	// A column that an earlier step has written has the type of that step's value, and so may stand for a source's column.
	if !c.table.isBuilt() || step != nil && len(step.Declared.Writes) > 0 && !slices.ContainsFunc(step.Declared.Writes, isOwn) {
		return
	}
	if from == nil {
		clue.Shape, clue.Weight = evidence.OfType(clue.Type), 2*evidence.Likely
		c.vote(clue)
	}
	held := clue.Type.Nullable()
	held.Needs = ir.ColumnRef{}
	if c.written == nil {
		c.written = map[place]writtenValue{}
	}
	c.written[placeOf(clue.Step)] = writtenValue{held, from}
	c.isHistory = c.isHistory || step != nil && step.Node != nil && slices.Contains([]string{"DimensionLookup", "CombinationLookup"}, step.Node.Type)
}

func (r *reading) takeOfTables(clue evidence.Clue) {
	var tables []*table
	for _, name := range clue.Tables {
		if t := r.tableNamed(name); t != nil {
			tables = append(tables, t)
		}
	}
	switch clue.Finding {
	case evidence.Listed:
		for _, t := range tables {
			t.isStarred, r.stars[clue.Step] = true, append(r.stars[clue.Step], t)
		}
	case evidence.Rewritten:
		for _, t := range tables {
			t.isRewritten = true
		}
	case evidence.Counted:
		if len(clue.Tables) == 0 {
			tables = r.starsBefore(clue.Step)
		}
		for _, t := range tables {
			t.order()
		}
	case evidence.Numbered:
		for _, t := range tables {
			t.number(clue)
		}
	case evidence.Unplaced:
		placeAmong(tables, clue.Name)
	case evidence.Wanted:
		for _, t := range r.starsBefore(clue.Step) {
			if clue.Name != "" && r.want(t, clue.Name, 1) {
				break
			}
			t.isUnlistable = t.isUnlistable || clue.Name != ""
		}
	default:
	}
}

// order notes that the order of a table's columns matters, which only a landed table can confirm.
func (t *table) order() {
	t.isOrdered, t.isUnlistable = true, t.isUnlistable || !t.isLanded()
}

// takeGap asks for the types that a step waits for. It guesses all that reach the step, since a step names only the first.
func (r *reading) takeGap(step *lower.Trace) {
	gap := step.Origin.Gap
	switch {
	case gap == nil:
	case gap.Missing != "":
		r.findField(step, gap.Missing)
	case gap.Code == diag.UnknownType:
		r.ask(gap)
		reaching := r.touched[step.Origin]
		for _, arrival := range step.From {
			if arrival.Rows != nil {
				for _, field := range arrival.Rows.Fields {
					reaching = append(reaching, r.columnOf(field.Column.Type.Needs.Needed()))
				}
			}
		}
		for _, c := range reaching {
			if c != nil && c.table.isLanded() && len(gap.Columns) > 0 {
				c.isGuessed = true
			}
		}
	}
}

func (r *reading) ask(gap *diag.Gap) {
	for _, needed := range gap.Columns {
		if c := r.columnOf(needed); c != nil {
			c.isAsked = true
		}
	}
}

// valueGaps lists the gaps that single values have in place of their steps, such as the fields of a file that is read back.
func (run *Run) valueGaps() (gaps []*diag.Gap) {
	var written []ir.Relation
	for _, version := range run.translatedWrites() {
		written = append(written, version.Write.Rows)
	}
	for _, rows := range ir.PostOrder(nil, written...) {
		for _, expr := range ir.Exprs(rows) {
			ir.Walk(expr, func(e ir.Expr) {
				if value, ok := e.(*ir.Unavailable); ok && value.Gap != nil {
					gaps = append(gaps, value.Gap)
				}
			})
		}
	}
	return gaps
}

// findRewritten marks the tables whose rows a step changes, and that have columns which only other steps name. It reports
// whether it has found any.
func (s *solver) findRewritten() (found bool) {
	for _, t := range s.inOrder {
		for version := t.Last; version.Write != nil && !t.isRewritten; version = version.Previous {
			// Numbering on from an earlier write reads the whole table as that has left it.
			numbersOn := version.Previous.Write != nil && slices.ContainsFunc(t.columns, func(c *column) bool { return c.isSerial })
			keepsColumns := version.Write.Gap == nil && (numbersOn || version.Write.Effect != ir.Append && version.Write.Effect != ir.Replace)
			t.isRewritten = keepsColumns && slices.ContainsFunc(t.Last.Schema.Columns, func(column ir.TableColumn) bool {
				_, isKnown := version.Schema.Column(column.Name)
				return !isKnown || !column.Type.Known() && !t.column(column.Name).isRead
			})
			found = found || t.isRewritten
		}
	}
	return found
}

// askForReadBack asks for the types of what is stored in a column that is read back, since a first build must make it.
func (r *reading) askForReadBack() {
	for _, c := range r.columns() {
		if c.isRead && len(c.written) == 0 && !c.table.isLanded() && c.wanted == 0 {
			r.want(c.table, c.name, 1)
		}
		c.numberIfKey()
		for _, value := range c.written {
			if value.from != nil && (c.isRead || c.needsType()) {
				value.from.isAsked = true
			}
		}
	}
}

// changes returns the keys of the tables whose assumptions are not those of the last call.
func (s *solver) changes() map[string]bool {
	changed, told := map[string]bool{}, map[string]string{}
	for key, assumption := range s.assumptions(tentative) {
		var words strings.Builder
		fmt.Fprint(&words, assumption.Listed)
		for _, column := range assumption.Columns {
			fmt.Fprint(&words, column.Name, column.Type, column.Serial, column.DefaultsToNull)
		}
		if told[key] = words.String(); told[key] != s.told[key] {
			changed[key] = true
		}
	}
	for key := range s.told {
		if told[key] == "" {
			changed[key] = true
		}
	}
	s.told = told
	return changed
}

// settle drops the guesses that no step has turned out to need, and the lists that are empty.
func (s *solver) settle() {
	for _, t := range s.inOrder {
		isEmpty := true
		for _, c := range t.columns {
			c.isDropped, isEmpty = c.isGuessed && !c.isUsed, isEmpty && !(c.mayExist() && c.isKnownOf())
			if c.follows() && c.refusal == "" {
				if _, isKnown := c.writtenType(); !isKnown {
					c.shape = evidence.Any
				}
			}
		}
		t.isUnlistable = t.isUnlistable || isEmpty
	}
}

// restore reports whether a step waits for a guess that settle has dropped. If so, all guesses of that table are kept.
func (s *solver) restore(run *Run) (found bool) {
	s.meet(run)
	gaps := run.valueGaps()
	for _, step := range run.Steps {
		if step.Origin.Gap != nil {
			gaps = append(gaps, step.Origin.Gap)
		}
	}
	for _, gap := range gaps {
		for _, needed := range gap.Columns {
			if c := s.columnOf(needed); c != nil && c.isDropped && !c.needsType() {
				for _, c := range c.table.columns {
					c.isDropped, found = false, true
				}
			}
		}
	}
	return found
}
