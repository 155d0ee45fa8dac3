package plan

import "slices"

// assignPackages gives each model the packages whose runs build it: its own, and each that writes a table which it feeds.
// The gold model of another table belongs to the package that writes that table.
func (p *planner) assignPackages() {
	join := func(model *Model, pkg string) {
		if !slices.Contains(model.Packages, pkg) {
			model.Packages = append(model.Packages, pkg)
		}
	}
	for _, model := range p.Models {
		join(model, model.Package)
		if model.Kind != Gold {
			continue
		}
		for version := model.Table.Last; version.Write != nil; version = version.Previous {
			join(model, version.Write.Origin.Package)
		}
		for feeder := range model.feeders() {
			for _, pkg := range model.Packages {
				join(feeder, pkg)
			}
		}
	}
}

// assignJobs gives each model the jobs that write its table, or a table or a test that it feeds.
func (p *planner) assignJobs() {
	for _, model := range p.Models {
		var jobs []string
		switch model.Kind {
		case Test:
			jobs = model.Origin.Jobs
		case Gold:
			for version := model.Table.Last; version.Write != nil; version = version.Previous {
				jobs = append(jobs, version.Write.Origin.Jobs...)
			}
		default:
			continue
		}
		for feeder := range model.feeders() {
			feeder.Jobs = slices.Compact(slices.Sorted(slices.Values(slices.Concat(feeder.Jobs, jobs))))
		}
	}
}
