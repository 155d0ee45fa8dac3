// Package evidence records what steps show of the tables that nothing describes, for type inference to weigh.
//
// A value stands for a column while its type has that column in Needs. So a clue about any other value is dropped at once.
package evidence

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Weight is how much a clue counts.
type Weight int

// The weights.
const (
	// Faint is for a use that suits nearly any type, and Slight for one that says less than a telling name.
	Faint  Weight = 1
	Slight Weight = 2
	// Hint is for one that suits several types.
	Hint Weight = 4
	// Likely is for a use that another type would seldom have.
	Likely Weight = 12
	// Firm is for one that makes no sense with another type. Two that disagree are a conflict.
	Firm Weight = 40
)

// Finding says what a clue shows.
type Finding uint8

// The findings.
const (
	// Typed gives a column a Shape, or with none only says that its type matters. Linked gives it the type of an Other.
	Typed Finding = iota
	Linked
	// Named says that a table has a column, and Read that a Version of it is read which does not have that yet.
	Named
	Read
	// Written says that a column gets a value of a Type.
	Written
	// LeftOut says that an insert leaves a column to its default.
	LeftOut
	// Rounding says that other values than its own are rounded to the places of a column.
	Rounding
	// Cutting says that other texts are cut to the length of a column.
	Cutting
	// Unplaced says that one of some Tables has a column of some Name.
	Unplaced
	// Listed says that all columns of some Tables are wanted, and Counted that their order matters too.
	Listed
	Counted
	// Rewritten says that rows of some Tables are changed, which must keep all their columns.
	Rewritten
	// Numbered says that a table has a generated key, which a step returns in a field of some Name.
	Numbered
	// Wanted says that a step's input has a field of some Name, though none is known.
	Wanted
)

// Clue is one thing that a step shows.
type Clue struct {
	Finding       Finding
	Step          *ir.Origin
	Column, Other ir.ColumnRef
	Weight        Weight
	Shape         Shape
	// Type is the exact type behind a Shape or a written value, if there is one.
	Type    ir.Type
	Version *ir.Version
	// Tables are spelled as in a gap's needs.
	Tables []string
	Name   string
}

// Log gathers the clues of one lowering.
type Log struct{ clues []Clue }

// Take empties the log.
func (l *Log) Take() []Clue {
	clues := l.clues
	l.clues = nil
	return clues
}

// Of returns the recorder of a step.
func (l *Log) Of(step *ir.Origin) Recorder { return Recorder{l, step} }

// Recorder takes the clues of one step. The zero value keeps none.
type Recorder struct {
	log  *Log
	step *ir.Origin
}

func (r Recorder) add(clue Clue) {
	if clue.Step = r.step; r.log != nil {
		r.log.clues = append(r.log.clues, clue)
	}
}

func columnOf(e ir.Expr) ir.ColumnRef {
	if e == nil {
		return ir.ColumnRef{}
	}
	return ir.TypeOf(e).Needs
}

// Is notes that values are used as having a shape.
func (r Recorder) Is(weight Weight, shape Shape, values ...ir.Expr) {
	for _, value := range values {
		if column := columnOf(value); column.IsSet() {
			r.add(Clue{Column: column, Weight: weight, Shape: shape})
		}
	}
}

// Matters notes that a result depends on the types of values, whatever they are.
func (r Recorder) Matters(values ...ir.Expr) { r.Is(0, Any, values...) }

// Has notes that a value is used as having a type.
func (r Recorder) Has(weight Weight, t ir.Type, value ir.Expr) {
	switch column := columnOf(value); {
	case !column.IsSet() || column == t.Needs:
	case t.Needs.IsSet():
		r.add(Clue{Finding: Linked, Column: column, Other: t.Needs, Weight: weight})
	default:
		r.add(Clue{Column: column, Weight: weight, Shape: OfType(t), Type: t})
	}
}

// mostAlike bounds the pairs of a long list, of which the first few say all that there is.
const mostAlike = 8

