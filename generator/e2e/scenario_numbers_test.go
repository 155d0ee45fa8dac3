package e2e

import k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"

// numberedLog appends the source's texts to the log, under the numbers of a sequence that starts at 10.
func numberedLog(s *scenario) {
	s.ddl(sourceTable, logTable+"; create sequence @numbers start 10")
	s.transformation("add", "select nextval('@numbers') as id, v from @src order by v", k.Output("out", "@log"))
	s.job("nightly", "add.ktr")
}

const numberedRows = "id, v from gold.@log"

// The sequence has given up one number when the load fails, and a second row arrives before the retry.
func retryOutrunsSequence(s *scenario) {
	numberedLog(s)
	s.source("(1, 'a')")
	s.generate()
	s.fails(invocation{group: toBeRetried, troubled: s.gold("@log")}, "passing trouble")
	s.source("(1, 'a'), (2, 'b')")
	s.succeeds(invocation{command: "retry"})
	s.source("(3, 'c')")
	s.build()
	s.want(numberedRows, "10 | a", "11 | c")
}

// The DDL does not say that Pentaho has drawn from the sequence.
func adoptedNumbersRepeated(s *scenario) {
	numberedLog(s)
	s.adopted = []string{s.spell("@log")}
	s.land("@log (id, v)", "(10, 'old')")
	s.source("(1, 'a')")
	s.generate()
	s.fails(invocation{}, "number_given_twice")
	s.wantNoRows("gold.@log")
}
