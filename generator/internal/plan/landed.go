package plan

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/project"
)

// findLandedTables looks for each table's landed rows in the project: the user's own mapping, else the model
// <schema>__<table>, else a declared source. Any other table gets a generated source when it is read.
func (p *planner) findLandedTables() {
	p.landed = map[*link.Table]Place{}
	models := map[string]bool{}
	for _, model := range p.project.Models {
		models[model.Name] = !model.Disabled
	}
	claims := map[string]*link.Table{}
	for _, table := range p.estate.Tables {
		if table.IsBuilt() && !table.Adopted {
			continue
		}
		if table.Ejected != "" && !table.IsBuilt() {
			p.landed[table] = Place{Model: table.Ejected}
			continue
		}
		if table.Settings.Model != "" || table.Settings.Source != "" {
			p.landed[table] = p.mapped(table, models)
			continue
		}
		for _, schema := range []string{table.Landing.Schema, table.SourceSchema} {
			name := naming.Identifier(schema) + "__" + naming.Identifier(table.Name.Name)
			if !models[name] {
				continue
			}
			if other := claims[name]; other != nil {
				gap := link.AmbiguousTable.Gapf("the model %s could hold %s or %s: say which under the connection's tables",
					name, other.Name, table.Name).Needing(other.Name.String(), table.Name.String())
				other.Gaps, table.Gaps = append(other.Gaps, gap), append(table.Gaps, gap)
			}
			claims[name], p.landed[table] = table, Place{Model: name}
			break
		}
		if _, found := p.landed[table]; !found {
			p.findDeclaredSource(table)
		}
	}
}

func (p *planner) mapped(table *link.Table, models map[string]bool) Place {
	place := Place{Model: table.Settings.Model}
	place.Source, place.Table, _ = strings.Cut(table.Settings.Source, ".")
	if !models[place.Model] && !slices.ContainsFunc(p.project.Sources, func(source project.Source) bool {
		return source.SourceName == place.Source && source.TableName == place.Table
	}) {
		missing := table.Settings.Model + table.Settings.Source
		table.Gaps = append(table.Gaps, missingRelation.Gapf("%s is mapped to %s, which the project does not have", table.Name, missing).Needing(missing))
	}
	return place
}

var missingRelation = diag.Define(diag.Code{
	ID: "G014", Title: "mapped relation is missing", Cause: diag.NeedsInput,
	Doc:     "The configuration maps a table to a model or a source that the dbt project does not have, or has disabled.",
	Example: "`tables: {orders: {model: stg_order}}`, where the model is `stg_orders`.",
})

func (p *planner) findDeclaredSource(table *link.Table) {
	landing := table.Landing
	for _, source := range p.project.Sources {
		if strings.EqualFold(source.Schema, landing.Schema) && strings.EqualFold(source.Identifier, table.Name.Name) &&
			(landing.Catalog == "" || strings.EqualFold(source.Catalog, landing.Catalog)) {
			p.landed[table] = Place{Source: source.SourceName, Table: source.TableName}
			return
		}
	}
}

func (p *planner) addSource(table *link.Table) Place {
	landing := table.Landing
	source := Source{Catalog: landing.Catalog, Schema: landing.Schema, Identifier: naming.Folded(table.Name.Name)}
	source.Source = "pentaho_" + strings.TrimPrefix(naming.Identifier(landing.Catalog)+"_"+naming.Identifier(landing.Schema), "_")
	if source.Table = naming.Identifier(source.Identifier); source.Table != source.Identifier {
		source.Table += "_" + naming.Digest(source.Identifier)
	}
	p.Sources = append(p.Sources, source)
	return source.Place
}
