package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower/inject"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var injectedFromData = diag.Define(diag.Code{
	ID: "G510", Title: "metadata from data", Cause: diag.Unsupported,
	Doc: "A metadata injection takes a setting from rows that only the run can tell, and a model's SQL is fixed when it is generated. " +
		"Put the rows in a Data grid.",
	Example: "A Table input that lists the fields for the template's Select values.",
})

// Injection is what an ETL metadata injection step changes in its template.
type Injection struct {
	// steps holds the steps that have other settings.
	steps map[*kettle.Node]*kettle.Node
	// streamed are the rows for the step streamedTo, and watched names the step whose rows the caller passes on.
	streamed            ir.Stream
	streamedTo, watched string
}

// applyTo gives a step of a file with its injected settings. The injection may be nil.
func (i *Injection) applyTo(node *kettle.Node) *kettle.Node {
	if i == nil || i.steps[node] == nil {
		return node
	}
	return i.steps[node]
}

func (s *step) isInjectedStream() bool {
	return s.Injection != nil && s.node.Type == "Injector" && strings.EqualFold(s.node.Name, s.Injection.streamedTo)
}

func (t *transformation) describeInjection(s *step) (rules.Lowering, error) {
	declared, settings := &s.described.Declared, s.node.Element
	declared.SideInputs, declared.RunsWithoutInput = s.described.From, true
	if settings.Flag("no_execution") {
		if settings.Value("target_file") != "" {
			return nil, diag.Construct.Gapf("it only writes a Kettle file, for something else to run")
		}
		return func(*rules.Flow) error { return nil }, nil
	}
	return func(flow *rules.Flow) error {
		if err := t.execute(s, Execution{Inject: func(template *kettle.File) (*Injection, error) { return s.inject(flow, template) }}); err != nil {
			return err
		}
		if rows := s.executed.ResultRows; rows != nil {
			if hidden, ok := rows.Rows.(*ir.Gap); ok {
				s.hide("", hidden.Gap)
			} else {
				flow.Emit(*rows)
			}
		}
		return nil
	}, nil
}

// inject works out the settings of a template's steps. The error is a gap.
func (s *step) inject(flow *rules.Flow, template *kettle.File) (*Injection, error) {
	settings := s.node.Element
	injection := &Injection{steps: map[*kettle.Node]*kettle.Node{}, watched: settings.Value("source_step")}
	stepNamed := func(name string) *kettle.Node {
		i := slices.IndexFunc(template.Nodes, func(node *kettle.Node) bool { return strings.EqualFold(node.Name, name) })
		if i < 0 {
			return nil
		}
		return template.Nodes[i]
	}
	if injection.watched != "" && stepNamed(injection.watched) == nil {
		return nil, diag.KettleFails.Gapf("it reads from the step %q, which %s does not have", injection.watched, template.Path)
	}
	if from, to := settings.Value("stream_source_step"), settings.Value("stream_target_step"); from != "" && to != "" {
		if target := stepNamed(to); target == nil || target.Type != "Injector" {
			return nil, diag.Construct.Gapf("it streams rows to %q, which is no Injector step of %s", to, template.Path)
		}
		if injection.streamed, injection.streamedTo = flow.InputFrom(from), to; injection.streamed.Rows == nil {
			return nil, diag.KettleFails.Gapf("it streams rows from %q, but no enabled hop comes from there", from)
		}
	}
	for _, node := range template.Nodes {
		var injected []inject.Setting
		for _, mapping := range settings.All("mappings/mapping") {
			if !strings.EqualFold(mapping.Value("target_step_name"), node.Name) {
				continue
			}
			setting, err := injectedSetting(flow, mapping)
			if err != nil {
				return nil, err
			}
			if len(setting.Values) > 0 {
				injected = append(injected, setting)
			}
		}
		if len(injected) == 0 {
			continue
		}
		changed := *node
		var err error
		if changed.Element, err = inject.Into(node, injected); err != nil {
			return nil, err
		}
		injection.steps[node] = &changed
	}
	return injection, nil
}

// injectedSetting gives the values for one key. Kettle passes over a key whose step gives no rows or has no such field.
func injectedSetting(flow *rules.Flow, mapping *rules.Element) (inject.Setting, error) {
	setting, source, name := inject.Setting{Key: mapping.Value("target_attribute_key")}, mapping.Value("source_step"), mapping.Value("source_field")
	if source == "" {
		setting.Values, setting.IsConstant = []string{name}, true
		return setting, nil
	}
	rows := flow.InputFrom(source)
	index := rows.Index(name)
	if index < 0 {
		return setting, nil
	}
	listed, known := rows.KnownRows()
	for _, cells := range listed {
		if text, isConstant := constantText(cells[index]); isConstant {
			setting.Values = append(setting.Values, text)
		}
	}
	if len(setting.Values) < len(listed) {
		var err error
		if setting.Values, err = newSpelling(rows.Rows, flow.Variables).onEachRow(rows, rows.Fields[index].Column); err != nil {
			return setting, err
		}
	}
	if !known || len(setting.Values) < len(listed) || slices.ContainsFunc(setting.Values, kettle.HoldsSecret) {
		return setting, injectedFromData.Gapf("it injects the field %q of %q, whose values the file does not spell out", name, source)
	}
	return setting, nil
}

// constantText gives a known cell as Kettle would inject it. The cell may be nil.
func constantText(cell ir.Expr) (text string, isConstant bool) {
	if cell == nil || ir.IsNullLiteral(cell) {
		return "", cell != nil
	}
	literal, isConstant := ir.AsLiteral(cell)
	switch {
	case !isConstant:
		return "", false
	case literal.Type.Base == ir.Boolean:
		return map[string]string{"true": "Y", "false": "N"}[literal.Text], true
	}
	return literal.Text, true
}

// keepsRows reports whether a step surely changes no value of the rows that it is handed, which Kettle does not copy.
func (s *step) keepsRows() bool {
	return len(s.described.Declared.Writes) > 0 && s.node.Type != "DimensionLookup" && s.node.Type != "CombinationLookup" ||
		slices.Contains([]string{"Dummy", "WriteToLog", "FilterRows", "SortRows", "RowsToResult"}, s.node.Type)
}

// watch keeps the rows of a template's step for the caller, which sees them whichever hop they take.
func (t *transformation) watch(s *step) {
	if s.Injection == nil || !strings.EqualFold(s.node.Name, s.Injection.watched) {
		return
	}
	var rows ir.Stream
	var err error
	switch outputs := s.flow.Result.Outputs; {
	case s.origin.Gap != nil:
		err = s.origin.Gap
	case len(outputs) != 1 || outputs[0].Target != "":
		err = diag.Construct.Gapf("its caller reads its rows, which it sends to particular steps")
	case slices.ContainsFunc(t.steps, func(later *step) bool { follows, _ := t.follows(later, s); return follows && !later.keepsRows() }):
		err = race.Gapf("its caller reads its rows while a later step may change them")
	default:
		rows, err = s.adopt(s.node.Name, outputs[0].Stream)
	}
	if err != nil {
		rows = ir.Stream{Rows: &ir.Gap{Gap: s.origin.Locate(diag.AsGap(err))}}
	}
	t.outcome.Watched = &rows
}
