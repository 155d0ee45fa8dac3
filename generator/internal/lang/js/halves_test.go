package js_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/js"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// translateText translates an expression over the text field s. It gives the dump of the IR.
func translateText(t *testing.T, expression string) string {
	t.Helper()
	script, err := js.Parse(js.Source{Row: "var out = " + expression, Outputs: []js.Output{{Variable: "out", Field: "out", Kind: ir.KindString}}})
	if err != nil {
		t.Fatal(err)
	}
	column := &ir.Column{Name: "s", Type: ir.Varchar.Type()}
	rows := ir.Stream{Rows: &ir.Values{Columns: []*ir.Column{column}}, Fields: []ir.Field{{Name: "s", Column: column, Kind: ir.KindString}}}
	translation, err := script.Translate(js.Env{Values: value.Env{Settings: value.DefaultSettings(), Notes: &diag.Notes{}}}, rows)
	if err != nil {
		t.Fatal(err)
	}
	return ir.Dump(translation.Stream.Rows)
}

func TestACutFailsOnAHalfOnlyWhereAQuestionMarkWouldDiffer(t *testing.T) {
	for expression, fails := range map[string]bool{
		`s.substring(0, 10).toUpperCase()`:        false,
		`s.substring(0, 3) == "INV"`:              false,
		`s.charAt(0) + "." + s.substring(1)`:      false,
		`s.charAt(1) + s.substring(0, 2)`:         false,
		`/^[a-z]/.test(s.charAt(1))`:              false,
		`s.charAt(1) <= "9"`:                      false,
		`s.charAt(0) + s.substring(1)`:            true,
		`s.charAt(0) == "?"`:                      true,
		`s.charAt(0) == s.charAt(2)`:              true,
		`s.charAt(1) >= "a"`:                      true,
		`/[?!]/.test(s.slice(-1))`:                true,
		`s.substring(0, 5).replace(/\?/g, "")`:    true,
		`s.indexOf(s.substring(1).toLowerCase())`: true,
	} {
		if dump := translateText(t, expression); strings.Contains(dump, intrinsic.WholeSubstring.Macro) != fails {
			t.Errorf("%s: want failing on a half to be %t, got\n%s", expression, fails, dump)
		}
	}
}

func TestOnlyWhatCountsHalvesGetsAMacro(t *testing.T) {
	all := []*intrinsic.Func{intrinsic.CodeUnits, intrinsic.FromCodeUnits, intrinsic.NarrowText, intrinsic.TextOrder}
	for expression, want := range map[string][]*intrinsic.Func{
		`s.replace(/[^0-9]/g, "")`:   nil,
		`s.replace(/[^a-z]+/g, "_")`: nil,
		`s.replace(/😀|🌍/g, "")`:      nil,
		`s < "M"`:                    nil,
		`s.replace(/[^a-z]/g, "_")`:  {intrinsic.CodeUnits},
		`/^.{3}$/.test(s)`:           {intrinsic.CodeUnits},
		`/^.+.+$/.test(s)`:           {intrinsic.CodeUnits},
		`s.replace(/^(..).*/, "$1")`: {intrinsic.CodeUnits, intrinsic.FromCodeUnits},
		`s.search(/.x/)`:             {intrinsic.NarrowText},
		`s.replace(/[😀🌍]/g, "")`:     {intrinsic.NarrowText},
		`s < s.toUpperCase()`:        {intrinsic.TextOrder},
	} {
		dump := translateText(t, expression)
		for _, f := range all {
			if strings.Contains(dump, f.Macro) != slices.Contains(want, f) {
				t.Errorf("%s is wrong about %s:\n%s", expression, f.Macro, dump)
			}
		}
	}
}
