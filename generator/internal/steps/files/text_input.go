package files

import (
	"cmp"
	"encoding/base64"
	"maps"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var textInput = rules.Rule{
	Types: []string{"TextFileInput", "OldTextFileInput"}, Title: "Text file input", Family: family,
	Doc: "Lands through `ekos-gen intake`. Delimited and fixed layouts, wildcards, escapes, headers, footers, pages, wrapped lines, " +
		"filters, Zip and GZip, defaults, repeats and ignored errors. Skipping bad files is a gap.",
	Describe: describeTextInput,
}

var errorFilesDropped = diag.Define(diag.Code{
	ID: "K705", Title: "no files of bad lines are written",
	Doc:     "The step would list its unreadable lines in files of their own. Give it an entry under `feeds`, and its `outcomes` model lists the rows that it skips.",
	Example: "Text file input with a \"Failing line numbers files directory\".",
})

type textReader struct {
	fields []field
	errors errorHandling
	// isOld is set for the step of Kettle 5, which compares a value with the text for null only after the default.
	isOld                              bool
	countField, namesField, causeField string
	extras                             []extra
}

// errorHandling is what a step does with a value that it cannot read.
type errorHandling struct{ ignores, skipsRow bool }

func readErrorHandling(step *rules.Step) errorHandling {
	settings := step.Settings
	ignores, skipsRow := settings.Flag("error_ignored"), settings.Flag("error_line_skipped")
	for _, list := range []string{"bad_line", "error_line", "line_number"} {
		settings.Ignore(list + "_files_extension")
		if settings.Text(list+"_files_destination_directory") != "" && ignores {
			step.Note(errorFilesDropped, "")
		}
	}
	return errorHandling{ignores, ignores && skipsRow}
}

func describeTextInput(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	settings.Ignore("enclosure_breaks", "file_error_field", "file_error_message_field", "include_field", "rownum_field", "rownumByFile",
		"error_count_field", "error_fields_field", "error_text_field")
	r := textReader{errors: readErrorHandling(step), isOld: step.Type == "OldTextFileInput" || !step.Values.AtLeast(6, 0)}
	if r.errors.ignores {
		r.countField, r.namesField, r.causeField = settings.Text("error_count_field"), settings.Text("error_fields_field"), settings.Text("error_text_field")
	}
	if settings.Flag("include") {
		r.extras = append(r.extras, extra{name: settings.Text("include_field"), fact: feed.Path, length: 100})
	}
	if number := (extra{name: settings.Text("rownum_field"), fact: feed.Row, length: 10}); settings.Flag("rownum") {
		if settings.Flag("rownumByFile") {
			number.fact = feed.FileRow
		}
		r.extras = append(r.extras, number)
	}
	r.extras = append(r.extras, fileExtras(step, true)...)

	layout, layoutErr := r.readLayout(step)
	landFacts(&layout, r.extras)
	var err error
	if r.fields, err = readFields(step, &layout, settings.Text("date_format_locale")); err != nil {
		return nil, err
	}
	for i, line := range settings.All("fields/field") {
		r.fields[i].Format.LenientDate = !strings.EqualFold(settings.Text("date_format_lenient"), "N")
		if isFixed := !strings.EqualFold(settings.Text("file/type"), "CSV"); isFixed {
			layout.Fields[i].Position, layout.Fields[i].Width = line.Int("position", -1), line.Int("length", -1)
			if layout.Fields[i].Position < 0 || layout.Fields[i].Width < 0 {
				return nil, diag.KettleFails.Gapf("its field %q has no position or no length", r.fields[i].Name)
			}
		}
	}
	read := listedFiles(step, layout, r.errors.ignores)
	read.KeepsInput = settings.Flag("passing_through_fields") && read.NamedBy != ""
	return r.lower, cmp.Or(r.refusal(step, layout), declare(step, read), layoutErr)
}

func (r textReader) readLayout(step *rules.Step) (feed.Layout, error) {
	settings, e := step.Settings, expander{step: step}
	paged := settings.Flag("layout_paged")
	layout := feed.Layout{
		Reader: feed.Text, Enclosure: e.setting("enclosure"), Escape: e.setting("escapechar"), Encoding: settings.Text("encoding"),
		LineEnds: lineEnds(settings.Text("format")), SkipsEmptyRows: settings.FlagOr("noempty", true),
		HeaderLines: lines(settings.Flag("header"), max(settings.Int("nr_headerlines", 1), 1)),
		FooterLines: lines(settings.Flag("footer"), settings.Int("nr_footerlines", 1)),
		Wraps:       lines(settings.Flag("line_wrapped"), settings.Int("nr_wraps", 1)),
		PageRows:    lines(paged, max(settings.Int("nr_lines_per_page", 1), 1)),
		TitleLines:  lines(paged, settings.Int("nr_lines_doc_header", 1)),
		Limit:       int64(max(settings.Int("limit", 0), 0)),
		Compression: strings.TrimPrefix(strings.ToLower(settings.Text("file/compression")), "none"),
	}
	if settings.Flag("file/zipped") && !settings.Has("file/compression") {
		layout.Compression = "zip"
	}
	if unit := settings.Text("length"); strings.EqualFold(settings.Text("file/type"), "CSV") {
		if layout.Delimiter = e.setting("separator"); layout.Delimiter == "" && e.err == nil {
			return layout, diag.KettleFails.Gapf("it has no delimiter")
		}
	} else {
		settings.Ignore("separator")
		layout.CountsBytes = unit != "" && !strings.EqualFold(unit, "Characters") && layout.Encoding != "" && !r.isOld
	}
	if r.isOld {
		layout.Reader = feed.OldText
	} else {
		// Kettle counts the enclosure as it is saved, so one in a variable never joins lines.
		layout.SpansLines = step.Values.AtLeast(9, 0) && strings.TrimSpace(layout.Enclosure) != "" && layout.Enclosure == settings.Text("enclosure") &&
			!step.Values.Property("KETTLE_COMPATIBILITY_TEXT_FILE_INPUT_USE_LENIENT_ENCLOSURE_HANDLING")
		layout.TitleLines = lines(paged, max(layout.TitleLines, 1))
	}
	filters := settings.All("filters/filter")
	if settings.Text("filter") != "" {
		filters = []rules.Settings{settings}
	}
	for _, line := range filters {
		text := line.Text("filter_string")
		if encoded, ok := strings.CutPrefix(text, "Base64: "); ok {
			decoded, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), "")) // Kettle too takes what it can.
			text = string(decoded)
		}
		if !r.isOld {
			text = e.expand(text)
		}
		layout.Filters = append(layout.Filters, feed.Filter{
			Text: text, Position: line.Int("filter_position", -1), Keeps: line.Flag("filter_is_positive"), Stops: line.Flag("filter_is_last_line"),
		})
	}
	return layout, e.err
}

