package js

import (
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// longestArray bounds an array or an object, whose lookup is one case expression.
const longestArray = 1000

// object is an array or an object whose keys the script spells out. Each member is a variable, which is Unset on the
// rows that have not added it.
type object struct {
	age
	isArray bool
	keys    []string
	// isOpen is set while its text is being worked out, since an array may hold itself.
	isOpen bool
	// isShuffled is set once some rows may have added its keys in another order.
	isShuffled bool
	// isGrown is set for an array that is held as JSON, and isLossy if that has lost the types of some elements.
	isGrown, isLossy bool
	// holds lists the forms that such an array has been given, and isReadAsTexts is set once a loop has relied on that list.
	holds         []symexec.Tag
	isReadAsTexts bool
	// isCopied is set once such an array holds a copy of it.
	isCopied bool
}

func (x *run) newArray(elements []val) val {
	o := &object{age: x.now(), isArray: true}
	for _, element := range elements {
		x.add(o, strconv.Itoa(len(o.keys)), element)
	}
	return just(o)
}

func (x *run) objectLiteral(e *ast.ObjectLiteral) val {
	o := &object{age: x.now()}
	for _, property := range e.Value {
		keyed, ok := property.(*ast.PropertyKeyed)
		if !ok || keyed.Kind != ast.PropertyKindValue || keyed.Computed {
			x.Refuse("an object has a member that is no plain value")
		}
		x.put(o, x.fixedText(x.eval(keyed.Key), "a key"), x.eval(keyed.Value))
	}
	return just(o)
}

func (o *object) member(key string) symexec.Variable { return cell(o, "member_"+key) }

func (x *run) add(o *object, key string, v val) {
	switch {
	case o.lasts() && x.fields != nil:
		x.Must(symexec.State.Gapf("it adds to an array or an object that outlives the row"))
	case o.depth < x.Depth():
		x.Refuse("a loop whose turns depend on the data adds a member to an object")
	case len(o.keys) == longestArray:
		x.Must(symexec.TooLarge.Gapf("an array or an object has more than %d members", longestArray))
	}
	x.refuseCopied(o)
	o.keys = append(o.keys, key)
	x.Set(o.member(key), v)
}

func (x *run) put(o *object, key string, v val) {
	if o.isArray {
		at, err := strconv.Atoi(key)
		if size := len(x.fixedKeys(o)); err != nil || at < 0 || at > size {
			x.Refuse("it assigns to %q in an array of %d elements", key, size)
		}
	}
	if i := slices.Index(o.keys, key); i >= 0 {
		x.refuseCopied(o)
		isSet := func(later string) bool { return !ir.IsBool(x.Is(x.Get(o.member(later)), symexec.Unset), true) }
		o.isShuffled = o.isShuffled || x.Get(o.member(key)).May(symexec.Unset) && slices.ContainsFunc(o.keys[i+1:], isSet)
		x.Set(o.member(key), v)
	} else {
		x.add(o, key, v)
	}
}

// fixedKeys lists the keys of an object that has them all on every row.
func (x *run) fixedKeys(o *object) []string {
	x.refuseGrown(o)
	for _, key := range o.keys {
		if x.Get(o.member(key)).May(symexec.Unset) {
			x.Refuse("the members of an array or an object depend on the data")
		}
	}
	return slices.Clone(o.keys)
}

// entry is one member, on the rows where it is present.
type entry struct {
	key, isPresent ir.Expr
	value          val
}

// entries lists an object's members. An element's key is its position, which counts the elements that are present.
func (x *run) entries(o *object) (entries []entry, count ir.Expr) {
	x.refuseGrown(o)
	count = whole(0)
	for _, key := range o.keys {
		v := x.Get(o.member(key))
		e := entry{ir.Text(key), x.Not(x.Is(v, symexec.Unset)), x.Without(v, symexec.Unset)}
		if x.Spend(2); ir.IsBool(e.isPresent, false) {
			continue
		}
		if o.isArray {
			e.key = count
		}
		entries, count = append(entries, e), x.Name("count", x.arithmetic(ir.OpAdd, count, x.Case(e.isPresent, whole(1), whole(0))))
	}
	return entries, count
}

// matcher gives the condition under which an entry is the one that a key names.
func (x *run) matcher(o *object, key val) func(entry) ir.Expr {
	var sought ir.Expr
	if o.isArray {
		sought = x.index(key)
	} else {
		sought = x.toText(key)
	}
	sought = x.Name("key", sought)
	return func(e entry) ir.Expr { return ir.And(e.isPresent, ir.IsTrue(x.compare(ir.OpEq, sought, e.key))) }
}

func (x *run) lookUp(o *object, key val) val {
	name, isFixed := x.constantText(key)
	entries, count := x.entries(o)
	if isFixed && o.isArray && !key.May(number, nan, null, undefined) && !isDigits(name) {
		if name != "length" {
			x.Refuse("it reads the property %s of an array", name)
		}
		return numberOf(count)
	}
	result, matches := just(undefined), x.matcher(o, key)
	for _, e := range slices.Backward(entries) {
		result = x.Merge(matches(e), e.value, result)
	}
	return result
}

func (x *run) has(o *object, key val) ir.Expr {
	entries, _ := x.entries(o)
	matches := x.matcher(o, key)
	conditions := make([]ir.Expr, len(entries))
	for i, e := range entries {
		conditions[i] = matches(e)
	}
	return ir.Or(conditions...)
}

func (x *run) join(o *object, separator ir.Expr) ir.Expr {
	if o.isOpen {
		x.Refuse("an array holds itself")
	}
	o.isOpen = true
	entries, _ := x.entries(o)
	var parts, optional []ir.Expr
	isFixed := true
	for i, e := range entries {
		part := x.Fold(e.value, func(f form) ir.Expr {
			if isAbsent(f) {
				return ir.Text("")
			}
			return x.toText(f.Value())
		})
		if i > 0 {
			parts = append(parts, separator)
		}
		parts, optional = append(parts, part), append(optional, x.Case(e.isPresent, part, ir.Null(varchar)))
		isFixed = isFixed && ir.IsBool(e.isPresent, true)
	}
	if o.isOpen = false; isFixed {
		return x.concat(parts...)
	}
	// Trino's concat_ws takes no more than this.
	if len(optional) > 120 {
		x.Must(symexec.TooLarge.Gapf("it joins more than 120 elements that depend on the data"))
	}
	return &ir.Call{Func: "concat_ws", Args: append([]ir.Expr{separator}, optional...), Type: varchar.WithNotNull(true)}
}

func (x *run) objectMethod(o *object, name string, args []val) val {
	switch {
	case o.isGrown:
		return x.grownMethod(o, name, args)
	case name == "hasOwnProperty":
		return booleanOf(x.has(o, arg(args, 0)))
	case !o.isArray && slices.Contains(o.keys, name):
		return x.Each(x.Get(o.member(name)), func(callee form) val { return x.apply(callee, args) })
	case !o.isArray:
	case name == "push":
		for _, element := range args {
			x.add(o, strconv.Itoa(len(o.keys)), element)
		}
		_, count := x.entries(o)
		return numberOf(count)
	case name == "join":
		return textOf(x.join(o, x.separator(args)))
	case name == "toString":
		return textOf(x.join(o, ir.Text(",")))
	case name == "indexOf" && len(args) == 1:
		entries, _ := x.entries(o)
		found := whole(-1)
		for _, e := range slices.Backward(entries) {
			found = x.Case(ir.And(e.isPresent, x.equals(args[0], e.value, true)), e.key, found)
		}
		return numberOf(found)
	case (name == "forEach" || name == "map") && len(args) == 1:
		var results []val
		for i, key := range x.fixedKeys(o) {
			element := []val{x.Get(o.member(key)), wholeOf(i), just(o)}
			results = append(results, x.Each(args[0], func(callee form) val { return x.apply(callee, element) }))
		}
		if name == "forEach" {
			return just(undefined)
		}
		return x.newArray(results)
	}
	return val{}
}

func (x *run) isArray(v val) ir.Expr {
	return x.Where(v, func(f form) bool {
		o, isObject := f.Tag.(*object)
		return isObject && o.isArray || f.Tag == pieces || f.Tag == parsedArray
	})
}
