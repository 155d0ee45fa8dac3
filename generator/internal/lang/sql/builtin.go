package sql

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// The lists are those of PostgreSQL's pg_proc, MariaDB's help tables and Oracle's reference, without the functions that run other SQL.
//
//go:embed builtin/*.txt
var builtinLists embed.FS

var builtins = sync.OnceValue(func() map[ir.Dialect][]string {
	read := func(name string) []string {
		text, _ := builtinLists.ReadFile("builtin/" + name + ".txt") // It is embedded.
		return strings.Fields(string(text))
	}
	return map[ir.Dialect][]string{ir.Generic: read("standard"), ir.PostgreSQL: read("postgresql"), ir.MySQL: read("mysql"), ir.Oracle: read("oracle")}
})

// isBuiltin reports whether a function is the database's own, whether or not it is translated. Those change no table.
func isBuiltin(name string, dialect ir.Dialect) bool {
	return slices.Contains(builtins()[ir.Generic], name) || slices.Contains(builtins()[dialect], name) || slices.Contains(Functions(dialect), name)
}
