package packs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
	"github.com/ekos-gen/ekos-gen/rules/serve/wire"
)

// flowWithLaterFields is a step after a Table input, in which each field that revision 0 lacks is set.
func flowWithLaterFields() *rules.Flow {
	column := ir.TableColumn{Name: "id", Collation: ir.CaseSensitive, Storage: ir.Storage{Form: ir.Year}}
	schema := &ir.Schema{Columns: []ir.TableColumn{column}, Checks: []string{"id > 0"}, ForeignKeys: []ir.ForeignKey{{Table: "t"}}, Unindexed: []string{"id"}}
	version := &ir.Version{Schema: schema, Settled: true, Write: &ir.Write{History: &ir.History{}}}
	origin := &ir.Origin{Callers: []string{"job.kjb"}, Gap: &diag.Gap{Missing: "id", Columns: []diag.Column{{Name: "id"}}}}
	return &rules.Flow{
		Step: &rules.Step{
			Values:      value.Env{Settings: value.DefaultSettings(), ForEachRow: true},
			Connections: map[string]*ir.Connection{"db": {Options: map[string]string{"ssl": "true"}, UsesJTDS: true, LongestList: 1024, Server: ir.MySQL8Server}},
		},
		Input: ir.Stream{Rows: &ir.Named{Input: &ir.Scan{Version: version}, Origin: origin}},
	}
}

func TestAnEarlierPackIsSentOnlyTheLaterFieldsThatItsStepNeeds(t *testing.T) {
	const ofTables = "Checks Collation ForeignKeys LongestList Options Server Settled Storage Unindexed UsesJTDS"
	const all = "Callers Charset ForEachRow History Missing " + ofTables
	if earlier := (wire.Request{Flow: flowWithLaterFields()}); !slices.Contains(withheld(0, earlier), "diag.Gap.Columns") {
		t.Error("an earlier pack is sent a gap's columns")
	}
	for name, c := range map[string]struct {
		revision int
		change   func(*rules.Flow)
		want     string
	}{
		"an earlier pack": {0, func(*rules.Flow) {}, ""},
		"another charset": {0, func(f *rules.Flow) { f.Values.Charset = "windows-1252" }, "Charset"},
		"a step's table":  {0, func(f *rules.Flow) { f.Tables = map[ir.TableName]*ir.Version{{Name: "t"}: {}} }, ofTables},
		"a pack of today": {wire.Revision, func(*rules.Flow) {}, all},
	} {
		request := wire.Request{Flow: flowWithLaterFields()}
		c.change(request.Flow)
		message, err := (&wire.Graph{Withheld: withheld(c.revision, request)}).Encode(&request)
		if err != nil {
			t.Fatal(err)
		}
		var sent []string
		for field := range strings.FieldsSeq(all) {
			if strings.Contains(fmt.Sprint(message), field) {
				sent = append(sent, field)
			}
		}
		if got := strings.Join(sent, " "); got != c.want {
			t.Errorf("%s: it is sent %q, want %q", name, got, c.want)
		}
	}
}
