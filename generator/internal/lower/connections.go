package lower

import (
	"cmp"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// connections are those that one run of a file can use, by their names in lower case.
type connections struct {
	defined  map[string]*kettle.Connection
	forRules map[string]*ir.Connection
}

func (l *Lowerer) connectionsOf(instance *Instance) connections {
	all := connections{defined: map[string]*kettle.Connection{}, forRules: map[string]*ir.Connection{}}
	expand := func(text string) string { return instance.Variables.Template(text).String() }
	add := func(spelled string, connection kettle.Connection) {
		settings, _ := l.config.Connection(connection.Name)
		connection.Dialect, connection.Collation = cmp.Or(settings.Dialect, connection.Dialect), settings.Collation
		for _, name := range []string{spelled, connection.Name} {
			all.defined[strings.ToLower(name)], all.forRules[strings.ToLower(name)] = &connection, &connection.Connection
		}
	}
	for name, settings := range l.config.Connections {
		if settings.Dialect != "" {
			add(name, kettle.Connection{Connection: ir.Connection{Name: name}})
		}
	}
	for _, listed := range instance.File.Connections {
		connection := *listed
		connection.Name, connection.Database = expand(listed.Name), expand(listed.Database)
		connection.Server, connection.Port = expand(listed.Server), expand(listed.Port)
		add(listed.Name, connection)
	}
	return all
}

// find returns a connection's definition, or a generic stand-in and false.
func (c connections) find(name string) (*kettle.Connection, bool) {
	if defined := c.defined[strings.ToLower(name)]; defined != nil {
		return defined, true
	}
	return &kettle.Connection{Connection: ir.Connection{Name: name, Dialect: ir.Generic}}, false
}
