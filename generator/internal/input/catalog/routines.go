package catalog

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Routines gives those that a connection's DDL defines, or nil.
func (c *Catalog) Routines(connection *ir.Connection) *sql.Routines {
	key := strings.ToLower(connection.Name) + " " + string(connection.Dialect)
	routines, read := c.routines[key]
	if !read {
		settings, _ := c.config.Connection(connection.Name)
		for _, script := range c.Scripts(settings, connection.Dialect) {
			routines = routines.With(ir.PlainText(script), connection.Dialect, kettle.Redact)
		}
		c.routines[key] = routines
	}
	return routines
}
