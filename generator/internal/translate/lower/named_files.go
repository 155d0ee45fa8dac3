package lower

import (
	paths "path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

// namedFiles are the files whose names a step takes from its input.
type namedFiles struct {
	sources []feed.Source
	// pairs is true of an input row and the landed rows of its file. It is nil where the landed rows will do as they are.
	pairs func(rules.Landing) ir.Expr
}

// filesNamedBy follows the field that names a step's files back to Get file names, or to constant rows. The error is a gap.
func (t *transformation) filesNamedBy(s *step, input ir.Stream, read *feed.Read) (namedFiles, error) {
	field, err := input.Field(read.NamedBy)
	if err != nil {
		return namedFiles{}, err
	}
	spelled := newSpelling(input.Rows, s.Variables)
	if listed, isWhole := t.listingOf(input.Rows, spelled.definition(field.Column)); listed != nil {
		if isWhole && !read.KeepsInput {
			return namedFiles{sources: listed.Sources}, nil
		}
		if !slices.Contains(read.Layout.Facts, feed.Path) {
			read.Layout.Facts = append(slices.Clip(read.Layout.Facts), feed.Path)
		}
		return namedFiles{listed.Sources, func(landing rules.Landing) ir.Expr { return ir.Eq(field.Column, landing.Facts[feed.Path]) }}, nil
	}
	names, err := spelled.onEachRow(input, field.Column)
	if err != nil {
		return namedFiles{}, err
	} else if len(names) == 0 {
		return namedFiles{}, diag.Construct.Gapf("the field %q names its files during the run; give their path under the package's feeds", field.Name)
	}
	var files namedFiles
	for _, name := range names {
		files.sources = append(files.sources, feed.Source{Path: name, Required: !read.MayBeMissing})
	}
	if files.sources, err = s.locateAll(files.sources); err != nil || !read.KeepsInput {
		return files, err
	}
	files.pairs, err = pairedByPosition(input, files.sources)
	return files, err
}

// listingOf finds the step Get file names whose paths a column holds, and reports whether all its rows are there, in their order.
func (t *transformation) listingOf(rows ir.Relation, column ir.Expr) (listed *link.Feed, isWhole bool) {
	first := rows
	for isRowForRow(first) {
		first = ir.Inputs(first)[0]
	}
	for _, relation := range ir.PostOrder(nil, rows) {
		scan, isScan := relation.(*ir.Scan)
		if !isScan || !slices.ContainsFunc(scan.Columns, func(own *ir.Column) bool { return ir.Expr(own) == column && own.Name == string(feed.Path) }) {
			continue
		}
		for _, listed := range t.Estate.Feeds {
			if listed.Table.Last == scan.Version && listed.Layout.Reader == feed.Names {
				return listed, first == relation && listed.Layout.Limit == 0
			}
		}
	}
	return nil, false
}

func isRowForRow(rows ir.Relation) bool {
	switch rows.(type) {
	case *ir.Named, *ir.Extend:
		return true
	}
	return false
}

// pairedByPosition tells the files of constant rows apart by their short names, since their folders differ from Kettle's.
func pairedByPosition(input ir.Stream, sources []feed.Source) (func(rules.Landing) ir.Expr, error) {
	if len(sources) == 1 {
		return func(rules.Landing) ir.Expr { return ir.Bool(true) }, nil
	}
	var names []string
	for _, source := range sources {
		name := paths.Base(source.Path)
		if slices.Contains(names, name) {
			return nil, diag.Construct.Gapf("it keeps the fields of the rows that name its files, and two of those are called %s", name)
		}
		names = append(names, name)
	}
	return func(landing rules.Landing) ir.Expr {
		var whens []ir.When
		for i, name := range names {
			whens = append(whens, ir.When{If: ir.Eq(landing.Facts[feed.FileName], ir.Text(name)), Then: ir.Whole(int64(i + 1))})
		}
		return ir.Eq(input.Order.All()[0].Value, ir.Choose(whens, nil))
	}, nil
}

// paired repeats each input row for the landed rows of its file.
func (files namedFiles) paired(flow *rules.Flow, landing rules.Landing) rules.Landing {
	if files.pairs == nil {
		return landing
	}
	input, position := flow.Input.Numbered("file_number")
	row := landing.Facts[feed.Row].(*ir.Column)
	join := &ir.Join{Kind: ir.InnerJoin, Left: input.Rows, Right: landing.Rows.Rows, On: files.pairs(landing)}
	if ir.IsBool(join.On, true) {
		join.Kind, join.On = ir.CrossJoin, nil
	}
	landing.Rows.Rows, landing.Rows.Order, landing.Rows.Key = join, input.Order, []*ir.Column{position, row}
	if input.OrderIsSure() {
		landing.Rows.Order.Keys = slices.Concat(input.Order.Keys, ir.Ascending(row))
	} else {
		landing.Rows.Order.Assumed = slices.Concat(input.Order.Assumed, ir.Ascending(row))
	}
	landing.Rows, landing.Facts[feed.Row] = landing.Rows.Numbered("row_number")
	return landing
}

// spelling works out the texts that the Kettle files spell out.
type spelling struct {
	definitions map[*ir.Column]ir.Expr
	variables   rules.Variables
}

func newSpelling(rows ir.Relation, variables rules.Variables) spelling {
	s := spelling{map[*ir.Column]ir.Expr{}, variables}
	for _, relation := range ir.PostOrder(nil, rows) {
		if extend, ok := relation.(*ir.Extend); ok {
			for _, binding := range extend.Bindings {
				s.definitions[binding.Column] = binding.Value
			}
		}
	}
	return s
}

func (s spelling) definition(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Conversion:
		return s.definition(e.Result)
	case *ir.Column:
		if defined := s.definitions[e]; defined != nil {
			return s.definition(defined)
		}
	}
	return e
}

