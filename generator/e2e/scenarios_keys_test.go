package e2e

import (
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// An earlier entry loads the parent, and PostgreSQL refuses a row whose v it lacks. A null refers to nothing.
func orphanFailsItsLoad(write k.Node) func(*scenario) {
	return func(s *scenario) {
		s.ddl(sourceTable, "@kinds (v varchar(20) primary key)", "@known (v varchar(20))",
			"@dim (tk serial primary key, version integer, date_from timestamp, date_to timestamp, id integer, v varchar(20) references @kinds)")
		s.transformation("kinds", "select v from @known", k.Upsert("out", "@kinds", "v"))
		s.transformation("add", readSource, write)
		s.job("nightly", "kinds.ktr", "add.ktr")
		s.land("@known (v)", "('a')")
		firstNight(s, "(1, 'a'), (2, null)")
		s.source("(3, 'a'), (4, 'b')")
		s.fails(invocation{}, "Got 1 result")
		s.want("id from gold.@dim where id > 0", "1", "2")
		s.land("@known (v)", "('b')")
		s.build()
		s.want("tk, id from gold.@dim where id > 0", "1 | 1", "2 | 2", "3 | 3", "4 | 4")
	}
}
