package survey_test

import (
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	rt "github.com/ekos-gen/ekos-gen/generator/internal/testing/reviewtest"
)

func TestSourcesThatOnlyReadGetATable(t *testing.T) {
	call := func(method, table string) string {
		rest := k.Node{Name: "call", Type: "Rest", Settings: "<result>" + k.Tag("name", "reply") + "</result>"}.With("method", method)
		return k.Transformation(k.Input("read", "select id from src"), rest, k.Reload("write", table))
	}
	got := initialize(t, rt.Files{
		"access.ktr": k.Transformation(k.Node{Name: "Read: it", Type: "AccessInput", Settings: k.Fields("id:Integer", "name")}, k.Reload("write", "a")),
		"plugin.ktr": k.Transformation(k.Node{Name: "read", Type: "LedgerInput", Settings: k.Fields("id:Integer")}, k.Reload("write", "b")),
		"get.ktr":    call("GET", "c"),
		"post.ktr":   call("POST", "d"),
		"dbf.ktr":    k.Transformation(k.Node{Name: "read", Type: "XBaseInput"}, k.Reload("write", "e")),
	})
	got.says(`- {file: access.ktr, step: "Read: it", table: raw_sources.access__read_it}`)
	got.builds("a c b")
}
