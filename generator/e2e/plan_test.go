package e2e

import (
	"bytes"
	"io"
	"io/fs"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/testing/dbttest"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
)

// tap stands between ekos-gen and the tests' Trino, and records the statements that pass.
type tap struct {
	*httptest.Server
	sync.Mutex
	statements []string
	// stalls and breaks are texts at which a statement gets no answer, or loses its connection.
	stalls, breaks string
}

func newTap(t *testing.T, p *dbttest.Project) *tap {
	t.Helper()
	port := os.Getenv("EKOS_TRINO_PORT")
	proxy := &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: "127.0.0.1:" + port})
	}}
	wire := &tap{}
	wire.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		wire.Lock()
		wire.statements = append(wire.statements, string(body))
		stalls, breaks := wire.stalls, wire.breaks
		wire.Unlock()
		switch {
		case stalls != "" && strings.Contains(string(body), stalls):
			<-r.Context().Done()
		case breaks != "" && strings.Contains(string(body), breaks):
			panic(http.ErrAbortHandler)
		default:
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(wire.Close)
	_, tapPort, _ := strings.Cut(wire.Listener.Addr().String(), ":")
	p.Write("tapped/profiles.yml", strings.ReplaceAll(p.Read("profiles.yml"), "port: "+port, "port: "+tapPort))
	return wire
}

func (w *tap) fault(stalls, breaks string) {
	w.Lock()
	defer w.Unlock()
	w.stalls, w.breaks = stalls, breaks
}

// generatedFiles reads the lock and the marked directories.
func generatedFiles(t *testing.T, p *dbttest.Project) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, "target/") && (strings.Contains(name, "/pentaho/") || name == "pentaho_sources.lock") {
			files[name] = p.Read(name)
		}
		return err
	}))
	return files
}

func wantOutput(t *testing.T, out dbttest.Output, code int, fragments ...string) {
	t.Helper()
	if out.ExitCode != code {
		t.Fatalf("the exit code is %d, not %d:\n%s", out.ExitCode, code, out.Text)
	}
	for _, fragment := range fragments {
		if !strings.Contains(out.Text, fragment) {
			t.Errorf("the output lacks %q:\n%s", fragment, out.Text)
		}
	}
}

func planProject(t *testing.T) *dbttest.Project {
	t.Helper()
	p := dbttest.NewProject(t)
	p.Write("pentaho_sources.yml", "version: 1\npackages: [{name: p, path: etl}]\n"+
		"connections: {db: {schema: "+p.Raw+", ddl: [db.sql], tables: {regions: {model: my_regions}}}}\n")
	// The landed people has no nickname. Nothing but Trino describes prices.
	p.Write("db.sql", `create table people (id bigint primary key, nickname text); create table regions (id bigint, name text);
		create table nicknames (id bigint, nickname text); create table copied (id bigint, nickname text);
		create table guarded (id bigint); create table journal (id bigint, price numeric(10, 2)); create table fresh (id bigint, price numeric(10, 2));`)
	p.Load("people", "select cast(1 as bigint) as id")
	p.Load("prices", "select cast(1 as bigint) as id, cast(2.5 as decimal(10, 2)) as price, true as _fivetran_deleted")
	p.Write("models/my_regions.sql", "select cast(1 as bigint) as id, 'north' as name")
	p.Write("models/mart.sql", "select * from {{ ref('gold__priced') }}")
	p.Write("macros/names.sql", "{% macro generate_schema_name(custom, node) %}{{ target.schema }}_own_{{ custom or 'models' }}{% endmacro %}")
	p.Write("etl/nicknames.ktr", k.Transformation(k.Input("read", "select id, nickname from people"), k.Reload("write", "nicknames")))
	p.Write("etl/copied.ktr", k.Transformation(k.Input("read", "select id, nickname from nicknames"), k.Reload("write", "copied")))
	p.Write("etl/guard.ktr", k.Transformation(k.Input("read", "select id from people where nickname = 'x'"), k.Node{Name: "stop", Type: "Abort"}))
	p.Write("etl/guarded.ktr", k.Transformation(k.Input("read", "select id from people"), k.Reload("write", "guarded")))
	p.Write("etl/guarded.kjb", k.Job(k.Run("guard.ktr"), k.Run("guarded.ktr")))
	p.Write("etl/priced.ktr", k.Transformation(k.Input("read", "select * from prices"), k.Reload("write", "priced")))
	p.Write("etl/journal.ktr", k.Transformation(
		k.Input("read", "select p.id, price * 2 as price from priced p join regions r on r.id = p.id where p.id > (select coalesce(max(id), 0) from journal)"),
		k.Output("write", "journal"), k.Reload("keep", "fresh").After("read")))
	return p
}

