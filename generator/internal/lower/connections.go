package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/kettle"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// connections are those that one run of a file can use, by their names in lower case.
type connections struct {
	defined  map[string]*kettle.Connection
	forRules map[string]*ir.Connection
	// expanded holds the values of the texts that have variables.
	expanded []string
}

// connectionsOf keeps its last answer for each file, which most often holds for the next entry or run.
func (l *Lowerer) connectionsOf(instance *Instance) connections {
	var expanded []string
	for _, listed := range instance.File.Connections {
		for _, text := range addressOf(listed) {
			if strings.ContainsAny(*text, "$%") {
				expanded = append(expanded, instance.Variables.Template(*text).String())
			}
		}
	}
	all, known := l.connections[instance.File]
	if !known || !slices.Equal(all.expanded, expanded) {
		all = l.expandConnections(instance)
		all.expanded = expanded
		l.connections[instance.File] = all
	}
	return all
}

func addressOf(c *kettle.Connection) [4]*string {
	return [4]*string{&c.Name, &c.Database, &c.Server, &c.Port}
}

func (l *Lowerer) expandConnections(instance *Instance) connections {
	all := connections{defined: map[string]*kettle.Connection{}, forRules: map[string]*ir.Connection{}}
	add := func(spelled string, connection kettle.Connection) {
		settings, _ := l.config.Connection(connection.Name)
		connection.Dialect, connection.Collation = cmp.Or(settings.Dialect, connection.Dialect), settings.Collation
		for _, name := range []string{strings.ToLower(spelled), strings.ToLower(connection.Name)} {
			all.defined[name], all.forRules[name] = &connection, &connection.Connection
		}
	}
	for name, settings := range l.config.Connections {
		if settings.Dialect != "" {
			add(name, kettle.Connection{Connection: ir.Connection{Name: name}})
		}
	}
	for _, listed := range instance.File.Connections {
		connection := *listed
		for _, text := range addressOf(&connection) {
			if strings.ContainsAny(*text, "$%") {
				*text = instance.Variables.Template(*text).String()
			}
		}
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
