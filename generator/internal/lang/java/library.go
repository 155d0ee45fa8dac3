package java

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/java/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// call is one call of a method of the library.
type call struct {
	*interpreter
	// this is the receiver, which is not null. Self is its expression, if SQL holds it.
	this val
	self ir.Expr
	args []val
}

// methods holds methods by keys such as "String.trim/0". A static one is "Math::abs/1", a constructor "Date::new/0",
// and one with any number of arguments ends in "/*".
type methods map[string]func(*call) val

// These are filled at the start, because some methods refer to them.
var (
	library      = methods{}
	knownOwners  = map[string]bool{}
	knownMethods = map[string]bool{}
)

func init() {
	for _, part := range []methods{stringMethods, patternMethods, numberMethods(), decimalMethods, dateMethods, collectionMethods, stepMethods()} {
		maps.Copy(library, part)
	}
	for name, n := range jdk.CalendarConstants {
		constants["Calendar."+name] = constantInt(n)
	}
	for key := range library {
		words := strings.FieldsFunc(key, func(r rune) bool { return r == '.' || r == ':' || r == '/' })
		knownOwners[words[0]], knownMethods[words[1]] = true, true
	}
}

var constants = map[string]val{
	"Boolean.TRUE": of("Boolean", ir.Bool(true)), "Boolean.FALSE": of("Boolean", ir.Bool(false)),
	"Integer.MAX_VALUE": constantInt(math.MaxInt32), "Integer.MIN_VALUE": constantInt(math.MinInt32),
	"Long.MAX_VALUE": of("long", ir.Whole(math.MaxInt64)), "Long.MIN_VALUE": of("long", ir.Whole(math.MinInt64)),
	"Double.MAX_VALUE": of("double", ir.Float(math.MaxFloat64)),
	"Math.PI":          of("double", ir.Float(math.Pi)), "Math.E": of("double", ir.Float(math.E)),

	"BigDecimal.ZERO": of("BigDecimal", ir.Exact("0")), "BigDecimal.ONE": of("BigDecimal", ir.Exact("1")),
	"BigDecimal.TEN": of("BigDecimal", ir.Exact("10")),

	"RoundingMode.UP": constantInt(0), "RoundingMode.DOWN": constantInt(1), "RoundingMode.CEILING": constantInt(2),
	"RoundingMode.FLOOR": constantInt(3), "RoundingMode.HALF_UP": constantInt(4), "RoundingMode.HALF_DOWN": constantInt(5),
	"RoundingMode.HALF_EVEN": constantInt(6),

	"BigDecimal.ROUND_UP": constantInt(0), "BigDecimal.ROUND_DOWN": constantInt(1), "BigDecimal.ROUND_CEILING": constantInt(2),
	"BigDecimal.ROUND_FLOOR": constantInt(3), "BigDecimal.ROUND_HALF_UP": constantInt(4), "BigDecimal.ROUND_HALF_DOWN": constantInt(5),
	"BigDecimal.ROUND_HALF_EVEN": constantInt(6),

	"Fields.In": reference(layout{}), "Fields.Out": reference(layout{isOutput: true}),
	"data.inputRowMeta": reference(layout{}), "data.outputRowMeta": reference(layout{isOutput: true}),
}

func (in *interpreter) call(n *syntax.Node) val {
	receiver, owner := n.Parts[0], "this"
	if receiver != nil {
		owner = in.className(receiver)
	}
	if owner == "" {
		this := in.evaluate(receiver)
		args := in.arguments(n.Parts[1:])
		in.Line = n.Line
		return in.callOn(this, n.Text, args)
	}
	if strings.HasPrefix(n.Text, "log") && owner == "this" && in.ownMethod(n) == nil {
		in.log(n.Parts[1:])
		return nothing()
	}
	args := in.arguments(n.Parts[1:])
	in.Line = n.Line
	if method := in.ownMethod(n); owner == "this" && method != nil {
		return in.callOwn(method, args)
	}
	return in.invoke(owner, n.Text, val{}, args)
}

// log evaluates what a message can change or fail on, without asking for the text of its parts.
func (in *interpreter) log(parts []*syntax.Node) {
	for _, n := range parts {
		if n.Is(syntax.Binary, "+") && in.isText(n) {
			in.log(n.Parts)
		} else {
			in.evaluate(n)
		}
	}
}

func (in *interpreter) isText(n *syntax.Node) bool {
	return n.Kind == syntax.Text || n.Is(syntax.Binary, "+") && slices.ContainsFunc(n.Parts, in.isText)
}

func (in *interpreter) ownMethod(n *syntax.Node) *syntax.Node {
	var found *syntax.Node
	for _, method := range in.methods {
		if method.Text == n.Text && len(method.Parts) == len(n.Parts) {
			if found != nil {
				in.Refuse("the method %s is overloaded", n.Text)
			}
			found = method
		}
	}
	return found
}

// callOn calls a method on each thing that a value may be.
func (in *interpreter) callOn(this val, name string, args []val) val {
	var typ string
	result := in.Each(in.present(this).Value, func(form symexec.Form) symexec.Value {
		owner := fmt.Sprint(form.Tag)
		if o, ok := form.Tag.(object); ok {
			owner = o.className()
		}
		if owner == string(timestampClass) {
			owner = string(dateClass)
		}
		v := in.invoke(owner, name, val{owner, form.Value()}, args)
		typ = v.typ
		return v.Value
	})
	return val{typ, result}
}

// invoke calls a method of the library. It is static if there is no receiver.
func (in *interpreter) invoke(owner, name string, this val, args []val) val {
	c, joint := &call{interpreter: in, this: this, args: args}, "::"
	if this.Forms != nil {
		c.self, joint = this.Forms[0].Expr, "."
	}
	in.recordMethod(fmt.Sprint(name, "/", len(args)), this)
	keys := []string{fmt.Sprint(owner, joint, name, "/", len(args)), owner + joint + name + "/*"}
	if _, isHeld := zeros[class(owner)]; isHeld {
		keys = append(keys, fmt.Sprint("Object", joint, name, "/", len(args)))
	}
	for _, key := range keys {
		if method := library[key]; method != nil && (in.step != nil || owner != "this") {
			return method(c)
		}
	}
	return in.cannot(fmt.Sprintf("%s.%s with %d arguments", owner, name, len(args)), this)
}

func (c *call) text(i int) ir.Expr   { return c.expr(c.args[i], stringClass) }
func (c *call) int(i int) ir.Expr    { return c.number(c.args[i], intClass) }
func (c *call) double(i int) ir.Expr { return c.number(c.args[i], doubleClass) }
func (c *call) date() ir.Expr        { return c.expr(c.args[0], dateClass) }

// count is an int whose magnitude is bounded, as a length or a part of a date is.
func (c *call) count(x ir.Expr) val { return of("int", c.within(x, 1<<24)) }

func self[T any](c *call) T { return c.this.Forms[0].Tag.(T) }
