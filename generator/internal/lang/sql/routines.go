package sql

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Routines are the stored procedures and functions of a database, at some point of a run. They never change.
type Routines struct {
	earlier *Routines
	byName  map[string][]*syntax.RoutineText
}

// With gives the routines once a script has run. The receiver may be nil.
func (r *Routines) With(script ir.Template, dialect ir.Dialect) *Routines {
	text := strings.ToLower(script.String())
	if !slices.ContainsFunc([]string{"proc", "function", "package"}, func(word string) bool { return strings.Contains(text, word) }) {
		return r
	}
	return r.with(syntax.RoutinesIn(script, dialect))
}

func (r *Routines) with(defined []*syntax.RoutineText) *Routines {
	if len(defined) == 0 {
		return r
	}
	later := &Routines{earlier: r, byName: map[string][]*syntax.RoutineText{}}
	for _, text := range defined {
		later.byName[text.Name] = append(later.byName[text.Name], text)
	}
	return later
}

// Defines reports whether there is a routine of some name.
func (r *Routines) Defines(name string) bool {
	return r != nil && (r.byName[strings.ToLower(name)] != nil || r.earlier.Defines(name))
}

func routinesOf(connection *ir.Connection) *Routines {
	routines, _ := connection.Routines.(*Routines)
	return routines
}

// named lists the routines that a name may mean: overloads, and those of several schemas. The name may start with its schema.
func (r *Routines) named(qualified string, dialect ir.Dialect) (found []*syntax.Routine) {
	parts := strings.Split(strings.ToLower(qualified), ".")
	name, schema := parts[len(parts)-1], ""
	if len(parts) > 1 {
		schema = parts[len(parts)-2]
	}
	var texts []*syntax.RoutineText
	for at := r; at != nil; at = at.earlier {
		for _, text := range slices.Backward(at.byName[name]) {
			replaces := func(later *syntax.RoutineText) bool { return isRedefinition(later, text, dialect) }
			if (schema == "" || text.Schema == "" || text.Schema == schema) && !slices.ContainsFunc(texts, replaces) {
				texts = append(texts, text)
			}
		}
	}
	isExact := func(text *syntax.RoutineText) bool {
		return text.Schema == schema || schema == "" && isDefaultSchema(text.Schema)
	}
	for _, text := range texts {
		if isExact(text) || !slices.ContainsFunc(texts, isExact) {
			found = append(found, text.Parse())
		}
	}
	return found
}

func isDefaultSchema(schema string) bool {
	return schema == "" || schema == "public" || schema == "dbo"
}

func isRedefinition(later, earlier *syntax.RoutineText, dialect ir.Dialect) bool {
	if later.Schema != earlier.Schema && !(isDefaultSchema(later.Schema) && isDefaultSchema(earlier.Schema)) {
		return false
	}
	if dialect == ir.MySQL || dialect == ir.SQLServer || dialect == ir.Oracle && later.Schema == "" {
		return later.Parse().IsFunction == earlier.Parse().IsFunction
	}
	return slices.EqualFunc(later.Parse().Parameters, earlier.Parse().Parameters, func(a, b *syntax.Declaration) bool {
		return a.Type.Name == b.Type.Name && a.LikeColumn == b.LikeColumn
	})
}
