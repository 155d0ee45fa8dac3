package compile_test

import (
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

func TestStepsThatStayGaps(t *testing.T) {
	other := func(fields string) k.Node { return k.Input("other", "select "+fields+" from src") }
	both := k.Node{Name: "both", Type: "Dummy"}.After("read", "other")
	keep, write := k.Select("keep", "id", "name"), k.Reload("write", "a")
	sequence := func(name, start string) k.Node {
		return k.Node{Name: name, Type: "Sequence", Settings: k.Tag("valuename", "nr") + k.Tag("use_counter", "Y") +
			k.Tag("start_at", start) + k.Tag("increment_by", "1") + k.Tag("max_value", "99")}
	}
	fuzzy := k.Node{Name: "match", Type: "FuzzyMatch", Settings: k.Tag("from", "other") + k.Tag("lookupfield", "name") +
		k.Tag("mainstreamfield", "name") + k.Tag("outputmatchfield", "match") + k.Tag("algorithm", "doublemataphone")}.After("read", "other")
	origins := k.Node{Name: "origins", Type: "SelectValues", Settings: "<fields><field><name>Origin</name><rename>name</rename></field></fields>"}
	remember := k.Script("remember", "var seen = 'none'", "var before = seen; seen = name", "before:String").With("copies", "2")
	for reason, steps := range map[string][]k.Node{
		`not all have "name" as field 3`:        {readAll, other("id, 'x' as note, name"), both, k.Select("keep", "id", "name"), write},
		`"name" is of type String in one and`:   {readAll, other("id, id as name"), both, write},
		"it adds fields at the end of each":     {readAll, other("id, name, 0 as spare"), sequence("number", "1").After("read", "other"), keep, write},
		"another start, increment or maximum":   {readAll, sequence("first", "1"), sequence("second", "2"), keep, write},
		"no SQL is known for Double Metaphone":  {readAll, other("name"), fuzzy, keep, write},
		"the Origin that Kettle notes":          {readAll, keep, {Name: "describe", Type: "StepMetastructure"}, origins, write},
		"each of its 2 copies":                  {readAll, remember, keep, write},
		`no enabled hop leads there`:            {readAll, keepSome.With("send_true_to", "read"), write},
		`the table a has no column "nr" in its`: {readAll, sequence("number", "1"), write},
	} {
		t.Run(reason, func(t *testing.T) {
			fixture{kettle: map[string]string{"load.ktr": k.Transformation(steps...)}}.compile(t).disabled("a", reason)
		})
	}
}

// The range of an assumed whole number decides which texts its column refuses. Their length has no part in that.
func TestATextIsNotBlamedForTheLimitsOfItsTarget(t *testing.T) {
	inMySQL := func(steps ...k.Node) string {
		return strings.ReplaceAll(k.Transformation(steps...), "POSTGRESQL", "MYSQL")
	}
	result := inferring(map[string]string{
		"first.ktr":  inMySQL(k.Input("read", "select upper(code) as n from t"), k.Output("write", "out").With("ignore_errors", "Y")),
		"second.ktr": inMySQL(k.Input("again", "select n + 1 as id from out where n > 5"), k.Reload("store", "a")),
	}, "adopt: [out]").compile(t)
	result.enabled("out", "a")
}
