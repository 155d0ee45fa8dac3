package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// ParseProgram reads a script that may hold blocks, variables and calls, and may define routines.
func ParseProgram(template ir.Template, dialect ir.Dialect) (statements []*Statement) {
	p := newRoutineParser(template, dialect)
	p.inBody, p.scope.columnsFirst = p.in(ir.SQLServer), p.in(ir.Oracle)
	if err := p.attempt(func() { statements = p.statementsUntil() }); err != nil {
		return []*Statement{{Err: cmp.Or(p.firstErr, err), WritesAny: true, InBlock: true}}
	}
	return statements
}

// statementsUntil stops before one of some words, or with none at the end of the text.
func (p *routineParser) statementsUntil(keys ...string) []*Statement {
	statements := []*Statement{}
	for !p.seesAny(keys...) {
		switch {
		case p.peek().kind == end && len(keys) == 0:
			return statements
		case p.peek().kind == end:
			p.unexpected(`"` + strings.ToUpper(keys[0]) + `"`)
		case p.accept(";"), p.in(ir.Oracle) && p.accept("/"):
		default:
			statements = append(statements, p.statement())
		}
	}
	return statements
}

// statement reads one. An error in a statement that holds others stops the parser, and any other is kept in its statement.
func (p *routineParser) statement() *Statement {
	defer p.ascend(p.descend())
	outer, uses := p.current, p.uses
	defer func() { p.current, p.uses, p.ctes = outer, uses, nil }()
	p.uses, p.scope.queryStart = Uses{}, -1
	first := p.peek().start
	if action := p.compound(); action != nil {
		return &Statement{Action: action, InBlock: p.inBody, Uses: p.finishBetween(first, p.peek().start)}
	}
	var s *Statement
	if parse := p.simple(); parse != nil {
		s = p.statementOf(parse)
	} else {
		isTemporary := p.seesTemporaryTable()
		p.scope.queryStart = p.next
		s, p.scope.queryStart = p.nextStatement(), -1
		_, creates := s.Action.(*Create)
		s.Temporary = isTemporary || creates && strings.HasPrefix(s.Targets[0].Name, "#") && !strings.HasPrefix(s.Targets[0].Name, "##")
	}
	s.InBlock, p.firstErr = p.inBody, cmp.Or(p.firstErr, s.Err)
	return s
}

// seesTemporaryTable reports whether the next statement makes one. It takes out ON COMMIT DROP, which the end of the run sees to.
func (p *routineParser) seesTemporaryTable() bool {
	isOne := false
	if p.sees("create") && (p.inBody || p.scope.routine != nil) {
		p.atTopLevel(func(at int) bool {
			w := words(p.tokens)
			isOne = isOne || (w.key(at) == "temp" || w.key(at) == "temporary") && w.key(at+1) == "table"
			if isOne && w.key(at) == "on" && w.key(at+1) == "commit" && w.key(at+2) == "drop" {
				p.tokens = slices.Delete(p.tokens, at, at+3)
				return false
			}
			return true
		})
	}
	return isOne
}

// statementOf makes a statement of what a function reads.
func (p *routineParser) statementOf(parse func() Action) *Statement {
	outer, uses := p.current, p.uses
	defer func() { p.current, p.uses, p.ctes = outer, uses, nil }()
	s, first := &Statement{InBlock: p.inBody}, p.next
	p.current, p.uses, p.ctes = s, Uses{}, nil
	if s.Err = p.attempt(func() {
		if s.Action = parse(); !p.atScriptBreak() && !(p.in(ir.SQLServer) && p.sees("with")) {
			p.unexpected("the end of the statement")
		}
	}); s.Err != nil {
		s.Action, s.WritesAny = nil, true
		p.next = min(max(p.next, first+1), len(p.tokens)-1)
		p.skipToSemicolon()
	}
	s.Uses = p.finishBetween(p.tokens[first].start, p.peek().start)
	return s
}

func (p *routineParser) skipToSemicolon() {
	for !p.atScriptBreak() {
		p.skipOne()
	}
}

