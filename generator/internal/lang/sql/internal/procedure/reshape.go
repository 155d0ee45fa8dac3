package procedure

import (
	"slices"
	"strconv"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// flattened takes statements out of the blocks that only bracket them.
func flattened(body []*syntax.Statement) (all []*syntax.Statement) {
	for _, s := range body {
		if block, ok := s.Action.(*syntax.Block); ok && block.Label == "" && len(block.Handlers) == 0 {
			all = append(all, flattened(block.Body)...)
		} else if s.Action != nil || s.Err != nil {
			all = append(all, s)
		}
	}
	return all
}

// rotated turns a loop that fetches before it starts, and again at the end of each round, into one that fetches first.
func rotated(body []*syntax.Statement) (turned []*syntax.Statement) {
	for _, s := range body {
		loop, isLoop := s.Action.(*syntax.Loop)
		if n := len(turned); isLoop && n > 0 && loop.Until == nil && loop.Rows == nil && loop.Cursor == nil {
			if round := flattened(loop.Body); len(round) > 0 && isSameFetch(turned[n-1], round[len(round)-1]) && !continues(round) {
				head := []*syntax.Statement{turned[n-1]}
				if loop.While != nil {
					head = append(head, leaveUnless(loop.While))
				}
				loop.While, loop.Body, turned = nil, slices.Concat(head, round[:len(round)-1]), turned[:n-1]
			}
		}
		if s.Action != nil || s.Err != nil || len(s.Uses.Calls) > 0 {
			turned = append(turned, s)
		}
	}
	return turned
}

func leaveUnless(condition syntax.Expr) *syntax.Statement {
	return &syntax.Statement{Action: &syntax.If{
		Conditions: []syntax.Expr{condition}, Bodies: [][]*syntax.Statement{nil}, Else: []*syntax.Statement{{Action: &syntax.Leave{}}},
	}}
}

func isSameFetch(a, b *syntax.Statement) bool {
	first, _ := a.Action.(*syntax.Fetch)
	again, _ := b.Action.(*syntax.Fetch)
	return first != nil && again != nil && first.Cursor == again.Cursor &&
		slices.EqualFunc(first.Targets, again.Targets, func(a, b *syntax.Local) bool { return keyOf(a) == keyOf(b) })
}

func continues(body []*syntax.Statement) (does bool) {
	syntax.EachStatement(body, func(s *syntax.Statement) {
		leave, _ := s.Action.(*syntax.Leave)
		does = does || leave != nil && leave.Continues
	})
	return does
}

// plainSelect gives the one select of a query that has nothing around it but an order, or nil.
func plainSelect(query *syntax.Query) *syntax.Select {
	body, _ := query.Body.(*syntax.Select)
	if body == nil || body.Distinct || body.DistinctOn != nil || query.Limit != nil || query.Offset != nil ||
		slices.ContainsFunc(body.Items, func(item syntax.Item) bool { return item.Value == nil }) {
		return nil
	}
	return body
}

// findCall makes a call of a statement that runs a function for its effect, and an assignment of a SELECT that reads no table.
func (l *linker) findCall(s *syntax.Statement) {
	switch action := s.Action.(type) {
	case *syntax.Assign:
		if len(action.Values) != 1 {
			return
		}
		if call := l.asCall(s, action.Values[0], false); call != nil {
			call.Results, s.Action = action.Targets, call
		}
	case *syntax.SelectInto:
		body := plainSelect(action.Query)
		if body == nil {
			return
		}
		isOnce := body.From == nil && body.Where == nil && body.Having == nil && action.Query.With == nil
		if len(body.Items) == 1 && (isOnce || len(action.Targets) == 0) {
			if call := l.asCall(s, body.Items[0].Value, len(action.Targets) == 0); call != nil {
				if call.Results, s.Action = action.Targets, call; !isOnce {
					s.Action = callForEach(action.Query, body, call)
				}
				return
			}
		}
		if isOnce && l.Dialect == ir.SQLServer && len(action.Targets) == len(body.Items) {
			assign := &syntax.Assign{Targets: action.Targets}
			for _, item := range body.Items {
				assign.Values = append(assign.Values, item.Value)
			}
			s.Action = assign
		}
	}
}

// asCall gives the call that a value is, if that is of a function with effects, or of one that nothing defines. Otherwise it returns nil.
func (l *linker) asCall(s *syntax.Statement, value syntax.Expr, isForEffect bool) *syntax.Invoke {
	function, _ := value.(*syntax.Call)
	if function == nil || function.Operator || function.Star || function.Over != nil || function.Sequence != nil {
		return nil
	}
	call := &syntax.Invoke{IsFunction: true}
	call.Schema, call.Name = splitName(function.Name)
	texts := l.find(call.Schema, call.Name)
	mayWrite := l.Dialect != ir.SQLServer && !l.IsBuiltIn(function.Name) && (isForEffect || len(texts) == 0 || slices.ContainsFunc(texts, isUnread))
	if !mayWrite && len(l.effectsOf(function)) == 0 && !(isForEffect && harmlessRoutine.MatchString(function.Name)) {
		return nil
	}
	for _, argument := range function.Args {
		call.Arguments = append(call.Arguments, syntax.Argument{Value: argument})
	}
	s.Uses.Calls = slices.DeleteFunc(s.Uses.Calls, func(other *syntax.Call) bool { return other == function })
	return call
}

// callForEach makes a loop of a query that calls a function for each of its rows.
func callForEach(query *syntax.Query, body *syntax.Select, call *syntax.Invoke) *syntax.Loop {
	loop := &syntax.Loop{Rows: query, Body: []*syntax.Statement{{Action: call, InBlock: true}}}
	body.Items = nil
	for i, argument := range slices.Concat(call.Arguments, []syntax.Argument{{Value: number(1)}}) {
		name := "argument_" + strconv.Itoa(i+1)
		if _, isConstant := argument.Value.(*syntax.Literal); isConstant && i < len(call.Arguments) {
			continue
		}
		target := &syntax.Local{Of: &syntax.Declaration{Name: name}}
		body.Items, loop.Targets = append(body.Items, syntax.Item{Value: argument.Value, Alias: name}), append(loop.Targets, target)
		if i < len(call.Arguments) {
			call.Arguments[i].Value = target
		}
	}
	return loop
}

func number(n int) *syntax.Literal {
	return &syntax.Literal{Kind: syntax.Number, Text: strconv.Itoa(n)}
}

func operator(name string, args ...syntax.Expr) *syntax.Call {
	return &syntax.Call{Name: name, Args: args, Operator: true}
}

// counting gives the query that counts the rows which a statement will change, or nil. Through a join it may count one twice.
func counting(action syntax.Action) (query *syntax.Query, isExact bool) {
	count := &syntax.Select{Items: []syntax.Item{{Value: &syntax.Call{Name: "count", Star: true}, Alias: "row_count"}}}
	query = &syntax.Query{Body: count, Parameters: true}
	switch action := action.(type) {
	case *syntax.Change:
		_, isAlone := action.From.(*syntax.Table)
		count.From, count.Where, query.With = action.From, action.Where, action.With
		return query, isAlone
	case *syntax.Insert:
		if action.Conflict == nil {
			rows := *action.Query
			rows.Parameters, count.From = true, &syntax.Derived{Query: &rows, Alias: "inserted"}
			return query, true
		}
	case *syntax.Create:
		if action.Query != nil && !action.View {
			count.From = &syntax.Derived{Query: action.Query, Alias: "created"}
			return query, true
		}
	}
	return nil, false
}
