package emit

import (
	_ "embed"
	"path"
	"strings"
)

//go:embed sqlfluff.cfg
var sqlfluffSettings string

// writeSqlfluffSettings gives each marked folder of SQL the settings under which it passes. sqlfluff reads the file that is
// nearest to a model last, so the project's own files and settings are not touched.
func (e *emitter) writeSqlfluffSettings() {
	folders := Folders(e.project, e.layers)
	for _, folder := range folders[:len(folders)-1] {
		for name := range e.files {
			if strings.HasPrefix(name, folder+"/") && path.Ext(name) == ".sql" {
				e.files[path.Join(folder, ".sqlfluff")] = []byte(yamlHeader + sqlfluffSettings)
				break
			}
		}
	}
}
