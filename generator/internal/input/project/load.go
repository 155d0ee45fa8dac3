package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	ignore "github.com/sabhiram/go-gitignore"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// Find returns the nearest folder with a dbt_project.yml, from start upward, as an absolute path.
func Find(start string) (string, error) {
	start, err := filepath.Abs(start)
	if err != nil {
		return "", err
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, FileName)); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("no %s in %s or above it; run this in a dbt project, or name one with --project-dir", FileName, start)
		}
	}
}

// Load reads the project in dir.
func Load(dir string) (*Project, error) {
	settings, err := readSettings(dir)
	if err != nil {
		return nil, err
	}
	ignored, err := os.ReadFile(filepath.Join(dir, ".dbtignore"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	l := &loader{
		Project: &Project{
			Dir: dir, Name: settings.Name,
			ModelPath: settings.ModelPaths[0], SnapshotPath: settings.SnapshotPaths[0],
			TestPath: settings.TestPaths[0], MacroPath: settings.MacroPaths[0],
			Macros: map[string]bool{}, Mentioned: map[string]bool{}, GeneratedNames: map[string]bool{},
			Inputs: settings.inputs(), LacksViews: settings.lacksViews(), columns: map[Place][]Column{},
		},
		settings: settings,
		ignored:  ignore.CompileIgnoreLines(strings.Split(string(ignored), "\n")...),
		seen:     map[string]bool{},
		inYAML:   map[string]toggle{},
	}
	err = errors.Join(
		l.walk(settings.ModelPaths, settings.Models, map[string]reader{".sql": l.readModel, ".py": readPythonModel}),
		l.walk(settings.SnapshotPaths, settings.Snapshots, map[string]reader{".sql": readSnapshots}),
		l.walk(settings.SeedPaths, settings.Seeds, map[string]reader{".csv": readSeed}),
		l.walk(settings.MacroPaths, nil, map[string]reader{".sql": l.readMacros}),
		l.walk(settings.TestPaths, nil, map[string]reader{".sql": l.readTest}),
	)
	if err != nil {
		return nil, err
	}
	if len(l.problems) > 0 {
		return nil, l.problems
	}
	for _, n := range l.nodes {
		n.Disabled = n.own.or(l.inYAML[n.Name]).or(n.byFolder) == off
		l.Models = append(l.Models, n.Model)
	}
	return l.Project, nil
}

type loader struct {
	*Project
	settings *settings
	ignored  *ignore.GitIgnore
	// seen holds the files already read, since paths may overlap.
	seen  map[string]bool
	nodes []node
	// inYAML is what property files say about enabling, by name.
	inYAML   map[string]toggle
	problems diag.Problems
}

// node is a model, with what its own file and dbt_project.yml say about enabling it.
type node struct {
	Model
	own, byFolder toggle
}

// reader finds the nodes in one file.
type reader func(file, text string) []node

// walk reads the hand-written files under roots: property files, and those with a reader for their extension.
func (l *loader) walk(roots []string, configs map[string]any, readers map[string]reader) error {
	for _, root := range roots {
		err := fs.WalkDir(os.DirFS(filepath.Join(l.Dir, root)), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			nodes, err := l.read(path.Join(root, name), readers)
			for _, n := range nodes {
				n.byFolder = l.settings.enabledAt(configs, path.Join(path.Dir(name), n.Name))
				l.nodes = append(l.nodes, n)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("reading %s: %w", root, err)
		}
	}
	return nil
}

func (l *loader) read(file string, readers map[string]reader) ([]node, error) {
	extension := strings.ToLower(path.Ext(file))
	read := readers[extension]
	if extension == ".yml" || extension == ".yaml" {
		read = l.readProperties
	}
	// dbt skips editors' lock and backup files.
	if read == nil || l.seen[file] || strings.ContainsAny(path.Base(file)[:1], ".#~") || l.ignored.MatchesPath(file) {
		return nil, nil
	}
	l.seen[file] = true
	if extension == ".csv" {
		return read(file, ""), nil
	}
	text, err := os.ReadFile(filepath.Join(l.Dir, file))
	// A generator that runs at the same time may have just removed the file.
	if errors.Is(err, fs.ErrNotExist) || IsGenerated(text) {
		return nil, nil
	}
	for _, name := range generatedName.FindAllString(path.Base(file)+" "+string(text), -1) {
		l.GeneratedNames[name] = true
	}
	return read(file, string(text)), err
}
