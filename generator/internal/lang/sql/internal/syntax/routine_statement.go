package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// controlWords end a statement of SQL Server inside procedural SQL.
var controlWords = setOf(`break close continue deallocate else end fetch goto open raiserror return throw waitfor while`)

// seesStatementWord reports whether the next word ends a statement of SQL Server, which needs nothing between two.
func (p *parser) seesStatementWord() bool {
	key := p.peek().key
	return p.in(ir.SQLServer) && (statementWords[key] || p.scope != nil && controlWords[key])
}

// simple gives the function that reads the next statement, or nil if that is plain SQL.
func (p *routineParser) simple() func() Action {
	key := p.peek().key
	kind, _ := words(p.tokens).defines(p.next)
	switch {
	case routineKinds[kind] && (key == "create" || p.in(ir.SQLServer)):
		return p.define
	case p.seesRenameCall():
		return nil
	case key == "call", key == "{", p.in(ir.SQLServer) && p.seesAny("exec", "execute"):
		return p.invoke
	case p.sees("set") && (p.ahead(1).key == "@" && p.ahead(2).key != "@" || p.in(ir.MySQL) && p.scope.find(strings.ToLower(p.ahead(1).text)) != nil):
		return p.set
	case p.seesAny("select", "with", "(") && p.seesPlainQuery(), key == "perform" && p.in(ir.PostgreSQL):
		return p.selectInto
	case p.seesAny("commit", "rollback", "begin"), p.sees("start", "transaction"), key == "end" && !p.inBody:
		return p.transactionStatement
	case p.in(ir.MySQL) && key == "prepare":
		return p.prepared
	case !p.inBody:
		return nil
	case p.seesAssignment():
		return p.assign
	}
	if parse := p.controlStatement(); parse != nil || !p.in(ir.Oracle) {
		return parse
	}
	if _, next := words(p.tokens).name(p.next); !firstWords[key] && (words(p.tokens).key(next) == "(" || words(p.tokens).key(next) == ";") {
		return p.invoke
	}
	return nil
}

// controlStatement is simple for the statements that only a routine or a block may hold.
func (p *routineParser) controlStatement() func() Action {
	switch p.peek().key {
	case "declare":
		if p.in(ir.SQLServer) {
			return func() Action { p.take(); return p.sqlServerDeclaration() }
		}
		return func() Action { p.take(); return p.mysqlDeclaration() }
	case "return":
		return p.returnStatement
	case "leave", "iterate", "exit", "continue", "break":
		return p.leave
	case "open":
		return func() Action { p.take(); return p.opened() }
	case "fetch":
		return p.fetch
	case "null", "close", "deallocate", "print", "waitfor", "dbms_output":
		return p.ignored
	case "raise", "signal", "resignal", "throw", "raiserror", "raise_application_error", "assert":
		return p.raise
	case "get":
		return p.diagnostics
	case "execute":
		return p.execute
	case "goto", "forall", "savepoint", "save":
		return func() Action { p.refuse(strings.ToUpper(p.peek().key)); return nil }
	}
	return nil
}

func (p *routineParser) ignored() Action {
	p.take()
	p.skipToSemicolon()
	return nil
}

func (p *routineParser) define() Action {
	texts, next := p.routinesAt(p.next, nil)
	if texts == nil {
		p.unexpected("the name of a routine")
	}
	p.valued, p.next = append(p.valued, token{start: p.peek().start, end: p.tokens[next].start}), next
	return &Define{Definitions: texts}
}

func (p *routineParser) transactionStatement() Action {
	verb := map[string]string{"start": "begin", "begin": "begin", "end": "commit", "commit": "commit", "rollback": "rollback"}[p.take().key]
	if p.acceptAny("tran", "transaction", "work"); p.sees("to") || p.sees("and", "chain") {
		p.refuse("a savepoint, or a chain of transactions,")
	}
	p.skipToSemicolon()
	return &Transaction{Verb: verb}
}

