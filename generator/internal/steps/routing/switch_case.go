package routing

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var switchCase = rules.Rule{
	Types: []string{"SwitchCase"}, Title: "Switch / case", Family: family,
	Doc: "Cases of text, whole numbers, Numbers and Booleans, with \"contains\", null cases and the default. " +
		"Cases of dates, or of BigNumbers with a fraction, are gaps: Kettle matches those by their Java class and scale.",
	Describe: describeSwitchCase,
}

type switching struct {
	field, otherwise string
	kind             ir.Kind
	// untyped is set where the cases have no type. They are then text in which empty is not null.
	untyped, contains bool
	cases             []switchTarget
	nullTargets       []string
}

type switchTarget struct {
	value ir.Expr
	step  string
}

func describeSwitchCase(step *rules.Step) (rules.Lowering, error) {
	step.Declared.AllowsCopies = true
	s := switching{field: step.Settings.Text("fieldname"), otherwise: step.Settings.Text("default_target_step"), contains: step.Settings.Flag("use_contains")}
	var err error
	if s.kind, err = value.KindNamed(step.Settings.Text("case_value_type")); err != nil {
		return nil, err
	}
	if s.untyped = s.kind == ir.KindUnknown; s.untyped {
		s.kind = ir.KindString
	}
	format := value.FormatTags{Mask: "case_value_format", Decimal: "case_value_decimal", Grouping: "case_value_group"}.Read(step.Settings)
	for _, line := range step.Settings.All("cases/case") {
		if err := s.readCase(step, line, format); err != nil {
			return nil, err
		}
	}
	switch {
	case s.contains && s.kind != ir.KindString:
		return nil, diag.KettleFails.Gapf("it looks for text in values of type %s", s.kind)
	case len(s.cases) > 0 && (value.IsTemporal(s.kind) || s.kind == ir.KindBinary):
		return nil, diag.Construct.Gapf("its cases are of type %s", s.kind)
	}
	return s.lower, nil
}

func (s *switching) readCase(step *rules.Step, line rules.Settings, format ir.Format) error {
	text, target := line.Text("value"), line.Text("target_step")
	if !step.HasHopTo(target) {
		return diag.KettleFails.Gapf("it sends rows to %q, but no enabled hop leads there", target)
	}
	isBlank := strings.Trim(text, " \t\r\n") == ""
	if isBlank && (s.untyped || s.kind != ir.KindString || step.Values.EmptyIsNull()) {
		s.nullTargets = append(s.nullTargets, target)
		return nil
	}
	if isBlank {
		text = ""
	}
	constant, err := step.Values.Constant(text, s.kind, format)
	if err == nil && s.kind == ir.KindBigNumber && constant.Type().Scale > 0 {
		return diag.Construct.Gapf("its case %q is a BigNumber with a fraction", text)
	}
	s.cases = append(s.cases, switchTarget{value: constant.Expr, step: target})
	return err
}

func (s switching) lower(flow *rules.Flow) error {
	field, err := flow.Input.Field(s.field)
	if err != nil {
		return err
	}
	flow.Values.Evidence().Is(evidence.Hint, evidence.OfKind(s.kind), field.Column)
	if err := ir.RequireTypes(field.Column); err != nil {
		return err
	}
	converted, err := flow.Values.Convert(field.Value(), s.kind, ir.Format{})
	if err != nil {
		return err
	}
	if s.kind == ir.KindBigNumber && converted.Type().Scale > 0 && len(s.cases) > 0 {
		return diag.Construct.Gapf("it switches on a BigNumber with a fraction")
	}
	if converted.Fails != nil {
		flow.Assert(field.Name, flow.Input.Where(converted.Fails), field.Name+" cannot be converted to the type of the cases")
	}
	stream, subject := flow.Input.Compute("switch_value", converted.Expr)
	isNull := flow.Values.IsNull(converted.With(subject))
	if s.untyped {
		isNull = ir.IsNull(subject)
	}
	if s.contains && len(s.cases) > 0 {
		stream, subject = stream.Compute("first_case_found", s.firstContained(subject))
	}
	if subject != field.Column {
		stream = stream.Named("value")
	}
	for _, target := range flow.To {
		flow.EmitTo(target, stream.Where(s.rowsFor(target, subject, isNull)))
	}
	return nil
}

func (s switching) firstContained(text ir.Expr) ir.Expr {
	whens := make([]ir.When, len(s.cases))
	for i, c := range s.cases {
		whens[i] = ir.When{If: jdk.Contains(text, c.value), Then: c.value}
	}
	return ir.Choose(whens, nil)
}

func (s switching) rowsFor(target string, subject, isNull ir.Expr) ir.Expr {
	isTarget := func(step string) bool { return strings.EqualFold(step, target) }
	var own, all []ir.Expr
	for _, c := range s.cases {
		if all = append(all, c.value); isTarget(c.step) {
			own = append(own, c.value)
		}
	}
	rows := isAmong(subject, own)
	if slices.ContainsFunc(s.nullTargets, isTarget) {
		rows = ir.Or(rows, isNull)
	}
	if !isTarget(s.otherwise) {
		return rows
	}
	unlisted := ir.Or(ir.IsNull(subject), ir.Not(isAmong(subject, all)))
	if len(s.nullTargets) > 0 {
		unlisted = ir.And(unlisted, ir.Not(isNull))
	}
	return ir.Or(rows, unlisted)
}

func isAmong(subject ir.Expr, values []ir.Expr) ir.Expr {
	switch len(values) {
	case 0:
		return ir.Bool(false)
	case 1:
		return ir.Eq(subject, values[0])
	}
	return ir.Compare(ir.OpIn, append([]ir.Expr{subject}, values...)...)
}
