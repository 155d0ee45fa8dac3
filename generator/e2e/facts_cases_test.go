package e2e

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/conformance"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
)

var withFacts = flag.Bool("with-facts", false, "let TestCasesWithFacts run, which builds the cases a second time")

// TestCasesWithFacts simplifies each case by its first rows. It must then give Kettle's rows, until a later run breaks a fact.
func TestCasesWithFacts(t *testing.T) {
	if !*withFacts {
		t.Skip("needs -with-facts")
	}
	cases, ids, _ := readCases(t)
	inOneBatch(t, ids, func(selected []string) map[string][]string {
		chosen := slices.DeleteFunc(slices.Clone(cases), func(c *conformance.Case) bool { return !slices.Contains(selected, c.ID) })
		for _, c := range chosen {
			c.WithFacts = true
		}
		verdicts := map[string]conformance.Verdict{}
		for _, together := range conformance.Projects(chosen) {
			maps.Copy(verdicts, conformance.Judge(dbttest.NewProject(t), together))
		}
		problems, count := map[string][]string{}, map[conformance.Kind]int{}
		for id, got := range verdicts {
			if count[got.Kind]++; got.Kind != conformance.Match && got.Kind != conformance.Gap {
				problems[id] = []string{string(got.Kind) + ": " + got.Why}
			}
		}
		t.Logf("%d of %d match Kettle; %d gap or stopped by a fact", count[conformance.Match], len(selected), count[conformance.Gap])
		return problems
	})
}
