package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// connections are those that one run of a file can use, by their names in lower case.
type connections struct {
	defined  map[string]*kettle.Connection
	forRules map[string]*ir.Connection
}

// openConnection is a connection as a run sees it. It serves any other run in which its texts expand to the same values.
type openConnection struct {
	*kettle.Connection
	// expanded holds the values of the texts that have variables.
	expanded map[string]string
}

func (l *Lowerer) connectionsOf(instance *Instance) connections {
	count := len(instance.File.Connections)
	all := connections{make(map[string]*kettle.Connection, count), make(map[string]*ir.Connection, count)}
	add := func(spelled string, connection *kettle.Connection) {
		instance.Estate.DescribeServer(&connection.Connection)
		connection.Routines = instance.Estate.Routines(&connection.Connection)
		for _, name := range slices.Compact([]string{spelled, connection.Name}) {
			name = strings.ToLower(name)
			all.defined[name], all.forRules[name] = connection, &connection.Connection
		}
	}
	for name, settings := range l.config.Connections {
		if settings.Dialect != "" {
			add(name, l.configured(kettle.Connection{Connection: ir.Connection{Name: name}}))
		}
	}
	for _, listed := range instance.File.Connections {
		add(listed.Name, l.open(listed, instance.Variables))
	}
	return all
}

// open keeps its last answer for each connection, since all the files of a package list the shared ones.
func (l *Lowerer) open(listed *kettle.Connection, variables rules.Variables) *kettle.Connection {
	last, holds := l.connections[listed]
	for text, value := range last.expanded {
		holds = holds && variables.Template(text).Fix() == value
	}
	if holds {
		return last.Connection
	}
	expanded := map[string]string{}
	connection := l.configured(listed.Expanded(func(text string) string {
		if !strings.ContainsAny(text, "$%") {
			return text
		}
		expanded[text] = variables.Template(text).Fix()
		return expanded[text]
	}))
	l.connections[listed] = openConnection{connection, expanded}
	return connection
}

// configured gives a connection what the configuration says of it, and what its session sets.
func (l *Lowerer) configured(connection kettle.Connection) *kettle.Connection {
	settings, _ := l.config.Connection(connection.Name)
	connection.Dialect, connection.Collation = cmp.Or(settings.Dialect, connection.Dialect), settings.Collation
	openSession(&connection, settings.IgnoreOptions, l.config.Kettle.TimeZone)
	return &connection
}

// find returns a connection's definition, or a generic stand-in and false.
func (c connections) find(name string) (*kettle.Connection, bool) {
	if defined := c.defined[strings.ToLower(name)]; defined != nil {
		return defined, true
	}
	return &kettle.Connection{Connection: ir.Connection{Name: name, Dialect: ir.Generic}}, false
}
