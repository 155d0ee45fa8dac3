package intake

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/link"
)

// status is a row of the batches table.
type status struct {
	state, batch     string
	parsed, filtered int64
}

func statusOf(batch *Batch) status {
	return status{link.Landed, batch.ID, batch.Rows + batch.Filtered, batch.Filtered}
}

// landAll answers the file checks and lands each feed. Until the end dbt finds no feed in a state that it may load.
func (r *run) landAll(ctx context.Context) error {
	found := answers{}
	for _, check := range r.Plan.FileChecks {
		if check.Origin.Package == r.pkg {
			var err error
			if found[check.Name], err = r.answer(check); err != nil {
				return err
			}
		}
	}
	statuses := map[string]status{}
	feeds := slices.DeleteFunc(slices.Clone(r.feeds), func(f *feedRun) bool { return r.keepsPartlyLoaded(f, found, statuses) })
	for name, evidence := range found {
		statuses[name] = status{state: map[bool]string{true: link.Passed, false: link.Failed}[evidence.Passed]}
	}
	if len(feeds) > 0 {
		if err := r.publish(ctx, statuses); err != nil {
			return err
		}
	}
	batches := map[*feedRun]*Batch{}
	for _, f := range feeds {
		var err error
		if batches[f], err = r.land(ctx, f, found); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	for _, f := range feeds {
		statuses[f.Name] = r.record(f, batches, found)
		if err := f.save(); err != nil {
			return err
		}
	}
	if err := r.publish(ctx, statuses); err != nil {
		return err
	}
	return r.cleanUp(Replay)
}

// keepsPartlyLoaded leaves a batch in place that some targets have and others lack, with the answers that it had.
func (r *run) keepsPartlyLoaded(f *feedRun, found answers, statuses map[string]status) bool {
	open := f.open()
	if open == nil || len(open.Receipts) == 0 {
		return false
	}
	if len(open.Files) == 0 || slices.ContainsFunc(open.Files, func(file File) bool { return r.approves(file) }) {
		open.Outcome = Superseded
		return false
	}
	for _, evidence := range open.Readiness {
		found[evidence.Check] = evidence
	}
	statuses[f.Name] = statusOf(open)
	r.object(f, PartlyLoaded, "batch %s has reached %s only; run dbt build, or give it up for a mended file with --approve %s",
		open.ID, strings.Join(slices.Sorted(maps.Keys(open.Receipts)), ", "), open.Files[0].id())
	return true
}

func (r *run) publish(ctx context.Context, statuses map[string]status) error {
	return r.store.replace(ctx, link.BatchesName(r.pkg), link.BatchColumns, func(add func([][]byte) error) error {
		for _, name := range slices.Sorted(maps.Keys(statuses)) {
			s := statuses[name]
			row := [][]byte{[]byte(name), []byte(s.state), []byte(s.batch), strconv.AppendInt(nil, s.parsed, 10), strconv.AppendInt(nil, s.filtered, 10)}
			if err := add(row); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *run) newBatch(outcome Outcome) *Batch {
	return &Batch{ID: r.now.UTC().Format("20060102T150405") + "-" + strings.ToLower(rand.Text()[:8]), Outcome: outcome, At: r.now.UTC()}
}

// land replaces a feed's rows with those of its next batch, or with none.
func (r *run) land(ctx context.Context, f *feedRun, found answers) (*Batch, error) {
	batch := r.newBatch(Landed)
	for _, check := range r.checksOf(f) {
		batch.Readiness = append(batch.Readiness, found[check.Name])
	}
	err := r.gather(f, batch, found)
	if err == nil && batch.Outcome == Landed {
		if open := f.open(); open != nil && f.IsTracked() && sameBytes(open.Files, batch.Files) {
			batch.ID = open.ID
		}
		batch.Parser = &f.Layout
		err = r.store.replace(ctx, f.Name, f.Table.Last.Schema.Columns, func(add func([][]byte) error) error { return r.writeRows(f, batch, add) })
	}
	if refusal, ok := errors.AsType[*refusedFile](err); ok {
		batch.Outcome, batch.Reason, batch.Rows, batch.Filtered, err = Rejected, refusal.Error(), 0, 0, nil
	}
	if err == nil && batch.Outcome != Landed {
		err = r.store.replace(ctx, f.Name, f.Table.Last.Schema.Columns, func(func([][]byte) error) error { return nil })
	}
	return batch, err
}

// gather gives a batch its files, or another outcome than Landed.
func (r *run) gather(f *feedRun, batch *Batch, found answers) error {
	if !found.allow(f.Maybe) {
		var reasons []string
		for _, check := range r.checksOf(f) {
			reasons = append(reasons, fmt.Sprintf("%q is %t for %v", check.Origin.Step, found[check.Name].Passed, check.Sources))
		}
		batch.Outcome, batch.Reason = NoFileExpected, "the job does not read it while "+strings.Join(reasons, " and ")
		return nil
	}
	listed, err := r.list(f.Sources)
	switch {
	case err != nil:
		return err
	case len(listed.missing) > 0:
		batch.Outcome, batch.Reason = Missing, fmt.Sprintf("no file is at %s", listed.missing[0])
		return nil
	case f.Layout.ListsFolders && len(listed.folders) > 0:
		return &refusedFile{listed.folders[0], errors.New("the step would list this folder; set it to list files only")}
	}
	return r.sort(f, batch, listed.files)
}

// record enters a batch in the manifest, reports it, and returns what dbt is to know of it.
func (r *run) record(f *feedRun, batches map[*feedRun]*Batch, found answers) status {
	batch := batches[f]
	if open := f.open(); open != nil && open.ID == batch.ID {
		f.Batches = slices.DeleteFunc(f.Batches, func(other *Batch) bool { return other == open })
	} else if open != nil {
		open.Outcome = Superseded
	}
	jobFails := false
	for other, its := range batches {
		jobFails = jobFails || other.Root == f.Root && (its.Outcome == Missing || its.Outcome == Rejected)
	}
	if (batch.Outcome == Landed || batch.Outcome == Replay) && !jobFails {
		r.planCleanups(f, batch, found)
	}
	if batch.Outcome != NoFileExpected {
		f.add(batch)
	}
	if !f.IsTracked() && !slices.ContainsFunc(f.Batches, func(old *Batch) bool { return len(old.Receipts) > 0 }) {
		f.Batches = f.Batches[max(0, len(f.Batches)-keptBatches):]
	}
	switch batch.Outcome {
	case Landed:
		r.reportLanded(f, batch)
		return statusOf(batch)
	case Missing, Rejected:
		r.Report(Event{f.Name, batch.Outcome, batch.Reason, found.allow(f.Surely)})
		return status{state: string(batch.Outcome)}
	case NoFileExpected:
		r.say(f, NoFileExpected, "%s", batch.Reason)
	}
	return status{state: link.Idle}
}

func (r *run) reportLanded(f *feedRun, batch *Batch) {
	var names []string
	for _, file := range batch.Files {
		if file.ReplayOf == "" {
			names = append(names, path.Base(file.Path))
		}
	}
	if len(names) == 0 {
		r.say(f, NoFileExpected, "none is required and none is at %v, so batch %s is empty", f.Sources, batch.ID)
		return
	}
	const mostNames = 5
	if len(names) > mostNames {
		names = append(names[:mostNames], fmt.Sprintf("and %d more", len(names)-mostNames))
	}
	r.say(f, Landed, "batch %s, %d rows from %s", batch.ID, batch.Rows, strings.Join(names, ", "))
}