func (p *routineParser) set() Action {
	assign := &Assign{}
	for p.take(); ; {
		target := p.assignee()
		operator := ""
		if p.in(ir.SQLServer) {
			operator = p.acceptAny("+", "-", "*", "/")
		}
		if p.acceptAny("=", ":=") == "" {
			p.unexpected(`"="`)
		} else if p.sees("cursor") {
			p.refuse("a variable that holds a cursor")
		}
		value := p.expr()
		if operator != "" {
			value = p.operator(operator, target, value)
		}
		if assign.Targets, assign.Values = append(assign.Targets, target), append(assign.Values, value); !p.accept(",") {
			return assign
		}
	}
}

func (p *routineParser) seesAssignment() bool {
	w := words(p.tokens)
	parts, next := w.name(p.next)
	return p.in(ir.PostgreSQL, ir.Oracle) && len(parts) > 0 && (w.key(next) == ":=" || w.key(next) == "=")
}

func (p *routineParser) assign() Action {
	target := p.assignee()
	p.take()
	return &Assign{Targets: []*Local{target}, Values: []Expr{p.wholeValue()}}
}

// diagnostics reads GET DIAGNOSTICS.
func (p *routineParser) diagnostics() Action {
	p.take()
	if p.accept("current"); !p.accept("diagnostics") || p.sees("condition") {
		p.refuse("reading the details of an error")
	}
	target := p.assignee()
	if p.take(); !p.accept("row_count") {
		p.refuse("GET DIAGNOSTICS of anything but ROW_COUNT")
	}
	p.uses.Status = true
	return &Assign{Targets: []*Local{target}, Values: []Expr{status(RowCountStatus)}}
}

// atTopLevel visits the places of a statement's tokens that stand outside brackets and CASE, until the visit returns false.
func (p *routineParser) atTopLevel(visit func(at int) bool) {
	w, cases := words(p.tokens), 0
	for at := p.next; !w.endsAt(at) && visit(at); at++ {
		switch w.key(at) {
		case "(":
			at = w.closing(at)
		case "case":
			cases++
		case "end":
			cases--
		}
		next := w.key(at + 1)
		if p.in(ir.SQLServer) && cases == 0 && (statementWords[next] || controlWords[next]) && !(next == "select" && p.sees("with")) {
			if changeVerbs[next] && p.sees("with") {
				visit(at + 1)
			}
			return
		}
	}
}

// seesPlainQuery reports whether a statement that starts like a query changes no table and makes none.
func (p *routineParser) seesPlainQuery() bool {
	w, isPlain := words(p.tokens), true
	p.atTopLevel(func(at int) bool {
		makesTable := w.key(at) == "into" && (p.in(ir.SQLServer) || p.in(ir.PostgreSQL) && !p.inBody)
		isChange := changeVerbs[w.key(at)] && w.key(at+1) != "(" && w.key(at-1) != "for"
		isPlain = !makesTable && !isChange
		return isPlain
	})
	return isPlain
}

// selectInto takes the variables out of a query's tokens, wherever the dialect lets them stand, and reads the rest.
func (p *routineParser) selectInto() Action {
	into, first := &SelectInto{Strict: p.in(ir.Oracle)}, p.next
	if p.sees("perform") {
		p.peek().key = "select"
	}
	var cuts [][2]int
	inList := false
	p.atTopLevel(func(at int) bool {
		w := words(p.tokens)
		inList = w.key(at) == "select" || inList && w.key(at) != "from"
		p.next = at
		switch {
		case p.sees("bulk", "collect"):
			p.refuse("BULK COLLECT")
		case p.accept("into"):
			if p.seesAny("outfile", "dumpfile") {
				p.refuse("writing a file on the database's server")
			}
			into.Strict = p.accept("strict") || into.Strict
			into.Targets = list(p.parser, p.assignee)
		case p.in(ir.SQLServer) && inList && p.sees("@") && p.ahead(2).key == "=" && !beforeCondition[w.key(at-1)]:
			into.Targets = append(into.Targets, p.assignee())
			p.take()
		}
		cuts, p.next = append(cuts, [2]int{at, p.next}), first
		return true
	})
	for _, cut := range slices.Backward(cuts) {
		p.tokens = slices.Delete(p.tokens, cut[0], cut[1])
	}
	p.unwrapCall()
	into.Query = p.query()
	return into
}

var beforeCondition = setOf(`when and or not where`)

