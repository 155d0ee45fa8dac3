package files

import (
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/xpath"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var xmlInSQL = diag.Define(diag.Code{
	ID: "K741", Title: "XML is read without a parser",
	Doc: "Neither engine has XPath, so macros take the text apart. A document that they [cannot read exactly](xml.md#xml-in-a-field) " +
		"fails the build, as does one that is not well-formed.",
	Example: "Get data from XML, with \"XML source is defined in a field\".",
})

// describeField is for XML that a field holds. The error is a gap.
func (r xmlReader) describeField(name string) (rules.Lowering, error) {
	if name == "" {
		return nil, diag.KettleFails.Gapf("it names no field to take XML from")
	}
	paths := slices.Clone(r.paths)
	for i, field := range r.layout.Fields {
		if field.AsMarkup {
			paths[i] = xpath.AsMarkup(paths[i])
		}
	}
	plan, err := xpath.InSQL(r.loop, paths, r.layout.XML.NamespaceAware)
	return func(flow *rules.Flow) error {
		field, err := flow.Input.Field(name)
		if err != nil {
			return err
		}
		flow.Note(xmlInSQL, "")
		flow.Values.Evidence().Is(evidence.Firm, evidence.Text, field.Column)
		text, err := flow.Values.Text(field.Value())
		if err != nil {
			return err
		}
		landing := rules.Landing{Rows: r.textsIn(flow, plan, text), Facts: map[feed.Fact]ir.Expr{}}
		if r.layout.Limit > 0 {
			landing.Rows.Rows = &ir.Limit{Input: landing.Rows.Rows, Order: flow.OrderOf(landing.Rows), Count: r.layout.Limit}
		}
		withoutFile(landing.Facts)
		rows, err := r.typed(flow, landing, flow.Input.Fields, xmlErrorCode)
		flow.Emit(rows)
		return err
	}, err
}

// textsIn gives a row for each element of the loop, with the text of each field.
func (r xmlReader) textsIn(flow *rules.Flow, plan xpath.Plan, text ir.Expr) ir.Stream {
	read := intrinsic.XMLDocument.Call(text)
	if len(plan.Needs) > 0 {
		read = read.With("needs", plan.Needs)
	}
	rows, node := flow.Input.Compute("document", read)
	rows = rows.Named("documents")
	flow.FailRun(rows, rules.Failure{When: ir.IsNull(node), Field: "xml", Message: "a field is null or no well-formed XML, or is XML that SQL cannot read exactly"})
	texts := make([]ir.Expr, len(r.fields))
	for stage := range len(plan.Stages) + 1 {
		if stage > 0 {
			elements := intrinsic.XMLSelect.Call(node).With("path", plan.Stages[stage-1])
			node = &ir.Column{Name: "element_" + strconv.Itoa(stage), Type: varchar.WithNotNull(true)}
			rows, _ = ordering.Unnest(rows, elements, node)
		}
		for i, route := range plan.Fields {
			if route.Stage == stage {
				rows, texts[i] = rows.Compute(r.fields[i].Name+"_found", r.textAt(node, route))
			}
		}
	}
	rows.Fields = nil
	for i, f := range r.fields {
		rows = rows.Add(f.Name, value.String(texts[i]))
	}
	return rows
}

func (r xmlReader) textAt(node ir.Expr, route xpath.Route) ir.Expr {
	found := intrinsic.XMLValue.Call(node).With("path", slices.Concat([]string{}, route.Steps))
	if route.Gives != "" {
		found = found.With("gives", route.Gives)
	}
	var text ir.Expr = found
	if !r.layout.XML.MissingIsNull {
		text = ir.Coalesce(text, empty)
	}
	return text
}
