package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// lower builds one step's IR, or spreads its gap.
func (t *transformation) lower(s *step) {
	arriving := slices.DeleteFunc(slices.Clone(s.in), func(h *hop) bool { return h.rows == nil })
	var hidden []*diag.Gap
	for _, h := range arriving {
		if gap, ok := h.rows.Rows.(*ir.Gap); ok {
			hidden = append(hidden, gap.Gap)
		}
	}
	if len(hidden) > 0 {
		s.fail(diag.After(hidden...))
	}
	declared := s.described.Declared
	if s.origin.Gap == nil && !declared.IsSource && !declared.RunsWithoutInput && !slices.ContainsFunc(arriving, s.isMainInput) {
		s.origin.NeverRuns, s.origin.Notes = true, nil
		return
	}
	if s.origin.Gap == nil {
		if err := contained(func() error { return t.translate(s, arriving) }); err != nil {
			s.fail(err)
		}
	}
	if s.origin.Gap != nil {
		t.spreadGap(s, arriving, hidden)
	}
}

func (s *step) isMainInput(h *hop) bool {
	return !slices.ContainsFunc(s.described.Declared.SideInputs, func(name string) bool { return strings.EqualFold(name, h.from.node.Name) }) ||
		s.hasOnlySideInputs()
}

// hasOnlySideInputs is true of a step such as Merge join, which names all that it reads.
func (s *step) hasOnlySideInputs() bool {
	side := s.described.Declared.SideInputs
	return len(side) > 1 || len(side) == 1 && len(s.in) == 1
}

func (t *transformation) translate(s *step, arriving []*hop) error {
	flow, err := newFlow(s, arriving)
	if err != nil {
		return err
	}
	if flow.Tables, err = t.versionsFor(s); err != nil {
		return err
	}
	if err := s.lowering(flow); err != nil {
		return err
	}
	if err := t.checkCopies(s, flow); err != nil {
		return err
	}
	if err := t.checkWriters(s, flow.Result.Writes); err != nil {
		return err
	}
	if err := t.route(s, flow); err != nil {
		return err
	}
	if err := t.commit(s, &flow.Result); err != nil {
		return err
	}
	if unread := s.described.Settings.Unread(); len(unread) > 0 {
		flow.Note(unreadSetting, strings.Join(unread, ", "))
	}
	return nil
}

// newFlow gathers a step's inputs. Rows from several hops arrive as the threads happen to deliver them.
func newFlow(s *step, arriving []*hop) (*rules.Flow, error) {
	nothing := ir.Stream{Rows: &ir.Values{}}
	flow := &rules.Flow{Step: s.described, Input: nothing, Side: map[string]ir.Stream{}}
	for _, name := range s.described.Declared.SideInputs {
		flow.Side[strings.ToLower(name)] = nothing
	}
	var main []ir.Stream
	for _, h := range arriving {
		name := strings.ToLower(h.from.node.Name)
		if _, isSide := flow.Side[name]; isSide {
			flow.Side[name] = *h.rows
		} else {
			main = append(main, *h.rows)
		}
	}
	if flow.HasInput = len(main) > 0; !flow.HasInput {
		return flow, nil
	}
	var err error
	flow.Input, err = interleave(main)
	return flow, err
}

func interleave(streams []ir.Stream) (ir.Stream, error) {
	stream, err := ir.Chain(streams...)
	if _, isUnion := stream.Rows.(*ir.SetOp); isUnion && len(streams) > 1 {
		stream.Order = stream.Order.Unsure()
		stream = stream.Named("input")
	}
	return stream, err
}

// spreadGap hides a step's output, and disables what it writes or guards.
func (t *transformation) spreadGap(s *step, arriving []*hop, hidden []*diag.Gap) {
	gap := s.origin.Gap
	s.origin.Notes = nil
	if gap.Code.Cause != diag.Upstream && len(hidden) > 0 {
		gap = diag.After(append(hidden, gap)...)
	}
	node := &ir.Gap{Gap: gap}
	for _, h := range arriving {
		node.Inputs = append(node.Inputs, h.rows.Rows)
	}
	for _, h := range s.out {
		h.rows = &ir.Stream{Rows: node}
	}
	declared := s.described.Declared
	for _, name := range declared.Reads {
		t.Estate.Read(s.tables[name])
	}
	for _, name := range declared.Writes {
		t.write(s.tables[name], s.tables[name].Last.After(&ir.Write{Origin: s.origin, Gap: gap}))
	}
	for _, connection := range declared.WritesAny {
		t.MayWrite(t.Instance, s.origin, connection)
	}
	if declared.Guards {
		t.assert(&ir.Assert{Origin: s.origin, Gap: gap}, true)
	}
}