// Alike notes that values are compared or mixed.
func (r Recorder) Alike(weight Weight, values ...ir.Expr) {
	for _, value := range values {
		if !columnOf(value).IsSet() {
			continue
		}
		for _, other := range values[:min(len(values), mostAlike)] {
			if literal, isConstant := ir.AsLiteral(other); isConstant {
				shape, most := ofConstant(literal)
				r.Is(min(weight, most), shape, value)
			} else if t := ir.TypeOf(other); t.Needs.IsSet() {
				r.Has(weight, t, value)
			} else {
				// A comparison tells the family better than the type within it.
				r.Is(weight, OfType(t).Family(), value)
				r.Has(Faint, t, value)
			}
		}
	}
}

// Compared notes the operator of a comparison. Texts are seldom put in order.
func (r Recorder) Compared(op ir.Op, values ...ir.Expr) {
	switch op {
	case ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe, ir.OpBetween:
		r.Is(Faint, Number, values...)
	default:
	}
}

// Stored notes that a value is written to a column.
func (r Recorder) Stored(value ir.Expr, column ir.TableColumn) {
	if ir.IsNullLiteral(value) {
		return
	}
	if target := column.Type.Needs; target.IsSet() {
		r.add(Clue{Finding: Written, Column: target, Other: columnOf(value), Type: ir.TypeOf(value)})
	} else if column.Form == ir.Flag {
		r.Is(Likely, Boolean, value)
	} else if column.Type.Base == ir.Varchar {
		r.Is(2*Hint, Text, value) // A column of text takes other values too.
	} else if shape := OfType(column.Type); shape == Decimal || shape.Family() == Moment {
		// Whole numbers are often stored as decimals, dates as timestamps, and timestamps as dates.
		r.Is(Likely, shape.Family(), value)
		r.Has(Slight, column.Type, value)
	} else {
		r.Has(Likely, column.Type, value)
	}
}

// RoundsBy notes that a value is rounded to the places of a column, as Kettle does with any that stands in its field.
func (r Recorder) RoundsBy(column ir.ColumnRef, value ir.Expr) {
	if column.IsSet() && column != columnOf(value) {
		r.add(Clue{Finding: Rounding, Column: column})
	}
}

// CutsTo notes that another text is cut to the declared length of one, which comes from the columns in that.
func (r Recorder) CutsTo(text ir.Expr) {
	ir.Walk(text, func(e ir.Expr) {
		if column := columnOf(e); column.IsSet() && ir.TypeOf(e).Base == ir.Varchar {
			r.add(Clue{Finding: Cutting, Column: column})
		}
	})
}

// Names notes that a step names a column which is not known.
func (r Recorder) Names(column ir.ColumnRef) { r.add(Clue{Finding: Named, Column: column}) }

// LeavesOut notes that an insert leaves a column to a default that is not known.
func (r Recorder) LeavesOut(column ir.ColumnRef) { r.add(Clue{Finding: LeftOut, Column: column}) }

// Reads notes that a step reads a column which a version is not known to have.
func (r Recorder) Reads(version *ir.Version, name string) {
	if _, known := version.Schema.Column(name); !known && !version.Schema.Closed {
		r.add(Clue{Finding: Read, Column: version.Table.Name.Column(name), Version: version})
	}
}

// InOneOf notes that one of some tables has a column.
func (r Recorder) InOneOf(tables []string, name string) {
	r.add(Clue{Finding: Unplaced, Tables: tables, Name: name})
}

// Lists notes that a step takes all columns of some tables.
func (r Recorder) Lists(tables ...string) { r.add(Clue{Finding: Listed, Tables: tables}) }

// Rewrites notes that a statement changes rows of a table.
func (r Recorder) Rewrites(table string) { r.add(Clue{Finding: Rewritten, Tables: []string{table}}) }

// Counts notes that a step takes the columns of some tables by their positions. With no tables, it takes its input's fields so.
func (r Recorder) Counts(tables ...string) { r.add(Clue{Finding: Counted, Tables: tables}) }

// ReturnsKey notes that a step returns the generated key of a table in a field.
func (r Recorder) ReturnsKey(table, field string) {
	r.add(Clue{Finding: Numbered, Tables: []string{table}, Name: field})
}

// Wants notes that a step looks for a field which its input is not known to have.
func (r Recorder) Wants(field string) { r.add(Clue{Finding: Wanted, Name: field}) }
