// Package override lets SQL that the user owns stand in for one step.
package override

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Folder holds the overrides, beside dbt_project.yml. dbt does not read it.
const Folder = "pentaho_overrides"

const (
	formatVersion = 1
	headerStart   = "/* ekos-gen override"
	headerEnd     = "*/"
	// unfinished starts the line that the user deletes, and quotation the one after which nothing is read.
	unfinished = "-- TODO(ekos-gen)"
	quotation  = "-- ekos-gen: the step's settings"
)

// header is the YAML in an override's first comment.
type header struct {
	Version  int    `yaml:"version"`
	Package  string `yaml:"package"`
	File     string `yaml:"file"`
	Step     string `yaml:"step"`
	Checksum string `yaml:"checksum"`
	// With neither Writes nor Fails, the query gives the step's output.
	Writes string    `yaml:"writes,omitempty"`
	Effect ir.Effect `yaml:"effect,omitempty"`
	Key    []string  `yaml:"key,omitempty,flow"`
	Fails  string    `yaml:"fails,omitempty"`
	// Route is the column that names the step to which a row goes.
	Route   string   `yaml:"route,omitempty"`
	Order   []string `yaml:"order,omitempty,flow"`
	Columns []column `yaml:"columns,omitempty"`
}

// Override is one file of the folder.
type Override struct {
	header
	// Path is relative to the project.
	Path       string
	unfinished bool
	query      query
	// tests is the text of its unit tests, once they are finished.
	tests string
	// used is set once its step has been reached.
	used bool
}

// Set is a project's overrides, in the order of their paths.
type Set []*Override

