package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// commonSettings are those that every step has. The generator itself reads the few that matter.
var commonSettings = []string{
	"name", "type", "description", "distribute", "custom_distribution", "copies", "partitioning", "target_step_partitioning",
	"attributes", "cluster_schema", "remotesteps", "GUI", "parallel", "draw", "nr", "xloc", "yloc", "attributes_kjc",
}

// lower builds one step's IR, or spreads its gap.
func (t *transformation) lower(s *step, translate translator) {
	arriving := slices.DeleteFunc(slices.Clone(s.in), func(h *hop) bool { return h.rows == nil })
	var hidden []*diag.Gap
	for _, h := range arriving {
		if gap, ok := h.rows.Rows.(*ir.Gap); ok {
			hidden = append(hidden, gap.Gap)
		}
	}
	if gap, ok := t.ResultRows.Rows.(*ir.Gap); ok && s.described.Declared.ReadsResult {
		hidden = append(hidden, gap.Gap)
	}
	if len(hidden) > 0 {
		s.fail(diag.After(hidden...))
	}
	declared := s.described.Declared
	needsInput := !declared.IsSource && !declared.RunsWithoutInput && !s.runsFirst()
	if needsInput && len(arriving) == 0 && s.failsOnFirstRow() {
		s.origin.Gap = nil
	}
	if s.origin.NeverRuns || s.origin.Gap == nil && needsInput && !slices.ContainsFunc(arriving, s.isMainInput) {
		s.origin.NeverRuns, s.origin.Notes = true, nil
		return
	}
	s.noteRestated(s.wholeStatement())
	s.noteScript()
	s.noteNames()
	flow := &rules.Flow{Step: s.described, Reached: s.reached, ResultRows: t.ResultRows, AfterErrors: t.AfterErrors}
	s.flow = flow
	if s.origin.Gap == nil {
		if err := contained(func() error { return translate(s, flow, arriving) }); err != nil {
			s.fail(blameLayouts(err, flow.Input))
		}
	}
	if s.origin.Gap != nil {
		t.spreadGap(s, arriving, hidden)
	}
	t.watch(s)
	t.keepAssignments(s, flow.Result.Assignments)
	t.recordFile(s, flow.Result.File)
	t.noteChanges(s)
}

// checkedOnFirstRow lists the steps whose settings Kettle looks at only once a row has come.
var checkedOnFirstRow = []string{
	"Calculator", "Denormaliser", "FilterRows", "IfNull", "Normaliser", "SetValueConstant", "SetValueField", "ValueMapper",
}

func (s *step) failsOnFirstRow() bool {
	return s.origin.Gap != nil && s.origin.Gap.Code == diag.KettleFails && slices.Contains(checkedOnFirstRow, s.node.Type)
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

func (t *transformation) translate(s *step, flow *rules.Flow, arriving []*hop) error {
	if err := t.prepare(s, flow, arriving); err != nil {
		return err
	}
	if err := t.callLowering(s, flow); err != nil || s.origin.Gap != nil {
		return err
	}
	if err := s.adjustFiles(flow); err != nil {
		return err
	}
	if err := s.checkCopies(flow); err != nil {
		return err
	}
	if err := s.checkLayouts(flow, arriving); err != nil {
		return err
	}
	if err := t.checkWriters(s, flow.Result.Writes); err != nil {
		return err
	}
	if err := t.route(s, flow); err != nil {
		return err
	}
	if err := s.adoptEffects(flow); err != nil {
		return err
	}
	if err := s.applyCondition(&flow.Result); err != nil {
		return err
	}
	if err := t.repeatEffects(s, flow); err != nil {
		return err
	}
	if err := t.checkForeignKeys(s, flow); err != nil {
		return err
	}
	if err := t.checkRedrawn(s, flow); err != nil {
		return err
	}
	t.commit(s, &flow.Result)
	s.described.Settings.Ignore(commonSettings...)
	if unread := s.described.Settings.Unread(); len(unread) > 0 {
		flow.Note(unreadSetting, strings.Join(unread, ", "))
	}
	return nil
}

// prepare gives a flow all that its step has declared.
func (t *transformation) prepare(s *step, flow *rules.Flow, arriving []*hop) (err error) {
	if err := gatherInputs(s, flow, arriving); err != nil {
		return err
	}
	if err := t.repeatInput(s, flow); err != nil {
		return err
	}
	if name := s.described.Declared.PropertiesFile; name != "" {
		flow.Properties = t.Files.PropertiesAt(InPackage(t.Package, name))
	}
	if schema := s.described.Declared.ListsSchema; schema.Connection != "" {
		defined, _ := s.connections.find(schema.Connection)
		if flow.Listed, err = t.Estate.Listed(defined, schema.Schema); err != nil {
			return err
		}
	}
	if err := t.prepareFiles(s, flow); err != nil {
		return err
	}
	if flow.Drawn, err = t.drawnBefore(s); err != nil {
		return err
	}
	flow.Tables, err = t.versionsFor(s)
	return err
}

// gatherInputs joins a step's hops. Rows from several arrive as the threads happen to deliver them.
func gatherInputs(s *step, flow *rules.Flow, arriving []*hop) error {
	s.recordInputs(arriving)
	nothing := ir.Stream{Rows: &ir.Values{}}
	flow.Input, flow.Side = nothing, map[string]ir.Stream{}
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
		return nil
	}
	var err error
	flow.Input, err = interleave(main)
	return err
}

func interleave(streams []ir.Stream) (ir.Stream, error) {
	stream, err := ir.Chain(streams...)
	if err != nil {
		stream, err = ir.Chain(inOneLayout(streams)...)
	}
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
	t.declareSpelledTables(s)
	declared := s.described.Declared
	for _, name := range declared.Reads {
		t.read(s, s.tables[name])
	}
	for _, name := range declared.Writes {
		t.write(s.tables[name], s.tables[name].Last.After(&ir.Write{Origin: s.origin, Gap: gap}))
	}
	for _, connection := range declared.WritesAny {
		t.mayWrite(s, connection)
	}
	if declared.Guards {
		t.outcome.Checks = append(t.outcome.Checks, s.check(&ir.Assert{Origin: s.origin, Gap: gap}))
	}
	t.hideFromJob(s, gap)
}
