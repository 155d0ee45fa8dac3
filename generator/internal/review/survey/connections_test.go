package survey_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

func TestInitTellsWhichConnectionsShareATable(t *testing.T) {
	// Each connection is its type, server, database and user.
	for name, c := range map[string]struct {
		reader, writer, read, written string
		shared                        bool
	}{
		"one user":            {"POSTGRESQL h d ann", "POSTGRESQL h d ann", "t", "t", true},
		"two users":           {"POSTGRESQL h d ann", "POSTGRESQL h d bob", "t", "t", false},
		"two users, a schema": {"POSTGRESQL h d ann", "POSTGRESQL h d bob", "dwh.t", "dwh.t", true},
		"two logins":          {"MSSQL h d ann", "MSSQL h d bob", "t", "t", false},
		"two MySQL users":     {"MYSQL h d ann", "MYSQL h d bob", "t", "t", true},
		"two spellings":       {"MYSQL localhost d ann", "MYSQL 127.0.0.1 d ann", "t", "t", true},
		"named before":        {"MYSQL h a ann", "MYSQL h b ann", "b.t", "t", true},
		"named after":         {"MYSQL h a ann", "MYSQL h b ann", "t", "a.t", true},
		"another server":      {"MYSQL h a ann", "MYSQL g b ann", "b.t", "t", false},
		"another Oracle user": {"ORACLE h d ann", "ORACLE h d bob", "bob.t", "t", true},
	} {
		shared := ""
		for i, connection := range []string{c.reader, c.writer} {
			parts := strings.Fields(connection)
			shared += "<connection>" + k.Tag("name", []string{"db", "other"}[i]) + k.Tag("type", parts[0]) + k.Tag("server", parts[1]) +
				k.Tag("database", parts[2]) + k.Tag("username", parts[3]) + "</connection>"
		}
		dir := rt.Project(t, rt.Files{
			"etl/shared.xml": "<sharedobjects>" + shared + "</sharedobjects>",
			"etl/t.ktr":      k.Transformation(k.Input("read", "select id from "+c.read), k.Output("write", c.written).With("connection", "other")),
			config.FileName:  "version: 1\npackages: [{name: p, path: etl}]\n",
		})
		input := rt.Load(t, dir, builtin.Rules())
		input.Survey = true
		result := rt.Must(compile.Run(input))(t)
		tables := result.Run.Estate.Tables
		if len(tables) == 1 != c.shared || slices.ContainsFunc(tables, func(table *link.Table) bool { return len(table.Gaps) > 0 }) {
			t.Errorf("%s: %d tables, of which the first has the gaps %v", name, len(tables), tables[0].Gaps)
		}
	}
}
