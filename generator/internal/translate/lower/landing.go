package lower

import (
	"fmt"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/fileset"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var (
	mappedFeed = diag.Define(diag.Code{
		ID: "K701", Title: "the file's rows come from a table",
		Doc: "The configuration maps the step to a model or a source, which must have a text column for each field. " +
			"The step's delimiter, header, footer and filters are not applied; its types, masks and defaults are.",
		Example: "`feeds: [{file: load.ktr, step: orders, model: raw_orders}]`",
	})
	keyedFeed = diag.Define(diag.Code{
		ID: "K702", Title: "duplicates of a business key collapse",
		Doc:     "The feed has a `key`. Of rows that are alike in every field only the first goes on, and rows that share a key but differ fail the build. Kettle passed them all.",
		Example: "`key: [item]`, and a file with the row `P01,5` twice.",
	})
)

// land finds the rows of the files that a step reads.
func (t *transformation) land(s *step, flow *rules.Flow, read feed.Read) (rules.Landing, error) {
	settings := s.feedSettings()
	isRedirected := settings.Path != "" || settings.IsMapped()
	if isRedirected && t.Runs != nil && (read.Unlandable != nil || read.NamedBy != "") {
		return rules.Landing{}, diag.Construct.Gapf("it runs once for each row, on another file each time")
	}
	if isRedirected && read.KeepsInput {
		return rules.Landing{}, diag.Construct.Gapf("it keeps the fields of the rows that name its files, and its feed does not say which row names which")
	}
	if settings.IsMapped() {
		return t.mapped(flow, settings, read.Layout)
	}
	if !isRedirected && read.Unlandable != nil {
		return rules.Landing{}, diag.AsGap(read.Unlandable)
	}
	sources, err := s.locateAll(read.Sources)
	var named namedFiles
	if !isRedirected && read.NamedBy != "" {
		named, err = t.filesNamedBy(s, flow.Input, &read)
		sources = named.sources
	}
	if err != nil {
		return rules.Landing{}, err
	}
	if named.pairs != nil && read.Layout.Limit > 0 {
		return rules.Landing{}, diag.Construct.Gapf("it has a limit, and earlier steps choose its files")
	}
	if !isRedirected {
		if file := t.writtenFor(s, sources); file != nil && file.Gap != nil {
			return rules.Landing{}, diag.AsGap(file.Gap)
		} else if file != nil && named.pairs != nil {
			return rules.Landing{}, diag.Construct.Gapf("it reads a file that an earlier step writes, together with the row that names it")
		} else if file != nil {
			return rules.Landing{Written: file}, nil
		}
	}
	if err := s.refuseChanged(sources); err != nil {
		return rules.Landing{}, err
	}
	read.Layout.TakesXLSX = isRedirected && read.Layout.Engine != feed.POI
	s.feed = t.Estate.AddFeed(&link.Feed{Origin: s.origin, Settings: settings, Sources: sources, Layout: read.Layout})
	landing := landingOf(s.feed)
	s.landedRow = landing.Facts[feed.Row].(*ir.Column)
	t.outcome.Feeds = append(t.outcome.Feeds, s.feed)

	hasBatch := &ir.Subquery{Kind: ir.Exists, Rows: StateOf(t.Estate.Batches(s.Package.Name), s.feed.Name, link.Landed, link.Idle).Rows}

	unlanded := ir.Stream{Rows: ir.OneRow()}.Where(ir.Not(hasBatch)).Add("reason", value.String(ir.Text("no batch has landed")))
	s.guardFeed(flow, "batch", unlanded, "its files are missing or were refused, or ekos-gen intake has not run")
	return named.paired(flow, landing), nil
}

// guardFeed adds an assert that comes before every write which the feed's rows reach.
func (s *step) guardFeed(flow *rules.Flow, name string, rows ir.Stream, message string) {
	s.feedGuards = append(s.feedGuards, len(flow.Result.Asserts))
	flow.Assert(name, rows, message)
}

func landingOf(landed *link.Feed) rules.Landing {
	scan, layout := landed.Table.Last.Scan(), landed.Layout
	landing := rules.Landing{Rows: ir.Stream{Rows: scan}, Facts: map[feed.Fact]ir.Expr{}}
	for i, field := range layout.Fields {
		landing.Rows.Fields = append(landing.Rows.Fields, ir.Field{Name: landing.Rows.FreeName(field.Name), Column: scan.Columns[i], Kind: ir.KindString})
		if layout.Reader == feed.Excel {
			landing.CellTypes = append(landing.CellTypes, scan.Columns[len(layout.Fields)+i])
		}
	}
	for _, fact := range link.Facts(layout) {
		landing.Facts[fact] = scan.Column(string(fact))
	}
	row := scan.Column(string(feed.Row))
	landing.Rows.Key, landing.Rows.Order.Keys = []*ir.Column{row}, ir.Ascending(row)
	return landing
}

