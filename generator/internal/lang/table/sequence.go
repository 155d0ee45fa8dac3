package table

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

var (
	unknownSequence = diag.Define(diag.Code{
		ID: "G330", Title: "a sequence's next number is needed", Cause: diag.NeedsInput,
		Doc: "The step draws from a database [sequence](statements.md#sequences), and nothing says where that stands. Add its `CREATE SEQUENCE` " +
			"and its `setval` to the connection's `ddl`, or give the number that it hands out next under the connection's `sequences`.",
		Example: "An Add sequence step on `order_no_seq`, with no DDL.",
	})
	keptSequence = diag.Define(diag.Code{
		ID: "K330", Title: "a sequence is kept in a table",
		Doc: "The gold table of the sequence's name holds the number that comes next. It starts from what the job, the DDL or the " +
			"configuration says, and steps by 1 unless they say otherwise. The database may skip numbers that it has cached, and the table skips none.",
		Example: "`create sequence order_no_seq start with 5000`",
	})
)

// Tables are those of a step, as its writes so far have left them. Latest is nil for one that it has not declared.
type Tables interface {
	Latest(ir.TableName) *ir.Version
	Write(ir.TableName, *ir.Write)
}

// Sequence is a sequence of the database, as a step finds it.
type Sequence struct {
	Tables
	Name  ir.TableName
	Notes *diag.Notes
	// Above, if set, is the highest number that is stored already. No lower one is given unless the run has set the sequence.
	Above ir.Expr
}

// Defined describes the sequence. It is nil for one that has no table.
func (s Sequence) Defined() *ir.Sequence {
	if s.Tables == nil || s.Latest(s.Name) == nil {
		return nil
	}
	return s.Latest(s.Name).Schema.Sequence
}

// IsKnown reports whether numbers can be drawn from it.
func (s Sequence) IsKnown() bool { return s.Defined() != nil && s.Defined().Known }

// IsUnused reports whether this run has set the sequence to a constant, and drawn nothing since.
func (s Sequence) IsUnused() bool {
	version := s.Latest(s.Name)
	return version.Write != nil && !version.Settled && version.Write.Effect == ir.Replace && version.Write.Defines != nil
}

// Next gives the number that the sequence hands out next. One that cycles is counted on past its limit.
func (s Sequence) Next() ir.Expr {
	version := s.Latest(s.Name)
	if s.IsUnused() {
		return bigint(version.Schema.Sequence.Next)
	}
	first := version.Schema.Sequence
	for at := version; at != nil; at = at.Previous {
		if earlier := at.Schema.Sequence; earlier != nil && earlier.Known {
			first = earlier
		}
	}
	scan := version.Scan()
	next := ir.Coalesce(aggregated(scan, ir.NextValue, ir.Max(scan.Columns[0])), bigint(first.Next))
	if s.Above == nil || first.Step < 0 || first.Cycles || isSetInRun(version) {
		return next
	}
	return ir.Func("greatest", ir.TypeOf(next), next, ir.Add(s.Above, ir.Whole(1)))
}

func isSetInRun(version *ir.Version) bool {
	for ; version.Write != nil && !version.Settled; version = version.Previous {
		if version.Write.Defines != nil {
			return true
		}
	}
	return false
}

func bigint(n int64) ir.Expr {
	return &ir.Literal{Type: ir.BigInt.Type().WithNotNull(true), Text: strconv.FormatInt(n, 10)}
}

func aggregated(rows ir.Relation, name string, of *ir.Aggregate) ir.Expr {
	binding := ir.Bind(name, of)
	return &ir.Subquery{Kind: ir.Scalar, Rows: &ir.Group{Input: rows, Bindings: []ir.Binding{binding}}, Column: binding.Column}
}

