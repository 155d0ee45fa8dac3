package e2e

import (
	"strings"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// A column that the owner adds to the select is loaded or refused, and never left out.
func ejectedLoadGainsColumn(s *scenario) {
	s.ddl(sourceTable, "@log (id integer, v varchar(5), note varchar(5))")
	s.transformation("add", readSource, k.Upsert("out", "@log", "id", "v"))
	s.source("(1, 'a')")
	s.generate()
	if out := s.project.Generator("eject", s.spell("@log")); out.ExitCode != 0 {
		s.errorf("eject exited with %d:\n%s", out.ExitCode, out.Text)
	}
	edit := func(old, edited string) {
		model := "models/gold/ejected/" + s.id + "/" + s.gold("@log") + ".sql"
		s.project.Write(model, strings.Replace(s.project.Read(model), old, edited, 1))
	}
	edit(" as v", " as v, 'mine' as note")
	s.fails(invocation{}, "selects the column note, which it would not load")
	edit("'update': ['v']", "'update': ['v', 'note']")
	s.build()
	s.want("id, v, note from gold.@log", "1 | a | mine")
}

// Kettle would not find the rounded key, and would insert the row every night.
func roundedKeyIsRefused(s *scenario) {
	s.ddl("@src (id numeric(5,1), v varchar(5))", logTable)
	s.transformation("add", readSource, k.Upsert("out", "@log", "id", "v"))
	firstNight(s, "(1.0, 'a')")
	s.source("(1.0, 'b'), (2.5, 'c')")
	s.fails(invocation{}, "cannot store a key exactly in id")
	s.want("id, v from gold.@log", "1 | a")
}

func earlierRowAfterAChangeIsRefused(s *scenario) {
	s.ddl("@src (line integer primary key, id integer, v varchar(20), day date)", dimensionTable)
	dated := k.Dimension("out", "@dim", "id", "v")
	dated.Settings = strings.Replace(dated.Settings, "<name/>", k.Tag("name", "day"), 1)
	s.transformation("dim", "select id, v, day from @src order by line", dated)
	const source = "@src (line, id, v, day)"
	s.land(source, "(1, 1, 'a', date '2024-01-01')")
	s.generate()
	s.build()
	s.land(source, "(1, 1, 'b', date '2024-03-01'), (2, 1, 'c', date '2024-02-01')")
	s.fails(invocation{}, "the batch has a row for another of its versions")
	s.want(versions, "1 | 1 | 1 | a")
}

// The third row would find the version that the cache holds for its spelling, which the second has closed.
func staleSpellingIsRefused(s *scenario) {
	s.ddl("@src (id integer primary key, code varchar(5), v varchar(20))", "@dim ("+versionColumns+`, code varchar(5) collate "case-insensitive", v varchar(20))`)
	s.transformation("dim", "select code, v from @src order by id", k.Dimension("out", "@dim", "code", "v"))
	const source = "@src (id, code, v)"
	s.land(source, "(1, 'ann', 'a')")
	s.generate()
	s.build()
	s.land(source, "(1, 'ann', 'a'), (2, 'ANN', 'b'), (3, 'ann', 'b')")
	s.fails(invocation{}, "under one spelling of its key")
	s.want("tk, code, v from gold.@dim where tk > 0", "1 | ann | a")
}
