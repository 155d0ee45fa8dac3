package files

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var readBack = diag.Define(diag.Code{
	ID: "K707", Title: "a written file is read from its rows",
	Doc: "An earlier Text file output writes the file, so the step reads that step's rows as it would print them, and nothing is landed. " +
		"A test fails on a value that would not come back from the file as it went in, such as one with a line break, " +
		"or with a character that the two steps do not encode alike.",
	Example: "One transformation writes `stage.csv`, and the next reads it.",
})

// printLines gives a written file the text of each value. A text that SQL cannot give is a gap only for a reader that uses it.
func printLines(flow *rules.Flow, file *rules.WrittenFile) {
	settings := flow.Settings
	values := flow.Values
	values.Notes = &diag.Notes{}
	lines := slices.DeleteFunc(settings.All("fields/field"), func(line rules.Settings) bool { return line.Text("name") == "" })
	forced := settings.Flag("enclosure_forced") && !settings.Flag("file/pad")
	encloses := file.Layout.Enclosure != "" && (forced || !settings.FlagOr("enclosure_fix_disabled", true))
	file.Texts = file.Values
	file.Verbatim = len(file.Values.Fields) == 1 && !encloses && file.Layout.HeaderLines+file.Layout.FooterLines == 0
	for i, field := range file.Values.Fields {
		v, nullText := field.Value(), ""
		if i < len(lines) {
			own := value.UsualTags.Read(lines[i])
			v.Format.Mask = cmp.Or(own.Mask, v.Format.Mask)
			v.Format.Length, v.Format.Precision, v.Format.Trim = own.Length, own.Precision, own.Trim
			v.Format.Decimal, v.Format.Grouping, v.Format.Currency = own.Decimal, own.Grouping, own.Currency
			nullText = lines[i].Text("nullif")
		}
		text, err := printValue(values, v, settings.Flag("file/fast_dump"))
		if err != nil {
			text = &ir.Unavailable{Type: varchar, Gap: diag.AsGap(err)}
		} else if nullText != "" && v.Kind == ir.KindString {
			text = ir.If(ir.Compare(ir.OpNe, v.Expr, empty), text, ir.Text(nullText))
		} else if nullText != "" {
			text = ir.Coalesce(text, ir.Text(nullText))
		}
		file.Verbatim = file.Verbatim && text == ir.Expr(field.Column)
		file.Texts, file.Encloses = file.Texts.Set(i, value.String(text)), append(file.Encloses, encloses && v.Kind == ir.KindString)
	}
	if format := strings.ToUpper(settings.Text("format")); format == "NONE" || format == "CR" || settings.Text("endedLine") != "" {
		file.Gap = diag.Construct.Gapf("the step %q writes its file with unusual line ends, or a closing line", flow.Name)
	}
}

func printValue(values value.Env, v ir.Value, asIs bool) (ir.Expr, error) {
	if err := ir.RequireTypes(v.Expr); err != nil {
		return nil, err
	}
	switch {
	case asIs && v.Kind == ir.KindString:
		return ir.CastTo(v.Expr, varchar), nil
	case asIs && (v.Kind == ir.KindInteger || v.Kind == ir.KindNumber):
		return values.PlainText(v)
	case asIs && v.Kind == ir.KindBoolean:
		return ir.CastTo(v.Expr, varchar), nil
	case asIs:
		return nil, diag.Construct.Gapf("a fast data dump prints a %s in Java's own form", v.Kind)
	}
	text, err := values.Text(v)
	if length := v.Format.Length; err == nil && length.Set && v.Kind == ir.KindString {
		text = ir.Func("rpad", varchar, text, ir.Whole(int64(length.N)), ir.Text(" "))
	}
	return text, err
}

