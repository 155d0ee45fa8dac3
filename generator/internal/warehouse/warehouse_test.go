package warehouse_test

import (
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

func projectWith(t *testing.T, profiles string) string {
	t.Helper()
	for _, name := range []string{"PROFILES_DIR", "PROFILE", "TARGET"} {
		t.Setenv("DBT_"+name, "")
		t.Setenv("DBT_ENGINE_"+name, "")
	}
	dir := t.TempDir()
	write(t, dir, "dbt_project.yml", "name: p\nprofile: \"{{ env_var('NO_SUCH_PROFILE', 'shop') }}\"\n")
	write(t, dir, "profiles.yml", profiles)
	return dir
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

const profiles = "\ufeff" + `shop:
  target: "{{ env_var('STAGE', default='dev') }}"
  outputs:
    dev: {type: duckdb, path: x.duckdb}
    prod: &prod
      type: trino
      catalog: "{{ env_var('LAKE') | lower }}"
      schema: "{% if env_var('LAKE') == 'Ice' %}a_{{ var('x', 'b') }}{% endif %}"
      threads: "{{ env_var('NO_SUCH_THREADS', '6') | as_number }}"
      password: "pa{{ss"
    copy: {<<: *prod, schema: "{{ 'c' ~ (env_var('NO_SUCH', 2) | int) }}"}
    unset: {type: trino, password: "{{ env_var('NO_SUCH_PASSWORD') }}"}
    faulty: {type: trino, jwt_token: "hunter2{{ | }}"}
`

func TestFind(t *testing.T) {
	dir, other := projectWith(t, strings.ReplaceAll(profiles, "\n", "\r\n")), t.TempDir()
	write(t, other, "profiles.yml", "shop: {outputs: {default: {type: trino, database: d, schema: s}}}")
	t.Setenv("LAKE", "Ice")
	for _, test := range []struct {
		variable, value string
		options         warehouse.Options
		want            string
	}{
		{want: "dev duckdb .main 1"},
		{variable: "STAGE", value: "prod", want: "prod trino ice.a_b 6"},
		{variable: "DBT_TARGET", value: "copy", want: "copy trino ice.c2 6"},
		{variable: "DBT_TARGET", value: "copy", options: warehouse.Options{Target: "dev"}, want: "dev duckdb"},
		{variable: "DBT_PROFILES_DIR", value: other, want: "default trino d.s 1"},
		{variable: "DBT_PROFILES_DIR", value: other, options: warehouse.Options{ProfilesDir: dir}, want: "dev duckdb"},
		{options: warehouse.Options{Target: "unset"}, want: "unset.password needs the environment variable NO_SUCH_PASSWORD"},
		{options: warehouse.Options{Target: "faulty"}, want: "the Jinja of faulty.jwt_token cannot be rendered"},
		{options: warehouse.Options{Target: "x"}, want: `no target "x", only: copy, dev`},
		{options: warehouse.Options{Profile: "x"}, want: `no profile "x", only: shop`},
		{options: warehouse.Options{ProfilesDir: t.TempDir()}, want: "profiles.yml: file does not exist"},
	} {
		t.Run(test.want, func(t *testing.T) {
			if test.variable != "" {
				t.Setenv(test.variable, test.value)
			}
			target, err := warehouse.Find(dir, test.options)
			got := fmt.Sprint(err)
			if err == nil {
				got = fmt.Sprintf("%s %s %s.%s %d", target.Name, target.Adapter, target.Catalog, target.Schema, target.Threads)
			}
			if !strings.Contains(got, test.want) || strings.Contains(got, "hunter2") {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestFaultyYAMLIsNotQuoted(t *testing.T) {
	_, err := warehouse.Find(projectWith(t, "shop:\n  password: *hunter2\n"), warehouse.Options{})
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

// coordinator follows Trino's client protocol for one row. It echoes credentials that it refuses, as a proxy may.
func coordinator(w http.ResponseWriter, r *http.Request) {
	user, password, _ := r.BasicAuth()
	statement, _ := io.ReadAll(r.Body)
	switch {
	case (user != "ann" || password != "p@ss/w:rd") && r.Header.Get("Authorization") != "Bearer good.jwt":
		http.Error(w, "refused "+password+" "+r.Header.Get("Authorization"), http.StatusUnauthorized)
	case string(statement) == "faulty":
		fmt.Fprint(w, `{"id":"q","error":{"errorType":"USER_ERROR","errorName":"SYNTAX_ERROR","message":"line 1:1: no"}}`)
	case r.Method == http.MethodPost:
		fmt.Fprintf(w, `{"id":"q","nextUri":"https://%s/v1/statement/q/1"}`, r.Host)
	default:
		fmt.Fprintf(w, `{"id":"q","columns":[{"name":"a","type":"varchar","typeSignature":{"rawType":"varchar"}}],"data":[[%q]]}`,
			r.Header.Get("X-Trino-User")+" "+r.Header.Get("X-Team"))
	}
}

func TestSigningInOverTLS(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(coordinator))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	host, port, _ := strings.Cut(server.Listener.Addr().String(), ":")
	for settings, want := range map[string]string{
		`method: ldap, user: ann, password: "p@ss/w:rd", cert: ca.pem, http_headers: {X-Team: bi}`: "[[ann bi]]",
		`method: ldap, user: ann, password: "p@ss/w:rd", cert: false, impersonation_user: bob`:     "[[bob ]]",
		`method: jwt, jwt_token: good.jwt, cert: ca.pem`:                                           "[[ ]]",
		`method: jwt, jwt_token: good.jwt`:                                                         "set the target's `cert`",
		`method: jwt, jwt_token: hunter2, cert: ca.pem`:                                            "401",
		`method: ldap, user: ann, password: hunter2, cert: ca.pem`:                                 "refused ***** Basic *****",
		`user: ann, http_scheme: https, cert: ca.pem`:                                              "401",
		`method: jwt, jwt_token: hunter2, cert: lost.pem`:                                          "lost.pem",
		`method: kerberos`: "cannot sign in",
	} {
		dir := projectWith(t, fmt.Sprintf("shop: {outputs: {default: {type: trino, host: %s, port: %s, %s}}}", host, port, settings))
		write(t, dir, "ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
		target, err := warehouse.Find(dir, warehouse.Options{})
		if err != nil {
			t.Fatal(err)
		}
		trino, err := target.Connect(t.Context())
		got := fmt.Sprint(err)
		if err == nil {
			rows, _ := trino.Query(t.Context(), "select current_user")
			got = fmt.Sprint(rows)
			if _, err := trino.Query(t.Context(), "faulty"); !errors.As(err, new(*warehouse.StatementError)) {
				t.Errorf("a refused statement gives %v", err)
			}
			trino.Close()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %s, want %s", settings, got, want)
		}
	}
}
