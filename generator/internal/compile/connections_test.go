package compile_test

import (
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// withAttribute gives the connection db one of Kettle's attributes, by shared objects.
func withAttribute(code, value string, kettle map[string]string) map[string]string {
	kettle["shared.xml"] = "<sharedobjects><connection><name>db</name><type>POSTGRESQL</type><database>shop</database><username>loader</username>" +
		"<attributes><attribute>" + k.Tag("code", code) + k.Tag("attribute", value) + "</attribute></attributes></connection></sharedobjects>"
	return kettle
}

func TestBareNamesFollowTheConnection(t *testing.T) {
	const schemas = "schemas: {dwh: raw_dwh, loader: raw_loader}"
	for name, c := range map[string]struct{ code, value, ddl, read, written string }{
		"search path":      {"SQL_CONNECT", "set search_path to dwh, public", "create table dwh.src (id bigint, name text);", "raw_dwh", "db.a"},
		"further along":    {"SQL_CONNECT", "set search_path to dwh, public", "create table dwh.a (id bigint, name text);", "raw", "db.dwh.a"},
		"current schema":   {"EXTRA_OPTION_POSTGRESQL.currentSchema", "dwh", "", "raw_dwh", "db.dwh.a"},
		"server options":   {"EXTRA_OPTION_POSTGRESQL.options", "-c work_mem=1GB -c search_path=dwh", "", "raw_dwh", "db.dwh.a"},
		"preferred schema": {"PREFERRED_SCHEMA_NAME", "dwh", "", "raw", "db.dwh.a"},
		"user's schema":    {"USE_POOLING", "N", "set search_path = loader; create table src (id bigint, name text);", "raw_loader", "db.a"},
	} {
		t.Run(name, func(t *testing.T) {
			result := fixture{
				kettle: withAttribute(c.code, c.value, map[string]string{"t.ktr": copying("src", "a")}),
				files:  map[string]string{"db.sql": ddl + c.ddl}, db: schemas,
			}.compile(t)
			result.enabled("a")
			if tables := result.Run.Estate.Tables; tables[0].Landing.Schema != c.read || tables[1].Name.String() != c.written {
				t.Errorf("it reads from %s and writes %s", tables[0].Landing.Schema, tables[1].Name)
			}
		})
	}
}

func TestGuessedSchemaIsAGapWhereItMatters(t *testing.T) {
	files := map[string]string{"1.ktr": copying("src", "t"), "2.ktr": copying("public.t", "b"), "j.kjb": k.Job(k.Run("1.ktr"), k.Run("2.ktr"))}
	fixture{kettle: withAttribute("SQL_CONNECT", "set search_path to dwh, public", files), db: "schemas: {dwh: raw_dwh}"}.compile(t).disabled("t", "G010")
}

func TestListsAreNotCutUnseen(t *testing.T) {
	files := map[string]string{"t.ktr": k.Transformation(k.Input("read", "select id, group_concat(name) as name from src group by id"), k.Reload("write", "a"))}
	const mariaDB = "-- Server version\t10.11.19-MariaDB-0+deb12u1\n"
	for _, c := range []struct{ script, ddl, limit string }{
		{"set wait_timeout = 10", "", "1024"},
		{"set wait_timeout = 10", "-- Server version\t8.0.33\r\n", "1024"},
		{"set wait_timeout = 10", mariaDB, "1048576"},
		{"set wait_timeout = 10", mariaDB + "SET GLOBAL group_concat_max_len = 5000;\r\n", "5000"},
		{"set group_concat_max_len = 10", "set global group_concat_max_len = 5000;", "10"},
	} {
		result := fixture{kettle: withAttribute("SQL_CONNECT", c.script, files), files: map[string]string{"db.sql": c.ddl + ddl}, db: "dialect: mysql"}.compile(t)
		result.enabled("a")
		result.holds("pentaho__p__t__read.sql", "bytes="+c.limit+")")
	}
}

func TestSettingsThatMayChangeRowsAreGaps(t *testing.T) {
	for _, c := range []struct{ code, value, name string }{
		{"EXTRA_OPTION_POSTGRESQL.defaultRowFetchSize", "500", ""},
		{"EXTRA_OPTION_MYSQL.maxRows", "1", ""},
		{"EXTRA_OPTION_POSTGRESQL.maxRows", "1", "maxrows"},
		{"EXTRA_OPTION_POSTGRESQL.options", "-c transform_null_equals=on", "transform_null_equals"},
		{"SQL_CONNECT", "set time zone 'UTC'", ""},
		{"SQL_CONNECT", "set time zone 'Asia/Tokyo'", "time_zone"},
		{"SQL_CONNECT", "select sign_in('CANARY')", "SQL_CONNECT"},
	} {
		f := fixture{kettle: withAttribute(c.code, c.value, map[string]string{"t.ktr": copying("src", "a")})}
		if c.name != "" {
			result := f.compile(t)
			if result.disabled("a", "G019"); strings.Contains(result.text("gold__a.sql"), "CANARY") {
				t.Error("the gap quotes a value")
			}
			f.db = "ignore_options: [" + c.name + "]"
		}
		f.compile(t).enabled("a")
	}
}
