package catalog_test

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func TestAnExportGivesConstraintsAndCounters(t *testing.T) {
	for file, c := range map[string]struct {
		dialect ir.Dialect
		want    string
	}{
		"sqlserver.csv": {ir.SQLServer, "7 columns, keys unknown true [[id]], referring [], checks [], from 0 at 0"},
		"sqlserver_constraints.csv": {
			ir.SQLServer, "4 columns, keys unknown false [[id] [code customer]], referring [customer], checks [([code]<>'xxx')], from 100 at 141",
		},
		"oracle_constraints.csv": {
			ir.Oracle, "4 columns, keys unknown false [[ID] [CODE CUSTOMER]], referring [CUSTOMER], checks [code in ('EUR', 'USD')], from 100 at 141",
		},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, fstest.MapFS{file: {Data: []byte(testdata(t, file))}}); err != nil {
			t.Fatal(err)
		}
		types := catalog.New(project.Default(dir), &config.Config{Connections: map[string]config.Connection{"db": {Columns: []string{file}}}}, nil)
		connection := &ir.Connection{Name: "db", Dialect: c.dialect}
		s := types.Schema(connection, ir.TableName{Name: "orders"}, "")
		got := fmt.Sprintf("%d columns, keys unknown %v %v, referring %v, checks %v, from %d at %d",
			len(s.Columns), s.KeysUnknown, s.UniqueKeys(), s.Referring(), s.Checks, s.FirstSerial, s.NextSerial)
		if got != c.want || types.Err != nil {
			t.Errorf("%s gives %v and\n%s\nwant\n%s", file, types.Err, got, c.want)
		}
		if s.KeysUnknown {
			continue
		}
		// One is computed, and the other counts in tens.
		for _, column := range []ir.TableColumn{s.Columns[3], types.Schema(connection, ir.TableName{Name: "tens"}, "").Columns[0]} {
			if _, isUnknown := column.Default.(*ir.Unavailable); !isUnknown || column.Serial {
				t.Errorf("%s: the value of %s is taken as known", file, column.Name)
			}
		}
	}
}
