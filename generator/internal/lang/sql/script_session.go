package sql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// followSession gives each statement what the earlier ones have set up on a connection. A second call changes nothing.
func (s *Script) followSession(connection *ir.Connection) {
	var schema string
	var longestList int64
	for _, statement := range s.statements {
		switch action := statement.Action.(type) {
		case *syntax.Use:
			var err error
			if schema, err = schemaUsed(action, statement.Uses, connection); err != nil {
				s.gap, s.writesAny = cmp.Or(s.gap, err), true
			}
		case *syntax.ListLimit:
			longestList = action.Bytes
		case *syntax.Create:
			if action.Stored != nil {
				action.Stored.Schema = schema
			}
			// A table is made in the first schema of a path.
			if path := (ir.TableName{Schema: schema}).Path(); path != nil {
				statement.Targets[0].Schema = cmp.Or(statement.Targets[0].Schema, path[0])
			}
		case *syntax.Rename:
			if (ir.TableName{Schema: schema}).Path() != nil && statement.Targets[1].Schema == "" {
				s.gap = cmp.Or(s.gap, error(scalar.Untranslated.Gapf("renaming a table that is found by a search path of several schemas is not translated")))
			}
		}
		statement.LongestList = longestList
		names := slices.Concat(statement.Targets, statement.Uses.Tables)
		for _, object := range statement.Uses.Objects {
			names = append(names, object.Table)
		}
		for _, name := range names {
			if !name.OfFunction {
				name.Schema = cmp.Or(name.Schema, schema)
			}
		}
	}
}

// schemaUsed gives the schema of bare names after a USE, or "" for the connection's own. The error is a gap.
func schemaUsed(use *syntax.Use, uses syntax.Uses, connection *ir.Connection) (string, error) {
	_, missing := ir.Template(uses.Fixed).Resolved()
	schema, namesDatabase := ir.OnPath(use.Path), connection.Dialect == ir.MySQL || connection.Dialect == ir.SQLServer
	switch {
	case namesDatabase && strings.EqualFold(schema, connection.Database):
		return "", nil
	case missing != nil:
		return "", missing
	case namesDatabase && variable.MatchString(connection.Database):
		unset := strings.Trim(variable.FindString(connection.Database), "${}%")
		return "", diag.UnknownVariable.Gapf("the variable %s has no value, so %s may or may not be the connection's own database", unset, schema).Needing(unset)
	case connection.Dialect == ir.SQLServer:
		return "", scalar.Untranslated.Gapf("a USE of %s, which is not the connection's database, is not translated", schema)
	}
	return schema, nil
}

// Objects lists what the script does to sequences, schemas and the tables that refer to others.
func (s *Script) Objects(connection *ir.Connection) (objects []ir.ObjectUse) {
	s.followSession(connection)
	for _, statement := range s.statements {
		objects = append(objects, objectsOf(statement.Uses, connection)...)
	}
	return objects
}

// Objects lists the sequences from which the query draws.
func (q *Query) Objects(connection *ir.Connection) []ir.ObjectUse {
	return objectsOf(q.uses, connection)
}

func objectsOf(uses syntax.Uses, connection *ir.Connection) (objects []ir.ObjectUse) {
	for _, object := range uses.Objects {
		if !isUnnamed(object.Table) {
			objects = append(objects, ir.ObjectUse{Verb: object.Verb, Name: ir.TableName{Connection: connection.Name, Schema: object.Schema, Name: object.Name}})
		}
	}
	return objects
}
