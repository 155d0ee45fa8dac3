package e2e

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/conformance"
	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
)

const (
	casesDir = "../../testdata/conformance"
	gapsFile = casesDir + "/gaps.txt"
)

var update = flag.Bool("update", false, "rewrite gaps.txt from the verdicts of the selected cases")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readCases(t *testing.T) (cases []*conformance.Case, ids []string, gaps conformance.Gaps) {
	t.Helper()
	cases, err := conformance.Find(casesDir)
	must(t, err)
	gaps, err = conformance.ReadGaps(gapsFile)
	must(t, err)
	for _, c := range cases {
		ids = append(ids, c.ID)
	}
	return cases, ids, gaps
}

// sampled keeps every other case where EKOS_TRINO_HALF asks for that, since Trino plans each model slowly.
func sampled(t *testing.T, ids []string) (kept []string) {
	t.Helper()
	spelled := os.Getenv("EKOS_TRINO_HALF")
	if spelled == "" || !dbttest.OnTrino() {
		return ids
	}
	half, err := strconv.ParseUint(spelled, 10, 1)
	must(t, err)
	for i := int(half); i < len(ids); i += 2 {
		kept = append(kept, ids[i])
	}
	return kept
}

func TestConformance(t *testing.T) {
	cases, ids, gaps := readCases(t)
	inOneBatch(t, sampled(t, ids), func(selected []string) map[string][]string {
		chosen := slices.DeleteFunc(slices.Clone(cases), func(c *conformance.Case) bool { return !slices.Contains(selected, c.ID) })
		verdicts := map[string]conformance.Verdict{}
		for _, together := range conformance.Projects(chosen) {
			maps.Copy(verdicts, conformance.Judge(dbttest.NewProject(t), together))
		}
		if *update {
			gaps = gaps.Updated(cases, verdicts)
			must(t, gaps.Write(gapsFile))
		}
		problems, count := map[string][]string{}, map[conformance.Kind]int{}
		for _, id := range selected {
			count[verdicts[id].Kind]++
			if objection := gaps.Objection(id, verdicts[id]); objection != "" {
				problems[id] = []string{objection}
			}
		}
		t.Logf("%d of %d match Kettle; %d gap, %d wrong, %d broken",
			count[conformance.Match], len(selected), count[conformance.Gap], count[conformance.Wrong], count[conformance.Broken])
		return problems
	})
}

func TestGapListNamesOnlyCases(t *testing.T) {
	_, ids, gaps := readCases(t)
	for _, id := range gaps {
		if !slices.Contains(ids, id) {
			t.Errorf("gaps.txt lists %s, which is no case", id)
		}
	}
}

// Each fault is planted in a copy of shop_abort, whose second run fails at an Abort.
func TestPlantedFaultsAreCaught(t *testing.T) {
	if dbttest.OnTrino() {
		t.Skip("tests the judge, which is the same on both engines")
	}
	faults := map[string]struct {
		old, planted string
		kind         conformance.Kind
		why          string
	}{
		"no_fault":      {"", "", conformance.Match, ""},
		"wrong_row":     {`"24.6"`, `"24.7"`, conformance.Wrong, `amount: Kettle "24.7", dbt "24.6"`},
		"no_failure":    {", -1, 5.00,", ", 1, 5.00,", conformance.Wrong, "Kettle fails this run"},
		"early_failure": {", 2, 12.30,", ", -2, 12.30,", conformance.Broken, "run 1"},
		"unknown_step":  {"<type>Calculator</type>", "<type>Abacus</type>", conformance.Gap, "Abacus"},
	}
	root := t.TempDir()
	for name, fault := range faults {
		edit := strings.NewReplacer("shop_abort", name, fault.old, fault.planted)
		copyEdited(t, casesDir+"/shop/shop_abort", filepath.Join(root, "planted", name), edit)
	}
	cases, err := conformance.Find(root)
	must(t, err)
	verdicts := conformance.Judge(dbttest.NewProject(t), cases)
	for name, fault := range faults {
		if got := verdicts["planted/"+name]; got.Kind != fault.kind || !strings.Contains(got.Why, fault.why) {
			t.Errorf("%s: got %v, want %s with %q", name, got, fault.kind, fault.why)
		}
	}
}

func copyEdited(t *testing.T, from, to string, edit *strings.Replacer) {
	t.Helper()
	files, err := os.ReadDir(from)
	must(t, err)
	must(t, os.MkdirAll(to, 0o755))
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(from, file.Name()))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(to, file.Name()), []byte(edit.Replace(string(content))), 0o644))
	}
}
