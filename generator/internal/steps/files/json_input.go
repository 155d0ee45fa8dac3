package files

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jsonpath"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var jsonInput = rules.Rule{
	Types: []string{"JsonInput"}, Title: "JSON input", Family: family,
	Doc:      "Reads a field in SQL, or lands files through `ekos-gen intake`: see [JSON](json.md). Reading a URL is a gap.",
	Describe: describeJSONInput,
}

type jsonReader struct {
	feed.JSONLayout
	fields []field
	paths  []jsonpath.Path
	// source is the field that holds the documents or names their files, if any.
	source        string
	removesSource bool
	limit         int64
	extras        []extra
}

func describeJSONInput(step *rules.Step) (rules.Lowering, error) {
	settings, e := step.Settings, expander{step: step}
	settings.Ignore("addresultfile")
	r := jsonReader{
		JSONLayout: feed.JSONLayout{
			MissingAsNull:  !settings.Has("defaultPathLeafToNull") || settings.Flag("defaultPathLeafToNull"),
			IgnoresMissing: settings.Flag("ignoreMissingPath"), IgnoresEmpty: settings.Flag("IsIgnoreEmptyFile"),
			KeepsNulls: settings.Flag("includeNulls") || !settings.Has("includeNulls") && step.Values.Property("KETTLE_JSON_INPUT_INCLUDE_NULLS"),
		},
		source: settings.Text("valueField"), removesSource: settings.Flag("removeSourceField"), limit: int64(max(settings.Int("limit", 0), 0)),
	}
	layout := feed.Layout{Reader: feed.JSON, Encoding: "UTF-8", KeepsEmptyText: true, Limit: r.limit}
	if err := r.readFields(step, &layout); err != nil {
		return nil, err
	}
	if name := e.setting("include_field"); settings.Flag("include") && name != "" {
		r.extras = append(r.extras, extra{name: name, fact: feed.Path, length: 250})
	}
	if name := e.setting("rownum_field"); settings.Flag("rownum") && name != "" {
		r.extras = append(r.extras, extra{name: name, fact: feed.Row, length: 10})
	}
	ofFiles := fileExtras(step, false)
	inField, namesFile, namesURL := settings.Flag("IsInFields"), settings.Flag("IsAFile"), settings.Flag("readurl")
	needsFile := !settings.Flag("doNotFailIfNoFile")
	switch {
	case e.err != nil:
		return nil, e.err
	case !inField:
		r.source = ""
	case r.source == "":
		return nil, diag.KettleFails.Gapf("it names no field to read")
	case namesFile:
	case namesURL:
		return nil, diag.Construct.Gapf("it fetches its documents from the URLs in the field %q", r.source)
	case len(ofFiles) > 0:
		return nil, diag.Construct.Gapf("it reads a field, and adds the details of a file")
	default:
		settings.Ignore("file")
		return r.lowerField, nil
	}

	r.extras = append(r.extras, ofFiles...)
	landFacts(&layout, r.extras)
	layout.JSON = &r.JSONLayout
	read := listedFiles(step, layout, false)
	if inField {
		read = feed.Read{Layout: layout, NamedBy: r.source}
	} else if needsFile && !slices.ContainsFunc(read.Sources, func(source feed.Source) bool { return source.Required }) {
		for i := range read.Sources {
			read.Sources[i].Required = true
		}
	}
	return r.lowerFiles, declare(step, read)
}

func (r *jsonReader) readFields(step *rules.Step, layout *feed.Layout) (err error) {
	if r.fields, err = readFields(step, layout, ""); err != nil {
		return err
	} else if len(r.fields) == 0 {
		return diag.Construct.Gapf("it lists no fields")
	}
	for i, line := range step.Settings.All("fields/field") {
		e, f := expander{step: step}, &r.fields[i]
		f.Name, f.repeats = e.expand(f.Name), line.FlagOr("repeat", true)
		layout.Fields[i].Name = f.Name
		// In any other setting, $[ starts the code of a character.
		text := strings.ReplaceAll(e.expand(strings.ReplaceAll(line.Text("path"), "$[", "$.[")), "$.[", "$[")
		path, err := jsonpath.Parse(text)
		if err = cmp.Or(e.err, err); err != nil {
			return fmt.Errorf("field %q: %w", f.Name, err)
		}
		r.paths, r.Values = append(r.paths, path), append(r.Values, feed.JSONValue{Path: text, AsJSON: value.IsNumeric(f.Kind)})
	}
	return nil
}

func (r jsonReader) lowerFiles(flow *rules.Flow) error {
	if flow.Landing.Written != nil {
		return diag.Construct.Gapf("it reads a file that an earlier step writes")
	}
	landing := flow.Landing
	t := startTyping(flow, landing.Rows, false)
	for i, f := range r.fields {
		if err := t.readJSON(i, f, landing.Rows.Fields[i].Column); err != nil {
			return err
		}
	}
	t.failRun(landing)
	t.repeat(r.fields, false)
	rows := t.rows
	if r.source != "" {
		rows.Fields = nil
		for _, field := range flow.Input.Fields {
			var passed ir.Expr = &ir.Unavailable{Type: field.Column.Type, Gap: diag.Construct.Gapf("it passes on the field %q of the rows that name its files", field.Name)}
			if source, _ := flow.Input.Field(r.source); field.Name != source.Name || !r.removesSource {
				rows = rows.Add(field.Name, field.Value().With(passed))
			}
		}
		for _, field := range t.rows.Fields {
			rows = rows.Add(field.Name, field.Value())
		}
	}
	flow.Emit(addExtras(flow, rows, landing.Facts, r.extras))
	return nil
}

// readJSON sets a field from what a path has found: JSON for a numeric field, and else its text.
func (t *typing) readJSON(index int, f field, found ir.Expr) error {
	text := found
	var ready ir.Expr
	if value.IsNumeric(f.Kind) {
		storage := value.Storage(f.Kind)
		native := intrinsic.JSONNative.CallAs(storage, found).With("type", string(storage.Base))
		text = intrinsic.JSONMasked.Call(found).With("type", string(storage.Base))
		t.rows, ready = t.rows.Compute(f.Name+"_number", native)
	}
	t.rows, text = f.Cleaned(t.values, t.rows, text)
	return t.readUnless(index, f, ready, text)
}
