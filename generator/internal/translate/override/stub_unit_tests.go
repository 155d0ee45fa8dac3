package override

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const testsPreamble = `# dbt unit tests of the override beside this file. ekos-gen adds the model's name, and dbt build runs them.
# Give rows for each input that the SQL reads. A column that you leave out is null in an input, and is not compared in the result.
` + unfinishedTests + ": replace each " + blank + " below, delete this line, and run ekos-gen.\n"

type fixture struct {
	Input string       `yaml:"input,omitempty"`
	Rows  []*yaml.Node `yaml:"rows"`
}

type unitTest struct {
	Name   string    `yaml:"name"`
	Given  []fixture `yaml:"given"`
	Expect fixture   `yaml:"expect"`
}

// testsStub starts the unit tests of a new override. Stored describes the table that it writes, if any.
func (s Step) testsStub(override string, h header, sql string, stored *ir.Schema) File {
	test := unitTest{Name: strings.TrimSuffix(path.Base(override), path.Ext(override))}
	q, _ := parseQuery(sql, diag.Position{}) // A stub's query has no fault.
	input, _ := s.mainInput()
	for i, read := range q.holes {
		if slices.Index(q.holes, read) < i {
			continue
		}
		var names []string
		if read.kind == "table" {
			names = namesOf(tableColumns(stored))
		} else {
			for _, field := range s.rowsOf(read).Fields {
				names = append(names, field.Name)
			}
		}
		row := blankRow(names)
		if read.kind == "input" && q.isOrdered {
			row.Content = append(row.Content, scalar(positionColumn), &yaml.Node{Kind: yaml.ScalarNode, Value: "1"})
		}
		test.Given = append(test.Given, fixture{read.String(), []*yaml.Node{row}})
	}
	test.Expect.Rows = []*yaml.Node{blankRow(namesOf((&Override{header: h}).expandedColumns(input)))}
	text, _ := encoded(map[string][]unitTest{"unit_tests": {test}}) // Texts always encode.
	return File{testsPath(override), testsPreamble + string(text)}
}

func (s Step) rowsOf(input hole) ir.Stream {
	rows, _ := s.mainInput()
	for _, arrival := range s.From {
		if arrival.Step.Step == input.argument {
			rows, _ = fieldsOf(arrival)
		}
	}
	return rows
}

func namesOf(columns []column) (names []string) {
	for _, listed := range columns {
		names = append(names, listed.name)
	}
	return names
}

// blankRow has a blank for each field, or one alone where no field is known.
func blankRow(fields []string) *yaml.Node {
	if len(fields) == 0 {
		fields = []string{"column"}
	}
	row, names := &yaml.Node{Kind: yaml.MappingNode}, naming.Taken{}
	for _, field := range fields {
		name := &yaml.Node{}
		_ = name.Encode(names.Claim(sqlName(field))) // It quotes a name such as no, which dbt would read as false.
		row.Content = append(row.Content, name, scalar(blank))
	}
	return row
}
