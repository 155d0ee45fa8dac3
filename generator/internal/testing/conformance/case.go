// Package conformance builds small Kettle packages with ekos-gen and dbt, and compares the rows with Kettle's own.
// testdata/conformance/README.md describes a case.
package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Case is a Kettle package, the rows to run it on, and the rows that it must load.
type Case struct {
	// ID is family/name.
	ID string
	// WithoutSourceDDL leaves the types of its sources to be inferred. A build that finds one false then counts as a gap.
	WithoutSourceDDL bool
	// WithFacts runs `ekos-gen simplify` on its first rows. A later build that finds a fact false then counts as a gap.
	WithFacts bool

	dir      string
	spec     spec
	expected []outcome
}

// spec is case.yml.
type spec struct {
	About      string
	StatedFrom string `yaml:"stated_from"`
	Entry      string
	Database   string
	Parameters map[string]string
	Sources    map[string]columns
	Targets    map[string]columns
	Ignore     map[string][]string
	Runs       []run
	// Definitions follow the tables in the DDL.
	Definitions  []string
	Settings     settings `yaml:",inline"`
	Landed       map[string]string
	LandedValues map[string]*string `yaml:"landed_values"`
}

// settings hold for a whole project.
type settings struct {
	TimeZone  string `yaml:"time_zone"`
	Charset   string
	Collation string
}

type run struct {
	Rows   map[string][]row
	Files  map[string]*string
	Fails  string
	Guards []string
}

// outcome is what one run left, in expected.json.
type outcome struct {
	Failed bool
	Tables map[string]struct{ Rows []row }
}

// row holds nil for a null.
type row []*string

// UnmarshalYAML reads every scalar but a plain null as text, so that 007, 12.30 and NULL keep their spelling.
func (r *row) UnmarshalYAML(node *yaml.Node) error {
	*r = make(row, len(node.Content))
	for i, cell := range node.Content {
		if cell.Style != 0 || cell.Value != "null" {
			(*r)[i] = &cell.Value
		}
	}
	return nil
}

// Find reads the cases in a folder of families, in the order of their ids.
func Find(root string) ([]*Case, error) {
	specs, err := fs.Glob(os.DirFS(root), "*/*/case.yml")
	if err != nil {
		return nil, err
	}
	var cases []*Case
	for _, file := range specs {
		c := &Case{ID: path.Dir(file), dir: filepath.Join(root, path.Dir(file))}
		if err := c.read(); err != nil {
			return nil, fmt.Errorf("%s: %w", c.ID, err)
		}
		if slices.ContainsFunc(cases, func(other *Case) bool { return other.name() == c.name() }) {
			return nil, fmt.Errorf("%s: another family has a case of this name", c.ID)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func (c *Case) read() error {
	content, err := os.ReadFile(filepath.Join(c.dir, "case.yml"))
	if err != nil {
		return err
	}
	c.spec = spec{Entry: "main.ktr", Database: "postgresql", Runs: []run{{}}, Settings: settings{"UTC", "UTF-8", "case-sensitive"}}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	if err := decoder.Decode(&c.spec); err != nil {
		return fmt.Errorf("case.yml: %w", err)
	}
	if content, err = os.ReadFile(filepath.Join(c.dir, "expected.json")); err != nil {
		return err
	}
	var expected struct{ Runs []outcome }
	if err := json.Unmarshal(content, &expected); err != nil {
		return fmt.Errorf("expected.json: %w", err)
	}
	c.expected = expected.Runs
	return errors.Join(c.checkDatabase(), c.checkTables(), c.checkOutcomes())
}

func (c *Case) checkDatabase() error {
	database, known := databases[c.spec.Database]
	if !known {
		return fmt.Errorf("database %q is not one of %v", c.spec.Database, sortedKeys(databases))
	}
	if !database.recorded && c.spec.StatedFrom == "" {
		return errors.New("stated_from must name the vendor's documentation that gives the expected rows")
	}
	return nil
}

func (c *Case) checkTables() error {
	for _, table := range c.tables() {
		if !strings.HasPrefix(table, c.name()+"_") {
			return fmt.Errorf("table %s must start with %s_", table, c.name())
		}
		for _, column := range c.columns(table) {
			if _, err := c.database().landedType(column); err != nil {
				return fmt.Errorf("%s.%s: %w", table, column.name, err)
			}
		}
	}
	for _, run := range c.spec.Runs {
		for _, table := range sortedKeys(run.Rows) {
			if !allOfWidth(run.Rows[table], len(c.columns(table))) {
				return fmt.Errorf("a row of %s does not fit its columns", table)
			}
		}
	}
	return nil
}

// checkOutcomes makes sure that nothing passes for want of an expectation.
func (c *Case) checkOutcomes() error {
	last := len(c.expected) - 1
	if len(c.spec.Targets) == 0 || last < 0 || last >= len(c.spec.Runs) || last < len(c.spec.Runs)-1 && !c.expected[last].Failed {
		return errors.New("a case needs a target, and an outcome for each run up to the first that fails")
	}
	for i, outcome := range c.expected {
		if outcome.Failed != (c.spec.Runs[i].Fails != "") {
			return fmt.Errorf("run %d: case.yml and expected.json disagree on whether it fails", i+1)
		}
		for _, table := range c.spec.Runs[i].Guards {
			if i == 0 || c.spec.Targets[table] == nil {
				return fmt.Errorf("run %d: guards needs an earlier run that wrote %s", i+1, table)
			}
		}
		for _, table := range sortedKeys(c.spec.Targets) {
			if want, listed := outcome.Tables[table]; !outcome.Failed && (!listed || !allOfWidth(want.Rows, len(c.compared(table)))) {
				return fmt.Errorf("run %d: expected.json lacks %s, or has other columns", i+1, table)
			}
		}
	}
	return nil
}

func allOfWidth(rows []row, width int) bool {
	return !slices.ContainsFunc(rows, func(r row) bool { return len(r) != width })
}

func (c *Case) name() string { return path.Base(c.ID) }

func (c *Case) tag() string { return "pentaho_" + c.name() }

func (c *Case) database() database {
	d := databases[c.spec.Database]
	d.landedAs, d.landedValues = c.spec.Landed, c.spec.LandedValues
	return d
}

func (c *Case) tables() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(sortedKeys(c.spec.Sources), sortedKeys(c.spec.Targets)...))))
}

func (c *Case) columns(table string) columns {
	if target, ok := c.spec.Targets[table]; ok {
		return target
	}
	return c.spec.Sources[table]
}

// compared leaves out the columns that hold the clock.
func (c *Case) compared(table string) columns {
	return slices.DeleteFunc(slices.Clone(c.columns(table)), func(col column) bool {
		return slices.Contains(c.spec.Ignore[table], col.name)
	})
}

// adopted lists the targets that hold rows before the first run.
func (c *Case) adopted() []string {
	return slices.DeleteFunc(sortedKeys(c.spec.Runs[0].Rows), func(table string) bool { return c.spec.Targets[table] == nil })
}
