package diff

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/review/pipeline"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/infer"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// side is one pipeline, read once and lowered as often as it takes to settle its types. It is SQL or Kettle.
type side struct {
	name   string
	sql    *pipeline.SQL
	kettle *compile.Source
	// read is where a Kettle package was read, and shown is how the user knows that place.
	read, shown string
	scratch     string

	*pipeline.Pipeline
}

func (s *side) close() {
	if s.kettle != nil {
		s.kettle.Close()
	}
	_ = os.RemoveAll(s.scratch) // It is a temporary folder, or none.
}

// IsSQL reports whether a path is read as SQL, and not as Kettle files.
func IsSQL(path string) bool { return strings.EqualFold(filepath.Ext(path), ".sql") }

// ReadSQL lowers a file of SQL by itself, with the project's column types.
func (w Workspace) ReadSQL(ctx context.Context, spelled string) (*pipeline.Pipeline, error) {
	s := &side{}
	defer s.close()
	if err := w.open(ctx, s, Side{Pipeline: spelled}); err != nil {
		return nil, err
	}
	_, known, err := pipeline.Inventory(w.Input)
	if err != nil {
		return nil, err
	}
	err = s.lower(known, nil)
	return s.Pipeline, err
}

// open reads a side, which must be closed even after an error.
func (w Workspace) open(ctx context.Context, s *side, request Side) error {
	at, err := w.locate(request.Pipeline)
	if err != nil {
		return err
	}
	onDisk := func(path string) string { return path }
	pkg := config.Package{Name: "diff"}
	if at.Revision != "" {
		var top string
		if top, at, err = w.inRepository(ctx, at); err != nil {
			return err
		}
		if s.scratch, err = os.MkdirTemp("", "ekos-gen-diff"); err != nil {
			return err
		}
		onDisk = func(path string) string {
			relative, _ := inside(top, path)
			return filepath.Join(s.scratch, relative)
		}
		if err := checkOut(ctx, top, at.Revision, w.surroundings(at), s.scratch); err != nil {
			return err
		}
	}
	s.name = w.shown(at.Revision, at.Path) + at.Member
	if IsSQL(at.Path) {
		content, err := os.ReadFile(onDisk(at.Path))
		if err == nil {
			s.sql, err = pipeline.ParseSQL(s.name, content, request.Dialect)
		}
		return err
	}

	configured := w.packageOf(at.Path)
	if configured != nil {
		pkg = *configured
	}
	root := w.surroundings(at)
	if configured == nil && standsAlone(onDisk(at.Path)) {
		root = at.Path
	}
	if isKettleFile(at.Path) || at.Member != "" {
		entry, _ := inside(root, at.Path)
		if entry == "." {
			entry = filepath.Base(root)
		}
		alone := config.Entry{File: filepath.ToSlash(entry) + at.Member}
		if i := slices.IndexFunc(pkg.Entry, func(listed config.Entry) bool { return listed.File == alone.File }); i >= 0 {
			alone = pkg.Entry[i]
		}
		pkg.Entry = []config.Entry{alone}
	} else if configured == nil || root != absolute(w.Project.Resolve(pkg.Path)) {
		pkg.Entry = nil
	}
	pkg.Path = onDisk(root)
	s.read, s.shown = filepath.ToSlash(pkg.Path), w.shown(at.Revision, root)
	input := w.Input
	input.Config, input.Survey, input.EntriesOnly = new(*w.Config), true, true
	input.Config.Packages = []config.Package{pkg}
	s.kettle, err = compile.Open(input)
	return err
}

func isKettleFile(path string) bool {
	return slices.Contains([]string{".ktr", ".kjb"}, strings.ToLower(filepath.Ext(path)))
}

// surroundings is the folder in which a file's children and shared connections are looked for.
func (w Workspace) surroundings(at location) string {
	switch pkg := w.packageOf(at.Path); {
	case !isKettleFile(at.Path):
		return at.Path
	case pkg != nil:
		return absolute(w.Project.Resolve(pkg.Path))
	}
	return filepath.Dir(at.Path)
}

// standsAlone reports whether a file needs nothing from its folder, which may hold anything.
func standsAlone(path string) bool {
	if _, err := os.Stat(filepath.Join(filepath.Dir(path), "shared.xml")); err == nil || !isKettleFile(path) {
		return false
	}
	alone, err := kettle.ReadPackage(path)
	return err != nil || !slices.ContainsFunc(alone.Files[0].Nodes, func(node *kettle.Node) bool { _, calls := node.Reference(); return calls })
}

// lower finds the tables of SQL among the known ones.
func (s *side) lower(known []*pipeline.Table, assumed infer.Assumptions) error {
	if s.sql != nil {
		s.Pipeline = s.sql.Lower(pipeline.Resolving(known, assumed))
		return nil
	}
	result, err := s.kettle.Lower(func(table *link.Table) *catalog.Assumption { return assumed[pipeline.AssumedKey(table.Name)] })
	if err != nil {
		return err
	}
	s.Pipeline = pipeline.Of(result)
	called := map[*pipeline.File]bool{}
	for _, step := range s.Steps {
		called[step.Calls] = true
	}
	for _, file := range s.Files {
		file.Path = s.shown + strings.TrimPrefix(file.Path, s.read)
		if unreadable := file.Kettle.Unreadable; unreadable != nil && (called[file] || len(s.Steps) == 0 || s.name == s.shown) {
			problem := *unreadable.Problem
			problem.At.File = file.Path
			return &problem
		}
	}
	s.Steps = slices.DeleteFunc(s.Steps, func(step *pipeline.Step) bool { return step.Origin.NeverRuns })
	return nil
}
