package ir_test

import (
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func TestDumpListsSharedRowsOnceAndTellsColumnsApart(t *testing.T) {
	table := &ir.Version{
		Table:  &ir.Table{Name: ir.TableName{Connection: "db", Name: "orders"}},
		Schema: &ir.Schema{Columns: []ir.TableColumn{{Name: "id", Type: ir.Int.Type().WithNotNull(true)}}},
	}
	scan := table.Scan()
	id := scan.Columns[0]
	other, renamed := ir.Stream{Rows: scan}.Optional("earlier", id)
	join := &ir.Join{Kind: ir.LeftJoin, Left: scan, Right: other.Rows, On: ir.Compare(ir.OpLt, renamed[id], id)}
	rows := &ir.Group{Input: join, Keys: []*ir.Column{id}, Bindings: []ir.Binding{ir.Bind("previous", ir.Max(renamed[id]))}}

	want := `r1 = scan db.orders@0 (id integer not null)
r2 = alias r1 (id) as earlier (id#2)
r3 = left join r1, r2 on (id#2 < id)
r4 = group r3 by id with previous integer := max(id#2)
`
	if got := ir.Dump(rows); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestDumpExpr(t *testing.T) {
	name := &ir.Column{Name: "name", Type: ir.Varchar.Type()}
	for want, expr := range map[string]ir.Expr{
		`case when (name is null) then "a\n" end`: ir.If(ir.IsNull(name), ir.Text("a\n"), nil),
		`(name in "a", "b")`:                      ir.Compare(ir.OpIn, name, ir.Text("a"), ir.Text("b")),
		`kettle_trim(name, side="left")`:          ir.CallMacro("kettle_trim", name.Type, name).With("side", "left"),
		`try_cast(name as bigint)`:                &ir.Cast{Value: name, Type: ir.BigInt.Type(), Try: true},
		`name in(r1.name)`:                        &ir.Subquery{Kind: ir.Among, Rows: ir.OneRow(), Column: name, Operand: name},
		`max(name) over (order by name nulls first rows unbounded to 0)`: &ir.Window{
			Func: "max", Args: []ir.Expr{name}, Order: ir.Ascending(name), Frame: ir.RowsSoFar(),
		},
	} {
		if got := ir.DumpExpr(expr); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
