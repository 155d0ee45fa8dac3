// Package config reads pentaho_sources.yml.
//
// A key is a field with a yaml tag here, and a property in schema/pentaho_sources.schema.json; a test holds the two in step.
// A oneof tag lists the words that a key takes.
package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// FileName is the configuration's name, beside dbt_project.yml.
const FileName = "pentaho_sources.yml"

// formatVersion is the newest format that this build reads.
const formatVersion = 1

// Config is a validated configuration, with its defaults filled in. Paths are relative to its folder, with slashes.
// It holds no password-like variable or parameter.
type Config struct {
	Version     int                   `yaml:"version"`
	Packages    []Package             `yaml:"packages"`
	Connections map[string]Connection `yaml:"connections"`
	// Variables beat those of Kettle.Properties.
	Variables map[string]string `yaml:"variables"`
	Kettle    Kettle            `yaml:"kettle"`
	Packs     []Pack            `yaml:"packs"`
	Layers    Layers            `yaml:"layers"`
	// LanguageModel is nil unless one is configured.
	LanguageModel *LanguageModel `yaml:"language_model"`
	// GenerateOnDbt lets the dbt plugin regenerate the project.
	GenerateOnDbt bool `yaml:"generate_on_dbt"`
}

// Package is a folder of Kettle files, or a repository export.
type Package struct {
	Name string `yaml:"name"`
	Path string `yaml:"path"`
	// Entry lists the files that are run, in order. If empty, they are the files that no other calls, in no order.
	Entry      []Entry           `yaml:"entry"`
	Parameters map[string]string `yaml:"parameters"`
	// Properties lists the package's own kettle.properties. If empty, they are all that it holds.
	Properties []string         `yaml:"properties"`
	Writes     []DeclaredWrites `yaml:"writes"`
	Statements []Statement      `yaml:"statements"`
	// Paths maps the folders of Kettle's machine to those of this one.
	Paths map[string]string `yaml:"paths"`
	Feeds []Feed            `yaml:"feeds"`

	At diag.Position `yaml:"-"`
}

// Entry is one run of a file. The configuration may give just the file's name.
type Entry struct {
	File string `yaml:"file"`
	// Parameters beat those of the package.
	Parameters map[string]string `yaml:"parameters"`
	// Arguments follow the options on the command line.
	Arguments []string `yaml:"arguments"`
}

// DeclaredWrites says which tables something that cannot be read writes: a step or entry, or with no Step a whole file.
type DeclaredWrites struct {
	File string `yaml:"file"`
	Step string `yaml:"step"`
	// Tables are spelled connection.table or connection.schema.table.
	Tables []string `yaml:"tables"`
}

// String spells it as an item of the configuration.
func (d DeclaredWrites) String() string {
	tables := make([]string, len(d.Tables))
	for i, table := range d.Tables {
		tables[i] = Scalar(table)
	}
	return fmt.Sprintf("{file: %s, step: %s, tables: [%s]}", Scalar(d.File), Scalar(d.Step), strings.Join(tables, ", "))
}

// Statement says what to do in place of the statements that start with some words, or without any, of a whole step or entry.
// File and Step may be empty, for all.
type Statement struct {
	File   string `yaml:"file"`
	Step   string `yaml:"step"`
	Starts string `yaml:"starts"`
	Ignore bool   `yaml:"ignore"`
	// Empties are spelled connection.table or connection.schema.table.
	Empties []string `yaml:"empties"`

	At diag.Position `yaml:"-"`
}

var plainScalar = regexp.MustCompile(`^[A-Za-z_][\w./-]*$`)

// Scalar spells a text for YAML, which reads Go's quoted strings.
func Scalar(text string) string {
	if plainScalar.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

// Connection says where a Kettle connection's tables have landed.
type Connection struct {
	Catalog string `yaml:"catalog"`
	Schema  string `yaml:"schema"`
	// Schemas maps a schema of the source database to its own warehouse schema.
	Schemas map[string]string `yaml:"schemas"`
	// Dialect overrides the one that the Kettle files give, as for a generic or JNDI connection.
	Dialect   ir.Dialect   `yaml:"dialect" oneof:"postgresql mysql sqlserver oracle sqlite h2 generic"`
	Collation ir.Collation `yaml:"collation" oneof:"case-sensitive case-insensitive"`
	DDL       []string     `yaml:"ddl"`
	Columns   []string     `yaml:"columns"`
	Adopt     []string     `yaml:"adopt"`
	// IgnoreOptions names the driver's options and the session's settings that the user knows to change no row.
	IgnoreOptions []string `yaml:"ignore_options"`
	// Sequences gives the number that each hands out next, on the first build.
	Sequences map[string]int64 `yaml:"sequences"`
	// Tables and Adopt spell a table as name or schema.name, in any case.
	Tables map[string]Table `yaml:"tables"`

	At diag.Position `yaml:"-"`
}

// Table holds the user's settings for one table.
type Table struct {
	// Model or Source (source_name.table_name) is where the landed rows are read from.
	Model  string `yaml:"model"`
	Source string `yaml:"source"`
	// Name replaces the table's own in its gold model's name and alias.
	Name  string   `yaml:"name"`
	Key   []string `yaml:"key"`
	Order []string `yaml:"order"`
	// WrittenBy is "dbt", the default, or "pentaho" while Pentaho still writes the table.
	WrittenBy string `yaml:"written_by" oneof:"dbt pentaho"`
}

// Kettle describes the installation that runs the estate.
type Kettle struct {
	Version    string   `yaml:"version"`
	Properties []string `yaml:"properties"`
	TimeZone   string   `yaml:"time_zone"`
	Locale     string   `yaml:"locale"`
	Charset    string   `yaml:"charset"`
}

// Layers names the folders and schemas of the generated models.
type Layers struct {
	Silver Layer `yaml:"silver"`
	Gold   Layer `yaml:"gold"`
}

// Layer is a folder under the project's first model path, and a dbt custom schema.
type Layer struct {
	Folder string `yaml:"folder"`
	Schema string `yaml:"schema"`
}

// Default is the configuration of a file that sets nothing.
func Default() *Config {
	installed := value.DefaultSettings()
	return &Config{
		Version: formatVersion, GenerateOnDbt: true,
		Kettle: Kettle{
			Version:  fmt.Sprintf("%d.%d", installed.Major, installed.Minor),
			TimeZone: installed.TimeZone,
			Locale:   installed.Locale,
			Charset:  installed.Charset,
		},
		Layers: Layers{
			Silver: Layer{Folder: "silver", Schema: "silver_pentaho"},
			Gold:   Layer{Folder: "gold", Schema: "gold"},
		},
	}
}

// Connection finds a listed connection, ignoring case as Kettle does.
func (c *Config) Connection(name string) (Connection, bool) {
	if connection, ok := c.Connections[name]; ok {
		return connection, true
	}
	for listed := range c.Connections {
		if strings.EqualFold(listed, name) {
			return c.Connections[listed], true
		}
	}
	return Connection{}, false
}

// Settings gives the installation without its Properties, which are read from files.
func (k Kettle) Settings() value.Settings {
	major, minor, _ := parseKettleVersion(k.Version)
	return value.Settings{Major: major, Minor: minor, TimeZone: k.TimeZone, Locale: k.Locale, Charset: k.Charset}
}
