package sql

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Routines are the stored procedures and functions of a database, at some point of a run. They never change.
type Routines struct {
	earlier *Routines
	byName  map[string][]*syntax.RoutineText
	// sessionTables are Oracle's global temporary tables, which routines use as their own.
	sessionTables []string
}

var sessionTable = regexp.MustCompile(`create\s+global\s+temporary\s+table\s+(?:[\w"]+\.)?"?([\w$#]+)`)

// With gives the routines once a script has run. The receiver may be nil.
// Redact cuts the secrets out of a routine, and is nil for a script that holds none.
func (r *Routines) With(script ir.Template, dialect ir.Dialect, redact func(string) string) *Routines {
	text := strings.ToLower(script.String())
	if dialect == ir.Oracle {
		for _, match := range sessionTable.FindAllStringSubmatch(text, -1) {
			r = &Routines{earlier: r, sessionTables: match[1:]}
		}
	}
	if !slices.ContainsFunc([]string{"proc", "function", "package"}, func(word string) bool { return strings.Contains(text, word) }) {
		return r
	}
	return r.with(syntax.RoutinesIn(script, dialect, redact))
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

// Since lists, in lower case, the names of the routines that have been defined since an earlier point.
func (r *Routines) Since(earlier *Routines) (names []string) {
	for ; r != nil && r != earlier; r = r.earlier {
		names = append(names, slices.Sorted(maps.Keys(r.byName))...)
	}
	return names
}

// Agrees reports whether a name means the same at another point, or means nothing at one of the two.
func (r *Routines) Agrees(other *Routines, name string, connection *ir.Connection) bool {
	own, others := r.texts("", name, connection), other.texts("", name, connection)
	within := func(some, all []*syntax.RoutineText) bool {
		return !slices.ContainsFunc(some, func(text *syntax.RoutineText) bool {
			return !slices.ContainsFunc(all, func(same *syntax.RoutineText) bool { return same.Digest == text.Digest })
		})
	}
	return within(own, others) || within(others, own)
}

func routinesOf(connection *ir.Connection) *Routines {
	routines, _ := connection.Routines.(*Routines)
	return routines
}

// named lists the routines that a name may mean: overloads, and those of several schemas. The name may start with its schema.
func (r *Routines) named(qualified string, dialect ir.Dialect) (found []*syntax.Routine) {
	parts := strings.Split("."+qualified, ".")
	for _, text := range r.texts(parts[len(parts)-2], parts[len(parts)-1], &ir.Connection{Dialect: dialect}) {
		found = append(found, text.Parse())
	}
	return found
}

func (r *Routines) texts(schema, name string, connection *ir.Connection) (texts []*syntax.RoutineText) {
	schema, name = strings.ToLower(schema), strings.ToLower(name)
	isHome := func(schema string) bool {
		return isDefaultSchema(schema) || connection.Dialect == ir.MySQL && strings.EqualFold(schema, connection.Database)
	}
	for at := r; at != nil; at = at.earlier {
		for _, text := range slices.Backward(at.byName[name]) {
			replaces := func(later *syntax.RoutineText) bool {
				return (later.Schema == text.Schema || isHome(later.Schema) && isHome(text.Schema)) && isRedefinition(later, text, connection.Dialect)
			}
			if (schema == "" || text.Schema == "" || text.Schema == schema) && !slices.ContainsFunc(texts, replaces) {
				texts = append(texts, text)
			}
		}
	}
	isElsewhere := func(text *syntax.RoutineText) bool {
		return text.Schema != schema && !(isHome(schema) && isHome(text.Schema))
	}
	if exact := slices.DeleteFunc(slices.Clone(texts), isElsewhere); len(exact) > 0 {
		return exact
	}
	return texts
}

// sessionTableAmong gives the name of a global temporary table among some, or "".
func (r *Routines) sessionTableAmong(tables []*syntax.Table) string {
	for ; r != nil; r = r.earlier {
		for _, table := range tables {
			if slices.Contains(r.sessionTables, strings.ToLower(table.Name)) {
				return table.Name
			}
		}
	}
	return ""
}

func isDefaultSchema(schema string) bool {
	return schema == "" || schema == "public" || schema == "dbo"
}

func isRedefinition(later, earlier *syntax.RoutineText, dialect ir.Dialect) bool {
	if dialect == ir.MySQL || dialect == ir.SQLServer || dialect == ir.Oracle && later.Schema == "" {
		return later.Parse().IsFunction == earlier.Parse().IsFunction
	}
	return slices.EqualFunc(later.Parse().Parameters, earlier.Parse().Parameters, func(a, b *syntax.Declaration) bool {
		return a.Type.Name == b.Type.Name && a.LikeColumn == b.LikeColumn
	})
}
