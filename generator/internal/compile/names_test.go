package compile_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

const longFile = "load_the_customers_of_the_northern_region"

func silverModels(c compiled) (names []string) {
	for file := range c.Files {
		if name, ok := strings.CutSuffix(path.Base(file), ".sql"); ok && strings.HasPrefix(name, "pentaho__") {
			names = append(names, name)
		}
	}
	return names
}

func TestSilverNamesAreShortAndOutlastOtherFiles(t *testing.T) {
	files := map[string]string{longFile + ".ktr": copying("src", "a")}
	alone := silverModels(fixture{kettle: files}.compile(t))
	files["south/"+longFile+".ktr"] = copying("src", "b")
	files["load_the_customers_of_the_far_northern_region.ktr"] = copying("src", "c")
	together := silverModels(fixture{kettle: files}.compile(t))
	if len(alone) != 1 || len(together) != 3 || !slices.Contains(together, alone[0]) {
		t.Errorf("the models are %q, and beside other files %q", alone, together)
	}
	for _, name := range together {
		if len(name) > 50 {
			t.Errorf("%s has %d bytes", name, len(name))
		}
	}
}

func TestFormerNameStaysWhileTheUserMentionsIt(t *testing.T) {
	const former = "pentaho__p__" + longFile + "__read"
	for file, text := range map[string]string{
		"models/mine.sql":      "select * from {{ ref('" + former + "') }}",
		"models/exposures.yml": "exposures: [{name: board, depends_on: [\"ref('" + former + "')\"]}]",
	} {
		f := fixture{kettle: map[string]string{longFile + ".ktr": copying("src", "a")}, files: map[string]string{file: text}}
		f.compile(t).holds("gold__a.sql", "ref('"+former+"')")
	}
}

func TestLongModelIsCutIntoViews(t *testing.T) {
	steps := []k.Node{readSource}
	for i := range 100 {
		steps = append(steps, k.Filter(fmt.Sprint("drop ", i), "name", "<>", "String", fmt.Sprint("name ", i)))
	}
	c := fixture{kettle: map[string]string{"t.ktr": k.Transformation(append(steps, k.Reload("write", "a"))...)}}.compile(t)
	var all string
	for _, name := range silverModels(c) {
		text := string(c.Files["models/silver/pentaho/p/"+name+".sql"])
		if all += text; strings.Count(text, "\n") > 250 || strings.Contains(text, "materialized=") {
			t.Errorf("%s is no view, or has %d lines", name, strings.Count(text, "\n"))
		}
	}
	if filters := strings.Count(all, "'name "); filters != 100 {
		t.Errorf("the models have %d filters", filters)
	}
}