// compound reads a statement that holds others, or returns nil.
func (p *routineParser) compound() Action {
	label := p.label()
	switch hasSections := p.in(ir.Oracle) || p.in(ir.PostgreSQL) && p.inBody; {
	case p.in(ir.PostgreSQL) && p.accept("do"):
		return p.doBlock()
	case hasSections && (p.accept("declare") || p.sees("begin")):
		return p.declaringBlock(label)
	case p.in(ir.MySQL) && (p.accept("begin", "not", "atomic") || p.inBody && p.accept("begin")):
		return p.mysqlBlock(label)
	case !p.inBody:
		return nil
	case p.in(ir.SQLServer):
		return p.sqlServerCompound()
	case p.accept("if"):
		return p.ifStatement()
	case p.accept("case"):
		return p.caseStatement()
	case p.seesAny("loop", "while", "repeat", "for"):
		return p.loop(label)
	case p.sees("foreach"):
		p.refuse("a loop over an array")
	}
	return nil
}

func (p *routineParser) label() (label string) {
	switch {
	case p.accept("<<"):
		label = p.anyName()
		p.expect(">>")
	case p.seesName() && p.ahead(1).key == ":":
		label = p.anyName()
		p.take()
	}
	return strings.ToLower(label)
}

// closes reads the END of a block or a loop, with its label.
func (p *routineParser) closes(keys ...string) {
	if p.expect(keys...); p.seesName() {
		p.take()
	}
}

// enter starts the scope of some declarations, which the function that it returns ends.
func (p *routineParser) enter(block *Block) (leave func()) {
	outer, known, inBody := p.block, len(p.scope.declared), p.inBody
	p.block, p.inBody = cmp.Or(block, outer), true
	return func() { p.block, p.scope.declared, p.inBody = outer, p.scope.declared[:known], inBody }
}

func (p *routineParser) doBlock() Action {
	language := func() {
		if p.accept("language") && !strings.EqualFold(p.take().text, "plpgsql") {
			p.refuse("a block in another language")
		}
	}
	if language(); p.peek().kind != text {
		p.unexpected("a string")
	}
	body, block := p.take(), &Block{}
	language()
	p.inText(body, func() { block.Body = p.postgresBody() })
	return block
}

// declaringBlock reads a block of PL/pgSQL or PL/SQL, from its declarations on.
func (p *routineParser) declaringBlock(label string) *Block {
	block := &Block{Label: label}
	defer p.enter(block)()
	for p.acceptAll("declare", ";"); !p.accept("begin"); p.acceptAll("declare", ";") {
		if p.peek().kind == end {
			p.unexpected(`"BEGIN"`)
		} else if p.in(ir.Oracle) && p.seesAny("procedure", "function") {
			p.refuse("a routine inside another")
		}
		declared := p.statementOf(p.declaration)
		block.Body, p.firstErr = append(block.Body, declared), cmp.Or(p.firstErr, declared.Err)
	}
	block.Body = append(block.Body, p.statementsUntil("end", "exception")...)
	for p.accept("exception"); p.accept("when"); {
		handler := &Handler{}
		for more := true; more; more = p.accept("or") {
			handler.Conditions = append(handler.Conditions, p.condition())
		}
		p.expect("then")
		handler.Body, block.Handlers = p.statementsUntil("end", "when"), append(block.Handlers, handler)
	}
	p.closes("end")
	return block
}

// declaration reads one of PL/pgSQL or PL/SQL.
func (p *routineParser) declaration() Action {
	switch {
	case p.in(ir.Oracle) && p.seesAny("type", "subtype"):
		p.refuse("a type that a routine declares")
	case p.sees("pragma"), p.ahead(1).key == "exception":
		p.skipToSemicolon()
		return nil
	}
	isCursor := p.in(ir.Oracle) && p.accept("cursor")
	d := &Declaration{Name: p.variableName()}
	p.acceptAll("constant", "no", "scroll")
	switch {
	case p.accept("alias", "for"):
		p.scope.aliases = append(p.scope.aliases, alias{d.Name, p.assignee().Of})
		return nil
	case isCursor || p.accept("cursor"):
		p.cursor(d)
	default:
		p.declaredType(d)
		if p.accept("not", "null") {
			d.NotNull = true
		}
		if p.acceptAny("default", ":=", "=") != "" {
			d.Default = p.expr()
		}
	}
	p.scope.declared = append(p.scope.declared, d)
	return &Declare{Variables: []*Declaration{d}}
}

// cursor reads from its parameters or options to the end of its query.
func (p *routineParser) cursor(d *Declaration) {
	defer p.enter(nil)()
	d.Parameters = p.parameters()
	for p.acceptAny("for", "is") == "" {
		if p.atStatementEnd() {
			p.refuse("a cursor with no query")
		}
		d.Static = d.Static || p.seesAny("static", "insensitive")
		p.take()
	}
	if d.Cursor = p.query(); p.accept("of") {
		list(p.parser, p.assignedColumn)
	}
}