// Load reads the overrides of the project in dir.
func Load(dir string) (Set, error) {
	var set Set
	var problems diag.Problems
	var tests []string
	disk := os.DirFS(dir)
	err := fs.WalkDir(disk, Folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.ContainsAny(entry.Name()[:1], ".#~") {
			return err
		}
		if path.Ext(name) == testsExtension {
			tests = append(tests, name)
		}
		if !strings.EqualFold(path.Ext(name), ".sql") {
			return nil
		}
		text, err := readText(disk, name)
		if err != nil {
			return err
		}
		override, problem := parse(name, text)
		if problem == nil {
			problem = set.refuseTwin(override)
		}
		if problem == nil {
			if err := override.loadTests(disk); err != nil && !errors.As(err, &problem) {
				return err
			}
		}
		if problem != nil {
			problems = append(problems, problem)
		} else {
			set = append(set, override)
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(problems) == 0 {
		problems = set.strayTests(disk, tests)
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return set, nil
}

func readText(disk fs.FS, name string) (string, error) {
	saved, err := fs.ReadFile(disk, name)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	return string(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))), err
}

func (s Set) refuseTwin(override *Override) *diag.Problem {
	for _, other := range s.of(override.Package, override.File, override.Step) {
		if strings.EqualFold(other.Writes, override.Writes) && other.Fails == override.Fails {
			return override.problemf("%s already overrides the step %q", other.Path, other.Step)
		}
	}
	return nil
}

func (s Set) of(pkg, file, step string) Set {
	return slices.DeleteFunc(slices.Clone(s), func(o *Override) bool {
		return o.Package != pkg || !strings.EqualFold(o.File, file) || !strings.EqualFold(o.Step, step)
	})
}

// Of lists the overrides of a step.
func (s Set) Of(pkg string, file *kettle.File, node *kettle.Node) Set {
	return s.of(pkg, file.ID, node.Name)
}

func (o *Override) problemf(format string, args ...any) *diag.Problem {
	return diag.Problemf(diag.Position{File: o.Path, Line: 1}, format, args...)
}

var (
	headerComment = regexp.MustCompile(`(?ms)\A\s*` + regexp.QuoteMeta(headerStart) + `[ \t]*$(.*?)^` + regexp.QuoteMeta(headerEnd) + `[ \t]*$`)
	yamlError     = regexp.MustCompile(`line (\d+): (.*?)(?: in type \S+)?(?:\n|$)`)
)

func parse(name, text string) (*Override, *diag.Problem) {
	o := &Override{Path: name}
	if strings.ToValidUTF8(text, "") != text {
		return nil, o.problemf("the file is not UTF-8; save it as that")
	}
	span := headerComment.FindStringSubmatchIndex(text)
	if span == nil {
		return nil, o.problemf("an override starts with the line `%s`, and its header ends with the line `%s`; `ekos-gen override` writes one", headerStart, headerEnd)
	}
	lineAt := func(offset int) int { return 1 + strings.Count(text[:offset], "\n") }
	decoder := yaml.NewDecoder(strings.NewReader(strings.Repeat("\n", lineAt(span[2])-1) + text[span[2]:span[3]]))
	decoder.KnownFields(true)
	switch err := decoder.Decode(&o.header); {
	case o.Version > formatVersion:
		return nil, o.problemf("version %d needs a newer ekos-gen; this one reads version %d", o.Version, formatVersion)
	case err != nil:
		problem := o.problemf("%s", err)
		if parts := yamlError.FindStringSubmatch(problem.Message); parts != nil {
			problem.At.Line, _ = strconv.Atoi(parts[1])
			problem.Message = parts[2]
		}
		return nil, problem
	}
	body, _, _ := strings.Cut(text[span[1]:], "\n"+quotation)
	o.unfinished = strings.Contains(body, unfinished)
	var problem *diag.Problem
	if o.query, problem = parseQuery(body, diag.Position{File: name, Line: lineAt(span[1])}); problem != nil {
		return nil, problem
	}
	return o, o.checkHeader()
}

func (o *Override) checkHeader() *diag.Problem {
	_, isTable := tableName(o.Writes)
	switch {
	case o.Version < 1 || o.Package == "" || o.File == "" || o.Step == "":
		return o.problemf("the header needs version, package, file and step")
	case o.Writes != "" && !isTable:
		return o.problemf("writes: %q is not connection.table or connection.schema.table", o.Writes)
	case o.Writes != "" && !slices.Contains(plainEffects, o.Effect) && !slices.Contains(keyedEffects, o.Effect):
		return o.problemf("an override that writes a table needs an `effect`: replace, append, upsert, update, delete or rewrite")
	case slices.Contains(keyedEffects, o.Effect) != (len(o.Key) > 0):
		return o.problemf("the effects upsert, update and delete need a `key`, and no other takes one")
	case o.Writes == "" && o.Effect != "", o.Writes != "" && o.Fails != "", o.Route != "" && !o.givesOutput():
		return o.problemf("an override gives its step's output, or writes a table with an effect, or fails; it cannot do two of these")
	case len(o.Columns) == 0 && o.givesOutput() && !o.unfinished:
		return o.problemf("the header lists no columns")
	}
	return nil
}

func (o *Override) givesOutput() bool { return o.Writes == "" && o.Fails == "" }

// Notices says which overrides need the user's eye. find gives an override's step, or nil. Call it after the run.
func (s Set) Notices(find func(pkg, file, step string) *kettle.Node) diag.Problems {
	var notices diag.Problems
	for _, o := range s {
		switch node := find(o.Package, o.File, o.Step); {
		case node == nil:
			notices = append(notices, o.problemf("%s of the package %s has no step %q any more; correct the header, or delete the override", o.File, o.Package, o.Step))
		case node.Checksum() != o.Checksum:
			notices = append(notices, o.problemf("the step %q of %s has changed since this override was written; bring the SQL up to date, then run `ekos-gen override --accept %q %q`",
				o.Step, o.File, o.File, o.Step))
		}
	}
	return notices
}

// Idle says which overrides have no effect yet. Call it after the run.
func (s Set) Idle(find func(pkg, file, step string) *kettle.Node) diag.Problems {
	var idle diag.Problems
	for _, o := range s {
		if o.unfinished {
			idle = append(idle, o.problemf("not used until its line `%s` is deleted", unfinished))
		} else if !o.used && find(o.Package, o.File, o.Step) != nil {
			idle = append(idle, o.problemf("not used, since the step %q of %s never runs", o.Step, o.File))
		}
	}
	return idle
}
