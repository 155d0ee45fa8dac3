package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/queries"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// TestQueries holds what a Table input gives against what its own database gives.
func TestQueries(t *testing.T) {
	suites, err := queries.Find("../../testdata/queries")
	must(t, err)
	for _, suite := range suites {
		t.Run(suite.Name, func(t *testing.T) {
			inOneBatch(t, suite.Names(), func(selected []string) map[string][]string {
				p, run := runQueries(t, suite, selected)
				return checkQueries(p, run, suite, selected)
			})
		})
	}
}

func runQueries(t *testing.T, s queries.Suite, names []string) (*dbttest.Project, dbttest.Build) {
	p := dbttest.NewProject(t)
	inputs, err := s.Inputs(names, p.Raw)
	must(t, err)
	p.Copy(".", inputs)
	tables, problems := sql.ParseDDL(queries.DDLFile, s.DDL, s.Dialect)
	if problems != nil {
		t.Fatal(problems)
	}
	var loads []string
	for _, table := range tables {
		name := strings.ToLower(table.Name)
		loads = append(loads, "create table "+p.Raw+"."+name+" as "+landedRows(table.Definition.Columns, s.Tables[name]))
	}
	p.Exec(loads...)
	p.Generate()
	return p, p.Invoke("run", "--select", "path:models/silver")
}

func landedRows(columns []ir.TableColumn, rows [][]*string) string {
	var names, lines []string
	for _, column := range columns {
		names = append(names, `"`+strings.ToLower(column.Name)+`"`)
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			literal := "null"
			if text != nil {
				literal = "'" + strings.ReplaceAll(*text, "'", "''") + "'"
			}
			if columns[i].Declared == "char" {
				literal = fmt.Sprintf("rpad(cast(%s as varchar), %d, ' ')", literal, columns[i].Length.N)
			}
			cells[i] = fmt.Sprintf("cast(%s as %s)", literal, columns[i].Type)
		}
		lines = append(lines, "("+strings.Join(cells, ", ")+")")
	}
	return "select * from (values " + strings.Join(lines, ", ") + ") as t (" + strings.Join(names, ", ") + ")"
}

var silverRef = regexp.MustCompile(`from \{\{ ref\('(\w+)'\)`)

func checkQueries(p *dbttest.Project, run dbttest.Build, s queries.Suite, names []string) map[string][]string {
	manifest := p.Manifest()
	var reads []string
	for _, name := range names {
		silver := "missing"
		if ref := silverRef.FindStringSubmatch(manifest.Nodes["model."+dbttest.Name+".gold__out_"+name].Code); ref != nil {
			silver = ref[1]
		}
		reads = append(reads, "select * from "+p.Schema+"_silver_pentaho."+silver)
	}
	problems, disabled := map[string][]string{}, manifest.Disabled
	for i, result := range p.Try(reads...) {
		name, query := names[i], s.Queries[names[i]]
		for _, model := range run.Results {
			if model.Failed() && strings.Contains(manifest.Nodes[model.ID].Code, "-- "+name+".ktr,") {
				result.Error = model.Message
			}
		}
		got, want := comparableRows(spelledRows(result)), comparableRows(query.Rows)
		switch gaps := disabled["model."+dbttest.Name+".gold__out_"+name]; {
		case len(gaps) > 0:
			problems[name] = []string{"a gap:\n" + gaps[0].Code}
		case result.Error != "" && (!query.Fails || dbttest.FaultySQL(result.Error)):
			problems[name] = []string{result.Error}
		case result.Error == "" && (query.Fails || !slices.Equal(got, want)):
			problems[name] = []string{fmt.Sprintf("the rows are\n%s\nand not\n%s", without(got, want), without(want, got))}
		}
	}
	return problems
}

func spelledRows(result dbttest.Result) []string {
	var lines []string
	for _, row := range result.Rows {
		cells := make([]string, len(row))
		for i, value := range row {
			if cells[i] = value.Text; value.Kind == dbttest.Text {
				cells[i] = "'" + value.Text + "'"
			}
		}
		lines = append(lines, strings.Join(cells, " | "))
	}
	return lines
}

// comparableRows sorts rows, and keeps 14 digits of a number that has more.
func comparableRows(rows []string) []string {
	var lines []string
	for _, row := range rows {
		cells := strings.Split(row, " | ")
		for i, cell := range cells {
			if x, err := strconv.ParseFloat(cell, 64); err == nil && strings.Contains(cell, ".") && len(cell) > 15 {
				cells[i] = strconv.FormatFloat(x, 'g', 14, 64)
			}
		}
		lines = append(lines, strings.Join(cells, " | "))
	}
	return slices.Sorted(slices.Values(lines))
}

func without(rows, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return slices.Contains(others, row) }), "\n")
}
