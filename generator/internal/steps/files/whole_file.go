package files

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

var wholeFile = rules.Rule{
	Types: []string{"LoadFileInput"}, Title: "Load file content in memory", Family: family,
	Doc:      "Lands each file's text and size as one row through `ekos-gen intake`. Binary content and an error hop are gaps.",
	Describe: describeWholeFile,
}

func describeWholeFile(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	settings.Ignore("addresultfile")
	layout := feed.Layout{Reader: feed.Whole, Encoding: settings.Text("encoding"), SkipsEmptyRows: settings.Flag("IsIgnoreEmptyFile")}
	r, err := readFinder(step, &layout)
	if err != nil {
		return nil, err
	}
	own, _ := layout.Charset()
	usual, _ := feed.Charset(step.Values.Charset)
	lines := settings.All("fields/field")
	isContent := func(line rules.Settings) bool { return !strings.EqualFold(line.Text("element_type"), "size") }
	for i, line := range lines {
		f := &r.fields[i]
		switch f.repeats = false; {
		case !isContent(line):
			if layout.Fields[i].Path = feed.FileSize; strings.EqualFold(line.Text("type"), "None") {
				f.Kind = ir.KindInteger
			}
		case f.Kind == ir.KindBinary:
			return nil, diag.Construct.Gapf("its field %q holds a file's bytes", f.Name)
		case f.Format.Trim != "" && (layout.Encoding != "" && own != usual || slices.ContainsFunc(lines[i+1:], isContent)):
			return nil, diag.Construct.Gapf("it trims the content, which Kettle then encodes anew for this field and the next")
		}
	}
	if step.HasErrorHop {
		return nil, diag.Construct.Gapf("it has an error hop")
	}
	read := fileOrField(step, layout, settings.Flag("IsInFields"), "DynamicFilenameField")
	read.MayBeMissing = settings.Flag("IsIgnoreMissingPath")
	return func(flow *rules.Flow) error {
		landing, err := landingOf(flow)
		if err != nil {
			return err
		}
		rows, err := r.typed(flow, landing, keptInput(flow), "")
		flow.Emit(rows)
		return err
	}, declare(step, read)
}
