package intrinsic_test

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/macros"
)

// parameter is what a macro's files say of an argument or an option. Type is dbt's word, which is string for SQL.
type parameter struct {
	name, dbtType string
	hasDefault    bool
}

// macro is what the files of one macro say.
type macro struct {
	signature, documented []parameter
	calls                 []string
	hasRows, hasFailure   bool
}

var (
	macroCall   = regexp.MustCompile(`\b(kettle_\w+)\(`)
	declaration = regexp.MustCompile(`(\w+)(=(?:'[^']*'|"[^"]*"|\[\]|\w+))?`)
	plainType   = strings.NewReplacer("list[string]", "[]string", "optional[", "", "]", "", "integer", "int")
)

func readMacros(t *testing.T) map[string]macro {
	t.Helper()
	all := map[string]macro{}
	files, _ := fs.Glob(macros.Files, "*.sql")
	for _, file := range files {
		name := strings.TrimSuffix(file, ".sql")
		body, bodyErr := macros.Files.ReadFile(file)
		docsText, docsErr := macros.Files.ReadFile(name + ".yml")
		rowsText, rowsErr := os.ReadFile("../../../testdata/macros/" + name + ".yml")
		var docs struct {
			Macros []struct{ Arguments []struct{ Name, Type string } }
		}
		var rows []struct{ Fails string }
		if err := errors.Join(bodyErr, docsErr, yaml.Unmarshal(docsText, &docs), yaml.Unmarshal(rowsText, &rows)); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		m := macro{hasRows: rowsErr == nil, hasFailure: slices.ContainsFunc(rows, func(row struct{ Fails string }) bool { return row.Fails != "" })}
		_, afterName, _ := strings.Cut(string(body), "macro "+name+"(")
		signature, _, _ := strings.Cut(afterName, "%}")
		for _, declared := range declaration.FindAllStringSubmatch(signature, -1) {
			m.signature = append(m.signature, parameter{name: declared[1], hasDefault: declared[2] != ""})
		}
		for _, argument := range docs.Macros[0].Arguments {
			m.documented = append(m.documented, parameter{name: argument.Name, dbtType: plainType.Replace(argument.Type)})
		}
		for _, call := range macroCall.FindAllStringSubmatch(string(body), -1) {
			if call[1] != name {
				m.calls = append(m.calls, call[1])
			}
		}
		all[name] = m
	}
	return all
}

func TestEachEntryHasItsMacrosArguments(t *testing.T) {
	all := readMacros(t)
	for _, f := range intrinsic.All() {
		var signature, documented []parameter
		add := func(name, dbtType string, hasDefault bool) {
			signature = append(signature, parameter{name: name, hasDefault: hasDefault})
			documented = append(documented, parameter{name: name, dbtType: dbtType})
		}
		for _, arg := range f.Args {
			add(arg.Name, "string", arg.Optional)
		}
		for _, option := range f.Options {
			add(option.Name, option.Type.String(), !option.Required)
		}
		if m := all[f.Macro]; f.IsName {
			continue
		} else if !m.hasRows {
			t.Errorf("%s is no macro with rows in testdata/macros", f.Macro)
		} else if f.Variadic {
			continue
		} else if !slices.Equal(signature, m.signature) {
			t.Errorf("%s.sql takes %v, and the table says %v", f.Macro, m.signature, signature)
		} else if !slices.Equal(documented, m.documented) {
			t.Errorf("%s.yml lists %v, and the table says %v", f.Macro, m.documented, documented)
		}
	}
}

// Only a macro that gives an expression has rows.
func TestEachMacroThatGivesAnExpressionIsAnEntryOrAHelper(t *testing.T) {
	// These are printed around the IR's expressions, and take no part in them.
	used := []string{"kettle_first_build", "kettle_fixed_parameter", "kettle_ignore_nulls"}
	all := readMacros(t)
	for _, m := range all {
		used = append(used, m.calls...)
	}
	for name, m := range all {
		if m.hasRows && intrinsic.Of(&ir.Macro{Name: name}) == nil && !slices.Contains(used, name) {
			t.Errorf("%s is not in the table, and no other macro calls it", name)
		}
	}
}

func TestAnEntryCanFailIfItsMacroDoes(t *testing.T) {
	all := readMacros(t)
	var raises func(name string) bool
	raises = func(name string) bool {
		return name == intrinsic.Fail.Macro || slices.ContainsFunc(all[name].calls, raises)
	}
	for _, f := range intrinsic.All() {
		if hasFailure := all[f.Macro].hasFailure; f.CanFail != hasFailure {
			t.Errorf("%s: the table says that it can fail: %t; one of its rows fails: %t", f.Macro, f.CanFail, hasFailure)
		}
		// kettle_fold fails only in the alphabet ascii, which kettle_untyped_key never asks for.
		if raises(f.Macro) && !f.CanFail && f != intrinsic.UntypedKey {
			t.Errorf("%s reaches kettle_fail, and the table says that it cannot fail", f.Macro)
		}
	}
}
