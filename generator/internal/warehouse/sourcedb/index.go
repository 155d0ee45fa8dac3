package sourcedb

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
)

// index finds the objects that a name may mean.
type index struct {
	// byName has a trigger under the name of its table. The names are in lower case.
	byName map[string][]object
	// bare lists the schemas in which a name without one is sought. With anySchema, the others are sought after those.
	bare      []string
	anySchema bool
}

func newIndex(objects []object, bare []string, anySchema bool) *index {
	x := &index{map[string][]object{}, bare, anySchema}
	for _, o := range objects {
		name := strings.ToLower(o.name)
		if o.kind == Trigger {
			name = strings.ToLower(o.variant)
		}
		x.byName[name] = append(x.byName[name], o)
	}
	return x
}

func (x *index) findAll(names []sql.ObjectName, within string) (found []object) {
	for _, name := range names {
		found = append(found, x.find(name, within)...)
	}
	return found
}

// find is for a name in the estate, or within a definition of some schema. An exact spelling beats any other.
func (x *index) find(name sql.ObjectName, within string) []object {
	fitting := where(x.byName[strings.ToLower(name.Name)], func(o object) bool {
		return name.IsTable && (o.kind == Table || o.kind == View) || name.IsCall && o.kind == Routine || !name.IsTable && o.kind < Table
	})
	in := func(schemas ...string) []object {
		return where(fitting, func(o object) bool { return containsFold(schemas, o.schema) })
	}
	found := in(name.Schema)
	// The estate gives a bare name the first schema of its search path, for want of knowing better.
	if len(found) == 0 && (name.Schema == "" || containsFold(x.bare, name.Schema)) {
		found = in(append([]string{within}, x.bare...)...)
	}
	if len(found) == 0 && name.Schema == "" && x.anySchema {
		found = fitting
	}
	for _, spelling := range []string{name.Name, strings.ToLower(name.Name)} {
		if exact := where(found, func(o object) bool { return o.name == spelling }); len(exact) > 0 {
			return exact
		}
	}
	return found
}

func (x *index) triggersOf(table object) []object {
	return where(x.byName[strings.ToLower(table.name)], func(o object) bool {
		return o.kind == Trigger && (table.kind == Table || table.kind == View) && o.schema == table.schema && o.variant == table.name
	})
}

func where(objects []object, keep func(object) bool) []object {
	return slices.DeleteFunc(slices.Clone(objects), func(o object) bool { return !keep(o) })
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
