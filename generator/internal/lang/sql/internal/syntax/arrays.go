package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// The warehouse holds no arrays, so only the uses of one that end in a single value or in its text are read, each as one function.

// arrayValue reads ARRAY[a, b] or ARRAY(query).
func (p *parser) arrayValue() Expr {
	if p.take(); p.accept("[") {
		array := p.function("array of values", list(p, p.expr)...)
		p.expect("]")
		return array
	}
	rows := p.subquery(ir.Scalar, nil).(*Subquery)
	element := &Column{Table: "elements", Name: "element"}
	gathered := p.function("array or an empty one", p.function("array_agg", element))
	body := &Select{Items: []Item{{Value: gathered}}, From: &Derived{Query: rows.Query, Alias: element.Table, Columns: []string{element.Name}}}
	return p.function("array of a query", &Subquery{Kind: ir.Scalar, Query: &Query{Body: body, Parameters: rows.Query.Parameters}, Text: "array" + rows.Text})
}

// joinedQuery reads array_to_string(ARRAY(query), separator) as string_agg, which gives null for no rows.
func (p *parser) joinedQuery(call, array *Call) Expr {
	gathered := array.Args[0].(*Subquery).Query.Body.(*Select).Items[0].Value.(*Call)
	list := gathered.Args[0].(*Call)
	list.Name, list.Args = "string_agg", append(list.Args, call.Args[1])
	gathered.Name, gathered.Args = "coalesce", append(gathered.Args, stringOf(""))
	call.Name, call.Args = "array_to_string of array_agg", []Expr{array, stringOf("")}
	return call
}

// subscript reads which element of an array is wanted.
func (p *parser) subscript(array Expr) Expr {
	call, ok := array.(*Call)
	if !ok || !slices.Contains([]string{"string_to_array", "regexp_match", "array_agg"}, call.Name) {
		p.refuse("an array")
	}
	p.expect("[")
	call.Name, call.Args = "element of "+call.Name, append(call.Args, p.expr())
	p.expect("]")
	return call
}

// overArray reads a function of an array, and returns any other call as it is.
func (p *parser) overArray(call *Call) Expr {
	if len(call.Args) != 2 {
		return call
	}
	inner, _ := call.Args[0].(*Call)
	dimension, _ := call.Args[1].(*Literal)
	switch {
	case inner == nil:
	case call.Name == "array_to_string" && inner.Name == "array_agg" && len(inner.Args) == 1:
		return p.joinedList(call, inner)
	case call.Name == "array_to_string" && inner.Name == "array of a query":
		return p.joinedQuery(call, inner)
	case call.Name == "array_to_string" && inner.Name == "array of values":
		call.Name, call.Args = "concat_ws", append(call.Args[1:], inner.Args...)
	case call.Name == "array_length" && inner.Name == "string_to_array" && dimension != nil && dimension.Text == "1":
		inner.Name, call.Name, call.Args = "length of string_to_array", "length of an array", call.Args[:1]
	}
	return call
}

// joinedList reads array_to_string(array_agg(x), separator) as string_agg, which gives null where all values are.
func (p *parser) joinedList(call, list *Call) Expr {
	list.Name, list.Args = "string_agg", []Expr{list.Args[0], call.Args[1]}
	rows := p.function("count")
	rows.Filter, rows.Over = list.Filter, list.Over
	empty := &Case{Whens: []Expr{p.operator(">", rows, numberLiteral("0"))}, Then: []Expr{stringOf("")}}
	call.Name, call.Args = "array_to_string of array_agg", []Expr{list, empty}
	return call
}

func stringOf(text string) *Literal {
	return &Literal{Kind: String, Text: text, Parts: ir.PlainText(text)}
}

// arrayMembers reads (ARRAY[a, b]) or ('{a,b}'), or returns nil if something else comes next.
func (p *parser) arrayMembers() (members []Expr) {
	if p.accept("(", "array", "[") {
		members = list(p, p.expr)
		p.expect("]", ")")
		return members
	}
	// PostgreSQL writes the IN of a varchar so in its dumps.
	if p.accept("(", "(", "array", "[") {
		members = list(p, p.expr)
		if p.expect("]", ")"); p.accept("::") {
			p.expect("text", "[", "]")
		}
		p.expect(")")
		return members
	}
	written := p.ahead(1)
	inside, braced := strings.CutPrefix(written.text, "{")
	inside, closed := strings.CutSuffix(inside, "}")
	if written.kind != text || p.ahead(2).key != ")" || !braced || !closed || len(written.parts) > 1 || strings.ContainsAny(inside, `"\{`) {
		return nil
	}
	for member := range strings.SplitSeq(inside, ",") {
		if member = strings.TrimSpace(member); member == "" || strings.EqualFold(member, "null") {
			return nil
		}
		members = append(members, stringOf(member))
	}
	p.next += 3
	return members
}
