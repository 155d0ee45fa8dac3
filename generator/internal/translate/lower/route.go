package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// route puts a step's outputs on its hops.
func (t *transformation) route(s *step, flow *rules.Flow) error {
	targets := slices.DeleteFunc(slices.Clone(s.out), func(h *hop) bool { return h.isError })
	var untargeted *ir.Stream
	first := true
	for _, output := range flow.Result.Outputs {
		if output.Target == "" {
			untargeted = &output.Stream
			continue
		}
		isTarget := func(h *hop) bool { return strings.EqualFold(h.to.node.Name, output.Target) }
		i := slices.IndexFunc(targets, isTarget)
		if i < 0 {
			continue
		}
		name := s.node.Name
		if !first {
			name = "to " + output.Target
		}
		stream, err := s.adopt(name, output.Stream)
		if err != nil {
			return err
		}
		targets[i].rows, first = &stream, false
		targets = slices.DeleteFunc(targets, isTarget)
	}
	if untargeted != nil && len(targets) > 0 {
		if err := s.send(flow, *untargeted, targets, first); err != nil {
			return err
		}
	}
	return t.routeErrors(s, flow)
}

// send copies rows to every hop, or deals them out in turn.
func (s *step) send(flow *rules.Flow, stream ir.Stream, hops []*hop, isFirstOutput bool) error {
	name := s.node.Name
	if !isFirstOutput {
		name = "other rows"
	}
	deals := s.distributes() && slices.ContainsFunc(hops, func(h *hop) bool { return h.to != hops[0].to })
	var position *ir.Column
	if deals {
		if !s.dealsInTurn() {
			return diag.Construct.Gapf("it balances its rows over its hops by their load")
		}
		flow.OrderOf(stream)
		stream, position = stream.Numbered("row_position")
	} else if s.distributes() {
		hops = hops[:1]
	}
	role := ir.Output
	if s.described.Declared.IsSource {
		role = ir.Source
	}
	stream, err := s.adoptAs(role, name, stream)
	if err != nil {
		return err
	}
	for _, h := range hops {
		share := stream
		if deals {
			if share, err = s.adopt("to "+h.to.node.Name, stream.Where(s.takesTurn(h, hops, position))); err != nil {
				return err
			}
		}
		h.rows = &share
	}
	return nil
}

// takesTurn holds for the rows that are dealt to a hop. Each copy of the step at its end has a turn of its own.
func (s *step) takesTurn(own *hop, hops []*hop, position ir.Expr) ir.Expr {
	var turns []*hop
	for _, h := range hops {
		copies := h.to.copies()
		if copies == s.copies() {
			copies = 1
		}
		turns = append(turns, slices.Repeat([]*hop{h}, copies)...)
	}
	turn := ir.Arithmetic(ir.OpMod, position, ir.Whole(int64(len(turns))))
	var taken []ir.Expr
	for i, h := range turns {
		if h == own {
			taken = append(taken, ir.Eq(turn, ir.Whole(int64((i+1)%len(turns)))))
		}
	}
	return ir.Or(taken...)
}

func (s *step) dealsInTurn() bool {
	return s.distributes() && s.node.Element.Value("custom_distribution") == ""
}

// distributes is Kettle's default where a file does not say.
func (s *step) distributes() bool {
	setting := s.node.Element.Value("distribute")
	return setting == "" || strings.EqualFold(setting, "Y")
}
