package intake

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/builtin"
	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// memory stands in for the warehouse, so that every turn of a delivery can be tried. The tests in e2e use the real ones.
type memory struct {
	tables map[string][]string
	given  receipts
	parts  []part
	// reads and writes count what would start dbt on DuckDB.
	reads, writes int
	// changesLeft, once it has counted down to zero, fails every change as a kill would.
	changesLeft *int
}

var errKilled = errors.New("killed")

func (m *memory) change() error {
	if m.changesLeft != nil {
		if *m.changesLeft--; *m.changesLeft < 0 {
			return errKilled
		}
	}
	return nil
}

func (m *memory) replace(_ context.Context, table string, _ []ir.TableColumn, fill filler) error {
	if err := m.change(); err != nil {
		return err
	}
	var rows []string
	err := fill(func(cells [][]byte) error {
		var texts []string
		for _, cell := range cells {
			texts = append(texts, string(cell))
		}
		rows = append(rows, strings.Join(texts, "|"))
		return nil
	})
	m.tables[table] = rows
	return err
}

func (m *memory) has(_ context.Context, table string) (bool, error) {
	_, has := m.tables[table]
	return has, nil
}

func (m *memory) published(_ context.Context, table string) (map[string]status, error) {
	var rows [][]string
	for _, row := range m.tables[table] {
		rows = append(rows, strings.Split(row, "|"))
	}
	return parseStatuses(rows), nil
}

func (m *memory) recall(context.Context, []string) ([]part, receipts, error) {
	m.reads++
	return slices.Clone(m.parts), slices.Clone(m.given), nil
}

func (m *memory) remember(_ context.Context, parts []part, owed receipts) error {
	if err := m.change(); err != nil {
		return err
	}
	m.parts, m.given, m.writes = append(m.parts, parts...), append(m.given, owed...), m.writes+1
	return nil
}

func (*memory) Close() error { return nil }

// site is a project whose job waits for in/go, loads in/F*.csv into two tables, archives them and deletes the marker.
type site struct {
	*Intake
	*memory
	t *testing.T
	// clock gives each delivered file a later time.
	clock time.Time
	// feed is the one that state and build look at.
	feed string
	dbt  *project.Project
}

const feedName = "p__load__read"

func newSite(t *testing.T, feedKeys string, edits ...string) *site {
	t.Helper()
	s := emptySite(t)
	edit := strings.NewReplacer(edits...).Replace
	s.put("load.ktr", edit(k.Transformation(k.TextFiles("read", k.Here+"in", `F.*\.csv`, "item", "qty"), k.Output("one", "a"), k.Output("two", "b").After("read"))))
	s.put("job.kjb", edit(k.Job(k.OnFile("ready?", "FILE_EXISTS", k.Here+"in/go"), k.Run("load.ktr"),
		k.Move("archive", k.Here+"in", `F.*\.csv`, k.Here+"old"), k.OnFile("clear", "DELETE_FILE", k.Here+"in/go"))))
	s.configure("{name: p, path: ., feeds: [{file: load.ktr, step: read, " + feedKeys + "}]}")
	return s
}

func emptySite(t *testing.T) *site {
	s := &site{t: t, memory: &memory{tables: map[string][]string{}}, clock: time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC), feed: feedName}
	s.Intake = &Intake{Target: &warehouse.Target{ProjectDir: t.TempDir(), Name: "dev"}}
	s.open = func(context.Context) (store, error) { return s.memory, nil }
	s.put("dbt_project.yml", "name: test\n")
	return s
}

// configure compiles the project with these packages.
func (s *site) configure(packages string) {
	s.t.Helper()
	s.put(config.FileName, "version: 1\nconnections: {db: {schema: raw}}\npackages: ["+packages+"]\n")
	var err error
	s.dbt, err = project.Load(s.Target.ProjectDir)
	s.must(err)
	cfg, err := config.Load(s.dbt.Dir)
	s.must(err)
	result, err := compile.Run(compile.Input{Project: s.dbt, Config: cfg, Rules: builtin.Rules()})
	s.must(err)
	s.Plan, s.Packages = result.Plan, cfg.Packages
	s.Strays, err = s.FindStrays(s.dbt)
	s.must(err)
}

// edit replaces texts in a file.
func (s *site) edit(name string, pairs ...string) {
	s.t.Helper()
	text, err := os.ReadFile(s.onDisk(name))
	s.must(err)
	s.put(name, strings.NewReplacer(pairs...).Replace(string(text)))
}

