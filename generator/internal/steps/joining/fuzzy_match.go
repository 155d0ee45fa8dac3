package joining

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var fuzzyMatch = rules.Rule{
	Types: []string{"FuzzyMatch"}, Title: "Fuzzy match", Family: family,
	Doc: "The closest value with its fields, or all values in range, by Levenshtein, Damerau-Levenshtein, Needleman-Wunsch, Jaro, " +
		"Jaro-Winkler, pair letters, Metaphone, Soundex or Refined Soundex. Double Metaphone is a gap.",
	Describe: describeFuzzyMatch,
}

var matchesInOrder = diag.Define(diag.Code{
	ID: "K110", Title: "equal matches keep their order",
	Doc: "Fuzzy match goes through its lookup rows in an order that Java leaves to chance. The model takes them as they arrive, " +
		"so the first of several equally close values wins, and a list of all values has their order.",
	Example: "`Jon` is as close to `Joan` as to `John`.",
})

type fuzzy struct {
	algorithm
	from, storedField, soughtField string
	matchName, measureName         string
	// listsAll is set where the match is all values in range, with the separator between them.
	listsAll    bool
	separator   string
	least, most ir.Expr
	returned    []returned
}

func describeFuzzyMatch(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	step.Declared.AllowsCopies = true
	f := fuzzy{from: settings.Text("from")}
	if err := step.ReadsFrom(f.from); err != nil {
		return nil, err
	}
	var err error
	expanded := func(path string) string {
		text, unknown := step.Variables.Expand(settings.Text(path))
		err = cmp.Or(err, unknown)
		return text
	}
	f.storedField, f.soughtField = expanded("lookupfield"), expanded("mainstreamfield")
	f.matchName, f.measureName, f.separator = expanded("outputmatchfield"), expanded("outputvaluefield"), expanded("separator")
	least, most := expanded("minimalValue"), expanded("maximalValue")
	if err != nil {
		return nil, err
	}
	if f.algorithm, err = algorithmNamed(settings.Text("algorithm"), settings.Flag("caseSensitive")); err != nil {
		return nil, err
	}
	if f.least, f.most = distanceOr(least, 0), distanceOr(most, 5); f.likeness == similarity {
		f.least, f.most = similarityOr(least, 0), similarityOr(most, 1)
	}
	if !settings.Flag("closervalue") {
		f.measureName, f.listsAll = "", f.likeness != sound
	}
	if settings.Text("separator") == "" {
		f.separator = "null" // Java's text for the separator that is not there
	}
	for _, entry := range settings.All("lookup/value") {
		r := returned{field: entry.Text("name"), name: cmp.Or(entry.Text("rename"), entry.Text("name"))}
		isRenamed := func(earlier returned) bool {
			return strings.EqualFold(earlier.field, r.field) != strings.EqualFold(earlier.name, r.field)
		}
		if slices.ContainsFunc(f.returned, isRenamed) {
			return nil, diag.Construct.Gapf("it returns the field %q after giving that name to another, or another name to it", r.field)
		}
		if !f.listsAll {
			f.returned = append(f.returned, r)
		}
	}
	switch {
	case f.matchName == "":
		return nil, diag.KettleFails.Gapf("its match field has no name")
	case strings.HasSuffix(strings.ToLower(settings.Text("algorithm")), "soundex") && step.HasErrorHop:
		return nil, diag.Construct.Gapf("it has an error hop for the letters that Soundex has no code for")
	}
	return f.lower, nil
}

func distanceOr(text string, fallback int64) ir.Expr {
	if n, err := strconv.ParseInt(text, 10, 32); err == nil {
		return ir.Whole(n)
	}
	return ir.Whole(fallback)
}

func similarityOr(text string, fallback float64) ir.Expr {
	if x, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
		return ir.Float(x)
	}
	return ir.Float(fallback)
}

// candidates is each distinct sought text with each lookup row in range. Its fields are those of the lookup rows.
type candidates struct {
	ir.Stream
	sought, match, measure, position *ir.Column
}

