package e2e

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	"github.com/ekos-gen/ekos-gen/macros"
)

// notExpressions lists the macros that no row can call, with what tests each instead.
var notExpressions = map[string]string{
	"kettle_check_run":           "TestRuns",
	"kettle_check_dbt":           "TestAnOldDbtLoadsNothing",
	"kettle_has_views":           "TestRunsWithoutViews",
	"kettle_pending_receipts":    "TestRunsWithoutViews",
	"kettle_compile":             "TestRuns",
	"kettle_facts":               "TestFacts",
	"kettle_fit":                 "TestRuns",
	"kettle_inputs":              "TestRuns",
	"kettle_left_to_load":        "TestRuns",
	"kettle_prepare_snapshot":    "TestRuns",
	"kettle_rebuild":             "TestRuns",
	"kettle_assume":              "TestAssumedTypes",
	"kettle_refuse":              "TestRuns",
	"kettle_resume":              "TestRuns",
	"kettle_unique_key":          "TestKeysAreTestedAndDescribed",
	"kettle_stamp":               "TestRuns",
	"kettle_column":              "the conformance cases that load tables",
	"kettle_rows":                "the conformance cases that load tables",
	"kettle_dimension":           "the conformance cases that load dimensions",
	"kettle_upsert":              "the conformance cases that upsert",
	"kettle_columns":             "the conformance cases that load tables",
	"kettle_create":              "the conformance cases that load tables",
	"kettle_describe":            "the conformance cases that load tables",
	"kettle_execute":             "the conformance cases that load tables",
	"kettle_load":                "the conformance cases that load tables",
	"kettle_name":                "the conformance cases that load tables",
	"kettle_no_rows":             "the conformance cases that load tables",
	"kettle_node":                "the conformance cases that load tables",
	"kettle_relation":            "the conformance cases that load tables",
	"kettle_stored":              "the conformance cases that load tables",
	"kettle_receipts":            "TestDeliveredFeed",
	"kettle_built":               "the conformance cases that read a table before its writer",
	"kettle_give_receipt":        "TestDeliveredFeed",
	"kettle_js_blank":            "the rows of kettle_js_trim",
	"kettle_landed":              "the conformance cases that read files",
	"kettle_merge":               "the conformance cases that upsert",
	"kettle_unsupported_adapter": "TestUnsupportedAdapterStopsCompilation",
}

func baseNames(t *testing.T, dir fs.FS, extension string) []string {
	t.Helper()
	names, err := fs.Glob(dir, "*"+extension)
	if err != nil || len(names) == 0 {
		t.Fatalf("no %s files: %v", extension, err)
	}
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, extension)
	}
	return names
}

func TestMacros(t *testing.T) {
	inOneBatch(t, baseNames(t, os.DirFS(macroRowsDir), ".yml"), func(selected []string) map[string][]string {
		var rows []macroRow
		for _, macro := range selected {
			rows = append(rows, readMacroRows(t, macro)...)
		}
		p := macroProject(t)
		return checkRows(p, compileRows(p, rows))
	})
}

func TestEveryMacroHasRows(t *testing.T) {
	tested := baseNames(t, os.DirFS(macroRowsDir), ".yml")
	for _, macro := range baseNames(t, macros.Files, ".sql") {
		if notExpressions[macro] != "" {
			continue
		}
		call := regexp.MustCompile(`\b` + macro + `\(`)
		calls := func(row macroRow) bool { return call.MatchString(row.sql) }
		if !slices.Contains(tested, macro) || !slices.ContainsFunc(readMacroRows(t, macro), calls) {
			t.Errorf("testdata/macros/%s.yml has no row that calls the macro", macro)
		}
	}
}

func TestEveryMacroHasDocs(t *testing.T) {
	type entry struct{ Name, Description string }
	for _, macro := range baseNames(t, macros.Files, ".sql") {
		var docs struct{ Macros []entry }
		content, err := macros.Files.ReadFile(macro + ".yml")
		if err == nil {
			err = yaml.Unmarshal(content, &docs)
		}
		if err != nil {
			t.Errorf("macros/%s.yml: %v", macro, err)
		} else if !slices.ContainsFunc(docs.Macros, func(e entry) bool { return strings.TrimPrefix(e.Name, "test_") == macro && e.Description != "" }) {
			t.Errorf("macros/%s.yml does not describe the macro", macro)
		}
	}
}

// dbt 1.12 holds each macro's documented arguments against its definition, and earlier versions do if they are asked to.
func TestMacroDocsRaiseNoWarning(t *testing.T) {
	if dbttest.OnTrino() {
		t.Skip("the same on every engine")
	}
	t.Parallel()
	p := macroProject(t)
	p.Copy("macros/cards", os.DirFS("../../cmd/ekos-pack-cards/macros"))
	p.Write("dbt_project.yml", p.Read("dbt_project.yml")+"flags: {validate_macro_args: true}\n")
	p.MustDbt("parse", "--warn-error")
}

func TestUnsupportedAdapterStopsCompilation(t *testing.T) {
	out := macroProject(t).Dbt("compile", "--no-populate-cache", "--inline", "{{ kettle_unsupported_adapter() }}")
	if out.ExitCode == 0 || !strings.Contains(out.Text, "dbt-trino and dbt-duckdb only") {
		t.Errorf("dbt compile exited with %d:\n%s", out.ExitCode, out.Text)
	}
}

func TestFalseMacroRowsAreCaught(t *testing.T) {
	problems := checkRows(macroProject(t), []macroRow{
		{macro: "right", sql: "(1 + 1)", is: "(2)"},
		{macro: "other value", sql: "(1 + 1)", is: "(3)"},
		{macro: "null", sql: "(nullif(1, 1))", is: "(1)"},
		{macro: "error", sql: "(cast('x' as integer))", is: "(1)"},
		{macro: "no error", sql: "(1)", fails: "1"},
		{macro: "other error", sql: "(cast('x' as integer))", fails: "by zero"},
		{macro: "faulty SQL", sql: "(absent)", fails: "absent"},
	})
	if len(problems) != 6 || problems["right"] != nil {
		t.Errorf("want a problem with each row but the first, got %q", problems)
	}
}
