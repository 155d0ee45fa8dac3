package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// The rows were recorded from MariaDB 10.11 and MySQL 8.0.33, which agree.
func TestMySQLStoresTheUnshownPlacesOfAQuotient(t *testing.T) {
	p := dbttest.NewProject(t)
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: "+p.Raw+", dialect: mysql, ddl: [db.sql]}}\n")
	p.Write("db.sql", "create table n (id int primary key, i int, j smallint); create table q (how varchar(20), d decimal(14,10), f double, t varchar(30));")
	p.Load("n", "select * from (values (1, 7, 2), (2, -7, 2), (3, 2, 3), (4, 0, -3)) as t (id, i, j)")
	p.Write("etl/job.kjb", k.Job(sqlEntry(`
		delete from q;
		insert into q values ('values', 2/3, 2/3, 2/3);
		insert into q select 'select', i/j, i/j, i/j from n where id = 3;
		insert into q select 'mean', avg(i), avg(i), avg(i) from n where id in (2, 3, 4);
		insert into q select distinct 'distinct', i/j, i/j, i/j from n where i = 2;
		insert into q select distinct id, i/j, i/j, i/j from n where i = 2;
		insert into q select distinct 'distinct key', i/j, i/j, i/j from n where id = 3;
		insert into q (how, d) select 'outer key', (select distinct o.i/o.j from n o where o.id = n.id) from n where id = 3;
		insert into q select 'union', i/j, i/j, i/j from n where id = 3 union all select 'union', i/j, i/j, i/j from n where id = 9;
		insert into q select 'own table', i/j, i/j, i/j from n join q on q.how = 'values' where id = 3;
		insert into q select 'derived', x, x, x from (select id, i/j as x from n) s where id = 3;
		insert into q select 'limited', x, x, x from (select id, i/j as x from n order by id limit 3) s where id = 3;
		insert into q values ('pi', pi(), pi(), pi());`)))
	p.Generate()
	p.MustDbt("build")

	const all, shown = " | 0.666666666 | 0.666666666 | 0.666666666", " | 0.6667 | 0.6667 | 0.6667"
	want := []string{
		"3" + all, "derived" + all, "distinct key" + all, "distinct" + shown, "limited" + shown,
		"mean | -1.666666666 | -1.666666666 | -1.666666666", "outer key | 0.666666666 | null | null", "own table" + shown,
		"pi | 3.1415926536 | 3.141592653589793 | 3.141592653589793", "select" + all, "union" + shown, "values" + all,
	}
	got := p.Query("select how, d, f, t from " + p.Schema + "_gold.q")
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("q lacks\n%s\nand has\n%s", without(want, got), without(got, want))
	}
}

// The values were recorded from MariaDB 10.11 and MySQL 8.0.33, which agree. The build fails where the plan decides one.
func TestMySQLsPlanDecidesNoValueUnseen(t *testing.T) {
	const fails = ""
	selects := [][2]string{
		{"i/j from n order by g", "0.666666666"},
		{"i/j from n join m using (id)", "0.666666666"},
		{"i/j from n join m using (id) order by k, g", fails},
		{"i/4 from n join m using (id) order by k, g", "0.5"},
		{"round(i/j, 2) from n join m using (id) order by k, g", "0.67"},
		{"(select i/j from n join m using (id) order by k, g limit 1) * 3", fails},
		{"i/j from n group by g, i, j", "0.6667"},
		{"i/j from n group by id", fails},
		{"i/j * sum(i) from n group by g, i, j", "1.3334"},
		{"y * sum(id) from (select i/j as y, g, id from n) s group by g, y", "2.0001"},
		{"sum(i) / sum(j) from n group by g order by 1", "0.666666666"},
		{"sum(i/j) from n", "1.999999998"},
		{"sum(distinct i/j) from n", "0.6667"},
		{"avg(i/j) from n group by g", "0.6667"},
		{"max(i/j) from n join m using (id) group by k", "0.6667"},
		{"sum(i/j) from n group by x + 0", "0.6667"},
		{"sum(i/j) from n group by x", fails},
		{"avg(i/j) from n group by z", fails},
		{"sum(i/j) from n where g = 1 group by g", fails},
		{"sum(i/j) + 0 * count(distinct id) from n group by g", fails},
		{"sql_big_result sum(i/j) from n group by g", fails},
		{"round(avg(i/j), 2) from n group by x", "0.67"},
		{"round(avg(i/j) * 1000, 2) from n group by x", fails},
		{"count(*) from n group by x having sum(i/j) * 10000 < 6667", fails},
	}
	p := dbttest.NewProject(t)
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\nconnections: {db: {schema: "+p.Raw+", dialect: mysql, ddl: [db.sql]}}\n")
	ddl := `create table n (id int primary key, i int, j smallint, g int, x int, z int, key (x)); create index by_z on n (z);
		create table m (id int primary key, k int);`
	p.Load("n", "select * from (values (1, 2, 3, 1, 1, 1), (2, 2, 3, 1, 1, 1), (3, 2, 3, 2, 2, 2)) as t (id, i, j, g, x, z)")
	p.Load("m", "select * from (values (1, 1), (2, 2), (3, 3)) as t (id, k)")
	for i, c := range selects {
		ddl += fmt.Sprintf("create table q%d (d decimal(14,10));", i)
		p.Write(fmt.Sprintf("etl/q%d.kjb", i), k.Job(sqlEntry(fmt.Sprintf("delete from q%d; insert into q%[1]d select %s", i, c[0]))))
	}
	p.Write("db.sql", ddl)
	p.Generate()

	build, failures := p.Build(), 0
	var reads []string
	for i := range selects {
		reads = append(reads, fmt.Sprintf("select min(d) from %s_gold.q%d", p.Schema, i))
	}
	for i, result := range p.Try(reads...) {
		got := strings.Join(spelledRows(result), "")
		if selects[i][1] == fails {
			failures++
		}
		if got != selects[i][1] {
			t.Errorf("%s stores %q, want %q (%s)", selects[i][0], got, selects[i][1], build.Status(fmt.Sprint("gold__q", i)))
		}
	}
	if _, summary, _ := strings.Cut(build.Text, "Completed with"); strings.Count(summary, "plan decides whether") < failures {
		t.Errorf("some loads fail for another reason:\n%s", summary)
	}
}
