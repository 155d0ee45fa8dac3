package xpath_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/xpath"
)

// What paths find is held by the recorded cases.

func parse(t *testing.T, loop, field string) (*xpath.Path, []xpath.Expr) {
	t.Helper()
	path, err := xpath.ParseLoop(loop)
	if err != nil {
		t.Fatal(err)
	}
	e, err := xpath.Parse(field)
	if err != nil {
		t.Fatal(err)
	}
	return path, []xpath.Expr{e}
}

func TestRefusalsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"a | b": `"|"`, "sum(a)": `"sum"`, "a[": "its end", "": "its end", "following::a": `"following"`, "position()": `"position"`, "count('a')": `")"`,
	} {
		if _, err := xpath.Parse(text); err == nil || !strings.Contains(err.Error(), "from "+want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestOnlyWhatThePathsReachIsHeld(t *testing.T) {
	for _, c := range []struct {
		loop, field string
		want        int
	}{
		{"/a/b/c", "d//e", 3}, {"/a/b/c", "../../@id", 3}, {"/a/b[@k='1']/c", ".", 3}, {"/a/b/c", "../d", 2}, {"/a/b[d]/c", ".", 2},
		{"/a/b/c[2]", ".", 2}, {"/a/b/c[position() < 3]", ".", 2}, {"/a/b/c", "preceding-sibling::c/@id", 2}, {"/a/b//c", ".", 2},
		{"/a/b/c", "..", 2}, {"/a/b/c", "/a/d", 1}, {"/a/b/c", "//@id", 1}, {"//c", ".", 1}, {"/a/b/c", "d[. = ../../../e]", 1},
	} {
		if got := xpath.Reach(parse(t, c.loop, c.field)); got != c.want {
			t.Errorf("%s with %s holds depth %d, want %d", c.loop, c.field, got, c.want)
		}
	}
}

func TestSQLRefusesWhatItCannotFollow(t *testing.T) {
	for _, c := range [][2]string{
		{"//a", "../b"}, {"/a", "../.."}, {"/a/@b", "."}, {"/a", "b/../c"}, {"/a", "//b[1]"}, {"/a", "b[c > d]"}, {"/a", "name(@b)"}, {"/a", "b[c[1]]"},
	} {
		loop, fields := parse(t, c[0], c[1])
		if plan, err := xpath.InSQL(loop, fields, false); err == nil {
			t.Errorf("%v is planned as %v", c, plan)
		}
	}
}

func TestAPlainNameUnderAnyOtherNeedsNoDefaultNamespace(t *testing.T) {
	loop, fields := parse(t, "/s:a/b", "c")
	if plan, err := xpath.InSQL(loop, fields, false); err != nil || fmt.Sprint(plan.Needs) != "[no default namespace xmlns:s]" {
		t.Errorf("got %v, %v", plan, err)
	}
}

func FuzzPath(f *testing.F) {
	for _, text := range []string{"/a//b[@c='d' and not(e)][last()]/../text()", "concat(name(..), count(*) + 1)", "ancestor::s:*/@x"} {
		f.Add(text)
	}
	document := &xpath.Node{}
	root := &xpath.Node{Kind: xpath.Element, Local: "a", Place: 1, Parent: document}
	document.Children, root.Children = []*xpath.Node{root}, []*xpath.Node{{Kind: xpath.Text, Value: "1", Place: 2, Parent: root}}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := xpath.Parse(text)
		if err != nil {
			return
		}
		if value, found := new(xpath.Evaluator).Value(e, root); !found && value != "" {
			t.Errorf("it finds nothing, and gives %q", value)
		}
		if loop, isPath := e.(*xpath.Path); isPath {
			plan, err := xpath.InSQL(loop, []xpath.Expr{e}, false)
			if xpath.Reach(loop, []xpath.Expr{e}) < 1 || err == nil && plan.Fields[0].Stage > len(plan.Stages) {
				t.Errorf("the plan is %v", plan)
			}
		}
	})
}