// onEachRow gives a column's text for each row in turn, or nothing if the rows or a text are not known. The error is a gap.
func (s spelling) onEachRow(input ir.Stream, column *ir.Column) (texts []string, err error) {
	known, _ := input.KnownRows()
	first := input.Rows
	for isRowForRow(first) {
		first = ir.Inputs(first)[0]
	}
	for i := range known {
		if list, ok := first.(*ir.Values); ok {
			for j, cell := range list.Rows[i] {
				s.definitions[list.Columns[j]] = cell
			}
		}
		text, isKnown, err := s.text(column)
		if !isKnown || text == "" {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// longestPath stops a text that doubles at every step.
const longestPath = 4096

func (s spelling) text(e ir.Expr) (text string, isKnown bool, err error) {
	switch e := s.definition(e).(type) {
	case *ir.Literal:
		if template := s.variables.Template(e.Text); slices.ContainsFunc(template, func(part ir.Segment) bool { return part.Unset }) {
			_, err = template.Resolved()
		}
		return e.Text, err == nil && !e.Null && e.Type.Base == ir.Varchar, err
	case *ir.Unavailable:
		text, err = e.Path.Resolved()
		return text, e.Path != nil && err == nil, err
	case *ir.Call:
		// Only a text that is there and not empty is known, so the usual guards against null leave it as it is.
		if e.Func == "coalesce" || e.Func == "nullif" && isEmptyText(e.Args[1]) {
			text, isKnown, err = s.text(e.Args[0])
			return text, isKnown && text != "", err
		}
	case *ir.Operation:
		var whole strings.Builder
		for _, part := range e.Args {
			if text, isKnown, err = s.text(part); !isKnown || e.Op != ir.OpConcat || whole.Len() > longestPath {
				return "", false, err
			}
			whole.WriteString(text)
		}
		return whole.String(), true, nil
	case *ir.Macro:
		for _, template := range s.variables {
			if i := slices.IndexFunc(template, func(part ir.Segment) bool { return part.Parameter != nil && part.Value == ir.Expr(e) }); i >= 0 {
				return template[i : i+1].Fix(), true, nil
			}
		}
	}
	return "", false, nil
}

func isEmptyText(e ir.Expr) bool {
	literal, ok := ir.AsLiteral(e)
	return ok && !literal.Null && literal.Text == ""
}
