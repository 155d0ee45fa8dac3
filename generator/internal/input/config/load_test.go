package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

// load reads text as the configuration of a folder that holds etl/daily.kjb and db.sql. DIR stands for that folder.
func load(t *testing.T, text string) (*Config, error) {
	t.Helper()
	dir := t.TempDir()
	text = strings.ReplaceAll(text, "DIR", filepath.ToSlash(dir))
	if err := os.CopyFS(dir, fstest.MapFS{FileName: {Data: []byte(text)}, "etl/daily.kjb": {}, "db.sql": {}}); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func mustLoad(t *testing.T, text string) *Config {
	t.Helper()
	config, err := load(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestLoad(t *testing.T) {
	config := mustLoad(t, `version: 1
packages:
  - name: shop
    path: .\etl\
    entry: [./daily.kjb]
connections:
  db: &db
    schema: raw
    ddl: [DIR/db.sql]
  Crm: {<<: *db, schema: crm, tables: {orders: {key: [id]}}}
  bare:
kettle: {version: 7.10, time_zone: Europe/Helsinki, locale: fi-FI}
layers: {gold: {folder: marts/core}}
`)
	expect(t, config.Packages, []Package{{Name: "shop", Path: "etl", Entry: []Entry{{File: "daily.kjb"}}, At: line(3)}})
	crm, _ := config.Connection("CRM")
	expect(t, crm, Connection{Schema: "crm", DDL: []string{"db.sql"}, Tables: map[string]Table{"orders": {Key: []string{"id"}}}, At: line(10)})
	_, bareIsListed := config.Connection("bare")
	_, otherIsListed := config.Connection("other")
	expect(t, []bool{bareIsListed, otherIsListed}, []bool{true, false})
	settings := config.Kettle.Settings()
	expect(t, []any{settings.Major, settings.Minor, settings.TimeZone, settings.Locale}, []any{7, 10, "Europe/Helsinki", "fi_FI"})
	expect(t, config.Layers, Layers{Silver: Layer{"silver", "silver_pentaho"}, Gold: Layer{"marts/core", "gold"}})
}

func TestEmptyListsAndMapsKeepTheDefaults(t *testing.T) {
	for _, text := range []string{
		"version: 1\npackages: []\nconnections: {}\nvariables: {}\nkettle: {}\nlayers: {}",
		"---\nversion: 1\npackages:\nconnections:\nkettle:\nlayers: {gold: }\n---\n",
	} {
		expect(t, fmt.Sprint(mustLoad(t, text)), fmt.Sprint(Default()))
	}
}

func TestValuesKeepTheirSpelling(t *testing.T) {
	config := mustLoad(t, "variables: {A: 007, B: 12.30, C: 2024-03-01, D: yes, E: 0x1F, F: , G: 1e3, 010: True}")
	expect(t, config.Variables, map[string]string{
		"A": "007", "B": "12.30", "C": "2024-03-01", "D": "yes", "E": "0x1F", "F": "", "G": "1e3", "010": "True",
	})
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing":                                                          `:1: the file is empty`,
		"[a]":                                                                `:1: expected keys with values`,
		"version: 1\n\tpackages: []":                                         `:2: not valid YAML`,
		"version:\u00a01\npackages: []":                                      `line 1 has a tab or a no-break space`,
		"version: 1\n---\nversion: 1":                                        `:2: a second YAML document`,
		"version: 1.5":                                                       `:1: version: expected a whole number`,
		"version: 0":                                                         `:1: version: expected 1`,
		"new_key: 1\nversion: 2":                                             `:2: version 2 needs a newer ekos-gen`,
		"version: 1\nconections: {}":                                         `:2: unknown key "conections"; the nearest valid key is "connections"`,
		"connections:\n db:\n  shema: a":                                     `:3: unknown key "shema" in connections.db; the nearest valid key is "schema"`,
		"variables:\n A: 1\n A: 2":                                           `:3: key "A" is already set on line 2`,
		"variables: &a\n <<: *a":                                             `:1: variables: expected keys with values`,
		"connections:\n db: {}\n DB: {}":                                     `:3: connections.DB: names ignore case here, and "db" is already on line 2`,
		"connections:\n db:\n  ddl: db.sql":                                  `:3: connections.db.ddl: expected a list`,
		"connections:\n db:\n  ddl: [etl]":                                   `:3: connections.db.ddl[0]: "etl" is a folder`,
		"connections:\n db:\n  dialect: pg":                                  `:3: connections.db.dialect: "pg" is not one of postgresql, mysql`,
		"connections: {a: {tables: {t: {source: s}}}}":                       `"s" is not source_name.table_name`,
		"connections: {a: {tables: {t: {source: s.t, model: m}}}}":           `not from both`,
		"packages:\n- shop":                                                  `:2: packages[0]: expected keys with values`,
		"packages:\n- path: etl":                                             `:2: packages[0].name: a package needs a name`,
		"packages:\n- name: a":                                               `:2: packages[0].path: a path is needed`,
		"packages:\n- name: a\n  path: gone":                                 `:3: packages[0].path: "gone" does not exist`,
		"packages:\n- {name: ../a, path: etl}":                               `:2: packages[0].name: "../a" cannot be part of folder`,
		"packages:\n- name: a\n  path: etl\n  entry:\n  - x.kjb":             `:5: packages[0].entry[0]: "x.kjb" does not exist`,
		"packages:\n- {name: a, path: etl}\n- {name: a, path: etl}":          `:3: packages[1].name: "a" is already the name of the package on line 2`,
		"packages:\n- {name: a-b, path: etl}\n- {name: A_b, path: etl}":      `:3: packages[1].name: "A_b" and "a-b" on line 2 both become "a_b"`,
		"packages: [{name: a, path: etl, writes: [{file: f, tables: [t]}]}]": `"t" is not connection.table`,
		"kettle:\n time_zone: Mars/Base":                                     `:2: kettle.time_zone: "Mars/Base" is not an IANA time zone`,
		"kettle:\n time_zone: Local":                                         `:2: kettle.time_zone`,
		"kettle:\n locale: english":                                          `:2: kettle.locale`,
		"kettle:\n version: 2.5":                                             `:2: kettle.version`,
		"kettle:\n properties: [gone]":                                       `:2: kettle.properties[0]: "gone" does not exist`,
		"layers:\n gold: {folder: a/../../b}":                                `:2: layers.gold.folder: "a/../../b" is not a folder inside`,
		"layers:\n gold: {folder: 'C:\\b'}":                                  `:2: layers.gold.folder`,
		"layers:\n gold: {schema: \"a'b\"}":                                  `:2: layers.gold.schema`,
	} {
		_, err := load(t, text)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q:\ngot  %v\nwant one problem with %s", text, err, want)
		}
	}
}

func TestProblemsComeTogetherInLineOrder(t *testing.T) {
	_, err := load(t, "kettle: {locale: x}\npakages: []\nlayers: {gold: {folder: /}}")
	var places []string
	for problem := range strings.Lines(fmt.Sprint(err)) {
		places = append(places, strings.Fields(problem)[0])
	}
	expect(t, places, []string{FileName + ":1:", FileName + ":2:", FileName + ":3:"})
}

func TestSecretsAreDropped(t *testing.T) {
	config := mustLoad(t, `
packages: [{name: a, path: etl, parameters: {dbPassword: hunter2, PASS_MARK: 50}}]
variables: {DB_PWD: hunter2, ftp.pass: hunter2, smtppass: hunter2, RUN: "pan.sh -pass=hunter2", URL: "jdbc:x://me:hunter2@host/db", BYPASS: Y}`)
	expect(t, config.Variables, map[string]string{"BYPASS": "Y"})
	expect(t, config.Packages[0].Parameters, map[string]string{"PASS_MARK": "50"})
}

func TestErrorsQuoteNoSecret(t *testing.T) {
	for _, value := range []string{"*hunter2", "!hunter2", "[hunter2]", "{hunter2}", "@hunter2", "a: hunter2"} {
		_, err := load(t, "variables:\n  PASSWORD: "+value)
		if err == nil || strings.Contains(err.Error(), "hunter2") || !strings.HasPrefix(err.Error(), FileName+":2:") {
			t.Errorf("%s: got %v", value, err)
		}
	}
}
