package bind

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// drawing says where a statement may draw from sequences, and holds the numbers that it has drawn.
type drawing struct {
	allowed []*syntax.Select
	numbers map[*syntax.Call]*ir.Column
}

// AllowDraws lets a statement's own query draw numbers in its select list, where the database does so once for each row.
func (b *Binder) AllowDraws(body syntax.Body, once bool) {
	switch body := body.(type) {
	case *syntax.Select:
		if b.Tables != nil && !body.Distinct && body.DistinctOn == nil {
			b.drawing.allowed = append(b.drawing.allowed, body)
		}
	case *syntax.Query:
		if body.Limit == nil && body.Offset == nil {
			b.AllowDraws(body.Body, once)
		}
	case *syntax.SetOp:
		if body.Kind == ir.UnionAll && once {
			b.AllowDraws(body.Left, once)
			b.AllowDraws(body.Right, once)
		}
	}
}

// drawn gives the number of a draw that has been made.
func (b *Binder) drawn(call *syntax.Call) scalar.Value {
	if number := b.drawing.numbers[call]; number != nil {
		return scalar.Value{Expr: number}
	}
	return b.Refuse("drawing from a sequence under a condition, a LIMIT or a DISTINCT, or outside a statement's own select list,")
}

// drawsIn lists the draws that an expression makes whatever its other values are.
func drawsIn(e syntax.Expr) (draws []*syntax.Call) {
	switch e := e.(type) {
	case *syntax.Cast:
		return drawsIn(e.Value)
	case *syntax.Call:
		if e.Sequence != nil {
			return []*syntax.Call{e}
		}
		if slices.Contains([]string{"+", "-", "*", "/", "%", "||", "negate", "concat", "lpad", "right", "to_char", "mod"}, e.Name) {
			for _, arg := range e.Args {
				draws = append(draws, drawsIn(arg)...)
			}
		}
	}
	return draws
}

// putOffDraws gives the items that draw numbers a null for now, since the database draws after it has sorted.
// It returns the function that finishes them.
func (b *Binder) putOffDraws(s *selection, order []syntax.SortKey) (finish func()) {
	values := map[int]syntax.Expr{}
	var draws []*syntax.Call
	for i, entry := range s.items {
		if own := drawsIn(entry.Value); len(own) > 0 && slices.Contains(b.drawing.allowed, s.Select) {
			s.items[i].Alias = b.outputName(entry)
			values[i], draws, s.items[i].Value = entry.Value, append(draws, own...), &syntax.Literal{Kind: syntax.Null}
		}
	}
	if draws == nil {
		return func() {}
	}
	return func() {
		for _, key := range order {
			if values[outputIndex(s.Outputs, key.Value)] != nil {
				b.Refuse("sorting by a number that is drawn from a sequence")
			}
		}
		if s.each != nil && s.each.carried == nil {
			b.Refuse("drawing from a sequence for groups, in a statement that is run for each row,")
		}
		if b.Err() != nil {
			return
		}
		b.draw(s, draws)
		for i := range s.items {
			if value, isDrawn := values[i]; isDrawn {
				last := len(s.Outputs)
				s.add(s.Outputs[i].Name, b.Plain(b.expr(value, s.scope)))
				s.Outputs[i], s.Outputs = s.Outputs[last], s.Outputs[:last]
			}
		}
	}
}

func (b *Binder) draw(s *selection, draws []*syntax.Call) {
	var place ir.Expr = ir.Whole(1)
	if !s.single || s.each != nil {
		number := ir.RowNumber(slices.Clone(s.sorted))
		if s.each != nil {
			number.Order = slices.Concat(s.each.carried.OrderKeys(), number.Order)
		}
		s.breakTies(&number.Order, s.sequence, nil)
		position := s.compute("draw_position", number)
		place, s.assumed = position, ir.Ascending(position)
	}
	if b.drawing.numbers == nil {
		b.drawing.numbers = map[*syntax.Call]*ir.Column{}
	}
	for len(draws) > 0 {
		name := *draws[0].Sequence
		isOthers := func(call *syntax.Call) bool {
			return !strings.EqualFold(call.Sequence.Name, name.Name) || !strings.EqualFold(call.Sequence.Schema, name.Schema)
		}
		b.drawFrom(s, place, slices.DeleteFunc(slices.Clone(draws), isOthers))
		draws = slices.DeleteFunc(draws, func(call *syntax.Call) bool { return !isOthers(call) })
	}
}

// drawFrom makes the draws of one sequence. Oracle and SQL Server give all of a row's the same number.
func (b *Binder) drawFrom(s *selection, place ir.Expr, draws []*syntax.Call) {
	places := []ir.Expr{place}
	if count := int64(len(draws)); count > 1 && b.Dialect != ir.Oracle && b.Dialect != ir.SQLServer {
		places = nil
		for i := range count {
			places = append(places, ir.Sub(ir.Mul(place, ir.Whole(count)), ir.Whole(count-1-i)))
		}
	}
	name := ir.TableName{Connection: b.Connection.Name, Schema: draws[0].Sequence.Schema, Name: draws[0].Sequence.Name}
	rows, numbers, err := table.Sequence{Tables: b.Tables, Name: name, Notes: b.Notes}.Draw(ir.Stream{Rows: s.Rows}, "next_number", places...)
	if err != nil {
		b.Fail(err)
		return
	}
	s.Rows = rows.Rows
	for i, call := range draws {
		b.drawing.numbers[call] = numbers[i%len(numbers)]
	}
}
