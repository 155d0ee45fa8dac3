package kettle

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/rules"
)

// readCalledFolders reads those hidden folders from which a job or a transformation runs a child. The others are a tool's own.
func readCalledFolders(files fs.FS, hidden []string, sources []source) (more []source, problems diag.Problems) {
	if len(hidden) == 0 {
		return nil, nil
	}
	named := map[string]bool{}
	note := func(nodes []*rules.Element) {
		for _, element := range nodes {
			reference, _ := (&Node{Type: element.Value("type"), Element: element}).Reference()
			for folder := range strings.SplitSeq(slashed(reference.String()), "/") {
				named[folder] = true
			}
		}
	}
	for _, s := range sources {
		if s.doc != nil {
			note(slices.Concat(s.doc.root.All("entries/entry"), s.doc.root.All("step")))
		}
	}
	for _, folder := range hidden {
		if !named[path.Base(folder)] {
			continue
		}
		listed, err := listFiles(files, folder)
		if err != nil {
			problems = append(problems, cannotRead(folder, err))
		}
		more, problems = append(more, readSources(files, listed.paths)...), append(problems, listed.closed...)
	}
	return more, problems
}