func (p *routineParser) mysqlBlock(label string) Action {
	block := &Block{Label: label}
	defer p.enter(block)()
	block.Body = p.statementsUntil("end")
	p.closes("end")
	return block
}

// mysqlDeclaration follows DECLARE.
func (p *routineParser) mysqlDeclaration() Action {
	if p.ahead(1).key == "handler" && p.block != nil {
		handler := &Handler{Continues: p.take().key == "continue"}
		p.expect("handler", "for")
		handler.Conditions = list(p.parser, p.condition)
		handler.Body, p.block.Handlers = []*Statement{p.statement()}, append(p.block.Handlers, handler)
		return nil
	}
	names, like := list(p.parser, p.variableName), Declaration{}
	switch {
	case p.accept("condition", "for"):
		p.conditions[names[0]] = p.condition()
		return nil
	case p.accept("cursor"):
		p.cursor(&like)
	default:
		if p.declaredType(&like); p.accept("default") {
			like.Default = p.expr()
		}
	}
	declare := &Declare{}
	for _, like.Name = range names {
		declare.Variables = append(declare.Variables, new(like))
	}
	p.scope.declared = append(p.scope.declared, declare.Variables...)
	return declare
}

// condition reads what a handler catches.
func (p *routineParser) condition() string {
	if p.accept("not", "found") {
		return NotFound
	}
	if p.accept("sqlstate") {
		p.accept("value")
	}
	switch name := strings.ToLower(p.take().text); name {
	case "02000", "1329", "no_data_found":
		return NotFound
	case "sqlexception":
		return AnyError
	default:
		return cmp.Or(p.conditions[name], name)
	}
}

func (p *routineParser) ifStatement() Action {
	choice := &If{}
	for more := true; more; more = p.acceptAny("elsif", "elseif") != "" {
		choice.Conditions = append(choice.Conditions, p.wholeValue())
		p.expect("then")
		choice.Bodies = append(choice.Bodies, p.statementsUntil("end", "elsif", "elseif", "else"))
	}
	if p.accept("else") {
		choice.Else = p.statementsUntil("end")
	}
	p.expect("end", "if")
	return choice
}

func (p *routineParser) caseStatement() Action {
	choice := &If{Else: []*Statement{{Action: &Raise{Message: "no WHEN of a CASE statement applies"}}}}
	var operand Expr
	if !p.sees("when") {
		operand = p.expr()
	}
	for p.accept("when") {
		values := list(p.parser, p.expr)
		condition := values[0]
		if operand != nil {
			condition = p.operator("in", append([]Expr{operand}, values...)...)
		}
		p.expect("then")
		choice.Conditions, choice.Bodies = append(choice.Conditions, condition), append(choice.Bodies, p.statementsUntil("end", "when", "else"))
	}
	if p.accept("else") {
		choice.Else = p.statementsUntil("end")
	}
	p.closes("end", "case")
	return choice
}

// wholeValue reads an expression. PL/pgSQL runs it as a SELECT, so that it may have a FROM.
func (p *routineParser) wholeValue() Expr {
	first, uses := p.next, p.uses
	if !p.in(ir.PostgreSQL) {
		return p.expr()
	}
	if value := p.expr(); !p.sees("from") {
		return value
	}
	p.next, p.uses = first, uses
	p.tokens = slices.Insert(p.tokens, first, token{kind: word, key: "select", text: "select", start: p.peek().start, end: p.peek().start})
	return &Subquery{Kind: ir.Scalar, Query: p.query(), Text: p.since(&p.tokens[first])}
}

func (p *routineParser) loop(label string) Action {
	defer p.enter(nil)()
	loop, kind := &Loop{Label: label}, p.take().key
	switch kind {
	case "repeat":
		loop.Body = p.statementsUntil("until")
		p.take()
		loop.Until = p.expr()
		p.closes("end", "repeat")
		return loop
	case "while":
		p.beforeLoop(func() { loop.While = p.expr() })
	case "for":
		p.forHeading(loop)
	}
	loop.Body = p.statementsUntil("end")
	if !p.in(ir.MySQL) {
		kind = "loop"
	}
	p.closes("end", kind)
	return loop
}

// beforeLoop reads up to the word that starts a loop's body, which must not be taken for an alias.
func (p *routineParser) beforeLoop(parse func()) {
	if i := slices.IndexFunc(p.tokens[p.next:], func(t token) bool { return t.key == "loop" || t.key == "do" && p.in(ir.MySQL) }); i >= 0 {
		p.tokens[p.next+i].kind = symbol
	}
	if parse(); p.acceptAny("loop", "do") == "" {
		p.unexpected(`"LOOP"`)
	}
}