// loseFolder removes the intake folder, and with it the landed rows, as on DuckDB.
func (s *site) loseFolder() {
	s.must(os.RemoveAll(s.root()))
	clear(s.tables)
}

func (s *site) run() error {
	var packages []string
	for _, pkg := range s.Packages {
		if s.Has(pkg.Name) {
			packages = append(packages, pkg.Name)
		}
	}
	return s.Run(s.t.Context(), packages...)
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) put(name, text string) {
	s.t.Helper()
	name, s.clock = s.onDisk(name), s.clock.Add(time.Second)
	s.must(cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644), os.Chtimes(name, s.clock, s.clock)))
}

// deliver puts a file with these rows in place, and then the marker.
func (s *site) deliver(name string, rows ...string) {
	s.t.Helper()
	s.put("in/"+name, strings.Join(append([]string{"item,qty"}, rows...), "\n")+"\n")
	s.put("in/go", "")
}

// intake runs once, and holds its outcomes against the wanted ones. A finding ends in "!". It returns the details.
func (s *site) intake(want ...Outcome) string {
	s.t.Helper()
	var got []Outcome
	var details string
	s.Report = func(event Event) {
		if details += event.Detail + "\n"; event.IsFinding {
			event.Outcome += "!"
		}
		got = append(got, event.Outcome)
	}
	s.must(s.run())
	if s.Options = (Options{}); !slices.Equal(got, want) {
		s.t.Fatalf("got %q, want %q:\n%s", got, want, details)
	}
	return details
}

// state gives the feed's state and batch, as dbt finds them.
func (s *site) state() (state, batch string) {
	statuses, _ := s.published(s.t.Context(), link.BatchesName(s.pkg()))
	return statuses[s.feed].state, statuses[s.feed].batch
}

func (s *site) pkg() string {
	pkg, _, _ := strings.Cut(s.feed, "__")
	return pkg
}

// receiptName is what dbt now calls a table in its receipts.
func (s *site) receiptName(table string) string {
	s.t.Helper()
	for _, planned := range s.Plan.Feeds {
		for _, names := range (&feedRun{Feed: planned}).targets() {
			if planned.Name == s.feed && slices.Contains(names, "db."+table) {
				return names[0]
			}
		}
	}
	s.t.Fatalf("%s has no target %s", s.feed, table)
	return ""
}

func (s *site) giveReceipts(batch string, tables ...string) {
	s.t.Helper()
	for _, table := range tables {
		s.given = append(s.given, receipt{link.ReceiptsName(s.pkg()), batch, s.receiptName(table), time.Date(2024, 2, 1, 10, 0, 0, 0, time.UTC)})
	}
}

// build gives the receipts of some tables for the landed batch, and returns its id.
func (s *site) build(tables ...string) string {
	s.t.Helper()
	state, batch := s.state()
	if state != link.Landed {
		s.t.Fatalf("the feed is %s", state)
	}
	s.giveReceipts(batch, tables...)
	return batch
}

// commit takes a delivery all the way to the archive.
func (s *site) commit(name string, rows ...string) string {
	s.t.Helper()
	s.deliver(name, rows...)
	s.intake(Landed)
	batch := s.build("a", "b")
	s.intake(Committed, Archived, NoFileExpected)
	return batch
}

// wantRows holds the feed's state, and the start of each landed row, against the wanted ones.
func (s *site) wantRows(wantState string, want ...string) {
	s.t.Helper()
	state, _ := s.state()
	if got := s.tables[s.feed]; state != wantState || !slices.EqualFunc(got, want, strings.HasPrefix) {
		s.t.Errorf("the feed is %s with %q, want %s with %q", state, got, wantState, want)
	}
}

func (s *site) wantFiles(want ...string) {
	s.t.Helper()
	var got []string
	for _, folder := range []string{"in", "old"} {
		entries, _ := os.ReadDir(s.onDisk(folder))
		for _, entry := range entries {
			got = append(got, folder+"/"+entry.Name())
		}
	}
	matches := func(name, pattern string) bool { ok, _ := filepath.Match(pattern, name); return ok }
	if !slices.EqualFunc(got, want, matches) {
		s.t.Errorf("the files are %q, want %q", got, want)
	}
}

func (s *site) wantText(text string, fragments ...string) {
	s.t.Helper()
	for _, fragment := range fragments {
		if !strings.Contains(text, fragment) {
			s.t.Errorf("want %q in:\n%s", fragment, text)
		}
	}
}

func (s *site) manifestPath() string { return filepath.Join(s.folder("manifest"), s.feed+".json") }