// unwrapCall reads SELECT * FROM f(x) as SELECT f(x).
func (p *routineParser) unwrapCall() {
	w := words(p.tokens)
	if _, next := w.name(p.next + 3); p.in(ir.PostgreSQL) && p.sees("select", "*", "from") && w.key(next) == "(" &&
		w.endsAt(w.closing(next)+1) && w.key(next-1) != "generate_series" {
		p.tokens = slices.Delete(p.tokens, p.next+1, p.next+3)
	}
}

func (p *routineParser) returnStatement() Action {
	if p.take(); p.scope.routine != nil && p.scope.routine.ReturnsRows && !p.atStatementEnd() {
		return p.returnedRows()
	}
	if p.atScriptBreak() {
		return &Return{}
	}
	return &Return{Value: p.wholeValue()}
}

func (p *routineParser) leave() Action {
	verb := p.take().key
	leave := &Leave{Continues: verb == "iterate" || verb == "continue"}
	if !p.in(ir.SQLServer) && p.seesName() {
		leave.Label = strings.ToLower(p.anyName())
	}
	if !p.accept("when") {
		return leave
	}
	return &If{Conditions: []Expr{p.expr()}, Bodies: [][]*Statement{{{Action: leave}}}}
}

func (p *routineParser) cursorName() *Declaration {
	if p.in(ir.SQLServer) {
		p.accept("global")
	}
	cursor := p.scope.find(strings.ToLower(p.peek().text))
	if cursor == nil || cursor.Cursor == nil {
		p.refuse("a cursor that is declared without its query")
	}
	p.take()
	return cursor
}

func (p *routineParser) opened() *Open {
	open := &Open{Cursor: p.cursorName()}
	if p.sees("(") {
		open.Arguments = bracketed(p.parser, p.expr)
	}
	return open
}

func (p *routineParser) fetch() Action {
	p.take()
	if p.acceptAll("next", "from", "in"); p.seesAny("prior", "first", "last", "absolute", "relative", "backward") {
		p.refuse("a FETCH of any row but the next")
	}
	fetch := &Fetch{Cursor: p.cursorName()}
	if p.sees("bulk") {
		p.refuse("BULK COLLECT")
	}
	p.expect("into")
	fetch.Targets = list(p.parser, p.assignee)
	return fetch
}

func (p *routineParser) invoke() Action {
	call := &Invoke{}
	p.current.Calls, p.current.WritesAny = true, true
	escaped := p.accept("{")
	verb := p.acceptAny("call", "exec", "execute")
	isBare := verb != "call" && p.in(ir.SQLServer)
	if isBare && p.sees("@") && p.ahead(2).key == "=" {
		call.Results = []*Local{p.assignee()}
		p.take()
	}
	if isBare && p.seesAny("(", "@") {
		return p.built()
	}
	switch call.Schema, call.Name = p.qualifiedName(); {
	case strings.EqualFold(call.Name, "sp_executesql"):
		return p.built()
	case isBare && !p.atScriptBreak():
		call.Arguments = list(p.parser, p.argument)
	case !p.accept("(", ")") && p.sees("("):
		call.Arguments = bracketed(p.parser, p.argument)
	}
	if escaped {
		p.expect("}")
	}
	return call
}

func (p *routineParser) argument() (argument Argument) {
	if p.sees("@") && p.ahead(2).key == "=" && p.in(ir.SQLServer) || p.ahead(1).key == "=>" || p.ahead(1).key == ":=" {
		argument.Name = p.variableName()
		p.take()
	}
	if !p.accept("default") {
		argument.Value = p.expr()
	}
	argument.Output = p.acceptAny("output", "out") != ""
	return argument
}

func (p *routineParser) execute() Action {
	p.take()
	p.accept("immediate")
	return p.built()
}

// built reads the SQL that EXECUTE runs, if that is one constant.
func (p *routineParser) built() Action {
	inBrackets := p.accept("(")
	body := p.take()
	if body.kind != text || inBrackets && !p.accept(")") || !p.atScriptBreak() {
		p.refuse("SQL that a routine builds")
	}
	return p.constantSQL(body)
}

// constantSQL reads the statements in a string, which see no variable of the routine.
func (p *routineParser) constantSQL(body *token) Action {
	block, outer := &Block{}, p.scope
	defer func() { p.scope = outer }()
	p.scope = &localScope{columnsFirst: outer.columnsFirst}
	p.inText(body, func() {
		p.inBody = p.in(ir.SQLServer)
		block.Body = p.statementsUntil()
	})
	return block
}