func (p *routineParser) forHeading(loop *Loop) {
	names := list(p.parser, p.variableName)
	p.expect("in")
	own := &Declaration{Name: names[0], IsRecord: true}
	p.beforeLoop(func() {
		switch cursor := p.scope.find(p.peek().key); {
		case p.sees("execute"):
			p.refuse("a loop over SQL that the routine builds")
		case cursor != nil && cursor.Cursor != nil:
			loop.Cursor = p.opened()
		case p.seesAny("select", "with", "values") || p.seesQuery() && !p.seesRange():
			if loop.Rows = p.query(); p.in(ir.PostgreSQL) {
				own = nil
			}
		default:
			own.IsRecord, loop.Counts, loop.Rows = false, true, p.numberRange(own.Name)
		}
	})
	if own != nil {
		p.scope.declared = append(p.scope.declared, own)
	}
	for _, name := range names {
		if p.scope.find(name) == nil {
			p.failf("the variable %s is not declared", name)
		}
		loop.Targets = append(loop.Targets, &Local{Of: p.scope.find(name)})
	}
}

func (p *routineParser) seesRange() bool {
	w := words(p.tokens)
	return w.key(w.closing(p.next)+1) == ".."
}

// numberRange reads 1..n as a query.
func (p *routineParser) numberRange(name string) *Query {
	isReversed, first := p.accept("reverse"), p.expr()
	p.expect("..")
	last, step := p.expr(), "1"
	if p.accept("by") {
		step = p.take().text
	}
	if isReversed && p.in(ir.Oracle) {
		first, last = last, first
	}
	if isReversed {
		step = "-" + step
	}
	return SeriesQuery(&Series{Args: []Expr{first, last, &Literal{Kind: Number, Text: step}}, Alias: "series", Column: name})
}

// SeriesQuery selects the elements of a series, in their order.
func SeriesQuery(series *Series) *Query {
	element := &Column{Name: series.Column}
	isDescending := false
	if step, isConstant := series.Args[2].(*Literal); isConstant {
		isDescending = strings.HasPrefix(step.Text, "-")
	}
	return &Query{Body: &Select{Items: []Item{{Value: element}}, From: series}, Order: []SortKey{{Value: element, Descending: isDescending}}}
}

// sqlServerCompound reads IF, WHILE, BEGIN or BEGIN TRY, or returns nil.
func (p *routineParser) sqlServerCompound() Action {
	body := func(closer ...string) []*Statement {
		statements := p.statementsUntil("end")
		p.expect(closer...)
		return statements
	}
	switch {
	case p.sees("if") && !p.seesExistenceTest():
		p.take()
		choice := &If{Conditions: []Expr{p.expr()}}
		if choice.Bodies = [][]*Statement{{p.statement()}}; p.accept("else") || p.accept(";", "else") {
			choice.Else = []*Statement{p.statement()}
		}
		return choice
	case p.accept("while"):
		return &Loop{While: p.expr(), Body: []*Statement{p.statement()}}
	case p.accept("begin", "try"):
		block := &Block{Body: body("end", "try")}
		p.accept(";")
		p.expect("begin", "catch")
		block.Handlers = []*Handler{{Conditions: []string{AnyError}, Body: body("end", "catch")}}
		return block
	case p.sees("begin") && !transactionWords[p.ahead(1).key]:
		p.take()
		return &Block{Body: body("end")}
	}
	return nil
}

var transactionWords = setOf(`tran transaction distributed work`)

// seesExistenceTest reports whether an IF is SQL Server's spelling of IF EXISTS. It takes the BEGIN and END off a single statement.
func (p *routineParser) seesExistenceTest() bool {
	first := p.next
	defer func() { p.next = first }()
	if p.attempt(p.existenceTest) == nil {
		return true
	}
	if !p.sees("begin") || p.ahead(1).key != "drop" && p.ahead(1).key != "truncate" && p.ahead(1).key != "create" {
		return false
	}
	written, opens := p.tokens, p.next
	for p.next += 2; !p.atScriptBreak(); {
		p.skipOne()
	}
	if p.accept(";"); !p.sees("end") {
		return false
	}
	p.tokens, p.next = slices.Concat(written[:opens], written[opens+1:p.next], written[p.next+1:]), first
	if p.attempt(p.existenceTest) != nil {
		p.tokens = written
		return false
	}
	return true
}
