package lower

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Execution is a step that runs its child while its own transformation runs.
type Execution struct {
	Call
	// Rows are those that arrive at an executor. Inject is set instead for an injection, and its error is a gap.
	Rows   ir.Stream
	Inject func(template *kettle.File) (*Injection, error)
	// SoFar is what the other steps have done, which comes before the child's effects.
	SoFar Outcome
}

// Executed is what the runs of a step's child have left.
type Executed struct {
	Child *kettle.File
	// Runs has a row for each run, whose one field says whether it has succeeded. Once is set if there is at most one.
	Runs             ir.Stream
	Once, NeverFails bool
	// ResultRows is nil where no run leaves any.
	ResultRows    *ir.Stream
	Reads, Writes []*link.Table
	// Changes are those of Writes to which it does more than add rows.
	Changes []*link.Table
}

func (s *step) executes() bool {
	return s.node.Type == "TransExecutor" || s.node.Type == "JobExecutor" || s.node.Type == "MetaInject"
}

// executorsLast orders the steps so that all checks which can stop an executor's child are known before it runs.
func (t *transformation) executorsLast() []*step {
	executors := slices.DeleteFunc(slices.Clone(t.steps), func(s *step) bool { return !s.executes() })
	var first, last []*step
	for _, s := range t.steps {
		if s.executes() || slices.ContainsFunc(executors, func(executor *step) bool { follows, _ := t.follows(s, executor); return follows }) {
			last = append(last, s)
		} else {
			first = append(first, s)
		}
	}
	return append(first, last...)
}

func (t *transformation) describeExecution(s *step) (rules.Lowering, error) {
	s.described.Settings.IgnoreRest()
	switch {
	case s.isInjectedStream():
		s.described.Declared.IsSource = true
		return func(flow *rules.Flow) error {
			flow.Emit(s.Injection.streamed)
			return nil
		}, nil
	case s.node.Type == "MetaInject":
		return t.describeInjection(s)
	case s.described.HasHopTo(s.node.Element.Value("result_files_target_step")):
		return nil, diag.Construct.Gapf("it passes on the names of the files that its child has used")
	case s.copies() > 1 && s.node.Element.Value("group_size") != "1":
		return nil, diag.Construct.Gapf("it runs in %d copies, each of which groups its own share of the rows", s.copies())
	}
	s.described.Declared.AllowsCopies = true
	return func(flow *rules.Flow) error {
		rows := flow.Input
		if s.copies() > 1 {
			rows.Order = rows.Order.Unsure()
		}
		if err := t.execute(s, Execution{Rows: rows}); err != nil {
			return err
		}
		return s.emitExecuted(flow)
	}, nil
}

// execute has the job run a step's child. The error is a gap.
func (t *transformation) execute(s *step, execution Execution) (err error) {
	execution.Call = Call{s.Instance, s.node, s.origin}
	execution.SoFar = Outcome{
		Reads: t.outcome.Reads, Writes: t.outcome.Writes[t.handedOver.writes:], Checks: t.outcome.Checks[t.handedOver.checks:],
	}
	if s.executed, err = t.Execute(execution); err != nil {
		return err
	}
	t.handedOver.writes, t.handedOver.checks = len(t.outcome.Writes), len(t.outcome.Checks)
	for _, other := range t.steps {
		if other == s || other.runsFirst() || other.origin.NeverRuns || other.described == nil {
			continue
		}
		for _, table := range s.executed.Writes {
			if other.flow != nil && !other.described.Declared.IsSource && slices.Contains(slices.Collect(maps.Values(other.tables)), table) && !other.writes(table) {
				other.described.Note(readsOldRows, table.Name.String())
			}
		}
		if table := t.contested(s, other); table != nil {
			gap := race.Gapf("its child and %q use %s at the same time", other.node.Name, table.Name)
			other.fail(race.Gapf("it and the child of %q use %s at the same time", s.node.Name, table.Name))
			table.AddGap(s.origin.Locate(gap))
			return gap
		}
	}
	return nil
}

// endsFirst reports whether a step's child has ended before any row leaves the step.
func (s *step) endsFirst() bool {
	return s.executed != nil && s.executed.Once && s.node.Type != "MetaInject" && !s.described.HasHopTo(s.node.Element.Value("executors_output_step"))
}

// contested finds a table that a step's child and another step use at the same time, so that their order decides its rows.
// A step that only reads is left to versionsFor.
func (t *transformation) contested(s, other *step) *link.Table {
	_, childWaits := t.follows(s, other)
	_, otherWaits := t.follows(other, s)
	if childWaits || otherWaits {
		return nil
	}
	for _, table := range slices.Concat(s.executed.Writes, s.executed.Reads) {
		isRead := other.executed != nil && slices.Contains(other.executed.Reads, table)
		bothAppend := other.node.Type == "TableOutput" && !other.node.Element.Flag("truncate") &&
			!slices.Contains(slices.Concat(s.executed.Changes, s.executed.Reads), table)
		if !table.IsLeftToPentaho() && !bothAppend && (other.writes(table) || isRead && s.writes(table)) {
			return table
		}
	}
	return nil
}

