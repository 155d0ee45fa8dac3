// Package sourcedb reads, from a live PostgreSQL or MySQL, the definitions of the objects that an estate uses, and spells
// them as DDL. It changes nothing there, and neither its DDL nor its errors hold a password.
package sourcedb

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

const (
	connectTimeout = 30 * time.Second
	header         = "-- Written by `ekos-gen catalog`, which replaces it. Commit this file.\n"
)

// Kind is a sort of object. The script has them in this order.
type Kind int

// The kinds.
const (
	Collation Kind = iota
	Sequence
	Type
	Table
	View
	Routine
	Trigger
)

var kindNames = []string{"collation", "sequence", "type", "table", "view", "routine", "trigger"}

func (k Kind) String() string { return kindNames[k] }

// object is an entry of the database's catalog.
type object struct {
	kind         Kind
	schema, name string
	// id is what its server needs to define it. variant tells apart those of one name, and is a trigger's table.
	id, variant string
}

func (o object) String() string { return o.kind.String() + " " + o.schema + "." + o.name }

func compareObjects(a, b object) int {
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.schema, b.schema), cmp.Compare(a.name, b.name), cmp.Compare(a.variant, b.variant))
}

// objectsOf reads rows of a kind, a schema, a name, an id and a variant.
func objectsOf(rows [][]string) []object {
	objects := make([]object, len(rows))
	for i, row := range rows {
		objects[i] = object{Kind(slices.Index(kindNames, row[0])), row[1], row[2], row[3], row[4]}
	}
	return objects
}

// server is a read-only session.
type server interface {
	// list gives every object of the users' schemas.
	list(ctx context.Context) (*index, error)
	// define spells an object without its secrets. The estate's writes make a table's counter matter. The text is empty
	// for an object that the session may not see.
	define(ctx context.Context, o object, isWritten bool) (string, error)
	// preamble is what the script says of the whole database.
	preamble(ctx context.Context) (string, error)
	close()
}

// Catalog is what has been read.
type Catalog struct {
	// DDL is the same for the same definitions and counters.
	DDL    string
	Counts map[Kind]int
	// Absent names the estate's tables that the database does not show. Warnings say what else the session could not see.
	Absent, Warnings []string
}

func (c *Catalog) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

// Read defines what an estate uses of a connection's database, which is at an address.
func Read(ctx context.Context, address Address, estate *link.Estate, connection *link.Connection) (*Catalog, error) {
	catalog, open := &Catalog{Counts: map[Kind]int{}}, openPostgreSQL
	if address.Dialect == ir.MySQL {
		open = openMySQL
	}
	s, err := open(ctx, address, connection, catalog)
	if err != nil {
		return nil, address.withoutPassword(err)
	}
	defer s.close()
	return catalog, address.withoutPassword(catalog.fill(ctx, s, estate, connection))
}

func (c *Catalog) fill(ctx context.Context, s server, estate *link.Estate, connection *link.Connection) error {
	listed, err := s.list(ctx)
	if err != nil {
		return err
	}
	tables, written, inSQL := estate.NamedOn(connection)
	for _, table := range tables {
		if len(listed.find(table, "")) == 0 {
			c.Absent = append(c.Absent, ir.TableName{Schema: table.Schema, Name: table.Name}.String())
		}
	}
	defined := map[object]string{}
	// Those that the estate writes come first, so that no other way to them counts.
	for _, start := range []struct {
		names     []sql.ObjectName
		isWritten bool
	}{{written, true}, {slices.Concat(tables, inSQL), false}} {
		for waiting := listed.findAll(start.names, ""); len(waiting) > 0; waiting = waiting[1:] {
			o := waiting[0]
			if _, done := defined[o]; done {
				continue
			}
			if defined[o], err = s.define(ctx, o, start.isWritten); err != nil {
				return fmt.Errorf("the %s: %w", o, err)
			}
			waiting = slices.Concat(waiting, listed.findAll(sql.ObjectNames(defined[o], connection.Kettle.Dialect), o.schema), listed.triggersOf(o))
		}
	}
	preamble, err := s.preamble(ctx)
	parts := []string{header + preamble}
	for _, o := range slices.SortedFunc(maps.Keys(defined), compareObjects) {
		if defined[o] != "" {
			parts = append(parts, defined[o])
			c.Counts[o.kind]++
		}
	}
	c.DDL = strings.Join(parts, "\n")
	slices.Sort(c.Absent)
	slices.Sort(c.Warnings)
	c.Absent, c.Warnings = slices.Compact(c.Absent), slices.Compact(c.Warnings)
	return err
}