// Draw gives rows the numbers at some places, from 1, among those that the sequence has yet to hand out, and moves it past them.
// A null place draws nothing. The numbered rows are stored, so that a retry cannot use more numbers than the sequence has
// given up. The error is a gap.
func (s Sequence) Draw(rows ir.Stream, name string, places ...ir.Expr) (ir.Stream, []*ir.Column, error) {
	if !s.IsKnown() {
		return rows, nil, unknownSequence.Gapf("nothing says which number the sequence %s gives next: put that under the connection's sequences", s.Name).Needing(s.Name.String())
	}
	s.Notes.Add(keptSequence, s.Name.Name)
	defined, next := s.Defined(), s.Next()
	numbers := make([]*ir.Column, len(places))
	for i, place := range places {
		steps := ir.Sub(place, ir.Whole(1))
		if defined.Step != 1 {
			steps = ir.Mul(steps, ir.Whole(defined.Step))
		}
		rows, numbers[i] = rows.Compute(name, ir.Add(next, steps))
	}
	last, furthest, beyond := numbers[len(numbers)-1], ir.Max, ir.OpGt
	if defined.Step < 0 {
		furthest, beyond = ir.Min, ir.OpLt
	}
	switch {
	case defined.Bounded && defined.Cycles:
		for i, number := range numbers {
			rows, numbers[i] = rows.Compute(name, wrapped(number, defined, beyond))
		}
	case defined.Bounded:
		rows = Refuse(rows, ir.Compare(beyond, last, ir.Whole(defined.Limit)), fmt.Sprintf("the sequence %s has reached its limit of %d", s.Name.Name, defined.Limit))
	}
	rows = rows.Stored("drawn")
	s.store(ir.Update, nil, ir.Coalesce(ir.Add(aggregated(rows.Rows, "last_drawn", furthest(last)), ir.Whole(defined.Step)), s.Next()))
	return rows, numbers, nil
}

// wrapped gives the number of a cycling sequence that stands for one which has been counted past its limit.
func wrapped(number ir.Expr, defined *ir.Sequence, beyond ir.Op) ir.Expr {
	limit, step := ir.Whole(defined.Limit), ir.Whole(defined.Step)
	stepsPast := value.Divide(ir.Sub(number, ir.Whole(defined.Limit+int64(cmp.Compare(defined.Step, 0)))), step)
	inLap := ir.Arithmetic(ir.OpMod, stepsPast, ir.Whole((defined.Limit-defined.Lap)/defined.Step+1))
	return ir.If(ir.Compare(beyond, number, limit), ir.Add(ir.Whole(defined.Lap), ir.Mul(inLap, step)), number)
}

// Restart makes the sequence one that has handed out no number.
func (s Sequence) Restart(defined ir.Sequence) {
	s.Notes.Add(keptSequence, s.Name.Name)
	s.store(ir.Replace, defined.Schema(), bigint(defined.Next))
}

// MoveTo has the sequence hand out a number next. A null leaves it as it is.
func (s Sequence) MoveTo(next ir.Expr) {
	s.Notes.Add(keptSequence, s.Name.Name)
	defined := *s.Defined()
	kept := bigint(1)
	if defined.Known {
		kept = s.Next()
	} else {
		defined.Next, defined.Start, defined.Known = 1, 1, true
	}
	s.store(ir.Update, defined.Schema(), ir.Coalesce(next, kept))
}

// Drop forgets the sequence's number.
func (s Sequence) Drop() {
	write := Write(ir.Replace, Target{Version: s.Latest(s.Name)}.NoRows())
	write.Drops = true
	s.Write(s.Name, write)
}

func (s Sequence) store(effect ir.Effect, defines *ir.Schema, next ir.Expr) {
	write := Write(effect, ir.Stream{Rows: ir.OneRow()}.Add(ir.NextValue, ir.Value{Expr: ir.CastTo(next, ir.BigInt.Type())}))
	write.Defines = defines
	s.Write(s.Name, write)
}

// SequenceFor finds a sequence whose numbers go into a column of the table.
func (t Target) SequenceFor(column string, name ir.TableName) Sequence {
	name.Connection = t.Connection.Name
	sequence := Sequence{Tables: t.Tables, Name: name, Notes: t.Values.Notes}
	if write := t.Version.Write; sequence.IsKnown() && !t.Truncated && (write == nil || write.Effect != ir.Replace || !ir.IsEmpty(write.Rows)) {
		sequence.Above = Highest(t.Version, column)
	}
	return sequence
}

// Numbered gives rows the numbers of a serial column, by their places from 1 among the inserted ones. The error is a gap.
func (t Target) Numbered(rows ir.Stream, column ir.TableColumn, place ir.Expr) (ir.Stream, ir.Expr, error) {
	sequence := t.SequenceFor(column.Name, column.Sequence)
	if !sequence.IsKnown() {
		return rows, t.Serial(column, place), nil
	}
	rows, numbers, err := sequence.Draw(rows, column.Name, place)
	if err != nil {
		return rows, nil, err
	}
	return rows, ir.CastTo(numbers[0], column.Type), nil
}

// IsNumbered reports whether the database numbers a column that an insert leaves out.
func (t Target) IsNumbered(column ir.TableColumn) bool {
	return t.IsSerial(column) || t.SequenceFor(column.Name, column.Sequence).IsKnown()
}
