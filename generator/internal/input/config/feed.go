package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Feed holds the user's settings for one step that reads files or another system, or one job entry that looks for them.
type Feed struct {
	File string `yaml:"file"`
	Step string `yaml:"step"`
	// Name replaces the generated one.
	Name string `yaml:"name"`
	// Path and Wildcard replace the step's own list of files.
	Path     string `yaml:"path"`
	Wildcard string `yaml:"wildcard"`
	// Table, Model or Source already holds the step's rows: as text for a step that reads files. Order lists its columns that give
	// the rows' order, and Fields replaces the fields of a step that reads another system.
	Table  string      `yaml:"table"`
	Fields []FeedField `yaml:"fields"`
	Model  string      `yaml:"model"`
	Source string      `yaml:"source"`
	Order  []string    `yaml:"order"`
	// SourceID and BusinessDate are regular expressions that find them in a file's name.
	SourceID     string   `yaml:"source_id"`
	BusinessDate string   `yaml:"business_date"`
	Key          []string `yaml:"key"`
	// Header is "report", the default, or "refuse" for a file whose header differs from the step's fields.
	Header string `yaml:"header" oneof:"report refuse"`

	At diag.Position `yaml:"-"`
}

// FeedField is a field with its Kettle type.
type FeedField struct {
	Name string `yaml:"name"`
	Type string `yaml:"type" oneof:"String Integer Number BigNumber Date Timestamp Boolean Binary"`
}

// IsListed reports whether the configuration has the feed.
func (f Feed) IsListed() bool { return f.Step != "" }

// IsMapped reports whether the feed's rows are already in the warehouse.
func (f Feed) IsMapped() bool { return f.Table != "" || f.Model != "" || f.Source != "" }

// Is reports whether the settings are those of a step.
func (f Feed) Is(file, step string) bool {
	return strings.EqualFold(f.File, file) && strings.EqualFold(strings.TrimSpace(f.Step), strings.TrimSpace(step))
}

// Feed finds the settings of a step, which are empty if it has none.
func (p *Package) Feed(file, step string) Feed {
	for _, feed := range p.Feeds {
		if feed.Is(file, step) {
			return feed
		}
	}
	return Feed{}
}

var (
	feedName   = regexp.MustCompile(`^[a-z][a-z0-9_]{0,59}$`)
	landedName = regexp.MustCompile(`^\w+(?:\.\w+){1,2}$`)
)

func (v validator) feeds(p *Package, list key) {
	for i := range p.Feeds {
		feed, k := &p.Feeds[i], list.item(i)
		if feed.File == "" || feed.Step == "" {
			v.fail(k, "a feed needs the Kettle file and the step that reads it")
		}
		feed.File = withSlashes(feed.File)
		for _, other := range p.Feeds[:i] {
			if other.Is(feed.File, feed.Step) || feed.Name != "" && other.Name == feed.Name {
				v.fail(k, "the feed on line %d has the same step or name", other.At.Line)
			}
		}
		if feed.Name != "" && !feedName.MatchString(feed.Name) {
			v.fail(k.child("name"), "%q is not a name of up to 60 small letters, digits and _", feed.Name)
		}
		v.feedRows(feed, k)
		for _, pattern := range [][2]string{{"wildcard", feed.Wildcard}, {"source_id", feed.SourceID}, {"business_date", feed.BusinessDate}} {
			if _, err := regexp.Compile(pattern[1]); err != nil {
				v.fail(k.child(pattern[0]), "%v", err)
			}
		}
	}
}

func (v validator) feedRows(feed *Feed, k key) {
	switch {
	case feed.Model != "" && feed.Source != "":
		v.fail(k.child("source"), "a feed is read from a model or from a source, not from both")
	case feed.Table != "" && feed.Model+feed.Source != "":
		v.fail(k.child("table"), "a feed with a table needs no model or source")
	case feed.Table != "" && !landedName.MatchString(feed.Table):
		v.fail(k.child("table"), "%q is not schema.table or catalog.schema.table, in letters, digits and _", feed.Table)
	case len(feed.Fields) > 0 && !feed.IsMapped():
		v.fail(k.child("fields"), "only a feed with a table, a model or a source takes fields")
	case slices.ContainsFunc(feed.Fields, func(field FeedField) bool { return field.Name == "" || field.Type == "" }):
		v.fail(k.child("fields"), "each field needs a name and a type")
	case feed.Source != "" && !isQualified(feed.Source):
		v.fail(k.child("source"), "%q is not source_name.table_name", feed.Source)
	case feed.IsMapped() && feed.Path+feed.SourceID+feed.BusinessDate+feed.Header != "":
		v.fail(k, "intake lands nothing for a feed with a table, a model or a source, so it takes no path, source_id, business_date or header")
	case !feed.IsMapped() && len(feed.Order) > 0:
		v.fail(k.child("order"), "only a feed with a table, a model or a source needs an order; files have their own")
	case feed.Wildcard != "" && feed.Path == "":
		v.fail(k.child("wildcard"), "a wildcard needs the path of its folder")
	}
}