func (r textReader) refusal(step *rules.Step, layout feed.Layout) error {
	settings := step.Settings
	skipsFiles := settings.Flag("skip_bad_files")
	switch {
	case skipsFiles && r.errors.ignores && step.HasErrorHop:
		return diag.Construct.Gapf("it sends the files that it cannot open down an error hop")
	case layout.Compression != "" && layout.Compression != "zip" && layout.Compression != "gzip":
		return diag.Construct.Gapf("its files are compressed with %s", layout.Compression)
	case layout.Wraps > 0 && (layout.FooterLines > 0 || layout.PageRows > 0):
		return diag.Construct.Gapf("it has wrapped lines together with a footer or pages")
	case layout.Limit > 0 && r.errors.skipsRow:
		return diag.Construct.Gapf("it has a limit, and skips the lines that it cannot read")
	}
	return nil
}

func (r textReader) lower(flow *rules.Flow) error {
	landing, err := landingOf(flow)
	if err != nil {
		return err
	}
	t := startTyping(flow, landing.Rows, r.errors.ignores)
	for i, f := range r.fields {
		var text ir.Expr = landing.Rows.Fields[i].Column
		if f.nullText != "" && !r.isOld {
			text = ir.NullIf(text, ir.Text(f.nullText))
		}
		t.rows, text = f.Cleaned(t.values, t.rows, text)
		if err := t.read(i, f, text); err != nil {
			return err
		}
	}
	if !r.errors.ignores {
		t.failRun(landing)
	}
	r.addErrorFields(t)
	skips := r.errors.skipsRow && len(t.failures) > 0
	if skips {
		t.rows = t.rows.Where(ir.NotTrue(t.fails()))
	}
	t.repeat(r.fields, false)
	facts := maps.Clone(landing.Facts)
	facts[feed.Row] = rowsWritten(flow, t.rows, facts[feed.Row], skips)
	flow.Emit(flow.Check(after(keptInput(flow), addExtras(flow, t.rows, facts, r.extras))))
	return nil
}

func (r textReader) addErrorFields(t *typing) {
	if r.countField != "" {
		t.rows = t.rows.Add(r.countField, ir.Value{Expr: t.errorCount(), Kind: ir.KindInteger, Format: ir.Format{Length: ir.SizeOf(10)}})
	}
	if r.namesField != "" {
		t.rows = t.rows.Add(r.namesField, value.String(t.errorFields("\t")))
	}
	if r.causeField != "" {
		wording := diag.Construct.Gapf("the field %q holds Kettle's own wording of an error, which SQL cannot give", r.causeField)
		t.rows = t.rows.Add(r.causeField, value.String(&ir.Unavailable{Type: varchar, Gap: wording}))
	}
}