func TestPlan(t *testing.T) {
	if !dbttest.OnTrino() {
		t.Skip("needs Trino")
	}
	p := planProject(t)
	wire := newTap(t, p)
	plan := func(args ...string) dbttest.Output {
		return p.Generator(append([]string{"plan", "--profiles-dir", "tapped"}, args...)...)
	}
	const readsPrices = "models/silver/pentaho/p/pentaho__p__priced__read.sql"
	if wantOutput(t, p.Generator("generate"), 0, "6 of 6 tables enabled"); !strings.Contains(p.Read(readsPrices), "kettle_assume") {
		t.Errorf("before the plan, nothing is assumed of prices:\n%s", p.Read(readsPrices))
	}

	const message = "Column 'nickname' cannot be resolved"
	wantOutput(t, plan(), 0, "2 refused, 0 without a verdict", "3 of 6 tables enabled")
	planned, explained := generatedFiles(t, p), slices.Clone(wire.statements)
	if strings.Contains(p.Read(readsPrices), "kettle_assume") {
		t.Errorf("the plan has not settled the types of prices:\n%s", p.Read(readsPrices))
	}
	for _, table := range []string{"nicknames", "copied", "guarded"} {
		if text := planned["models/gold/pentaho/p/gold__"+table+".sql"]; !strings.Contains(text, "enabled=false") || !strings.Contains(text, message) {
			t.Errorf("%s is not disabled with Trino's message:\n%s", table, text)
		}
	}
	if schemas := p.Query("select schema_name from information_schema.schemata where schema_name like '" + p.Schema + "%'"); len(schemas) != 1 {
		t.Errorf("plan has made schemas: %v", schemas)
	}

	t.Run("offline generation repeats it", func(t *testing.T) {
		asked := len(wire.statements)
		for _, folder := range []string{"models/gold", "models/silver", "tests", "macros/pentaho"} {
			p.Remove(folder)
		}
		p.Generate()
		if !maps.Equal(generatedFiles(t, p), planned) || len(wire.statements) != asked {
			t.Error("generate gave other bytes, or asked Trino")
		}
	})

	t.Run("the SQL planned is dbt's", func(t *testing.T) {
		p.MustDbt("build")
		first := wasPlanned(t, p, explained)
		p.MustDbt("compile")
		if later := wasPlanned(t, p, explained); maps.Equal(first, later) {
			t.Error("no model has a second branch")
		}
		if rows := p.Query("select * from " + p.Schema + "_own_gold.priced"); !slices.Equal(rows, []string{"1 | 2.5"}) {
			t.Errorf("the table typed by Trino holds %q", rows)
		}
	})

	t.Run("a failure changes nothing", func(t *testing.T) {
		wire.fault("", "nickname")
		wantOutput(t, plan(), 2, "cannot use Trino", "Nothing was changed")
		wire.fault("", "select")
		wantOutput(t, plan(), 2, "cannot use Trino")
		if !maps.Equal(generatedFiles(t, p), planned) {
			t.Error("the lock or the models have changed")
		}
	})

	t.Run("a changed model is unplanned", func(t *testing.T) {
		p.Write("etl/nicknames.ktr", k.Transformation(k.Input("read", "select id, 'slow' as nickname from people"), k.Reload("write", "nicknames")))
		wantOutput(t, p.Generator("generate"), 0, "4 models not planned", "5 of 6 tables enabled")
		wire.fault("'slow'", "")
		wantOutput(t, plan("--timeout", "20s"), 1, "no verdict on pentaho__p__nicknames__read: Trino took more than 20s", "5 of 6 tables enabled")
	})
}

var generatedRelation = regexp.MustCompile(`"lakehouse"\."\w+_own_\w+"\."\w+"|(?m)^-- depends_on: .*\n`)

// wasPlanned checks that Trino saw each generated node as dbt last compiled it, but for the relations that dbt builds.
func wasPlanned(t *testing.T, p *dbttest.Project, statements []string) map[string]string {
	t.Helper()
	compiled := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(p.Dir), "target/compiled", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(name, "/pentaho/") {
			compiled[path.Base(name)] = strings.TrimSpace(p.Read(name))
		}
		return err
	}))
	if len(compiled) < 5 {
		t.Fatalf("dbt compiled only %v", slices.Collect(maps.Keys(compiled)))
	}
	for name, sql := range compiled {
		parts := generatedRelation.Split(sql, -1)
		for i, part := range parts {
			parts[i] = regexp.QuoteMeta(strings.TrimSpace(part))
		}
		pattern := regexp.MustCompile(`(?s)^explain (create table \S+ as \(\n)?\s*` + strings.Join(parts, `\s*(\(\n.*\n\)|\(select cast\(null as [^\n]* where false\))?\s*`) + `(\n\))?$`)
		if !slices.ContainsFunc(statements, pattern.MatchString) {
			t.Errorf("Trino never saw %s as\n%s", name, sql)
		}
	}
	return compiled
}
