package value_test

import (
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

func installation(change func(*value.Settings)) value.Env {
	settings := value.DefaultSettings()
	if change != nil {
		change(&settings)
	}
	return value.Env{Settings: settings, Notes: &diag.Notes{}}
}

func inLocale(name string) func(*value.Settings) { return func(s *value.Settings) { s.Locale = name } }

func withProperty(name, text string) func(*value.Settings) {
	return func(s *value.Settings) { s.Properties = map[string]string{name: text} }
}

func fieldOf(kind ir.Kind, format ir.Format) ir.Value {
	return ir.Value{Expr: &ir.Column{Name: "x", Type: value.Storage(kind)}, Kind: kind, Format: format}
}

// outcome is a constant's text, "null", or the code of the gap.
func outcome(v ir.Value, err error) string {
	if err != nil {
		return diag.AsGap(err).Code.ID
	}
	literal, ok := ir.AsLiteral(v.Expr)
	switch {
	case !ok:
		return "no constant"
	case literal.Null:
		return "null"
	}
	return literal.Text
}

func TestConstantsAreReadWhenGenerating(t *testing.T) {
	for _, c := range []struct {
		text     string
		kind     ir.Kind
		format   ir.Format
		settings func(*value.Settings)
		want     string
	}{
		{text: "-12.75", kind: ir.KindInteger, want: "-12"},
		{text: "1,234.50", kind: ir.KindBigNumber, want: "1234.50"},
		{text: "+1.5e2", kind: ir.KindBigNumber, want: "150"},
		{text: "1,234.5", kind: ir.KindNumber, format: ir.Format{Mask: "#.#"}, want: "G008"},
		{text: " 7", kind: ir.KindInteger, want: "G008"},
		{text: " 7\t", kind: ir.KindInteger, format: ir.Format{Trim: ir.TrimBoth}, want: "7"},
		{text: "", kind: ir.KindDate, want: "null"},
		{text: "YES", kind: ir.KindBoolean, want: "true"},
		{text: "t", kind: ir.KindBoolean, want: "false"},
		{text: "2023-02-29", kind: ir.KindDate, format: ir.Format{Mask: "yyyy-MM-dd"}, want: "G008"},
		{text: "2023-02-29", kind: ir.KindDate, format: ir.Format{Mask: "yyyy-MM-dd", LenientDate: true}, want: "2023-03-01"},
		{text: "2024-01-02 03:04:05.6", kind: ir.KindTimestamp, want: "2024-01-02 03:04:05.6"},
		{text: "01/02/24", kind: ir.KindDate, format: ir.Format{Mask: "dd/MM/yy"}, want: "no constant"},
		{text: "2024 7", kind: ir.KindDate, format: ir.Format{Mask: "yyyy w"}, want: "G002"},

		{text: "1.234,5", kind: ir.KindNumber, settings: inLocale("de_DE"), want: "1234.5"},
		{text: "1.5", kind: ir.KindNumber, settings: inLocale("sw_KE"), want: "G101"},
		{text: "1,5", kind: ir.KindNumber, format: ir.Format{Mask: "#", Decimal: ","}, settings: inLocale("sw_KE"), want: "1.5"},
		{text: "1 Mai 2024", kind: ir.KindDate, format: ir.Format{Mask: "d MMM yyyy"}, settings: inLocale("th_TH"), want: "G101"},
		{text: "3kg", kind: ir.KindInteger, settings: withProperty(value.LenientNumbers, "Y"), want: "3"},
		{text: "20240102", kind: ir.KindDate, settings: withProperty("KETTLE_DEFAULT_DATE_FORMAT", "yyyyMMdd"), want: "2024-01-02"},
	} {
		if got := outcome(installation(c.settings).Constant(c.text, c.kind, c.format)); got != c.want {
			t.Errorf("%q as %s by %+v gives %s, want %s", c.text, c.kind, c.format, got, c.want)
		}
	}
}

func TestOnlyReadingTextCanFail(t *testing.T) {
	kinds := []ir.Kind{ir.KindString, ir.KindInteger, ir.KindNumber, ir.KindBigNumber, ir.KindDate}
	for _, from := range kinds {
		for _, to := range kinds {
			converted, err := installation(nil).Convert(fieldOf(from, ir.Format{}), to, ir.Format{})
			if err != nil {
				t.Fatalf("%s to %s: %v", from, to, err)
			}
			if canFail := from == ir.KindString && to != from; (converted.Fails != nil) != canFail {
				t.Errorf("%s to %s has the failure %v", from, to, converted.Fails)
			}
			if converted.Type().Base != value.Storage(to).Base || converted.Type().NotNull {
				t.Errorf("%s to %s is held as %+v", from, to, converted.Type())
			}
		}
	}
}

func TestConversionsThatAreGaps(t *testing.T) {
	unknown := ir.Value{Expr: &ir.Column{Name: "x", Type: ir.Type{Needs: ir.TableName{Connection: "db", Name: "t"}.Column("x")}}}
	inBerlin := func(s *value.Settings) { s.TimeZone = "Europe/Berlin" }
	for name, c := range map[string]struct {
		from     ir.Value
		to       ir.Kind
		settings func(*value.Settings)
		want     string
	}{
		"unknown type":      {from: unknown, to: ir.KindString, want: "G004"},
		"Date to Boolean":   {from: fieldOf(ir.KindDate, ir.Format{}), to: ir.KindBoolean, want: "G008"},
		"bad mask":          {from: fieldOf(ir.KindDate, ir.Format{Mask: "yyyy-MM-ddTHH"}), to: ir.KindString, want: "G008"},
		"exponent":          {from: fieldOf(ir.KindNumber, ir.Format{Mask: "0.0E0"}), to: ir.KindString, want: "G002"},
		"zone abbreviation": {from: fieldOf(ir.KindDate, ir.Format{TimeZone: "PST"}), to: ir.KindString, want: "G002"},
		"summer offset":     {from: fieldOf(ir.KindDate, ir.Format{Mask: "HH Z"}), to: ir.KindString, settings: inBerlin, want: "G002"},
		"nanoseconds":       {from: fieldOf(ir.KindInteger, ir.Format{}), to: ir.KindTimestamp, want: "G002"},
	} {
		converted, err := installation(c.settings).Convert(c.from, c.to, ir.Format{})
		if got := outcome(converted.Value, err); got != c.want {
			t.Errorf("%s gives %s (%v), want %s", name, got, err, c.want)
		}
	}
}

func TestComparisonsArePlainWhereTheyCanBe(t *testing.T) {
	required := ir.Value{Expr: &ir.Column{Name: "id", Type: ir.BigInt.Type().WithNotNull(true)}, Kind: ir.KindInteger}
	optional, one := fieldOf(ir.KindInteger, ir.Format{}), ir.Value{Expr: ir.Whole(1), Kind: ir.KindInteger}
	for _, c := range []struct {
		left     ir.Value
		op, want ir.Op
	}{
		{required, ir.OpNe, ir.OpNe}, {required, ir.OpLt, ir.OpLt},
		{optional, ir.OpEq, ir.OpEq}, {optional, ir.OpGe, ir.OpGe},
		{optional, ir.OpNe, ir.OpDiffers}, {optional, ir.OpLt, ir.OpOr},
	} {
		values := installation(nil)
		holds, err := values.Holds(c.op, c.left, one)
		if operation, ok := holds.(*ir.Operation); err != nil || !ok || operation.Op != c.want {
			t.Errorf("%s on %+v gives %+v (%v), want %s", c.op, c.left.Type(), holds, err, c.want)
		}
		if isNoted := len(*values.Notes) > 0; isNoted != (c.want != c.op) {
			t.Errorf("%s on %+v has the notes %v", c.op, c.left.Type(), *values.Notes)
		}
		if twoValued, err := values.Compare(c.op, c.left, one); err != nil || !ir.TypeOf(twoValued).NotNull {
			t.Errorf("%s on %+v can give null (%v)", c.op, c.left.Type(), err)
		}
	}
}

func TestEmptyTextIsNullUnlessAPropertySaysOtherwise(t *testing.T) {
	empty := value.String(ir.Text(""))
	if !ir.IsBool(installation(nil).IsNull(empty), true) {
		t.Error("by default, empty text is not null")
	}
	if !ir.IsBool(installation(withProperty("KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL", "Y")).IsNull(empty), false) {
		t.Error("the property is ignored")
	}
}

// FuzzMask prints a field with a mask, and reads a field and a constant with it.
func FuzzMask(f *testing.F) {
	f.Add("#,##0.00;(#)", ".", ",", "(1,234.50)", uint8(0), false)
	f.Add("'o''clock' ¤0.0E00%", ",", " ", "1,5E02", uint8(1), true)
	f.Add("EEE, d MMM yy hh:mm:ss.SSS a XXX 'w'w", "", "", "Mon, 1 Jan 24", uint8(3), true)
	f.Add("yyyyMMdd'T'HHmmss.SSSSSS", "", "", "20240229T101112.123456", uint8(4), false)
	kinds := []ir.Kind{ir.KindInteger, ir.KindNumber, ir.KindBigNumber, ir.KindDate, ir.KindTimestamp}
	f.Fuzz(func(t *testing.T, mask, decimal, grouping, text string, choice uint8, lenient bool) {
		env, kind := installation(nil), kinds[int(choice)%len(kinds)]
		format := ir.Format{Mask: mask, Decimal: decimal, Grouping: grouping, LenientDate: lenient, LenientNumber: lenient}
		constant := ir.Value{Expr: ir.Text(text), Kind: ir.KindString, Format: format}
		for _, from := range []ir.Value{fieldOf(kind, format), fieldOf(ir.KindString, format), constant} {
			to := ir.KindString
			if from.Kind == to {
				to = kind
			}
			converted, err := env.Convert(from, to, format)
			if err != nil {
				continue // a gap is a fine answer
			}
			rows := ir.Stream{Rows: ir.OneRow()}
			if column, isField := from.Expr.(*ir.Column); isField {
				rows.Rows = &ir.Values{Columns: []*ir.Column{column}}
			}
			if err := intrinsic.Validate(rows.Add("converted", converted.Value).Rows); err != nil {
				t.Error(err)
			}
		}
	})
}
