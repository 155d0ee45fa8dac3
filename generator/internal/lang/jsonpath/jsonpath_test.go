package jsonpath_test

import (
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jsonpath"
)

func TestPathsAreCutIntoSteps(t *testing.T) {
	for text, want := range map[string]string{
		"$":                           "",
		"a.b":                         ".a|.b",
		" $.['a b'][\"c\"] ":          ".a b|.c",
		"$.a..b":                      ".a|..|.b",
		"$.[*].*[0, -1]":              "*|*|[0,-1]",
		"$[1:][:-1][1:3]":             "[1:]|[0:-1]|[1:3]",
		"$.a[?(@.k=='x y' && @.n.m)]": `.a|?k == "x y" && n.m`,
		"$[?(@.n >= 1.5)].a":          "?n >= 1.5|.a",
	} {
		path, err := jsonpath.Parse(text)
		if got := strings.Join(path.Spelled(), "|"); err != nil || got != want {
			t.Errorf("%s gives %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestOtherPathsAreGaps(t *testing.T) {
	for _, text := range []string{"", "$.", "$a", "$.a b", "$.a.length()", "$..*", "$..[0]", "$['a','b']", "$[?(@.a =~ /x/)]", "$[?(@.a == '1')]", "$[-2:-1]"} {
		if path, err := jsonpath.Parse(text); err == nil {
			t.Errorf("%q is read as %v", text, path.Spelled())
		}
	}
}
