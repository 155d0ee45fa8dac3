package files

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var excelInput = rules.Rule{
	Types: []string{"ExcelInput"}, Title: "Microsoft Excel input", Family: family,
	Doc: "Lands [.xlsx, .xls and .ods files](files.md#spreadsheets) through `ekos-gen intake`, with each cell's type. " +
		"Sheets, start cells, repeats, strict types and ignored errors.",
	Describe: describeExcelInput,
}

type excelReader struct {
	fields []field
	errors errorHandling
	strict bool
	extras []extra
}

func describeExcelInput(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	settings.Ignore("encoding", "password")
	r := excelReader{errors: readErrorHandling(step), strict: settings.Flag("strict_types")}
	layout := feed.Layout{
		Reader: feed.Excel, HeaderLines: lines(settings.Flag("header"), 1), KeepsEmptyText: true, Facts: []feed.Fact{feed.SheetStart},
		SkipsEmptyRows: settings.FlagOr("noempty", true), StopsAtEmptyRow: settings.FlagOr("stoponempty", true), Limit: int64(max(settings.Int("limit", 0), 0)),
	}
	for _, sheet := range settings.All("sheets/sheet") {
		layout.Sheets = append(layout.Sheets, feed.Sheet{Name: sheet.Text("name"), Row: max(sheet.Int("startrow", 0), 0), Column: max(sheet.Int("startcol", 0), 0)})
	}
	r.extras = slices.DeleteFunc([]extra{
		{name: settings.Text("filefield"), fact: feed.Path, length: 250},
		{name: settings.Text("sheetfield"), fact: feed.SheetName, length: 250},
		{name: settings.Text("sheetrownumfield"), fact: feed.SheetRow, length: 10},
		{name: cmp.Or(settings.Text("rownumfield"), settings.Text("rownum_field")), fact: feed.Row, length: 10},
	}, func(e extra) bool { return e.name == "" })
	r.extras = append(r.extras, fileExtras(step, false)...)
	landFacts(&layout, r.extras)
	var err error
	if r.fields, err = readFields(step, &layout, ""); err != nil {
		return nil, err
	}
	if layout.Limit > 0 && r.errors.skipsRow {
		return nil, diag.Construct.Gapf("it has a limit, and skips the rows that it cannot read")
	}
	switch settings.Text("spreadsheet_type") {
	case "POI", "SAX_POI":
	case "ODS":
		layout.Engine = feed.ODS
	default:
		layout.Engine, layout.Encoding = feed.JXL, settings.Text("encoding")
	}
	return r.lower, declare(step, listedFiles(step, layout, r.errors.ignores))
}

func (r excelReader) lower(flow *rules.Flow) error {
	landing, err := landingOf(flow)
	if err != nil {
		return err
	}
	t := startTyping(flow, landing.Rows, r.errors.ignores)
	for i, f := range r.fields {
		cell, err := r.readCell(t, f, landing.Rows.Fields[i].Column, landing.CellTypes[i])
		if err != nil {
			return fmt.Errorf("field %q: %w", f.Name, err)
		}
		t.set(i, f, cell)
	}
	if !r.errors.ignores {
		t.failRun(landing)
	}
	skips := r.errors.skipsRow && len(t.failures) > 0
	if skips {
		t.rows = t.rows.Where(ir.NotTrue(t.fails()))
	}
	t.repeat(r.fields, t.values.EmptyIsNull(), landing.Facts[feed.SheetStart])
	facts := maps.Clone(landing.Facts)
	facts[feed.Row] = rowsWritten(flow, t.rows, facts[feed.Row], skips)
	flow.Emit(addExtras(flow, t.rows, facts, r.extras))
	return nil
}

// cellKinds lists the types of cells, and the types of field that each may fill under strict types.
var cellKinds = []struct {
	name   string
	kind   ir.Kind
	strict []ir.Kind
}{
	{feed.TextCell, ir.KindString, []ir.Kind{ir.KindString, ir.KindBigNumber, ir.KindTimestamp}},
	{feed.NumberCell, ir.KindNumber, []ir.Kind{ir.KindString, ir.KindInteger, ir.KindNumber, ir.KindBigNumber}},
	{feed.DateCell, ir.KindDate, []ir.Kind{ir.KindString, ir.KindDate}},
	{feed.BooleanCell, ir.KindBoolean, []ir.Kind{ir.KindString, ir.KindBoolean}},
}

// readCell converts a cell from its own type, which only the file can tell.
func (r excelReader) readCell(t *typing, f field, text, cellType ir.Expr) (value.Checked, error) {
	format, storage := f.Format, value.Storage(f.Kind)
	format.Trim = ""
	source := ir.Format{Mask: format.Mask, Unmasked: format.Unmasked, Decimal: format.Decimal, Grouping: format.Grouping, Currency: format.Currency}
	var whens []ir.When
	// A conversion fails by itself on what it cannot read, but not on a cell of a type that is refused.
	var refused, unreadable []ir.Expr
	for _, cell := range cellKinds {
		isThis := ir.Eq(cellType, ir.Text(cell.name))
		var own ir.Expr = &ir.Cast{Value: text, Type: value.Storage(cell.kind), Try: true}
		if cell.kind == ir.KindString {
			own = value.Trim(text, f.Format.Trim)
		} else if cell.kind == ir.KindDate && t.values.TimeZone != "UTC" {
			if own = inKettlesZone(own, t.values.TimeZone); cell.kind != f.Kind {
				t.rows, own = t.rows.Compute(f.Name+"_"+cell.name, ir.If(isThis, own, nil))
			}
		}
		converted, err := t.values.Convert(ir.Value{Expr: own, Kind: cell.kind, Format: source}, f.Kind, format)
		if gap, ok := errors.AsType[*diag.Gap](err); ok && gap.Code == diag.KettleFails {
			refused = append(refused, isThis)
			continue
		} else if err != nil {
			return converted, err
		}
		if r.strict && !slices.Contains(cell.strict, f.Kind) && (!r.errors.ignores || r.errors.skipsRow) {
			refused = append(refused, isThis)
		} else if converted.Fails != nil {
			unreadable = append(unreadable, ir.If(isThis, converted.Fails, ir.Bool(false)))
		}
		whens = append(whens, ir.When{If: isThis, Then: ir.CastTo(converted.Expr, storage)})
	}
	cell := value.Checked{Value: ir.Value{Expr: ir.Choose(whens, nil), Kind: f.Kind, Format: format}}
	if fails := slices.Concat(refused, unreadable); len(fails) > 0 {
		cell.Fails = ir.Or(fails...)
	}
	if len(refused) > 0 && !t.forgiving {
		failure := ir.Fail(ir.Concat(ir.Text("Kettle cannot read the cell ["), text, ir.Text("] as "+f.Name)), storage)
		cell.Expr = ir.Choose(slices.Insert(whens, 0, ir.When{If: ir.Or(refused...), Then: failure}), nil)
	}
	return cell, nil
}

// inKettlesZone moves a date by an hour just after or before a change of the clocks. Kettle takes the cell's time for UTC when it looks
// up the zone's offset.
func inKettlesZone(shown ir.Expr, zone string) ir.Expr {
	behind := value.Elapsed(shown, value.ShiftZone(shown, "UTC", zone), "second")
	return value.ShiftZone(value.AddToDate(shown, behind, "second"), "UTC", zone)
}
