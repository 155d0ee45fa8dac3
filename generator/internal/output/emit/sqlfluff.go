package emit

import (
	_ "embed"
	"path"
	"strings"
)

//go:embed sqlfluff.cfg
var sqlfluffSettings string

// writeSqlfluffSettings gives each marked folder of models or tests the settings under which it passes. sqlfluff reads the file that is
// nearest to a model last, so the project's own files and settings are not touched.
func (e *emitter) writeSqlfluffSettings() {
	silver, gold := path.Join(e.project.ModelPath, e.layers.Silver.Folder), path.Join(e.project.ModelPath, e.layers.Gold.Folder)
	for _, parent := range []string{silver, gold, e.project.TestPath} {
		folder := path.Join(parent, markedFolder)
		for name := range e.files {
			if strings.HasPrefix(name, folder+"/") && path.Ext(name) == ".sql" {
				e.files[path.Join(folder, ".sqlfluff")] = []byte(yamlHeader + sqlfluffSettings)
				break
			}
		}
	}
}