func (f fuzzy) lower(flow *rules.Flow) error {
	if !flow.HasInput {
		return diag.Construct.Gapf("no hop brings it rows to look up")
	}
	soughtText, err := f.textOf(flow, flow.Input, f.soughtField, f.likeness == distance)
	if err != nil {
		return err
	}
	stream, sought := flow.Check(flow.Input).Compute("sought", soughtText)
	found, err := f.inRange(flow, stream, sought)
	if err != nil {
		return err
	}
	flow.Note(matchesInOrder, "")
	if f.listsAll {
		found = f.listed(found)
	} else {
		order := []ir.SortKey{{Value: found.measure, Descending: f.likeness == similarity}, {Value: found.position}}
		found.Stream = load.FirstOfEach(found.Stream, "closeness", order, found.sought)
	}
	matched, renaming := found.Optional(f.from, found.sought, found.match, found.measure)
	stream.Rows = &ir.Join{Kind: ir.LeftJoin, Left: stream.Rows, Right: matched.Rows, On: ir.Eq(sought, renaming[found.sought])}
	stream = stream.Add(f.matchName, value.String(renaming[found.match]))
	if f.measureName != "" {
		measure := ir.Value{Expr: ir.CastTo(renaming[found.measure], value.Storage(f.kind)), Kind: f.kind}
		if f.kind == ir.KindInteger {
			measure.Format.Length = ir.SizeOf(10)
		}
		stream = stream.Add(f.measureName, measure)
	}
	for _, r := range f.returned {
		field, err := matched.Field(r.field)
		if err != nil {
			return err
		}
		stream = stream.Add(r.name, field.Value())
	}
	flow.Emit(stream)
	return nil
}

// textOf reads a field that must be a String, unless Kettle converts it.
func (f fuzzy) textOf(flow *rules.Flow, rows ir.Stream, name string, converts bool) (ir.Expr, error) {
	field, err := rows.Field(name)
	if err != nil {
		return nil, err
	}
	flow.Values.Evidence().Is(evidence.Likely, evidence.OfKind(ir.KindString), field.Column)
	switch err := ir.RequireTypes(field.Column); {
	case err != nil:
		return nil, err
	case converts:
		return flow.Values.Text(field.Value())
	case field.Kind != ir.KindString:
		return nil, diag.Construct.Gapf("it matches %q, of type %s, and Kettle fails on any value that is no String", name, field.Kind)
	}
	return ir.CastTo(field.Column, ir.Varchar.Type()), nil
}

func (f fuzzy) inRange(flow *rules.Flow, stream ir.Stream, sought *ir.Column) (c candidates, err error) {
	rows := flow.InputFrom(f.from)
	storedText, err := f.textOf(flow, rows, f.storedField, false)
	if err != nil {
		return c, err
	}
	rows, position := rows.Numbered("lookup_position")
	rows, match := rows.Compute("lookup_text", ir.Coalesce(storedText, ir.Text("")))
	rows, storedForm := rows.Compute("lookup_form", f.prepare(match))
	rows, stored := rows.Named("lookup").Alias("lookup", position, match, storedForm)

	texts := ir.Stream{Rows: &ir.Group{Input: stream.Where(ir.IsNotNull(sought)).Rows, Keys: []*ir.Column{sought}}}
	texts, soughtForm := texts.Compute("sought_form", f.prepare(sought))
	texts, own := texts.Named("texts").Alias("texts", sought, soughtForm)

	c = candidates{sought: own[sought], match: stored[match], position: stored[position], measure: stored[storedForm]}
	a, b := stored[storedForm], own[soughtForm]
	join := func(kind ir.JoinKind, on ir.Expr) ir.Stream {
		return ir.Stream{Rows: &ir.Join{Kind: kind, Left: texts.Rows, Right: rows.Rows, On: on}, Fields: rows.Fields}
	}
	switch length := func(text ir.Expr) ir.Expr { return ir.Func("length", ir.BigInt.Type(), text) }; f.likeness {
	case sound:
		c.Stream = join(ir.InnerJoin, ir.Eq(a, b))
		return c, nil
	case distance:
		// No distance is less than the difference in length, which costs far less to find.
		c.Stream = join(ir.InnerJoin, ir.Compare(ir.OpLe, ir.Func("abs", ir.BigInt.Type(), ir.Sub(length(a), length(b))), f.most))
	case similarity:
		c.Stream = join(ir.CrossJoin, nil)
	}
	c.Stream, c.measure = c.Compute("measure", f.measure(a, b))
	holds := ir.Compare(ir.OpBetween, c.measure, f.least, f.most)
	if f.likeness == similarity && !f.listsAll {
		holds = ir.And(holds, ir.Or(ir.Compare(ir.OpGt, c.measure, ir.Float(0)), ir.Eq(c.match, c.sought)))
	}
	c.Stream = c.Named("measured").Where(holds)
	return c, nil
}

// listed joins the values that each text finds.
func (f fuzzy) listed(c candidates) candidates {
	all := &ir.Aggregate{Func: "array_agg", Args: []ir.Expr{c.match}, Order: ir.Ascending(c.position), Type: ir.Array.Type()}
	list := ir.Bind("matches", intrinsic.Concatenate.Call(all, ir.Text(f.separator)).With("keep_leading_empty", true))
	rows := &ir.Group{Input: c.Rows, Keys: []*ir.Column{c.sought}, Bindings: []ir.Binding{list}}
	return candidates{Stream: ir.Stream{Rows: rows}, sought: c.sought, match: list.Column, measure: list.Column}
}
