package intake

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/compile"
	"github.com/ekos-gen/ekos-gen/generator/internal/config"
	k "github.com/ekos-gen/ekos-gen/generator/internal/kettletest"
	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules/builtin"
)

// memory stands in for the warehouse, so that every turn of a delivery can be tried. The tests in e2e use the real ones.
type memory struct {
	tables map[string][]string
	given  receipts
}

func (m *memory) replace(_ context.Context, table string, _ []ir.TableColumn, fill filler) error {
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

func (m *memory) receipts(context.Context, string, []string) (receipts, error) { return m.given, nil }

func (*memory) Close() error { return nil }

// site is a project whose job waits for in/go, loads in/F*.csv into two tables, archives them and deletes the marker.
type site struct {
	*Intake
	*memory
	t *testing.T
	// clock gives each delivered file a later time.
	clock time.Time
}

const feedName = "p__load__read"

func newSite(t *testing.T, feedKeys string, edits ...string) *site {
	t.Helper()
	s := &site{t: t, memory: &memory{map[string][]string{}, receipts{}}, clock: time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)}
	s.Intake = &Intake{Target: &warehouse.Target{ProjectDir: t.TempDir(), Name: "dev"}}
	s.open = func(context.Context) (store, error) { return s.memory, nil }
	edit := strings.NewReplacer(edits...).Replace
	s.put("dbt_project.yml", "name: test\n")
	s.put(config.FileName, "version: 1\nconnections: {db: {schema: raw}}\npackages: [{name: p, path: ., feeds: [{file: load.ktr, step: read, "+feedKeys+"}]}]\n")
	s.put("load.ktr", edit(k.Transformation(k.TextFiles("read", k.Here+"in", `F.*\.csv`, "item", "qty"), k.Output("one", "a"), k.Output("two", "b").After("read"))))
	s.put("job.kjb", edit(k.Job(k.OnFile("ready?", "FILE_EXISTS", k.Here+"in/go"), k.Run("load.ktr"),
		k.Move("archive", k.Here+"in", `F.*\.csv`, k.Here+"old"), k.OnFile("clear", "DELETE_FILE", k.Here+"in/go"))))
	dbt, err := project.Load(s.Target.ProjectDir)
	s.must(err)
	cfg, err := config.Load(dbt.Dir)
	s.must(err)
	result, err := compile.Run(compile.Input{Project: dbt, Config: cfg, Rules: builtin.Rules()})
	s.must(err)
	s.Plan = result.Plan
	return s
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
	s.must(s.Run(s.t.Context(), "p"))
	if s.Options = (Options{}); !slices.Equal(got, want) {
		s.t.Fatalf("got %q, want %q:\n%s", got, want, details)
	}
	return details
}

// state gives the feed's state and batch, as dbt finds them.
func (s *site) state() (state, batch string) {
	for _, row := range s.tables[link.BatchesName("p")] {
		if cells := strings.Split(row, "|"); cells[0] == feedName {
			return cells[1], cells[2]
		}
	}
	return "", ""
}

// build gives the receipts of some tables for the landed batch, and returns its id.
func (s *site) build(tables ...string) string {
	s.t.Helper()
	state, batch := s.state()
	if state != link.Landed {
		s.t.Fatalf("the feed is %s", state)
	}
	for _, table := range tables {
		s.must(s.given.add(batch, "db."+table, "2024-02-01T10:00:00Z"))
	}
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
	if got := s.tables[feedName]; state != wantState || !slices.EqualFunc(got, want, strings.HasPrefix) {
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

func (s *site) manifestPath() string { return filepath.Join(s.folder("manifest"), feedName+".json") }
