package js_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/js"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var kinds = []ir.Kind{ir.KindString, ir.KindInteger, ir.KindNumber, ir.KindBigNumber, ir.KindDate, ir.KindBoolean, ir.KindTimestamp}

// translate runs scripts that set out, on the fields s, i, n, b, d, f and t.
func translate(t testing.TB, source js.Source, kind ir.Kind) error {
	t.Helper()
	source.Outputs = []js.Output{{Variable: "out", Field: "out", Kind: kind}}
	script, err := js.Parse(source)
	if err != nil {
		return err
	}
	values := &ir.Values{}
	rows := ir.Stream{Rows: values}
	for i, kind := range kinds {
		column := &ir.Column{Name: "sinbdft"[i : i+1], Type: value.Storage(kind)}
		values.Columns, rows.Fields = append(values.Columns, column), append(rows.Fields, ir.Field{Name: column.Name, Column: column, Kind: kind})
	}
	env := js.Env{
		Values: value.Env{Settings: value.DefaultSettings(), Notes: &diag.Notes{}}, Variable: rules.Variables{}.Lookup,
		Order: func() []ir.SortKey { return ir.Ascending(values.Columns[1]) },
	}
	if err := script.Check(env); err != nil {
		return err
	}
	translation, err := script.Translate(env, rows)
	if err != nil {
		return err
	}
	result := translation.Stream.Add("out", ir.Value{Expr: translation.Outputs[0], Kind: kind})
	if err := intrinsic.Validate(result.Where(translation.Keeps).Where(translation.Stops).Where(translation.Fails).Rows); err != nil {
		t.Fatal(err)
	}
	return nil
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for script, reason := range map[string]string{
		"var out = 1;\ntry { out = s.trim(); } catch (e) { out = e.message; }": "line 2: SQL cannot give the message of an exception",
		"\n\nvar out = eval(s);":                                                                          "line 3: it calls eval",
		"var out = _step_.getStepname();":                                                                 "Kettle's own object _step_",
		"var out = new java.io.File(s).length();":                                                         "java.io.File",
		"var out = Math.random();":                                                                        "other rows on every run",
		"var out = 0; for each (var k in [1]) out = k;":                                                   "a for each loop",
		"var out = 0; while (out++ < n);":                                                                 "changes a variable",
		"var o = {}; for (var k = 0; k < i; k++) o.a = k; var out = o.a;":                                 "adds a member to an object",
		"var o = JSON.parse(s); o.a = 1; var out = o.a;":                                                  "assigns to a member",
		"var out = JSON.parse(s).sort();":                                                                 "the method sort of parsed JSON",
		"var o = {}; if (i > 0) o.a = 1; o.b = 2; o.a = 3; var out = JSON.stringify(o);":                  "order of the keys",
		"var a = []; for (var k = 0; k < i; k++) { var o = {}; a.push(o); o.k = k; } var out = a.length;": "has put in an array",
		"var out = 0; while (true) out += 1;":                                                             "turns",
		"function g(k) { return k > 0 ? g(k - 1) : 0; } var out=g(i);":                                    "calls",
		"var out = 'a'; for (var k = 0; k < 99; k++) out += out;":                                         "too large",
		"var out = s.substring(;":                                                                         "line 1: the script cannot be read",
		"var other = 1;":                                                                                  "does not set its output out",
		"var out = " + strings.Repeat("-(", 3000) + "1" + strings.Repeat(")", 3000):                       "nested too deeply",
	} {
		if err := translate(t, js.Source{Row: script}, ir.KindString); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%.60s: got %v, want a gap with %q", script, err, reason)
		}
	}
}

func TestStateThatNoWindowGivesIsRefused(t *testing.T) {
	err := translate(t, js.Source{Start: "var out = 0;", Row: "out += n; if (out > 10) out = 0;"}, ir.KindNumber)
	if err == nil || !strings.Contains(err.Error(), "the variable out carries state") {
		t.Errorf("got %v", err)
	}
}

func Benchmark200Ifs(b *testing.B) {
	script := "var out = 0;"
	for k := range 200 {
		script += fmt.Sprintf("if (i > %d) out = out * 0.5 + n;\n", k)
	}
	for b.Loop() {
		if err := translate(b, js.Source{Row: script}, ir.KindNumber); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzScript(f *testing.F) {
	for i, seed := range [][2]string{
		{"", `var out = s == null ? "none" : s.substring(1, i).toUpperCase() + n.toFixed(2) + s.split(",")[1];`},
		{"var out = 0, last;", `if (s != last) out = 0; out += i; last = s + ""; if (f) trans_Status = SKIP_TRANSFORMATION;`},
		{"", `function half(x) { return x / 2; } var out = 0; for (var k = 0; k < 3; k++) out += Math.round(half(n)) % (i | 3);`},
		{"var names = {a: 1, b: [2, 3]};", `var out; switch (s + "") { case "a": out = names[s]; break; default: out = parseInt(s) || b; }`},
		{"", `var out = dateAdd(new Date(d.getTime()), "d", i); out.setMonth(2); date2str(t, "yyyy-MM").replace(/(\d)-/g, "$1");`},
		{"", `var out = /^a+$/i.test(s) && !isNaN(n) && isNum(lpad(trim(s), "0", 4)) && typeof getVariable("A", "") == "string";`},
		{"", `var c = java.util.Calendar.getInstance(); c.setTime(d); var out = new java.text.SimpleDateFormat("w").format(c.getTime());`},
	} {
		f.Add(seed[0], seed[1], uint8(i), false)
	}
	f.Add("", `var out = java.lang.Integer.valueOf(s.getString().split("\\.")[0], 16).intValue() + i.Clone().plus(2).getInteger();`, uint8(1), true)
	f.Fuzz(func(t *testing.T, start, row string, kind uint8, compatible bool) {
		_ = translate(t, js.Source{Start: start, Row: row, Compatible: compatible}, kinds[int(kind)%len(kinds)]) // a gap is a fine answer
	})
}
