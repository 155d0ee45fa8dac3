package files

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
	"github.com/ekos-gen/ekos-gen/rules"
)

var addXML = rules.Rule{
	Types: []string{"AddXML"}, Title: "Add XML", Family: family,
	Doc:      "[Builds the text](xml.md#add-xml) in SQL, with elements, attributes, masks and omitted nulls. Names with a namespace are a gap.",
	Describe: describeAddXML,
}

// xmlPart is a field as an element or an attribute.
type xmlPart struct {
	field, name, nullText string
	format                ir.Format
	isAttribute           bool
	// parent is the index of the element that has the attribute, or -1 for the root.
	parent int

	// text is escaped. isThere is false on the rows that leave the part out.
	text, isThere ir.Expr
}

type xmlWriter struct {
	field, root, header string
	omitsNulls          bool
	parts               []xmlPart
	// foreign fits the characters that the step's encoding lacks.
	foreign string
}

var plainXMLName = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)

func describeAddXML(step *rules.Step) (rules.Lowering, error) {
	settings := step.Settings
	step.Declared.AllowsCopies = true
	w := xmlWriter{field: settings.Text("valueName"), root: settings.Text("xml_repeat_element"), omitsNulls: settings.Flag("file/omitNullValues")}
	encoded := feed.Layout{Encoding: cmp.Or(settings.Text("encoding"), "UTF-8")}
	if _, err := encoded.Charset(); err != nil {
		return nil, err
	}
	if w.foreign, _ = foreignCharacters(encoded, encoded); !settings.Flag("file/omitXMLheader") {
		w.header = `<?xml version="1.0" encoding="` + encoded.Encoding + `"?>`
	}
	names := []string{w.root}
	for _, line := range settings.All("fields/field") {
		line.Ignore("type", "length", "precision")
		part := xmlPart{
			field: line.Text("name"), name: cmp.Or(line.Text("element"), line.Text("name")), nullText: line.Text("nullif"), isAttribute: line.Flag("attribute"),
			format: ir.Format{Mask: line.Text("format"), Decimal: line.Text("decimal"), Grouping: line.Text("group"), Currency: line.Text("currency")},
		}
		parent := line.Text("attributeParentName")
		isParent := func(other xmlPart) bool { return !other.isAttribute && other.name == parent && parent != w.root }
		part.parent = slices.IndexFunc(w.parts, isParent)
		clashes := func(other xmlPart) bool {
			return other.isAttribute && other.name == part.name && (other.parent == part.parent || w.omitsNulls)
		}
		if part.isAttribute && (slices.ContainsFunc(w.parts, clashes) || w.omitsNulls && slices.ContainsFunc(w.parts[part.parent+1:], isParent)) {
			return nil, diag.Construct.Gapf("its attribute %s, or the element that has it, is there twice", part.name)
		}
		w.parts, names = append(w.parts, part), append(names, part.name)
	}
	for _, name := range names {
		if !plainXMLName.MatchString(name) || name == "xmlns" {
			return nil, diag.Construct.Gapf("it writes %q, which has a namespace or is no name in XML", name)
		}
	}
	return w.lower, nil
}

func (w xmlWriter) lower(flow *rules.Flow) error {
	rows := flow.Input
	w.parts = slices.Clone(w.parts)
	var unwritable []ir.Expr
	for i, part := range w.parts {
		field, err := flow.Input.Field(part.field)
		if err != nil {
			return err
		}
		text, err := part.textOf(flow.Values, field.Value())
		if err != nil {
			return err
		}
		if field.Kind == ir.KindString {
			rows, text = rows.Compute(part.field+"_text", text)
			unwritable = append(unwritable, intrinsic.RegexFind.Call(text, ir.Text(strings.TrimSuffix(`[\x00-\x08\x0B\x0C\x0E-\x1F\x7F-\x{9F}]|`+w.foreign, "|"))))
		}
		isNull := flow.Values.IsNull(field.Value())
		if w.parts[i].isThere = ir.Bool(true); w.omitsNulls {
			w.parts[i].isThere = ir.Not(isNull)
		} else {
			text = ir.If(isNull, ir.Text(part.nullText), text)
		}
		escaped := intrinsic.XMLEscape.Call(text)
		if part.isAttribute {
			escaped = escaped.With("in_attribute", true)
		}
		rows, w.parts[i].text = rows.Compute(part.field+"_escaped", escaped)
	}
	if len(unwritable) > 0 {
		flow.FailRun(rows, rules.Failure{When: ir.Or(unwritable...), Message: "a text has a control character, or one that the step's encoding lacks"})
	}
	flow.Emit(rows.Add(w.field, value.String(w.document())))
	return nil
}

// textOf prints a value. A number takes the step's own format or Java's, and never the field's.
func (p xmlPart) textOf(values value.Env, v ir.Value) (ir.Expr, error) {
	if err := ir.RequireTypes(v.Expr); err != nil {
		return nil, err
	}
	if value.IsNumeric(v.Kind) {
		v.Format = p.format
		v.Format.Mask = cmp.Or(p.format.Mask, "#,##0.###")
	} else if value.IsTemporal(v.Kind) && p.format.Mask != "" {
		v.Kind, v.Format = ir.KindDate, ir.Format{Mask: p.format.Mask}
	}
	return values.Text(v)
}

func (w xmlWriter) document() ir.Expr {
	var content, hasContent []ir.Expr
	for i, part := range w.parts {
		if part.isAttribute {
			continue
		}
		text := part.text
		if part.name != w.root {
			text = ir.Concat(ir.Text("<"+part.name), w.attributesOf(i), ir.Text(">"), text, ir.Text("</"+part.name+">"))
		}
		content, hasContent = append(content, onlyIf(part.isThere, text)), append(hasContent, part.isThere)
	}
	var rest ir.Expr = ir.Text("/>")
	if len(content) > 0 {
		rest = ir.If(ir.Or(hasContent...), ir.Concat(ir.Text(">"), ir.Concat(content...), ir.Text("</"+w.root+">")), rest)
	}
	return ir.Concat(ir.Text(w.header+"<"+w.root), w.attributesOf(-1), rest)
}

// attributesOf spells an element's attributes, which Java sorts. The root also takes those whose own element is left out.
func (w xmlWriter) attributesOf(element int) ir.Expr {
	spelled := []ir.Expr{empty}
	for _, part := range slices.SortedStableFunc(slices.Values(w.parts), func(a, b xmlPart) int { return strings.Compare(a.name, b.name) }) {
		text := ir.Concat(ir.Text(" "+part.name+`="`), part.text, ir.Text(`"`))
		if part.isAttribute && part.parent == element {
			spelled = append(spelled, onlyIf(part.isThere, text))
		} else if part.isAttribute && element < 0 && w.omitsNulls {
			spelled = append(spelled, onlyIf(ir.And(part.isThere, ir.Not(w.parts[part.parent].isThere)), text))
		}
	}
	return ir.Concat(spelled...)
}

func onlyIf(condition, text ir.Expr) ir.Expr { return ir.If(condition, text, empty) }