// prepared reads MySQL's PREPARE of a constant, if its EXECUTE comes next.
func (p *routineParser) prepared() Action {
	name, body := p.ahead(1).key, p.ahead(3)
	if p.next = min(p.next+3, len(p.tokens)-1); p.take().kind != text || !p.accept(";", "execute", name) || !p.atStatementEnd() {
		p.refuse("SQL that a routine builds")
	}
	p.accept(";", "deallocate", "prepare", name)
	return p.constantSQL(body)
}

// lowestErrorSeverity is the one from which RAISERROR is an error, and no message.
const lowestErrorSeverity = 11

// raise keeps only the first string of an error's text, and passes over a notice.
func (p *routineParser) raise() Action {
	verb := p.take().key
	if verb == "assert" {
		failed := p.operator("not", p.operator("is true", p.expr()))
		p.skipToSemicolon()
		return &If{Conditions: []Expr{failed}, Bodies: [][]*Statement{{{Action: &Raise{Message: "an assertion fails"}}}}}
	}
	isNotice := verb == "raise" && p.in(ir.PostgreSQL) && p.seesAny("debug", "log", "info", "notice", "warning")
	raise := &Raise{}
	if p.acceptAll("exception", "sqlstate", "value"); verb == "signal" || p.tokens[p.next-1].key == "sqlstate" {
		state := strings.ToLower(p.take().text)
		isNotice = strings.HasPrefix(state, "01") || strings.HasPrefix(p.conditions[state], "01")
		raise.Message, raise.Condition = "SQLSTATE "+strings.ToUpper(state), state
	} else if verb == "raise" && p.seesName() && !p.sees("using") {
		raise.Message, raise.Condition = p.peek().text, p.condition()
	}
	first := p.next
	p.skipToSemicolon()
	written := p.tokens[first:p.next]
	if i := slices.IndexFunc(written, func(t token) bool { return t.kind == text }); i >= 0 {
		raise.Message = written[i].text
	}
	if comma := slices.IndexFunc(written, func(t token) bool { return t.key == "," }); verb == "raiserror" && comma >= 0 {
		severity, err := strconv.Atoi(p.tokens[first+comma+1].text)
		isNotice = err == nil && severity < lowestErrorSeverity
	}
	if isNotice {
		return nil
	}
	return raise
}

// sqlServerDeclaration follows DECLARE. A variable lasts to the end of its batch.
func (p *routineParser) sqlServerDeclaration() Action {
	if !p.sees("@") {
		d := &Declaration{Name: p.variableName()}
		p.cursor(d)
		p.scope.declared = append(p.scope.declared, d)
		return &Declare{Variables: []*Declaration{d}}
	}
	if p.ahead(2).key == "table" || p.ahead(2).key == "as" && p.ahead(3).key == "table" {
		return p.tableVariable()
	}
	return &Declare{Variables: list(p.parser, func() *Declaration {
		d := &Declaration{Name: p.variableName()}
		if p.accept("as"); p.sees("cursor") {
			p.refuse("a variable that holds a cursor")
		}
		if p.declaredType(d); p.accept("=") {
			d.Default = p.expr()
		}
		p.scope.declared = append(p.scope.declared, d)
		return d
	})}
}

// tableVariable reads one as a temporary table, whose name then stands in the place of the variable's.
func (p *routineParser) tableVariable() Action {
	name := p.ahead(1).key
	for at := len(p.tokens) - 2; at >= p.next; at-- {
		if t := p.tokens[at]; t.key == "@" && p.tokens[at+1].key == name {
			p.tokens = slices.Replace(p.tokens, at, at+2, token{kind: quotedWord, text: "#@" + name, start: t.start, end: p.tokens[at+1].end})
		}
	}
	target := p.target()
	p.accept("as")
	p.expect("table", "(")
	definition := &TableDefinition{Name: target.Name}
	for more := true; more; more = p.accept(",") {
		p.element(definition)
	}
	p.expect(")")
	p.inherit(definition)
	p.current.Temporary = true
	return &Create{Definition: definition, Replaces: true}
}
