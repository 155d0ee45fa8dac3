package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

type entry struct {
	Name, Description string
	Tests             []any `yaml:"data_tests"`
	Columns, Tables   []entry
}

// entry reads the YAML of a model, or of a table of a source.
func (c compiled) entry(name string) entry {
	c.t.Helper()
	for file, text := range c.Files {
		var properties struct{ Models, Sources []entry }
		if !strings.HasSuffix(file, ".yml") {
			continue
		}
		if err := yaml.Unmarshal(text, &properties); err != nil {
			c.t.Fatal(err)
		}
		for _, source := range properties.Sources {
			properties.Models = append(properties.Models, source.Tables...)
		}
		for _, found := range properties.Models {
			if found.Name == name {
				return found
			}
		}
	}
	c.t.Fatalf("no YAML describes %s", name)
	return entry{}
}

// onDatabase appends src to a, in a database of some type and with some DDL for a.
func onDatabase(kind, table, settings string) fixture {
	load := k.Transformation(k.Input("read", "select id, name from src"), k.Output("write", "a"))
	return fixture{
		db: settings, kettle: map[string]string{"a.ktr": strings.ReplaceAll(load, "POSTGRESQL", kind)},
		files: map[string]string{"db.sql": "create table src (id integer, name varchar(20));\n" + table},
	}
}

func TestOnlyEnforcedKeysAreTested(t *testing.T) {
	const plain = "create table a (id integer, name varchar(20));"
	for _, c := range []struct{ kind, ddl, settings, want string }{
		{"POSTGRESQL", "create table a (id integer primary key, name varchar(20) unique)", "", "id[unique not_null] name[unique] 0"},
		{"POSTGRESQL", "create table a (id integer not null, name varchar(20), unique (id, name), unique (name, id))", "", "id[not_null] name[] 1"},
		{"POSTGRESQL", "create table a (id integer primary key, name varchar(20))", "tables: {a: {key: [id]}}", "id[unique not_null] name[] 0"},
		{"POSTGRESQL", plain, "tables: {a: {key: [id]}}", "id[] name[] 0"},
		{"POSTGRESQL", plain + "create unique index i on a (id) include (name) nulls not distinct where name = 'x'", "", "id[] name[] 0"},
		{"ORACLE", plain + "alter table a add constraint k primary key (id) rely disable novalidate", "", "id[] name[] 0"},
		{"ORACLE", "create table a (id integer unique disable, name varchar(20) unique not null disable)", "", "id[] name[unique] 0"},
		{"MSSQL", "create table a (id integer, name varchar(20), primary key nonclustered (id) not enforced)", "", "id[] name[] 0"},
		{"REDSHIFT", "create table a (id integer primary key, name varchar(20))", "", "id[] name[] 0"},
	} {
		gold, got := onDatabase(c.kind, c.ddl, c.settings).compile(t).entry("gold__a"), ""
		for _, column := range gold.Columns {
			got += fmt.Sprint(column.Name, fmt.Sprint(column.Tests), " ")
		}
		if got += fmt.Sprint(len(gold.Tests)); got != c.want {
			t.Errorf("%s with %q has the tests %s, want %s", c.ddl, c.settings, got, c.want)
		}
	}
}

func TestCommentsOfEachDatabase(t *testing.T) {
	const plain = "create table a (id integer, name varchar(20));\n"
	for kind, ddl := range map[string]string{
		"POSTGRESQL": "create table a (id integer, old varchar(20)); comment on table a is 'gone'; comment on table public.a is E'It\\'s'\n' all';" +
			"comment on column a.old is $$Full name$$; alter table a rename old to name; comment on column a.id is 'gone'; comment on column a.id is null;" +
			"comment on index a is 'no table'; comment on column missing.id is 'no table'",
		"ORACLE": plain + `COMMENT ON TABLE "DWH"."A"  IS 'It''s all'; COMMENT ON COLUMN "DWH"."A"."NAME" IS 'Full name';`,
		"MYSQL": "create table a (id integer, name varchar(20) default 'x' COMMENT \"Full name\", key i (id) comment 'an index') engine=InnoDB COMMENT='It\\'s all'" +
			" partition by range (id) (partition p values less than (9) comment 'a partition');",
		"MARIADB": plain + "alter table a comment 'It''s all', modify name varchar(20) comment 'Full name';",
		"MSSQL": plain + "EXEC sys.sp_addextendedproperty @name=N'MS_Description', @value=N'It''s all' , @level0type=N'SCHEMA',@level0name=N'dbo', " +
			"@level1type=N'TABLE',@level1name=N'a'\nGO\n" +
			"EXECUTE [sys].[sp_addextendedproperty] N'MS_Description', N'Full name', N'SCHEMA', [dbo], N'TABLE', [a], N'COLUMN', [name];\n" +
			"EXEC sp_addextendedproperty 'MS_Description', 'a key', 'SCHEMA', dbo, 'TABLE', a, 'CONSTRAINT', id\n" +
			"EXEC sp_addextendedproperty 'Owner', 'other', 'SCHEMA', dbo, 'TABLE', a, NULL, NULL",
	} {
		gold := onDatabase(kind, ddl, "").compile(t).entry("gold__a")
		got := strings.ToLower(fmt.Sprintf("%s|%s|%s", gold.Description, gold.Columns[0].Description, gold.Columns[1].Description))
		if got != "it's all\n\nthe table a, as the step \"write\" of a.ktr leaves it.|copied from db.src.id.|full name\n\ncopied from db.src.name." {
			t.Errorf("%s: %q", kind, got)
		}
	}
}

