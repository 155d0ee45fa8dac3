package files

import (
	"cmp"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

var csvInput = rules.Rule{
	Types: []string{"CsvInput"}, Title: "CSV file input", Family: family,
	Doc: "Lands through [`ekos-gen intake`](files.md). Columns matched by the header, enclosures, encodings, masks, row numbers and an " +
		"error hop. File names from a field are covered when [constant rows or Get file names](files.md#names-from-a-field) give them.",
	Describe: describeCSV,
}

var fixedInput = rules.Rule{
	Types: []string{"FixedInput"}, Title: "Fixed file input", Family: family,
	Doc:      "Lands through `ekos-gen intake`, with widths in bytes.",
	Describe: describeFixed,
}

// plainReader is a step whose fields have no default and no text for null.
type plainReader struct {
	fields []field
	extras []extra
	// lazy is set where the step leaves conversions, and their errors, to later steps.
	lazy bool
}

func describeCSV(step *rules.Step) (rules.Lowering, error) {
	settings, e := step.Settings, expander{step: step}
	settings.Ignore("buffer_size", "add_filename_result", "filename", "filename_field")
	parallel := settings.Flag("parallel")
	layout := feed.Layout{
		Reader: feed.CSV, Delimiter: e.setting("separator"), Enclosure: e.setting("enclosure"), Encoding: e.setting("encoding"),
		LineEnds: lineEnds(settings.Text("format")), HeaderLines: lines(settings.Flag("header"), 1),
		SpansLines: settings.FlagOr("newline_possible", !parallel), KeepsEmptyText: !step.Values.EmptyIsNull(),
	}
	r := plainReader{lazy: settings.Flag("lazy_conversion")}
	if name := settings.Text("filename_field"); settings.Flag("include_filename") && name != "" {
		r.extras = append(r.extras, extra{name: name, fact: feed.Path, length: -1})
	}
	rowNumber := settings.Text("rownum_field")
	if rowNumber != "" {
		r.extras = append(r.extras, extra{name: rowNumber, fact: feed.FileRow, length: 10})
	}
	step.Declared.AllowsCopies = parallel && rowNumber == ""
	landFacts(&layout, r.extras)
	var err error
	if r.fields, err = readFields(step, &layout, ""); err != nil {
		return nil, err
	}
	if layout.Delimiter == "" && e.err == nil {
		return nil, diag.KettleFails.Gapf("it has no delimiter")
	}
	read := feed.Read{Layout: layout, NamedBy: e.setting("filename_field")}
	if len(step.From) == 0 {
		read = oneFile(step, settings.Text("filename"), layout)
	} else if read.NamedBy == "" {
		return nil, diag.KettleFails.Gapf("a hop leads to it, and it names no field to take file names from")
	}
	return r.lower, cmp.Or(declare(step, read), e.err)
}

func describeFixed(step *rules.Step) (rules.Lowering, error) {
	settings, e := step.Settings, expander{step: step}
	settings.Ignore("buffer_size", "add_to_result_filenames", "line_width", "file_type", "parallel")
	layout := feed.Layout{
		Reader: feed.Fixed, Encoding: e.setting("encoding"), HeaderLines: lines(settings.Flag("header"), 1),
		LineFeeds: settings.Flag("line_feed"), KeepsEmptyText: !step.Values.EmptyIsNull(),
	}
	fields, err := readFields(step, &layout, "")
	if err != nil {
		return nil, err
	}
	for i, line := range settings.All("fields/field") {
		if layout.Fields[i].Width = line.Int("width", -1); layout.Fields[i].Width < 1 {
			return nil, diag.KettleFails.Gapf("its field %q has no width", fields[i].Name)
		}
	}
	r := plainReader{fields: fields, lazy: settings.Flag("lazy_conversion")}
	return r.lower, cmp.Or(declare(step, oneFile(step, settings.Text("filename"), layout)), e.err)
}

func (r plainReader) lower(flow *rules.Flow) error {
	landing, err := landingOf(flow)
	if err != nil {
		return err
	}
	rejects := flow.HasErrorHop && !r.lazy
	t := startTyping(flow, landing.Rows, rejects)
	for i, f := range r.fields {
		if err := t.read(i, f, landing.Rows.Fields[i].Column); err != nil {
			return err
		}
	}
	if !rejects && !r.lazy {
		t.failRun(landing)
	}
	rows := addExtras(flow, t.rows, landing.Facts, r.extras)
	if flow.Check(rows); rejects && len(t.failures) > 0 {
		rows, fails := rows.Compute("is_unreadable", ir.IsTrue(t.fails()))
		rows = rows.Named("typed")
		flow.Reject(rules.Rejection{Stream: rows.Where(fails), Count: t.errorCount(), Codes: ir.Text("CSVINPUT001"), Cause: t.errorFields(", ")})
		flow.Emit(rows.Where(ir.Not(fails)))
		return nil
	}
	flow.Emit(rows)
	return nil
}
