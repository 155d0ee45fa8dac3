package e2e

import (
	"slices"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// The stored times, and the types of the sums, are those of MySQL 8.0.33 and MariaDB 10.11. Kettle cuts an Integer times a decimal.
// Connector/J 5.1 sends that MariaDB no fraction of a second.
// SQL Server's row is stated from "Breaking changes to Database Engine features in SQL Server 2016".
func TestLoadsFollowTheirServer(t *testing.T) {
	const tables = `create table src (s smallint unsigned, m mediumint unsigned, price decimal(8,2), at datetime(3));
		create table out_of (small decimal(9,2), wide decimal(9,2), at datetime, day date, exact datetime(3));`
	const query = "select s + 1 as sum, m * m as square, price, at, at as day, at as exact from src"
	calculate := k.Calculate("small", "small", "BigNumber", "MULTIPLY", "sum", "price")
	mysql := k.Transformation(k.Input("read", query), calculate, k.Calculate("wide", "wide", "BigNumber", "MULTIPLY", "square", "price"),
		k.Select("keep", "small", "wide", "at", "day", "exact"), k.Reload("write", "out_of"))
	lookup := k.Node{Name: "look up", Type: "DBLookup", Settings: "<lookup><table>src</table><key><name>at</name><field>at</field>" +
		"<condition>=</condition></key><value><name>s</name><rename>found</rename></value></lookup>"}
	for name, c := range map[string]struct{ dialect, ddl, transformation, want string }{
		"MySQL":   {"mysql", "-- Server version\t8.0.33\n" + tables, mysql, "7.2 | 21.6 | 2021-01-01 | 2021-01-01 | 2020-12-31 23:59:59.997000"},
		"MariaDB": {"mysql", "-- Server version\t10.11.19-MariaDB\n" + tables, mysql, "6 | 21.6 | 2020-12-31 23:59:59 | 2020-12-31 | 2020-12-31 23:59:59"},
		"SQL Server": {
			"sqlserver", "create table src (s int, at datetime); create table out_of (s int, found int);",
			k.Transformation(k.Input("read", "select s, at from src"), lookup.With("connection", "db"), k.Select("keep", "s", "found"), k.Reload("write", "out_of")),
			"2 | null",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := dbttest.NewProject(t)
			p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: "+p.Raw+", dialect: "+c.dialect+", ddl: [db.sql]}}\n")
			p.Write("db.sql", c.ddl)
			p.Write("etl/t.ktr", c.transformation)
			p.Load("src", `select 2 as s, 3 as m, 2.40 as price, cast('2020-12-31 23:59:59.997' as timestamp(6)) as "at"`)
			p.Generate()
			p.MustDbt("build")
			if got := p.Query("select * from " + p.Schema + "_gold.out_of"); !slices.Equal(got, []string{c.want}) {
				t.Errorf("the table holds %q, want %s", got, c.want)
			}
		})
	}
}
