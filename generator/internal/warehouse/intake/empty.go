package intake

import (
	"context"
	"maps"

	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

// LandEmpty gives an empty table and no batch to each feed of some packages that has never landed, and reports it.
// It looks at no file and records no history, so the first real intake finds everything new.
func (in *Intake) LandEmpty(ctx context.Context, packages []string, report func(feed string)) error {
	return in.inSession(ctx, packages, func(s *session) error {
		return s.each(func(r *run) error { return r.landEmpty(ctx, report) })
	})
}

func (r *run) landEmpty(ctx context.Context, report func(feed string)) error {
	table := link.BatchesName(r.pkg)
	published, err := r.store.published(ctx, table)
	if err != nil {
		return err
	}
	statuses := map[string]status{}
	for _, check := range r.Plan.FileChecks {
		if check.Origin.Package == r.pkg {
			statuses[check.Name] = Evidence{Passed: check.Hoped}.status()
		}
	}
	var absent []*feedRun
	for _, f := range r.feeds {
		// Rows without a status are those of an intake that was stopped, and must not load.
		hasRows, err := r.store.has(ctx, f.Name)
		if err != nil {
			return err
		}
		if _, hasStatus := published[f.Name]; !hasRows && !hasStatus {
			absent, statuses[f.Name] = append(absent, f), status{state: link.Idle}
		}
	}
	if maps.Copy(statuses, published); len(statuses) == len(published) {
		return nil
	}
	if err := r.publish(ctx, table, statuses); err != nil {
		return err
	}
	for _, f := range absent {
		if err := r.store.replace(ctx, f.Name, f.Table.Last.Schema.Columns, noRows); err != nil {
			return err
		}
		report(f.Name)
	}
	return nil
}
