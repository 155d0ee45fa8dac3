package bind

import (
	"cmp"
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
	return b.Refuse("drawing from a sequence in this place, or under a LIMIT or a DISTINCT,")
}

// draw is a call of nextval. It is made in the rows for which when is 1, and with none in all.
type draw struct {
	*syntax.Call
	when syntax.Expr
}

// drawsIn lists the draws of an expression for which it is sure in which rows they are made.
func drawsIn(e syntax.Expr) (draws []draw) {
	switch e := e.(type) {
	case *syntax.Cast:
		return drawsIn(e.Value)
	case *syntax.Case:
		for i, result := range append(slices.Clone(e.Then), e.Else) {
			draws = append(draws, drawsUnder(*e, i, result)...)
		}
	case *syntax.Call:
		switch {
		case e.Sequence != nil:
			return []draw{{Call: e}}
		case len(e.Args) == 2 && slices.Contains([]string{"coalesce", "ifnull", "nvl"}, e.Name):
			isNull := &syntax.Call{Name: "is null", Operator: true, Args: e.Args[:1]}
			return drawsUnder(syntax.Case{Whens: []syntax.Expr{isNull}}, 0, e.Args[1])
		case slices.Contains([]string{"+", "-", "*", "/", "%", "||", "negate", "concat", "lpad", "right", "to_char", "mod"}, e.Name):
			for _, arg := range e.Args {
				draws = append(draws, drawsIn(arg)...)
			}
		}
	}
	return draws
}

// drawsUnder lists the draws of a choice's nth result, where the last is its ELSE.
func drawsUnder(choice syntax.Case, n int, result syntax.Expr) []draw {
	draws := drawsIn(result)
	for i, own := range draws {
		marks := slices.Repeat([]syntax.Expr{&syntax.Literal{Kind: syntax.Number, Text: "0"}}, len(choice.Whens)+1)
		marks[n] = cmp.Or[syntax.Expr](own.when, &syntax.Literal{Kind: syntax.Number, Text: "1"})
		draws[i].when = &syntax.Case{Operand: choice.Operand, Whens: choice.Whens, Then: marks[:len(marks)-1], Else: marks[len(marks)-1]}
	}
	return draws
}

// putOffDraws gives the items that draw numbers a null for now, since the database draws after it has sorted.
// It returns the function that finishes them.
func (b *Binder) putOffDraws(s *selection, order []syntax.SortKey) (finish func()) {
	values := map[int]syntax.Expr{}
	var draws []draw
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

func (b *Binder) draw(s *selection, draws []draw) {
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
		isOthers := func(call draw) bool {
			return !strings.EqualFold(call.Sequence.Name, name.Name) || !strings.EqualFold(call.Sequence.Schema, name.Schema)
		}
		b.drawFrom(s, place, slices.DeleteFunc(slices.Clone(draws), isOthers))
		draws = slices.DeleteFunc(draws, func(call draw) bool { return !isOthers(call) })
	}
}

// drawFrom makes the draws of one sequence. Oracle and SQL Server draw once for each row, whatever its conditions.
func (b *Binder) drawFrom(s *selection, place ir.Expr, draws []draw) {
	places := []ir.Expr{place}
	switch count := int64(len(draws)); {
	case b.Dialect == ir.Oracle, b.Dialect == ir.SQLServer:
	case count == 1 && draws[0].when != nil:
		isDrawn := s.compute("is_drawn", b.expr(draws[0].when, s.scope).Expr)
		var soFar ir.Expr = ir.Whole(1)
		if _, isSingle := ir.AsLiteral(place); !isSingle {
			soFar = ir.RowNumber([]ir.SortKey{{Value: place}}, isDrawn)
		}
		places[0] = ir.If(ir.Eq(isDrawn, ir.Whole(1)), soFar, nil)
	case slices.ContainsFunc(draws, func(d draw) bool { return d.when != nil }):
		b.Refuse("drawing several numbers of one sequence for a row, under conditions,")
		return
	case count > 1:
		places = nil
		for i := range count {
			places = append(places, ir.Sub(ir.Mul(place, ir.Whole(count)), ir.Whole(count-1-i)))
		}
	}
	name := ir.TableName{Connection: b.Name, Schema: draws[0].Sequence.Schema, Name: draws[0].Sequence.Name}
	rows, numbers, err := table.Sequence{Tables: b.Tables, Name: name, Notes: b.Notes}.Draw(ir.Stream{Rows: s.Rows}, "next_number", places...)
	if err != nil {
		b.Fail(err)
		return
	}
	s.Rows = rows.Rows
	for i, call := range draws {
		b.drawing.numbers[call.Call] = numbers[i%len(numbers)]
	}
}