// mapped reads a feed from the user's own table, which knows nothing of files.
func (t *transformation) mapped(flow *rules.Flow, settings config.Feed, layout feed.Layout) (rules.Landing, error) {
	flow.Note(mappedFeed, settings.Table+settings.Model+settings.Source)
	var columns []ir.TableColumn
	for _, field := range layout.Fields {
		if settings.Table != "" {
			columns = append(columns, ir.TableColumn{Name: naming.ASCII(field.Name), Type: ir.Varchar.Type()})
		}
	}
	table, err := t.Estate.LandedSource(settings, columns)
	if err != nil {
		return rules.Landing{}, err
	}
	scan := table.Last.Scan()
	landing := rules.Landing{Rows: ir.Stream{Rows: scan}, Facts: map[feed.Fact]ir.Expr{}}
	for _, field := range layout.Fields {
		text := ir.NullIf(&ir.Cast{Value: scan.Column(naming.ASCII(field.Name)), Type: ir.Varchar.Type()}, ir.Text(""))
		landing.Rows = landing.Rows.Add(field.Name, value.String(text))
		landing.CellTypes = append(landing.CellTypes, ir.Text(feed.TextCell))
	}
	landing.Rows = inLandedOrder(landing.Rows, scan, settings)
	for _, fact := range link.Facts(layout) {
		landing.Facts[fact] = &ir.Unavailable{Type: fact.Type(), Gap: diag.Construct.Gapf("a table does not know the files from which its rows came")}
	}
	landing.Rows, landing.Facts[feed.Row] = landing.Rows.Numbered(string(feed.Row))
	landing.Facts[feed.SheetStart] = ir.Whole(1)
	return landing, nil
}

// writtenFor finds the file of an earlier step among those that a step reads, or nil.
func (t *transformation) writtenFor(s *step, sources []feed.Source) *rules.WrittenFile {
	for _, written := range slices.Backward(t.Estate.Written) {
		if !fileset.MeetsAny(written.Export.File, sources) || !t.isOrderedAfter(written.Root) {
			continue
		}
		t.Estate.Read(written.Table)
		file := t.asFoundBy(s, written)
		if file.Gap == nil && (len(sources) > 1 || sources[0].Path != written.Export.File.Path || written.Export.File.Wildcard != "") {
			file.Gap = link.StaleFile.Gapf("it reads several files, and the step %q of %s writes one of them", written.Origin.Step, written.Origin.At.File).Needing("feeds")
		}
		return file
	}
	return nil
}

func (t *transformation) isOrderedAfter(root *link.Root) bool {
	return root == t.Estate.Current || root.Package == t.Package.Name && len(t.Package.Entry) > 0
}

// collapseDuplicates applies a feed's business key to the rows that its step emits.
func (s *step) collapseDuplicates(flow *rules.Flow) error {
	read := s.described.Declared.Files.Reads
	if read == nil || len(s.feedSettings().Key) == 0 || len(flow.Result.Outputs) == 0 {
		return nil
	}
	rows := flow.Result.Outputs[0].Stream
	keys := ir.Stream{}
	for _, name := range s.feedSettings().Key {
		i := rows.Index(name)
		if i < 0 {
			return diag.UnknownType.Gapf("the feed's key names the field %q, which the step does not have", name).Needing("feeds")
		}
		keys.Fields = append(keys.Fields, rows.Fields[i])
	}
	flow.Note(keyedFeed, "")
	rows, nth := rows.Compute("copy_number", ir.RowNumber(rows.OrderKeys(), ir.AsExprs(rows.Columns()[:len(read.Layout.Fields)])...))
	rows = rows.Stored("numbered")
	s.duplicates = rows.Where(ir.Compare(ir.OpGt, nth, ir.Whole(1))).Rows
	rows = rows.Where(ir.Eq(nth, ir.Whole(1)))
	flow.Result.Outputs[0].Stream = rows

	versions := ir.Bind("versions", ir.CountRows())
	keys.Rows = &ir.Group{Input: rows.Rows, Keys: keys.Columns(), Bindings: []ir.Binding{versions}}
	conflicts := keys.Add("versions", ir.Value{Expr: versions.Column}).Where(ir.Compare(ir.OpGt, versions.Column, ir.Whole(1)))
	s.guardFeed(flow, "key", conflicts, fmt.Sprintf("rows with one value of the feed's key %v differ", s.feedSettings().Key))
	return nil
}