// disableChildsTables spreads the gap of a step that has become one after its child was translated.
func (s *step) disableChildsTables() {
	for _, table := range s.executed.Writes {
		if gap := s.origin.Gap; gap != nil {
			table.AddGap(gap)
		}
	}
}

// emitExecuted sends each kind of rows to the step that is named for it. Other hops get none.
func (s *step) emitExecuted(flow *rules.Flow) error {
	settings := s.node.Element
	if target := settings.Value("executors_output_step"); s.node.Type == "TransExecutor" && flow.HasHopTo(target) {
		flow.EmitTo(target, flow.Input)
	}
	if target := settings.Value("execution_result_target_step"); flow.HasHopTo(target) {
		if hidden, ok := s.executed.Runs.Rows.(*ir.Gap); ok {
			s.hide(target, hidden.Gap)
		} else {
			flow.EmitTo(target, s.executionResults())
		}
	}
	target := settings.Value("result_rows_target_step")
	if !flow.HasHopTo(target) {
		return nil
	}
	rows, err := s.resultRows(flow)
	if err != nil {
		s.hide(target, err)
		return nil
	}
	flow.EmitTo(target, rows)
	return nil
}

// hide puts a gap on the hops to a step, or with no name on all, and leaves the child's own tables alone.
func (s *step) hide(target string, err error) {
	for _, h := range s.out {
		if target == "" || strings.EqualFold(h.to.node.Name, target) {
			h.rows = &ir.Stream{Rows: &ir.Gap{Gap: s.origin.Locate(diag.AsGap(err))}}
		}
	}
}

// resultRows gives a transformation's as they are, and a job's under the listed names. The error is a gap.
func (s *step) resultRows(flow *rules.Flow) (ir.Stream, error) {
	left := s.executed.ResultRows
	if left != nil {
		if hidden, ok := left.Rows.(*ir.Gap); ok {
			return ir.Stream{}, hidden.Gap
		} else if s.node.Type == "TransExecutor" {
			return *left, nil
		}
	}
	rows := *cmp.Or(left, &ir.Stream{Rows: &ir.Values{}})
	rows.Fields = nil
	for i, listed := range flow.Settings.All("result_rows_field") {
		kind, err := value.KindNamed(listed.Text("type"))
		if err != nil {
			return rows, err
		}
		field := value.Null(cmp.Or(kind, ir.KindString), ir.Format{Length: ir.SizeOf(listed.Int("length", -1)), Precision: ir.SizeOf(listed.Int("precision", -1))})
		if left != nil {
			if i >= len(left.Fields) {
				return rows, diag.KettleFails.Gapf("it lists more fields than the %d of its job's result rows", len(left.Fields))
			}
			flow.Values.Evidence().Is(evidence.Likely, evidence.OfKind(kind), left.Fields[i].Column)
			if err := ir.RequireTypes(left.Fields[i].Column); err != nil {
				return rows, err
			} else if left.Fields[i].Kind != kind {
				return rows, diag.KettleFails.Gapf("it lists %q as %s, and its job gives a %s there", listed.Text("name"), kind, left.Fields[i].Kind)
			}
			field.Expr = left.Fields[i].Column
		}
		rows = rows.Add(listed.Text("name"), field)
	}
	return rows, nil
}

// executionFacts are the fields of the execution results, in their order, by their settings.
var executionFacts = strings.Fields(`time result errors lines_read lines_written lines_input lines_output lines_rejected lines_updated
	lines_deleted files_retrieved exit_status log_text log_channelid`)

func (s *step) executionResults() ir.Stream {
	rows := s.executed.Runs
	succeeded := rows.Fields[0].Column
	rows.Fields = nil
	for _, fact := range executionFacts {
		name := s.node.Element.Value("execution_" + fact + "_field")
		if name == "" {
			continue
		}
		field := ir.Value{Expr: ir.Whole(0), Kind: ir.KindInteger, Format: ir.Format{Length: ir.SizeOf(9), Precision: ir.SizeOf(0)}}
		isJob := s.executed.Child.Kind == kettle.Job
		switch {
		case fact == "result":
			field = ir.Value{Expr: succeeded, Kind: ir.KindBoolean}
		case fact == "errors" && s.executed.NeverFails, fact == "exit_status", fact == "files_retrieved" && !isJob:
		case strings.HasPrefix(fact, "lines_") && !isJob && !countsLines(s.executed.Child):
		default:
			if strings.HasPrefix(fact, "log_") {
				field = value.String(nil)
			}
			field.Expr = &ir.Unavailable{Type: value.Storage(field.Kind), Gap: diag.Construct.Gapf("the field %q comes from Kettle's log of the run", name)}
		}
		rows = rows.Add(name, field)
	}
	return rows
}

// countsLines reports whether a transformation names steps whose lines are its own. Otherwise all its counts are 0.
func countsLines(file *kettle.File) bool {
	log := file.Root.Child("info/log")
	return slices.ContainsFunc(log.All("trans-log-table/field"), func(field *rules.Element) bool {
		return strings.HasPrefix(field.Value("id"), "LINES_") && field.Value("subject") != ""
	}) || slices.ContainsFunc(strings.Fields("read write input output update rejected"), func(tag string) bool { return log.Value(tag) != "" })
}
