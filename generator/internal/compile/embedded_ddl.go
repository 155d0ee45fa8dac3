package compile

import (
	"path"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
)

// embeddedDDL gives the SQL that a Kettle file of some package has for a database. It is false for any other file.
func (s *Source) embeddedDDL(name string, database config.Connection) (script string, isKettle bool) {
	for _, pkg := range s.packages {
		for _, file := range pkg.Files.Files {
			if name != path.Join(pkg.Settings.Path, file.Path) && (name != pkg.Settings.Path || path.Base(name) != file.Path) {
				continue
			}
			isKettle = true
			for _, statements := range pkg.StatementsOf(file) {
				on, _ := s.input.Config.Connection(statements.Connection)
				if on.Schema == database.Schema && on.Catalog == database.Catalog {
					// Messages then cite the file's own lines.
					script += strings.Repeat("\n", max(statements.Line-1-strings.Count(script, "\n"), 0)) + statements.SQL + "\n;"
				}
			}
		}
	}
	return script, isKettle
}
