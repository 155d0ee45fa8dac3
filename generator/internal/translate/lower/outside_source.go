package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower/outside"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var (
	// UnlandedSource is the gap of a step for which init proposes a table.
	UnlandedSource = diag.Define(diag.Code{
		ID: "G730", Title: "the source's rows have not landed", Cause: diag.NeedsInput,
		Doc: "The step reads a system that neither dbt nor `intake` reaches. Land its rows in the warehouse, and " +
			"[name that table](files.md#other-sources) under the package's `feeds`. `init` writes the line.",
		Example: "MongoDB input, with no line such as `{file: load.ktr, step: orders, table: raw_sources.orders}`.",
	})
	unlistedFields = diag.Define(diag.Code{
		ID: "G731", Title: "the source's fields are not known", Cause: diag.NeedsInput,
		Doc:     "The step finds its fields only when it runs. List them as the `fields` of its [feed](files.md#other-sources), beside the `table`.",
		Example: "XBase input, which takes its fields from the .dbf file.",
	})
	landedSource = diag.Define(diag.Code{
		ID: "K740", Title: "the source's rows come from a table",
		Doc: "The step is not run. Its table must hold, before each build, the rows that the step would give then: " +
			"the step's own query, filters and conversions are not applied.",
		Example: "`feeds: [{file: load.ktr, step: orders, table: raw_sources.orders}]`",
	})
)

// source describes a step as one that reads another system, with the fields that its feed lists, if any.
func (s *step) source() (source outside.Source, isSource bool) {
	source, isSource = outside.Describe(s.node.Element, s.node.WithSecrets(), len(s.in) > 0)
	if listed := s.feedSettings().Fields; len(listed) > 0 {
		source.Fields = nil
		for _, field := range listed {
			source.Fields = append(source.Fields, outside.Field{Name: field.Name, Kind: ir.Kind(field.Type)})
		}
	}
	return source, isSource
}

// outsideRule gives the rule of a step that has none, if a landed table can stand for it.
func (s *step) outsideRule() (rule rules.Rule, found bool) {
	source, isSource := s.source()
	isMapped := s.feedSettings().IsMapped()
	if !isSource || s.isEntry() || MayWriteTables(s.node) || !isMapped && (!source.OnlyReads || len(s.out) == 0) {
		return rule, false
	}
	rule.Describe = func(step *rules.Step) (rules.Lowering, error) {
		step.Settings.IgnoreRest()
		step.Declared.IsSource = !source.IsCall
		switch {
		case len(source.Fields) == 0:
			return nil, unlistedFields.Gapf("the %s step lists no fields: give its table and its fields under the package's feeds", step.Type).Needing("feeds")
		case !isMapped:
			return nil, UnlandedSource.Gapf("dbt cannot run a %s step: land its rows, and name their table under the package's feeds", step.Type).Needing("feeds")
		}
		step.Declared.Files.FromTable = true
		return func(flow *rules.Flow) error {
			flow.Emit(flow.Check(flow.Landing.Rows))
			return nil
		}, nil
	}
	return rule, true
}

// landSource gives a flow its step's rows from their table.
func (t *transformation) landSource(s *step, flow *rules.Flow) error {
	settings := s.feedSettings()
	source, _ := s.source()
	flow.Note(landedSource, settings.Table+settings.Model+settings.Source)
	var columns []ir.TableColumn
	names := naming.Taken{}
	requests, err := t.requestOf(flow, source)
	if err != nil {
		return err
	}
	if t.Runs != nil {
		requests = withRunVariables(requests, s.node.WithSecrets(), flow.Variables)
	}
	for _, request := range requests {
		columns = append(columns, ir.TableColumn{Name: names.Claim(naming.ASCII(request.Name)), Type: ir.Varchar.Type()})
	}
	fields := slices.Clone(source.Fields)
	for i, field := range fields {
		fields[i].Name = flow.Variables.Template(field.Name).Fix()
		columns = append(columns, ir.TableColumn{Name: names.Claim(naming.ASCII(fields[i].Name)), Type: value.Storage(field.Kind).Nullable()})
	}
	table, err := t.Estate.LandedSource(settings, columns)
	if err != nil {
		return err
	}
	scan := table.Last.Scan()
	var keys []*ir.Column
	for _, column := range columns[:len(requests)] {
		keys = append(keys, scan.Column(column.Name))
	}
	rows := ir.Stream{Rows: scan}
	for i, field := range fields {
		rows = rows.Add(field.Name, ir.Value{Expr: scan.Column(columns[len(requests)+i].Name), Kind: field.Kind, Format: field.Format})
	}
	if source.IsCall {
		flow.Landing.Rows = withReplies(flow, requests, keys, rows)
		return nil
	}
	for i, request := range requests {
		rows = rows.Where(ir.Eq(keys[i], request.Expr))
	}
	flow.Landing.Rows = inLandedOrder(rows, scan, settings)
	return nil
}

