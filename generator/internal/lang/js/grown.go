package js

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// An array grows where a loop that the data bounds pushes to it. It is then held as one JSON text, and read as if it had been parsed.

func (o *object) grownCell() symexec.Variable { return cell(o, "elements") }

func (x *run) setGrown(o *object, json ir.Expr) {
	if o.lasts() && x.fields != nil {
		x.Must(symexec.State.Gapf("it adds to an array or an object that outlives the row"))
	}
	x.refuseCopied(o)
	o.isGrown = true
	x.Set(o.grownCell(), symexec.Of(parsedArray, x.Assume(json)))
}

// grownJSON gives an array's JSON, also on the rows where it has not begun to grow.
func (x *run) grownJSON(o *object) ir.Expr {
	return x.Fold(x.Get(o.grownCell()), func(f form) ir.Expr {
		if f.Tag != symexec.Unset {
			return f.Expr
		}
		for _, key := range o.keys {
			x.copyInto(o, x.Get(o.member(key)), 0)
			if x.Get(o.member(key)).May(undefined, nan) {
				x.Refuse("an array that a loop adds to holds undefined or NaN")
			}
		}
		return x.spellObject(o)
	})
}

// settledForm gives a grown array as a parsed one, and any other form as it is.
func (x *run) settledForm(f form) form {
	if o, ok := f.Tag.(*object); ok && o.isGrown {
		return form{Tag: parsedArray, Expr: x.grownJSON(o)}
	}
	return f
}

func (x *run) pushGrown(o *object, element val) {
	x.copyInto(o, element, 0)
	json := x.Name("element", ir.Coalesce(x.stringify(element), jsonNull))
	isLost := x.Is(element, undefined, nan)
	if slices.ContainsFunc(element.Forms, func(f form) bool { return f.Tag == number && x.mayBeInfinite(f.Expr) }) {
		isLost = ir.And(x.compare(ir.OpEq, json, jsonNull), x.Not(x.Is(element, null)))
	}
	x.GiveUpIf(isLost, "a loop adds undefined, NaN or an infinite number to an array")
	// The array is read once, since a fold cannot give it a column.
	opened := intrinsic.RegexReplace.Call(x.grownJSON(o), ir.Text(`\A\[\]\z`), ir.Text("["))
	opened = intrinsic.RegexReplace.Call(opened, ir.Text(`\]\z`), ir.Text(","))
	x.setGrown(o, x.concat(opened, json, ir.Text("]")))
}

// copyInto notes what is lost when a value becomes JSON in an array.
func (x *run) copyInto(array *object, v val, depth int) {
	for _, f := range v.Forms {
		if depth == 0 && f.Tag != undefined && f.Tag != symexec.Unset && !slices.Contains(array.holds, f.Tag) {
			if array.holds = append(array.holds, f.Tag); array.isReadAsTexts {
				x.Refuse("a loop reads texts from an array that is also given %s", describe(f.Tag))
			}
		}
		switch tag := f.Tag.(type) {
		case *object:
			if tag.isCopied = true; tag == array || depth > 16 {
				x.Refuse("an array holds itself")
			}
			array.isLossy = array.isLossy || tag.isLossy
			for _, key := range tag.keys {
				x.copyInto(array, x.Get(tag.member(key)), depth+1)
			}
		default:
			isPlain := isPrimitive(f) || isParsed(f.Value()) || tag == null || tag == pieces || tag == symexec.Unset || tag == unknown
			if _, isBoxed := unboxed[tag]; isBoxed || depth > 0 && !isPlain {
				array.isLossy = true
			} else if !isPlain && tag != undefined && tag != nan {
				x.Refuse("a loop adds %s to an array", describe(tag))
			}
		}
	}
}

func (x *run) refuseCopied(o *object) {
	if o.isCopied {
		x.Refuse("it changes an object that a loop has put in an array")
	}
}

// readGrown gives a grown array to something that looks at its elements.
func (x *run) readGrown(o *object) form {
	if o.isLossy {
		x.Refuse("it reads back the elements of an array to which a loop has added fields or dates")
	}
	return x.settledForm(form{Tag: o})
}

// grownElement spares the SQL the other types of JSON where the array holds only texts.
func (x *run) grownElement(o *object, key val) val {
	element := x.parsedMember(x.readGrown(o).Value(), key)
	if !slices.Equal(o.holds, []symexec.Tag{text}) {
		return element
	}
	o.isReadAsTexts = o.isReadAsTexts || x.Depth() > 0
	return x.Without(element, number, boolean, parsedObject, parsedArray, null)
}

func (x *run) grownMethod(o *object, name string, args []val) val {
	switch name {
	case "push":
		for _, element := range args {
			x.pushGrown(o, element)
		}
		return x.member(just(o), textOf(ir.Text("length")))
	case "forEach", "map", "filter":
		if len(args) == 1 {
			return x.eachElement(form{Tag: o}, name, args[0])
		}
	case "join", "toString":
		return x.parsedMethod(x.settledForm(form{Tag: o}), name, args)
	}
	return x.parsedMethod(x.readGrown(o), name, args)
}

func (x *run) refuseGrown(o *object) {
	if o.isGrown {
		x.Refuse("it needs the length of an array that a loop has added to, which depends on the data")
	}
}
