// Package intake lands data files where dbt can read them, and archives those that dbt has committed.
//
// A run first settles what earlier runs left: it reads dbt's receipts, and clears up after committed batches. Then it
// answers the jobs' file checks and lands the next batch of each feed. Every step can be repeated, so a run may be killed anywhere.
package intake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/ekos-gen/ekos-gen/generator/internal/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/warehouse"
)

// Folder, in the project, holds the manifests and DuckDB's landed rows, unless FolderVariable names another.
// The macro kettle_landed knows both.
const (
	Folder         = "pentaho_intake"
	FolderVariable = "EKOS_INTAKE_DIR"
)

// Outcome is what became of a feed's files.
type Outcome string

// The outcomes.
const (
	NoFileExpected Outcome = "no file expected"
	Missing        Outcome = "missing"
	Rejected       Outcome = "rejected"
	Landed         Outcome = "landed"
	Replay         Outcome = "replay"
	Held           Outcome = "held"
	Superseded     Outcome = "superseded"
	PartlyLoaded   Outcome = "partly committed"
	Committed      Outcome = "committed"
	ArchivePending Outcome = "archive pending"
	Archived       Outcome = "archived"
	Adopted        Outcome = "adopted"
	Warning        Outcome = "warning"
)

// Event is one line of a run's report. A finding needs the user's attention.
type Event struct {
	Feed      string  `json:"feed"`
	Outcome   Outcome `json:"outcome"`
	Detail    string  `json:"detail"`
	IsFinding bool    `json:"finding"`
}

// Options are the user's choices for a run.
type Options struct {
	// BusinessDate, as 2006-01-02, is that of every file that is landed.
	BusinessDate string
	// Approved lists the source ids whose corrections may load.
	Approved []string
	// FinishOnly settles earlier batches and lands nothing. AdoptArchive only records what the archives already hold.
	FinishOnly, AdoptArchive bool
}

// Intake is the feeds of a project on one target.
type Intake struct {
	Plan   *plan.Plan
	Target *warehouse.Target
	Options
	Report func(Event)
	// Progress starts the display for a file of some size. It may be nil.
	Progress func(name string, size int64) io.WriteCloser

	// open replaces openStore in tests.
	open func(context.Context) (store, error)
}

// run is the intake of one package.
type run struct {
	*Intake
	pkg   string
	now   time.Time
	store store
	feeds []*feedRun
}

// feedRun is a feed with its manifest.
type feedRun struct {
	plan.Feed
	*manifest
}

func (in *Intake) root() string {
	return cmp.Or(os.Getenv(FolderVariable), filepath.Join(in.Target.ProjectDir, Folder))
}

func (in *Intake) folder(name string) string { return filepath.Join(in.root(), in.Target.Name, name) }

// onDisk finds a path that is absolute, or relative to the project.
func (in *Intake) onDisk(name string) string {
	if filepath.IsAbs(name) {
		return filepath.FromSlash(name)
	}
	return filepath.Join(in.Target.ProjectDir, name)
}

// Has reports whether any enabled model of a package depends on intake.
func (in *Intake) Has(pkg string) bool {
	return slices.ContainsFunc(in.Plan.Intake, func(table *link.Table) bool { return table.Intake == link.BatchesName(pkg) })
}

// Run does a package's intake, after any other that is under way. A fault of a file is a finding, and no error.
func (in *Intake) Run(ctx context.Context, pkg string) (err error) {
	if err := os.MkdirAll(in.folder("manifest"), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(in.root(), ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return err
	}
	lock := flock.New(in.folder(naming.ASCII(pkg) + ".lock"))
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	r := &run{Intake: in, pkg: pkg, now: time.Now()}
	if r.feeds, err = in.feedsOf(pkg); err != nil {
		return err
	}
	if in.AdoptArchive {
		return r.adoptArchives()
	}
	open := in.open
	if open == nil {
		open = in.openStore
	}
	if r.store, err = open(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.store.Close()) }()
	if err := r.settle(ctx); err != nil || in.FinishOnly {
		return err
	}
	return r.landAll(ctx)
}

func (in *Intake) feedsOf(pkg string) ([]*feedRun, error) {
	var feeds []*feedRun
	for _, planned := range in.Plan.Feeds {
		if planned.Origin.Package != pkg {
			continue
		}
		loaded, err := loadManifest(filepath.Join(in.folder("manifest"), planned.Name+".json"), planned.Name)
		if err != nil {
			return nil, err
		}
		feeds = append(feeds, &feedRun{planned, loaded})
	}
	return feeds, nil
}

func (r *run) say(f *feedRun, outcome Outcome, format string, args ...any) {
	r.Report(Event{Feed: f.Name, Outcome: outcome, Detail: fmt.Sprintf(format, args...)})
}

func (r *run) object(f *feedRun, outcome Outcome, format string, args ...any) {
	r.Report(Event{Feed: f.Name, Outcome: outcome, Detail: fmt.Sprintf(format, args...), IsFinding: true})
}

// Consumed lists the batches of a package that were committed at or after a time, oldest first.
func (in *Intake) Consumed(pkg string, since time.Time) ([]Consumption, error) {
	feeds, err := in.feedsOf(pkg)
	var all []Consumption
	for _, f := range feeds {
		for _, batch := range f.Batches {
			if len(batch.Receipts) > 0 && !batch.lastReceipt().Before(since) {
				all = append(all, Consumption{f.Name, batch})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Consumption) int { return a.lastReceipt().Compare(b.lastReceipt()) })
	return all, err
}

// Consumption is a batch that has reached a target.
type Consumption struct {
	Feed string `json:"feed"`
	*Batch
}