func TestCommentsStayText(t *testing.T) {
	for comment, want := range map[string]string{
		"a_b < 5 * 2 & c [d]":            "a_b < 5 * 2 & c [d]",
		"<b>*x*</b> `y` __z__ &lt;":      "\\<b>\\*x\\*\\</b> \\`y\\` \\_\\_z__ \\&lt;",
		"# top\r\n    [a](b)\r---\n- it": "\\# top\n[a\\](b)\n\\---\n- it",
		"caf\xe9\x00":                    "caf\uFFFD",
		`C:\`:                            `C:\ `,
		"login with password=hunter22":   "login with password=[redacted]",
	} {
		f := onDatabase("POSTGRESQL", "create table a (id integer, name text); comment on table src is '"+comment+"'", "")
		if got := f.compile(t).entry("src").Description; got != want {
			t.Errorf("%q becomes %q, want %q", comment, got, want)
		}
	}
}

func TestNotesGoToTheNearestStep(t *testing.T) {
	note := func(text string, x, y, width int) string {
		return fmt.Sprintf("<notepad><note>%s</note><xloc>%d</xloc><yloc>%d</yloc><width>%d</width><heigth>20</heigth></notepad>", text, x, y, width)
	}
	file := k.Transformation(k.Input("read", "select id, name from src").With("description", "All rows"), k.Select("pick", "id", "name"), k.Reload("write", "a"))
	for _, x := range []int{100, 300, 500} {
		file = strings.Replace(file, "<GUI><draw>", fmt.Sprintf("<GUI><xloc>%d</xloc><yloc>100</yloc><draw>", x), 1)
	}
	notes := note("A banner", 90, 60, 500) + note("Far away", 100, 400, 50) + note("Above it", 80, 70, 60) + note("pwd=hunter22", 540, 100, 80)
	file = strings.Replace(file, "<order>", "<notepads>"+notes+"</notepads><order>", 1)
	file = strings.Replace(file, "<transformation>", "<transformation><info><description>Nightly</description></info>", 1)
	c := fixture{kettle: map[string]string{"a.ktr": file}}.compile(t)
	for model, want := range map[string]string{
		"gold__a":                        "Nightly\n\nA banner\n\nFar away\n\nwrite: pwd=[redacted]",
		c.Plan.Models[0].Parents[0].Name: "read: All rows\n\nread: Above it",
	} {
		if _, got, _ := strings.Cut(c.entry(model).Description, "\n\n"); got != want {
			t.Errorf("%s has the notes %q, want %q", model, got, want)
		}
	}
}

func TestColumnsSayWhereTheyComeFrom(t *testing.T) {
	c := fixture{
		files: map[string]string{"db.sql": `create table src (id bigint, name text, a int, b int, c int, d int, e int);
			create table names (id bigint, name text);
			create table t (n serial, id int primary key, label varchar(9), twice bigint, total int, size text, kind text, unused date)`},
		kettle: map[string]string{"t.ktr": k.Transformation(
			k.Input("names", "select id, name from names"),
			k.Input("read", "select id, a + b + c + d + e as total, case when a > 9 then 'big' else 'small' end as size, 'x' as kind from src where name > ''").After(),
			k.Calculate("double", "twice", "Integer", "ADD", "id", "id"),
			k.Lookup("find", "names", "id", "name", "label").After("double", "names"),
			k.Upsert("write", "t", "id", "label", "twice", "total", "size", "kind"))},
	}.compile(t)
	want := []string{
		`Computed in "write".`, `Copied from db.src.id.`, `Copied from db.names.name.`, `Computed in "double" from db.src.id.`,
		`Computed in "read" from db.src.a, db.src.b, db.src.c, db.src.d and other columns.`,
		`Computed in "read" from db.src.a.`, `Set in "read".`, `No step gives it a value.`,
	}
	for i, column := range c.entry("gold__t").Columns {
		if column.Description != want[i] {
			t.Errorf("%s: got %s, want %s", column.Name, column.Description, want[i])
		}
	}
}

func TestFaultsInAnOverridesUnitTests(t *testing.T) {
	const (
		override = "/* ekos-gen override\nversion: 1\npackage: p\nfile: a.ktr\nstep: mystery\ncolumns: ['*']\n*/\nselect * from {{ input }}"
		start    = "unit_tests:\n- name: t\n  expect: {rows: []}\n"
	)
	for _, c := range []struct{ file, text, want string }{
		{"o.yml", start + "  given: [{input: input, rows: [{name: 'TODO'}]}]", ""},
		{"o.yml", "# TODO(ekos-gen)\n: [", ""},
		{"o.yml", start + "  given: [{input: input, rows: [{id: TODO}]}]", "o.yml:4: a value is still TODO"},
		{"o.yml", start + "  given: [{input: input('rates')}]", "o.yml:4: pentaho_overrides/o.sql does not read {{ input('rates') }}"},
		{"o.yml", start, "o.yml:2: pentaho_overrides/o.sql reads {{ input }}"},
		{"o.yml", start + "  model: m", "o.yml:2: a unit test needs"},
		{"o.yml", start + "  a: b: c", "o.yml:4: not valid YAML"},
		{"o.yml", "", "o.yml:1: the file lists no unit_tests"},
		{"moved.yml", start, "moved.yml:1: no override has this file's name"},
	} {
		_, err := fixture{
			kettle: map[string]string{"a.ktr": k.Transformation(k.Input("read", "select id, name from src"), mystery, k.Reload("write", "a"))},
			files:  map[string]string{"pentaho_overrides/o.sql": override, "pentaho_overrides/" + c.file: c.text},
		}.try(t)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.text, err, c.want)
		}
	}
}
