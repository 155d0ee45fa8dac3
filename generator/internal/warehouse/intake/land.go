package intake

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// landAll answers the file checks and lands each feed. It leaves dbt no batch that it may load, but for one whose rows stay in place.
func (r *run) landAll(ctx context.Context) error {
	statuses, partial := map[string]status{}, map[*feedRun]*Batch{}
	for _, f := range r.feeds {
		if open := r.partlyLoaded(f); open != nil {
			partial[f] = open
		}
	}
	if err := r.withdrawAllBut(ctx, partial, statuses); err != nil {
		return err
	}
	found, err := r.answerAll(partial)
	if err != nil {
		return err
	}
	batches := map[*feedRun]*Batch{}
	for _, f := range r.feeds {
		if partial[f] != nil {
			err = r.resume(ctx, f, partial[f], statuses)
		} else {
			batches[f], err = r.land(ctx, f, found)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	for _, f := range r.feeds {
		if partial[f] == nil {
			statuses[f.Name] = r.record(f, batches, found)
		}
	}
	for name, evidence := range found {
		statuses[name] = evidence.status()
	}
	r.statuses = statuses
	return nil
}

// answerAll answers the package's file checks. Those of a partly loaded batch keep the answers that it had.
func (r *run) answerAll(partial map[*feedRun]*Batch) (answers, error) {
	found := answers{}
	for _, f := range r.feeds {
		if partial[f] != nil {
			maps.Copy(found, r.answersOf(f, partial[f]))
		}
	}
	for _, check := range r.Plan.FileChecks {
		if _, isKept := found[check.Name]; isKept || check.Origin.Package != r.pkg {
			continue
		}
		evidence, err := r.answer(check)
		if err != nil {
			return nil, err
		}
		if found[check.Name] = evidence; evidence.Fault != "" {
			r.Report(Event{check.Name, Missing, evidence.Fault, true})
		}
	}
	return found, nil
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
		if open := f.open(); open != nil && f.IsTracked() && sameBytes(open.Files, batch.Files) && sameReplays(open.Files, batch.Files) {
			batch.ID, batch.At = open.ID, open.At
		}
		err = r.landRows(ctx, f, batch)
	}
	if refusal, ok := errors.AsType[*refusedFile](err); ok {
		// It takes an id of its own, since the open batch's may yet get a receipt.
		rejected := r.newBatch(Rejected)
		rejected.Reason, rejected.Files, rejected.Readiness, rejected.Parser = refusal.Error(), batch.Files, batch.Readiness, batch.Parser
		batch, err = rejected, nil
	}
	if err == nil && batch.Outcome != Landed {
		err = r.store.replace(ctx, f.Name, f.Table.Last.Schema.Columns, noRows)
	}
	return batch, err
}

func sameReplays(a, b []File) bool {
	return slices.EqualFunc(a, b, func(a, b File) bool { return a.ReplayOf == b.ReplayOf })
}

func (r *run) landRows(ctx context.Context, f *feedRun, batch *Batch) error {
	batch.Parser, batch.Rows, batch.Filtered = &f.Layout, 0, 0
	return r.store.replace(ctx, f.Name, f.Table.Last.Schema.Columns, func(add func([][]byte) error) error { return r.writeRows(f, batch, add) })
}

// gather gives a batch its files, or another outcome than Landed.
func (r *run) gather(f *feedRun, batch *Batch, found answers) error {
	for _, evidence := range batch.Readiness {
		if evidence.Fault != "" {
			batch.Outcome, batch.Reason = Missing, evidence.Check+" has no answer"
			return nil
		}
	}
	if !found.allow(f.Maybe) {
		var reasons []string
		for _, check := range r.checksOf(f) {
			reasons = append(reasons, fmt.Sprintf("%q is %t for %v", check.Origin.Step, found[check.Name].Passed, check.Sources))
		}
		batch.Outcome, batch.Reason = NoFileExpected, "the job does not read it while "+strings.Join(reasons, " and ")
		return nil
	}
	for _, source := range f.Sources {
		if err := r.needFolder(source, f.Settings, path.Ext(source.Path) == "" && f.Settings.Path != ""); err != nil {
			batch.Outcome, batch.Reason, batch.lacksFolder = Missing, err.Error(), true
			return nil
		}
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
		r.reportDropped(f, open, batch)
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
		r.Report(Event{f.Name, batch.Outcome, batch.Reason, batch.lacksFolder || found.allow(f.Surely)})
		return status{state: string(batch.Outcome)}
	case NoFileExpected:
		r.say(f, NoFileExpected, "%s", batch.Reason)
	}
	return status{state: link.Idle}
}

// reportDropped names the deliveries that were landed, and have gone before dbt loaded them.
func (r *run) reportDropped(f *feedRun, old, next *Batch) {
	if !f.IsTracked() || next.Outcome == Missing || next.Outcome == Rejected {
		return
	}
	for _, file := range old.Files {
		isTaken := slices.ContainsFunc(next.Files, func(other File) bool { return other.id() == file.id() })
		if info, _ := r.stat(file.Path); info == nil && !isTaken && file.ReplayOf == "" {
			r.say(f, Warning, "%s was landed in batch %s, and is gone before dbt has loaded it", file.Path, old.ID)
		}
	}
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
