package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Table is a table of the estate. Two names are one table if they land in the same place.
type Table struct {
	*ir.Table
	Connection *Connection
	Landing    Landing
	// SourceSchema is its schema in its own database, where that is known.
	SourceSchema  string
	InOtherSchema bool
	Settings      config.Table
	// Alias is its name in the warehouse, and Formerly its earlier ones, the latest last. SharesName is set where the
	// alias had to take in more than its own name. The planner fills them in.
	Alias      string
	Formerly   []string
	SharesName bool
	// Ejected is the name of its gold model, once that is the user's, and EjectedLoads are those of its other loads.
	Ejected      string
	EjectedLoads []string
	// TypesFrom says where its columns were read, if they are those of its copy in the warehouse.
	TypesFrom string
	// Comments and PrimaryKey are its DDL's. A configured key takes the place of that one in its schema.
	Comments   sql.Comments
	PrimaryKey []string
	// Assumed is set where its first version rests on assumptions.
	Assumed *catalog.Assumption
	// Last is its latest version.
	Last *ir.Version
	// Gaps hold for every version.
	Gaps []*diag.Gap
	// Undescribed is the gap of reading back a column that nothing describes.
	Undescribed *diag.Gap
	// Intake is the name of a table that intake lands, and Export is set for one that stands for a written file.
	Intake string
	Export *Export
	// Loads make its versions, in their order.
	Loads []*Load

	// isQualified is set where a name or a search path has given its schema, so that no user's own table can be meant.
	isQualified bool
	// mayBeIn lists the other schemas of a search path, where nothing says which has it.
	mayBeIn []string
}

// Landing is a schema of the warehouse.
type Landing struct{ Catalog, Schema string }

type identity struct{ catalog, schema, name string }

// Key is the same for all names of the table, in every run.
func (t *Table) Key() string {
	return strings.ToLower(t.Landing.Catalog + "." + t.Landing.Schema + "." + t.Name.Name)
}

// IsBuilt reports whether dbt builds the table.
func (t *Table) IsBuilt() bool { return t.Last.Write != nil }

// Landed says where to look for the table's landed rows.
func (t *Table) Landed() project.Landed {
	return project.Landed{
		Catalog: t.Landing.Catalog, Schema: t.Landing.Schema, Name: t.Name.Name,
		SourceSchema: t.SourceSchema, Model: t.Settings.Model, Source: t.Settings.Source,
	}
}

// AddGap records, once, why no version of the table can be trusted.
func (t *Table) AddGap(gap *diag.Gap) {
	if !slices.ContainsFunc(t.Gaps, func(other *diag.Gap) bool { return other.String() == gap.String() }) {
		t.Gaps = append(t.Gaps, gap)
	}
}

