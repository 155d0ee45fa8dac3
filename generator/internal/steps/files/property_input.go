package files

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

var propertyInput = rules.Rule{
	Types: []string{"PropertyInput"}, Title: "Property input", Family: family,
	Doc: "Lands properties and INI files through `ekos-gen intake`. Where the step resolves variables, a value that holds one fails the build. " +
		"An error hop, and a limit on a properties file, are gaps.",
	Describe: describePropertyInput,
}

func describePropertyInput(step *rules.Step) (rules.Lowering, error) {
	settings, e := step.Settings, expander{step: step}
	settings.Ignore("isaddresult", "encoding", "section", "ini_section", "ini_section_field")
	// Java reads a properties file as Latin-1, whatever the step says.
	layout := feed.Layout{Reader: feed.Properties, Encoding: "ISO-8859-1"}
	var section []extra
	if strings.EqualFold(settings.Text("file_type"), "ini") {
		layout = feed.Layout{Reader: feed.INI, Encoding: cmp.Or(e.setting("encoding"), "UTF-8"), Section: e.setting("section")}
		if settings.Flag("ini_section") {
			section = []extra{{name: settings.Text("ini_section_field"), fact: feed.SheetName, length: 500}}
		}
	}
	r, err := readFinder(step, &layout, section...)
	if err != nil {
		return nil, err
	}
	for i, line := range settings.All("fields/field") {
		if !strings.EqualFold(line.Text("column"), "value") {
			layout.Fields[i].Path = feed.PropertyKey
		}
	}
	restarts, resolves := settings.Flag("resetrownumber"), settings.Flag("resolvevaluevariable")
	switch {
	case step.HasErrorHop:
		return nil, diag.Construct.Gapf("it has an error hop")
	case layout.Limit > 0 && (layout.Reader == feed.Properties || restarts):
		return nil, diag.Construct.Gapf("it has a limit, on keys in the order of their hash codes or on numbers that start again")
	}
	return func(flow *rules.Flow) error {
		landing, err := landingOf(flow)
		if err != nil {
			return err
		}
		if landing.Facts = maps.Clone(landing.Facts); restarts {
			landing.Facts[feed.Row] = ir.Sub(landing.Facts[feed.FileRow], ir.Whole(1))
		}
		if layout.Reader == feed.Properties {
			landing.Rows.Order = landing.Rows.Order.Unsure() // Java gives the keys in the order of their hash codes.
		}
		if i := slices.IndexFunc(layout.Fields, func(f feed.Field) bool { return f.Path == "" }); resolves && i >= 0 {
			holdsVariable := intrinsic.RegexFind.Call(landing.Rows.Fields[i].Column, ir.Text(`\$\{.*\}|%%.*%%|\$\[.*\]`))
			unresolved := ir.Stream{Rows: landing.Rows.Rows}.Where(holdsVariable).Add("row", ir.Value{Expr: landing.Facts[feed.Row]})
			flow.Assert("variable", unresolved, "a value holds a variable, which is not resolved")
		}
		rows, err := r.typed(flow, landing, keptInput(flow), "")
		flow.Emit(rows)
		return err
	}, cmp.Or(declare(step, needsAFile(fileOrField(step, layout, settings.Flag("filefield"), "filename_Field"))), e.err)
}
