package lower

import (
	"cmp"
	"maps"
	paths "path"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/fileset"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

var remoteFile = diag.Define(diag.Code{
	ID: "G702", Title: "the file is not local", Cause: diag.NeedsInput,
	Doc:     "`ekos-gen intake` reads local files only. Copy or mount the files, and map their address under the package's `paths`.",
	Example: "`s3://landing/orders.csv`",
})

var absolutePath = regexp.MustCompile(`^(?:/|\w+:)`)

// Locate turns a path of Kettle's into one that is absolute or relative to the project, through the package's paths.
func (i *Instance) Locate(name string) string {
	if name == "" {
		return ""
	}
	located, isMapped := mapPath(i.Package, name)
	if rest, isInside := strings.CutPrefix(located+"/", kettle.VirtualRoot+"/"); !isMapped && isInside {
		located = i.Package.Path + "/" + rest
	} else if !isMapped && !absolutePath.MatchString(located) {
		located = i.Package.Path + "/" + located
	}
	return cleanPath(located)
}

// mapPath spells a path with slashes, and applies the longest of the package's paths that it starts with.
func mapPath(pkg *config.Package, name string) (mapped string, isMapped bool) {
	name, longest := feed.Slashed(name), ""
	mapped = name
	for _, from := range slices.Sorted(maps.Keys(pkg.Paths)) {
		prefix := strings.TrimSuffix(feed.Slashed(from), "/") + "/"
		if len(prefix) > len(longest) && len(prefix) <= len(name)+1 && strings.EqualFold((name + "/")[:len(prefix)], prefix) {
			longest, mapped = prefix, feed.Slashed(pkg.Paths[from])+name[len(prefix)-1:]
		}
	}
	return mapped, longest != ""
}

// cleanPath keeps the two slashes of a URL or a Windows share.
func cleanPath(name string) string {
	switch {
	case feed.IsRemote(name):
		return name
	case strings.HasPrefix(name, "//"):
		return "/" + paths.Clean(name)
	}
	return paths.Clean(name)
}

func (s *step) feedSettings() config.Feed { return s.Package.Feed(s.origin.At.File, s.node.Name) }

// locateAll gives the files that a step reads: those of the configuration, else its own. The error is a gap.
func (s *step) locateAll(sources []feed.Source) ([]feed.Source, error) {
	if settings := s.feedSettings(); settings.Path != "" {
		required := len(sources) == 0 || slices.ContainsFunc(sources, func(source feed.Source) bool { return source.Required })
		source := feed.Source{Path: cleanPath(feed.Slashed(settings.Path)), Wildcard: settings.Wildcard, Required: required}
		return []feed.Source{source}, nil
	}
	located := slices.Clone(sources)
	for i, source := range sources {
		if located[i].Path = s.Locate(source.Path); feed.IsRemote(located[i].Path) {
			scheme, _, _ := strings.Cut(located[i].Path, ":")
			return nil, remoteFile.Gapf("it reads a file through %s", scheme).Needing("paths")
		}
	}
	return located, nil
}

// refuseChanged refuses files that an earlier job entry has brought or removed, since intake runs before them all.
func (s *step) refuseChanged(sources []feed.Source) error {
	if s.feedSettings().Path != "" {
		return nil
	}
	for _, change := range s.Estate.Current.Changes {
		brought := feed.Source{Path: change.To}
		if !change.ToFile {
			brought.Wildcard = change.From.Wildcard
		}
		if fileset.MeetsAny(brought, sources) || change.Removes && fileset.CoversAny(change.From, sources) {
			return link.StaleFile.Gapf("the entry %q of %s brings or removes its file first", change.Origin.Step, change.Origin.At.File).Needing("feeds")
		}
	}
	return nil
}

// prepareFiles gives a flow the files that its step has declared.
func (t *transformation) prepareFiles(s *step, flow *rules.Flow) (err error) {
	declared := s.described.Declared
	if declared.ReadsWritten {
		for _, written := range t.Estate.Written {
			if written.File != nil || written.Serialized {
				flow.Written = append(flow.Written, t.asFoundBy(s, written))
			}
		}
	}
	if declared.Files.Checks != nil {
		return t.checkFiles(s, flow, *declared.Files.Checks)
	}
	if declared.Files.ChecksField != "" {
		return t.checkEachFile(s, flow, declared.Files.ChecksField)
	}
	if declared.Files.FromTable {
		return t.landSource(s, flow)
	}
	if declared.Files.Reads != nil {
		flow.Landing, err = t.land(s, flow, *declared.Files.Reads)
	}
	return err
}

// checkFiles has an entry's question answered by intake.
func (t *transformation) checkFiles(s *step, flow *rules.Flow, question feed.Check) (err error) {
	if question.Sources, err = s.locateAll(question.Sources); err != nil {
		return err
	}
	if err := s.refuseChanged(question.Sources); err != nil {
		return err
	}
	for _, written := range t.Estate.Written {
		if s.feedSettings().Path == "" && fileset.MeetsAny(written.Export.File, question.Sources) {
			return link.StaleFile.Gapf("it looks for what the step %q of %s writes", written.Origin.Step, written.Origin.At.File).Needing("feeds")
		}
	}
	check := &link.FileCheck{Origin: s.origin, Check: question}
	t.Estate.AddFileCheck(check, s.feedSettings())
	answered := func(answer bool, state string) ir.When {
		return ir.When{If: &ir.Subquery{Kind: ir.Exists, Rows: StateOf(check.Table, check.Name, state).Rows}, Then: ir.Bool(answer)}
	}
	unanswered := answered(false, "missing")
	unanswered.Then = ir.Fail(ir.Text("ekos-gen intake could not look for the file, or did not finish"), ir.Boolean.Type())
	check.Answer = &ir.Case{
		Whens: []ir.When{answered(true, link.Passed), answered(false, link.Failed), unanswered},
		Else:  ir.Fail(ir.Text("run ekos-gen intake first"), ir.Boolean.Type()), Type: ir.Boolean.Type(),
	}
	flow.FilesPass, t.outcome.FileCheck = check.Answer, check
	return nil
}

// StateOf gives the row that a package's batches have for a feed or a file check, if it is in one of the states.
func StateOf(batches *link.Table, name string, states ...string) ir.Stream {
	scan := batches.Last.Scan()
	rows := ir.Stream{Rows: scan}
	for _, column := range scan.Columns {
		rows.Fields = append(rows.Fields, ir.Field{Name: column.Name, Column: column})
	}
	operands, op := []ir.Expr{scan.Column("state")}, ir.OpEq
	for _, state := range states {
		operands = append(operands, ir.Text(state))
	}
	if len(states) > 1 {
		op = ir.OpIn
	}
	return rows.Where(ir.And(ir.Eq(scan.Column("feed"), ir.Text(name)), ir.Compare(op, operands...)))
}

// resolveExport finds the table of the file that a step writes.
func (t *transformation) resolveExport(s *step) *link.Table {
	export := *s.described.Declared.Files.Writes
	export.File.Path = s.Locate(export.File.Path)
	export.Shown = strings.Replace(export.Shown, kettle.VirtualRoot, s.Package.Path, 1)
	s.written = &link.Written{Export: t.Estate.AddExport(export, s.origin), Root: t.Estate.Current, Spelled: s.described.Declared.Files.Writes.File.Path}
	return s.written.Table
}

// adjustFiles applies to a lowered step what the configuration and the job say about its files.
func (s *step) adjustFiles(flow *rules.Flow) error {
	s.rejections = flow.Result.Rejections
	if s.written != nil {
		s.startsAfresh(&flow.Result)
	}
	return s.collapseDuplicates(flow)
}

// startsAfresh turns the first append to a file that the job has just deleted into a write of the whole file.
func (s *step) startsAfresh(result *rules.Result) {
	removes := func(change link.FileChange) bool {
		return change.Removes && fileset.Covers(change.From, s.written.Export.File)
	}
	if len(result.Writes) == 1 && !s.written.Table.IsBuilt() && s.Runs == nil && slices.ContainsFunc(s.Estate.Current.Changes, removes) {
		whole := *result.Writes[0].Write
		whole.Effect = ir.Replace
		replaceWrite(&result.Writes[0], &whole)
		if result.File != nil && !slices.ContainsFunc(s.Estate.Written, func(earlier *link.Written) bool { return earlier.Export.File == s.written.Export.File }) {
			result.File.Appends = false
		}
	}
}

// recordFile lets later steps find the file that a step has written, or learn that it is a gap.
func (t *transformation) recordFile(s *step, file *rules.WrittenFile) {
	if s.written == nil {
		return
	}
	if s.origin.Gap == nil && file != nil && t.Runs == nil {
		if texts, err := s.adopt("lines", file.Texts); err == nil {
			file.Texts, file.Values.Rows, s.written.File = texts, s.claims().Rows(file.Values.Rows), file
		}
	}
	t.Estate.Written, t.outcome.Written = append(t.Estate.Written, s.written), append(t.outcome.Written, s.written)
}

// asFoundBy gives a written file, with a gap if the step cannot count on its lines.
func (t *transformation) asFoundBy(s *step, written *link.Written) *rules.WrittenFile {
	file := rules.WrittenFile{Path: written.Spelled}
	if written.File != nil {
		file = *written.File
	}
	origin := written.Origin
	refuse := func(why string) *diag.Gap {
		return diag.Construct.Gapf("it reads the file of the step %q of %s, which %s", origin.Step, origin.At.File, why)
	}
	writer := slices.IndexFunc(t.steps, func(other *step) bool { return other.written == written })
	switch {
	case writer >= 0:
		if _, waits := t.follows(s, t.steps[writer]); !waits {
			file.Gap = refuse("may still be writing it")
		}
	case !written.Certain:
		file.Gap = refuse("does not always run first")
	}
	if written.File == nil && origin.Gap != nil {
		file.Gap = diag.After(origin.Gap)
	} else if written.File == nil {
		file.Gap = cmp.Or(file.Gap, refuse("is not one text file"))
	}
	return &file
}

// noteChanges records what an entry does to files, whether or not it is translated.
func (t *transformation) noteChanges(s *step) {
	for _, change := range s.described.Declared.Files.Changes {
		change.From.Path, change.To = s.Locate(change.From.Path), s.Locate(change.To)
		change.Manual = change.Manual || t.Runs != nil || feed.IsRemote(change.To)
		located := link.FileChange{Change: change, Origin: s.origin}
		t.outcome.Changes, t.Estate.Current.Changes = append(t.outcome.Changes, located), append(t.Estate.Current.Changes, located)
	}
}