// Resolve finds the table of a name, given the connection as the naming file defines it.
func (e *Estate) Resolve(defined *kettle.Connection, name ir.TableName) *Table {
	connection := e.Use(defined)
	if path := name.Path(); path != nil {
		defined, name.Schema = new(*defined), ""
		defined.SearchPath = path
	}
	var mayBeIn []string
	isQualified := name.Schema != "" || defined.SearchPath != nil
	if name.Schema == "" {
		name.Schema, mayBeIn = e.schemaOf(defined, name.Name)
	}
	usualSchema := defaultSchema(&defined.Connection)
	schema := cmp.Or(name.Schema, usualSchema)
	isDefault := name.Schema == "" || strings.EqualFold(name.Schema, usualSchema)
	if isDefault && !isQualified {
		name.Schema = ""
	}
	landing, mapped := e.landing(connection, schema, isDefault)
	key := identity{strings.ToLower(landing.Catalog), strings.ToLower(landing.Schema), strings.ToLower(name.Name)}
	table := e.byLanding[key]
	if table == nil {
		if isDefault {
			name.Schema = ""
		}
		table = &Table{Table: &ir.Table{Name: name}, Connection: connection, Landing: landing, SourceSchema: schema, InOtherSchema: !isDefault}
		table.Last = &ir.Version{Table: table.Table, Schema: &ir.Schema{}}
		e.Tables, e.byLanding[key], e.byTable[table.Table] = append(e.Tables, table), table, table
		e.byName[key.name], table.mayBeIn = append(e.byName[key.name], table), mayBeIn
		if strings.ContainsFunc(name.Name, func(r rune) bool { return r == '"' || unicode.IsControl(r) }) {
			table.AddGap(diag.Construct.Gapf("dbt cannot quote the table name %q", name.Name))
		}
	}
	if !mapped && table.Connection == connection && schema != "" && !strings.EqualFold(schema, cmp.Or(table.SourceSchema, schema)) {
		table.AddGap(AmbiguousTable.Gapf("%s.%s and %s.%s would both land in %s: map their schemas under the schemas of the connection %q",
			table.SourceSchema, name.Name, schema, name.Name, landing.Schema, defined.Name).Needing(defined.Name))
	}
	table.SourceSchema, table.isQualified = cmp.Or(table.SourceSchema, schema), table.isQualified || isQualified
	if !table.IsBuilt() && (!table.Last.Schema.Closed || table.TypesFrom != "") {
		for _, other := range e.otherNames(connection, &defined.Connection, connection.landing()) {
			e.describe(table, other, &other.Kettle.Connection, name)
		}
		if landing != connection.landing() {
			for _, other := range e.otherNames(connection, &defined.Connection, landing) {
				e.describe(table, other, &other.Kettle.Connection, name)
			}
		}
		e.describe(table, connection, &defined.Connection, name)
	}
	return table
}

// describe gives a table the columns and settings that one of its connections has for it.
func (e *Estate) describe(table *Table, connection *Connection, defined *ir.Connection, name ir.TableName) {
	table.configure(connection.Settings, name)
	schema := e.catalog.Schema(defined, name, defaultSchema(defined))
	switch {
	case len(schema.Columns) > 0:
		table.TypesFrom, table.Assumed = "", nil
		table.Comments, table.PrimaryKey = e.catalog.Comments(defined, name, defaultSchema(defined)), schema.Key
	case len(table.Last.Schema.Columns) > 0 && table.TypesFrom == "":
		schema = *table.Last.Schema
	default:
		schema, table.TypesFrom = e.catalog.Landed(table.Name, table.Landed(), defined.Dialect)
		if table.Assumed = nil; !schema.Closed && e.Assume != nil {
			table.Assumed = e.Assume(table)
		}
		if table.Assumed != nil {
			schema, table.TypesFrom = table.Assumed.Extend(schema, table.Name), catalog.FromEvidence
		}
	}
	if key := table.Settings.Key; len(key) > 0 {
		schema.Key = key
	}
	schema.Order = table.Settings.Order
	for _, column := range slices.Concat(table.Settings.Key, table.Settings.Order) {
		if _, exists := schema.Column(column); schema.Closed && !exists {
			table.AddGap(diag.UnknownType.Gapf("the configuration names the column %s, which %s does not have", column, table.Name))
			schema.Key, schema.Order = nil, nil
		}
	}
	schema.View = cmp.Or(e.viewOf(table, defined, name), schema.View, table.Last.Schema.View)
	*table.Last.Schema = schema
}

// configure gives a table the settings that a connection has for it.
func (t *Table) configure(connection config.Connection, name ir.TableName) {
	names := func(spelled string) bool {
		return strings.EqualFold(spelled, name.Name) || strings.EqualFold(spelled, t.SourceSchema+"."+name.Name)
	}
	t.Adopted = t.Adopted || slices.ContainsFunc(connection.Adopt, names)
	chosen := ""
	for _, spelled := range slices.Sorted(maps.Keys(connection.Tables)) {
		// A name with its schema beats the bare name.
		if names(spelled) && len(spelled) >= len(chosen) {
			chosen = spelled
			t.Settings = connection.Tables[spelled]
		}
	}
}

// IsLeftToPentaho reports whether the user has said that Pentaho still writes the table.
func (t *Table) IsLeftToPentaho() bool { return t.Settings.WrittenBy == "pentaho" }
