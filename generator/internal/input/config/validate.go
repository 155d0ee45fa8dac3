package config

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Zones are known on machines without a zone database too.

	"golang.org/x/text/language"

	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// validator checks what the types cannot, and gives paths and locales one spelling.
type validator struct {
	*source
	dir string
}

func (v validator) config(c *Config) {
	if c.Version < 1 {
		v.fail("version", "expected %d", formatVersion)
	}
	for i := range c.Packages {
		k := key("packages").item(i)
		v.packageName(c.Packages[i].Name, c.Packages[:i], k.child("name"))
		v.packageFiles(&c.Packages[i], k)
		v.feeds(&c.Packages[i], k.child("feeds"))
	}
	for _, name := range v.caselessKeys(slices.Collect(maps.Keys(c.Connections)), "connections") {
		v.connection(c.Connections[name], key("connections").child(name))
	}
	v.packs(c.Packs)
	v.languageModel(c.LanguageModel, "language_model")
	v.kettle(&c.Kettle, "kettle")
	v.layer(&c.Layers.Silver, "layers.silver")
	v.layer(&c.Layers.Gold, "layers.gold")
}

var (
	safeName  = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_. -]*$`)
	notInName = regexp.MustCompile(`[^\pL\pN]+`)
)

// PackageName makes a valid package name of any text. Two names with the same result would share folders and models.
func PackageName(text string) string {
	return cmp.Or(strings.Trim(notInName.ReplaceAllString(strings.ToLower(text), "_"), "_"), "estate")
}

func (v validator) packageName(name string, earlier []Package, k key) {
	if name == "" {
		v.fail(k, "a package needs a name")
	} else if !safeName.MatchString(name) {
		v.fail(k, "%q cannot be part of folder, model and tag names; use letters, digits and _, as in %q", name, PackageName(name))
	}
	for _, other := range earlier {
		if other.Name == name {
			v.fail(k, "%q is already the name of the package on line %d", name, other.At.Line)
		} else if PackageName(other.Name) == PackageName(name) {
			v.fail(k, "%q and %q on line %d both become %q in model names", name, other.Name, other.At.Line, PackageName(name))
		}
	}
}

func (v validator) packageFiles(p *Package, k key) {
	// The entries of a repository export are its members, not files.
	if found := v.path(&p.Path, v.dir, k.child("path")); found != nil && found.IsDir() {
		for i := range p.Entry {
			// An archive from Windows can leave a backslash in a file's own name.
			found, err := os.Lstat(filepath.Join(v.dir, p.Path, p.Entry[i].File))
			if (err != nil || found.IsDir() || !strings.Contains(p.Entry[i].File, `\`)) && !strings.Contains(p.Entry[i].File, "#/") {
				v.file(&p.Entry[i].File, filepath.Join(v.dir, p.Path), k.child("entry").item(i))
			}
		}
		for i := range p.Properties {
			v.file(&p.Properties[i], filepath.Join(v.dir, p.Path), k.child("properties").item(i))
		}
	}
	for i := range p.Writes {
		writes, k := &p.Writes[i], k.child("writes").item(i)
		if writes.File == "" {
			v.fail(k.child("file"), "the Kettle file must be named")
		}
		writes.File = withSlashes(writes.File)
		v.tableNames(writes.Tables, k.child("tables"))
	}
	for i := range p.Statements {
		v.statement(&p.Statements[i], k.child("statements").item(i))
	}
}

func (v validator) statement(s *Statement, k key) {
	if s.Starts, s.At = strings.TrimSpace(s.Starts), v.at(k); s.File != "" {
		s.File = withSlashes(s.File)
	}
	if s.Starts == "" && (s.File == "" || s.Step == "") {
		v.fail(k, "give the words with which the statement starts, or the file and the step")
	}
	if s.Ignore == (len(s.Empties) > 0) {
		v.fail(k, "give either ignore: true, or the tables that it empties")
	}
	v.tableNames(s.Empties, k.child("empties"))
}

func (v validator) tableNames(names []string, k key) {
	for i, table := range names {
		if !isQualified(table) {
			v.fail(k.item(i), "%q is not connection.table or connection.schema.table", table)
		}
	}
}

func (v validator) connection(c Connection, k key) {
	for i := range c.DDL {
		v.file(&c.DDL[i], v.dir, k.child("ddl").item(i))
	}
	for i := range c.Columns {
		v.file(&c.Columns[i], v.dir, k.child("columns").item(i))
	}
	v.caselessKeys(slices.Collect(maps.Keys(c.Schemas)), k.child("schemas"))
	for _, name := range v.caselessKeys(slices.Collect(maps.Keys(c.Tables)), k.child("tables")) {
		table, k := c.Tables[name], k.child("tables").child(name)
		if table.Model != "" && table.Source != "" {
			v.fail(k.child("source"), "a table is read from a model or from a source, not from both")
		}
		if table.Source != "" && !isQualified(table.Source) {
			v.fail(k.child("source"), "%q is not source_name.table_name", table.Source)
		}
	}
}

// caselessKeys returns a map's keys in the file's order, and refuses those that differ only in case.
func (v validator) caselessKeys(names []string, k key) []string {
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(v.lines[k.child(a)], v.lines[k.child(b)]), cmp.Compare(a, b))
	})
	for i, name := range names {
		if j := slices.IndexFunc(names[:i], func(other string) bool { return strings.EqualFold(other, name) }); j >= 0 {
			v.fail(k.child(name), "names ignore case here, and %q is already on line %d", names[j], v.lines[k.child(names[j])])
		}
	}
	return names
}

var (
	kettleVersion = regexp.MustCompile(`^(\d+)(?:\.(\d+))?(?:[.-][\w.-]+)?$`)
	javaLocale    = regexp.MustCompile(`^([a-z]{2,3})(?:[_-]([A-Z]{2}))?$`)
)

func parseKettleVersion(text string) (major, minor int, ok bool) {
	parts := kettleVersion.FindStringSubmatch(text)
	if parts == nil {
		return 0, 0, false
	}
	major, _ = strconv.Atoi(parts[1])
	minor, _ = strconv.Atoi(parts[2])
	return major, minor, true
}

func (v validator) kettle(kettle *Kettle, k key) {
	const oldest, newest = 3, 11
	if major, _, ok := parseKettleVersion(kettle.Version); !ok || major < oldest || major > newest {
		v.fail(k.child("version"), "%q is not a version of Kettle from %d to %d, such as 9.4", kettle.Version, oldest, newest)
	}
	if _, err := time.LoadLocation(kettle.TimeZone); err != nil || kettle.TimeZone == "" || kettle.TimeZone == "Local" {
		v.fail(k.child("time_zone"), "%q is not an IANA time zone, such as Europe/Helsinki", kettle.TimeZone)
	}
	if _, err := language.Parse(kettle.Locale); err != nil || !javaLocale.MatchString(kettle.Locale) {
		v.fail(k.child("locale"), "%q is not a Java locale, such as en_US", kettle.Locale)
	}
	if _, err := feed.Charset(kettle.Charset); err != nil || kettle.Charset == "" {
		v.fail(k.child("charset"), "%q is not a charset that can be read, such as UTF-8 or windows-1252", kettle.Charset)
	}
	kettle.Locale = strings.ReplaceAll(kettle.Locale, "-", "_")
	for i := range kettle.Properties {
		v.file(&kettle.Properties[i], v.dir, k.child("properties").item(i))
	}
}

var plainSchema = regexp.MustCompile(`^[\pL\pN_]+$`)

func (v validator) layer(layer *Layer, k key) {
	folder := withSlashes(layer.Folder)
	if !fs.ValidPath(folder) || strings.ContainsAny(folder, `:*?"<>|`) {
		v.fail(k.child("folder"), "%q is not a folder inside the project's model path", layer.Folder)
	}
	layer.Folder = folder
	if !plainSchema.MatchString(layer.Schema) {
		v.fail(k.child("schema"), "%q is not a schema name of letters, digits and _", layer.Schema)
	}
}

// path makes name relative to base, and returns what is there, or nil after a fault.
func (v validator) path(name *string, base string, k key) fs.FileInfo {
	if *name == "" {
		v.fail(k, "a path is needed")
		return nil
	}
	written := *name
	*name = withSlashes(written)
	if absolute, err := filepath.Abs(base); err == nil && filepath.IsAbs(*name) {
		if relative, err := filepath.Rel(absolute, *name); err == nil {
			*name = filepath.ToSlash(relative)
		}
	}
	found, err := os.Stat(filepath.Join(base, *name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		v.fail(k, "%q does not exist in %s", written, base)
	case err != nil:
		v.fail(k, "%v", err)
	}
	return found
}

func (v validator) file(name *string, base string, k key) {
	if found := v.path(name, base, k); found != nil && found.IsDir() {
		v.fail(k, "%q is a folder; name a file", *name)
	}
}

// withSlashes reads a path the same way on every platform.
func withSlashes(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func isQualified(name string) bool {
	parts := strings.Split(name, ".")
	return len(parts) > 1 && !slices.Contains(parts, "")
}
