package link

import (
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// DescribeServer gives a connection what its DDL says of its server.
func (e *Estate) DescribeServer(connection *ir.Connection) {
	if connection.Dialect != ir.MySQL && connection.Dialect != ir.SQLServer {
		return
	}
	name := strings.ToLower(connection.Name)
	if _, read := e.servers[name]; !read {
		settings, _ := e.config.Connection(name)
		e.servers[name] = sql.ReadServer(e.catalog.Scripts(settings, connection.Dialect), connection.Dialect)
	}
	e.servers[name].Describe(connection)
}