// landingOf gives a reader the text of its rows: as landed, or as an earlier step has printed them. The error is a gap.
func landingOf(flow *rules.Flow) (rules.Landing, error) {
	file, layout := flow.Landing.Written, flow.Declared.Files.Reads.Layout
	if file == nil {
		return flow.Landing, nil
	}
	if why := mismatch(file, layout); why != "" {
		return rules.Landing{}, diag.Construct.Gapf("it reads a file that an earlier step writes, %s", why)
	}
	flow.Note(readBack, "")
	rows := file.Texts
	flow.Assert("read back", rows.Where(breaksLine(file, layout)), "a value would not come back from the written file as it went in")

	names := make([]string, len(rows.Fields))
	for i, field := range rows.Fields {
		names[i] = strings.TrimSpace(field.Name)
	}
	places := layout.Places(names)
	rows.Fields = nil
	for i, field := range layout.Fields {
		var text ir.Expr = ir.Null(varchar)
		if from := slices.Index(places, i); from >= 0 {
			text = ir.NullIf(file.Texts.Fields[from].Column, empty)
		}
		rows = rows.Add(field.Name, value.String(text))
	}
	if len(names) == 1 && layout.SkipsEmptyRows {
		rows = rows.Where(ir.Compare(ir.OpNe, file.Texts.Fields[0].Column, empty))
	}
	landing := rules.Landing{Facts: map[feed.Fact]ir.Expr{feed.FileName: ir.Text(file.Path[strings.LastIndex(file.Path, "/")+1:])}}
	for _, fact := range layout.Facts {
		landing.Facts[fact] = &ir.Unavailable{Type: fact.Type(), Gap: diag.Construct.Gapf("the file that it reads is never written to disk")}
	}
	landing.Rows, landing.Facts[feed.Row] = rows.Numbered("line_number")
	landing.Facts[feed.FileRow] = landing.Facts[feed.Row]
	return landing, nil
}

// mismatch says why a reader would not find the columns that a writer has printed, or "".
func mismatch(file *rules.WrittenFile, reader feed.Layout) string {
	writer := file.Layout
	written, _ := writer.Charset()
	read, _ := reader.Charset()
	_, hasCommonText := foreignCharacters(writer, reader)
	switch {
	case file.Appends:
		return "by adding to what earlier runs left"
	case reader.Delimiter == "" || reader.Delimiter != writer.Delimiter:
		return "and does not split it by the same delimiter"
	case !hasCommonText || reader.Compression != writer.Compression:
		return "in another encoding or compression"
	case written != read && reader.HeaderLines > 0 && slices.ContainsFunc(file.Texts.Fields, func(field ir.Field) bool { return !isASCII(field.Name) }):
		return "in another encoding, with a header outside ASCII"
	case reader.HeaderLines != writer.HeaderLines || reader.FooterLines != writer.FooterLines:
		return "and expects another header or footer"
	case slices.Contains(file.Encloses, true) && reader.Enclosure != writer.Enclosure:
		return "with another enclosure"
	case reader.LineEnds != "" && reader.LineEnds != writer.LineEnds && (reader.LineEnds == feed.DOS || !reader.SkipsEmptyRows):
		return "with other line ends"
	case reader.Wraps+reader.PageRows+len(reader.Filters) > 0 || reader.Limit > 0 || reader.KeepsEmptyText:
		return "and filters, limits or regroups its lines"
	case reader.Reader == feed.CSV && reader.HeaderLines == 0 && reader.SpansLines && len(reader.Fields) > len(file.Texts.Fields):
		return "and expects more columns"
	}
	return ""
}

// breaksLine is true for the rows with a value that the reader would split otherwise.
func breaksLine(file *rules.WrittenFile, reader feed.Layout) ir.Expr {
	var conditions []ir.Expr
	foreign, _ := foreignCharacters(file.Layout, reader)
	for i, field := range file.Texts.Fields {
		marks := []string{"\n", "\r", reader.Escape}
		if !file.Encloses[i] {
			marks = append(marks, reader.Delimiter, reader.Enclosure)
		} else if reader.Reader != feed.CSV && reader.Escape == "" {
			marks = append(marks, reader.Enclosure+reader.Enclosure)
		} else if reader.Reader != feed.CSV {
			marks = append(marks, reader.Enclosure)
		}
		if kind := file.Values.Fields[i].Kind; kind != ir.KindString && kind != ir.KindUnknown {
			marks = []string{reader.Delimiter}
		}
		if foreign != "" {
			conditions = append(conditions, intrinsic.RegexFind.Call(field.Column, ir.Text(foreign)))
		}
		for _, mark := range marks {
			if mark != "" {
				conditions = append(conditions, ir.Compare(ir.OpGt, ir.Func("strpos", ir.BigInt.Type(), field.Column, ir.Text(mark)), ir.Whole(0)))
			}
		}
	}
	if len(file.Texts.Fields) == 1 && reader.Reader == feed.CSV {
		conditions = append(conditions, ir.Eq(ir.Coalesce(file.Texts.Fields[0].Column, empty), empty))
	}
	return ir.Or(conditions...)
}