func inLandedOrder(rows ir.Stream, scan *ir.Scan, settings config.Feed) ir.Stream {
	for _, column := range settings.Order {
		rows.Order.Keys = append(rows.Order.Keys, ir.Ascending(scan.Column(column))...)
	}
	if len(settings.Order) == 0 {
		rows.Order.Assumed = ir.Ascending(rows.Columns()...)
	}
	return rows
}

// requestOf gives the texts that tell one call of a step from another. A step that calls once has none.
func (t *transformation) requestOf(flow *rules.Flow, source outside.Source) (texts []ir.NamedValue, err error) {
	if known, _ := flow.Input.KnownRows(); !source.IsCall || t.Runs == nil && (len(known) == 1 || ir.HasOneRow(flow.Input.Rows)) {
		return nil, nil
	}
	spelled := newSpelling(flow.Input.Rows, nil)
	for _, field := range flow.Input.Fields {
		if _, isConstant := spelled.definition(field.Column).(*ir.Literal); isConstant || !source.Sends(field.Name) {
			continue
		}
		text, err := flow.Values.Text(field.Value())
		if err != nil {
			return nil, err
		}
		texts = append(texts, ir.NamedValue{Name: field.Name, Value: value.String(text)})
	}
	return texts, nil
}

// withRunVariables adds the variables in a step's settings that may differ between its runs for each row.
func withRunVariables(texts []ir.NamedValue, setting *rules.Element, variables rules.Variables) []ir.NamedValue {
	for _, part := range variables.Template(setting.Text) {
		isListed := slices.ContainsFunc(texts, func(text ir.NamedValue) bool { return text.Name == part.Variable })
		if part.RunTime && part.Value != nil && !isListed && !kettle.IsSecretName(part.Variable) {
			texts = append(texts, ir.NamedValue{Name: part.Variable, Value: value.String(part.Value)})
		}
	}
	for _, child := range setting.Children {
		texts = withRunVariables(texts, child, variables)
	}
	return texts
}

// withReplies gives each row the one landed reply to its request. A row with none, or several, fails the build.
func withReplies(flow *rules.Flow, requests []ir.NamedValue, keys []*ir.Column, landed ir.Stream) ir.Stream {
	count := ir.Binding{Column: &ir.Column{Name: "replies", Type: ir.BigInt.Type()}, Value: ir.CountRows()}
	replies := &ir.Group{Input: landed.Rows, Keys: keys, Bindings: []ir.Binding{count}}
	for _, field := range landed.Fields {
		replies.Bindings = append(replies.Bindings, ir.Bind(field.Name, ir.Max(field.Column)))
	}
	rows, on := flow.Input, []ir.Expr{}
	var names []string
	for i, request := range requests {
		var text *ir.Column
		rows, text = rows.Compute(request.Name+"_sent", request.Expr)
		on, names = append(on, ir.Eq(ir.Coalesce(text, ir.Text("")), ir.Coalesce(keys[i], ir.Text("")))), append(names, request.Name)
	}
	join := &ir.Join{Kind: ir.CrossJoin, Left: rows.Rows, Right: &ir.Named{Input: replies, Name: "replies"}}
	message := "its landed table must hold exactly one reply"
	if len(on) > 0 {
		join.Kind, join.On, message = ir.LeftJoin, ir.And(on...), message+" for each "+strings.Join(names, ", ")
	}
	rows.Rows = join
	// The request is not shown, since an address may hold a key.
	unanswered := ir.Stream{Rows: rows.Rows}.Where(ir.Compare(ir.OpDiffers, count.Column, ir.Whole(1)))
	flow.Assert("reply", unanswered.Add("replies", ir.Value{Expr: count.Column}), message)
	for i, field := range landed.Fields {
		rows = rows.Add(field.Name, field.Value().With(replies.Bindings[i+1].Column))
	}
	return rows
}
