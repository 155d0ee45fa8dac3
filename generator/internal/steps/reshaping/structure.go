package reshaping

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/ordering"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

var metadataStructure = rules.Rule{
	Types: []string{"StepMetastructure"}, Title: "Metadata structure of stream", Family: family,
	Doc: "A row for each field, if any row arrives, and the count of rows. A length, comment or origin that only the database or " +
		"a step in between could tell is a gap for the tables that store it.",
	Describe: describeMetadataStructure,
}

// structureNames are the names of the step's fields, which Kettle takes from its language.
var structureNames = map[string][]string{
	"en": {"Position", "Fieldname", "Comments", "Type", "Length", "Precision", "Origin"},
	"de": {"Position", "Feldname", "Beschreibung", "Typ", "Länge", "Precision", "Herkunft"},
	"fr": {"Position", "Nom champ", "Description", "Type", "Longueur", "Précision", "Etape source"},
	"it": {"Posizione", "Nome campo", "Commenti", "Tipo", "Lunghezza", "Precisione", "Origine"},
}

var structureKinds = []ir.Kind{ir.KindInteger, ir.KindString, ir.KindString, ir.KindString, ir.KindInteger, ir.KindInteger, ir.KindString}

func describeMetadataStructure(step *rules.Step) (rules.Lowering, error) {
	step.Declared.Blocks = true
	counts, countName := step.Settings.Flag("outputRowcount"), step.Settings.Text("rowcountField")
	language, _, _ := strings.Cut(step.Values.Locale, "_")
	names := structureNames[language]
	if language == "zh" || language == "ko" {
		return nil, diag.Construct.Gapf("the names of its fields are not known for the locale %s", step.Values.Locale)
	} else if names == nil {
		names = structureNames["en"]
	}
	return func(flow *rules.Flow) error {
		list, err := listFields(flow, names)
		if err != nil {
			return err
		}
		count := ir.Bind("row_count", ir.CountRows())
		counted := &ir.Group{Input: flow.Input.Rows, Bindings: []ir.Binding{count}}
		list.Rows = &ir.Join{Kind: ir.CrossJoin, Left: list.Rows, Right: counted}
		if counts {
			list = list.Add(countName, ir.Value{Expr: count.Column, Kind: ir.KindInteger})
		}
		flow.Emit(list.Where(ir.Compare(ir.OpGt, count.Column, ir.Whole(0))))
		return nil
	}, nil
}

func listFields(flow *rules.Flow, names []string) (ir.Stream, error) {
	input := flow.Input
	if len(input.Fields) == 0 {
		return input, diag.Construct.Gapf("its input has no fields")
	}
	flow.Values.Evidence().Counts()
	flow.Values.Evidence().Matters(ir.AsExprs(input.Columns())...)
	if err := ir.RequireTypes(ir.AsExprs(input.Columns())...); err != nil {
		return input, err
	}
	var rows [][]ir.Expr
	unknown := map[int]ir.Expr{}
	for n, field := range input.Fields {
		if err := requireOneLayout(input.Rows, field); err != nil {
			return input, err
		}
		past := historyOf(input.Rows, field)
		length, precision := sizesOf(flow, field, past)
		row := []ir.Expr{ir.Whole(int64(n + 1)), ir.Text(field.Name), past.comment(), ir.Text(string(field.Kind)), length, precision, past.origin()}
		for i, cell := range row {
			if cell == nil {
				t := map[ir.Kind]ir.Base{ir.KindInteger: ir.Int, ir.KindString: ir.Varchar}[structureKinds[i]].Type()
				row[i] = ir.Null(t)
				unknown[i] = &ir.Unavailable{Type: t, Gap: diag.Construct.Gapf("the %s that Kettle notes for the field %q is not known", names[i], field.Name)}
			}
		}
		rows = append(rows, row)
	}
	values, position := ordering.List("field_position", names, rows)
	list := ir.Stream{Rows: values, Order: ir.Order{Keys: ir.Ascending(position)}, Key: []*ir.Column{position}}
	for i, name := range names {
		column := ir.Value{Expr: values.Columns[i], Kind: structureKinds[i]}
		if unknown[i] != nil {
			column.Expr = unknown[i]
		}
		list = list.Add(name, column)
	}
	return list, nil
}

// requireOneLayout returns a gap for a field that not all of the hops before the step bring alike.
func requireOneLayout(rows ir.Relation, field ir.Field) error {
	for _, node := range ir.PostOrder(nil, rows) {
		union, ok := node.(*ir.SetOp)
		if !ok || !slices.Contains(union.Columns, field.Column) {
			continue
		}
		first := union.From[0][slices.Index(union.Columns, field.Column)]
		if unavailable, ok := findBinding(union.Inputs[0], first).(*ir.Unavailable); ok {
			return unavailable.Gap
		}
	}
	return nil
}

func findBinding(rows ir.Relation, column *ir.Column) ir.Expr {
	for extend, ok := rows.(*ir.Extend); ok; extend, ok = extend.Input.(*ir.Extend) {
		if i := slices.IndexFunc(extend.Bindings, func(b ir.Binding) bool { return b.Column == column }); i >= 0 {
			return extend.Bindings[i].Value
		}
	}
	return nil
}
