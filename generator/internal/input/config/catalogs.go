package config

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// unsafeInFileName matches what some file system refuses. Windows also keeps the names of its devices.
var unsafeInFileName = regexp.MustCompile(`[^a-z0-9_-]|^(?:con|prn|aux|nul|com\d|lpt\d)$`)

// CatalogFile is where `ekos-gen catalog` saves a connection's DDL, relative to the project. No two connections share one.
func CatalogFile(connection string) string {
	name := unsafeInFileName.ReplaceAllStringFunc(strings.ToLower(connection), func(unsafe string) string {
		return "%" + strings.ReplaceAll(fmt.Sprintf("% x", unsafe), " ", "%")
	})
	return "pentaho_catalog/" + name + ".sql"
}

// addCatalogs puts each saved catalog after its connection's own DDL, unless the user has given it a place there.
func (c *Config) addCatalogs(dir string) {
	for name, connection := range c.Connections {
		file := CatalogFile(name)
		if _, err := os.Stat(filepath.Join(dir, file)); err == nil && !slices.Contains(connection.DDL, file) {
			connection.DDL = append(connection.DDL, file)
			c.Connections[name] = connection
		}
	}
}
