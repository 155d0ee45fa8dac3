package syntax

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// routineParser reads procedural SQL.
type routineParser struct {
	scriptParser
	// inBody is set inside a routine or a block, as opposed to among the statements of a script.
	inBody bool
	// block is the innermost one, which takes MySQL's handlers.
	block *Block
	// conditions holds what MySQL's named conditions stand for.
	conditions map[string]string
	// firstErr is that of the first statement that was not understood, after which the text may seem malformed.
	firstErr *Error
}

func newRoutineParser(template ir.Template, dialect ir.Dialect) *routineParser {
	p := &routineParser{conditions: map[string]string{}}
	p.parser = &parser{lexer: lexRoutines(template, dialect, false), changesTables: true, scope: &localScope{}}
	// They come from the database, where nothing has looked for secrets in them.
	p.comments = nil
	p.startDefinitions()
	return p
}

// routine reads a definition from its name on.
func (p *routineParser) routine(isFunction bool) *Routine {
	r := &Routine{IsFunction: isFunction}
	p.inBody, p.firstErr = true, nil
	p.scope.columnsFirst = p.in(ir.Oracle)
	if r.Err = p.attempt(func() {
		r.Schema, r.Name = p.qualifiedName()
		p.scope.routine = r
		r.Parameters = p.parameters()
		switch p.dialect {
		case ir.PostgreSQL:
			p.postgresRoutine(r)
		case ir.MySQL:
			p.mysqlRoutine(r)
		case ir.SQLServer:
			p.sqlServerRoutine(r)
		case ir.Oracle:
			p.oracleRoutine(r)
		default:
			p.refuse("a routine of this database")
		}
	}); r.Err != nil {
		r.Body, r.Err = nil, cmp.Or(p.firstErr, r.Err)
	}
	return r
}

func (p *routineParser) parameters() (parameters []*Declaration) {
	inBrackets := p.accept("(")
	if inBrackets && !p.sees(")") || p.sees("@") {
		parameters = list(p.parser, p.parameter)
	}
	if inBrackets {
		p.expect(")")
	}
	return parameters
}

func (p *routineParser) parameter() *Declaration {
	d := &Declaration{In: true}
	mode := func() {
		in, word := p.accept("in"), p.acceptAny("out", "inout", "output")
		if word != "" {
			d.Out, d.In = true, in || word == "inout" || p.in(ir.SQLServer)
		}
		p.accept("nocopy")
	}
	if mode(); p.sees("variadic") {
		p.refuse("a VARIADIC parameter")
	}
	if !p.in(ir.PostgreSQL) || !p.seesUnnamedParameter() {
		d.Name = p.variableName()
	}
	p.accept("as")
	mode()
	p.declaredType(d)
	if p.acceptAny("default", "=", ":=") != "" {
		d.Default = p.expr()
	}
	if mode(); p.accept("readonly") {
		p.refuse("a parameter that holds a table")
	}
	// PostgreSQL drops the sizes of a parameter's type.
	if p.in(ir.PostgreSQL) {
		d.Type.Sizes = nil
	}
	p.scope.declared = append(p.scope.declared, d)
	return d
}

func (p *routineParser) seesUnnamedParameter() bool {
	first := p.next
	defer func() { p.next = first }()
	return p.attempt(func() { p.typeName() }) == nil && p.seesAny(",", ")", "default", "=", "%")
}

func (p *routineParser) variableName() string {
	if p.accept("@") {
		return "@" + strings.ToLower(p.anyName())
	}
	return strings.ToLower(p.anyName())
}

// proceduralTypes are the ones that only variables have.
var proceduralTypes = map[string]string{"pls_integer": "integer", "binary_integer": "integer", "simple_integer": "integer"}

func (p *routineParser) declaredType(d *Declaration) {
	parts, next := words(p.tokens).name(p.next)
	if w := words(p.tokens); w.key(next) == "%" {
		p.anchoredType(d, parts, w.key(next+1) == "rowtype")
		p.next = next + 2
		return
	}
	d.Type = p.typeName()
	d.Type.Name = cmp.Or(proceduralTypes[d.Type.Name], d.Type.Name)
	if p.accept("collate") {
		d.Type.Collation = strings.ToLower(p.take().text)
	}
	switch {
	case d.Type.Name == "record":
		d.Type, d.IsRecord = TypeName{}, true
	case p.in(ir.SQLServer) && d.Type.Sizes == nil && strings.Contains(d.Type.Name, "char"):
		d.Type.Sizes = []int{1}
	}
}

// anchoredType reads %TYPE or %ROWTYPE.
func (p *routineParser) anchoredType(d *Declaration, parts []string, isRow bool) {
	if len(parts) == 0 {
		p.unexpected("a type")
	}
	other := p.scope.find(parts[0])
	switch d.IsRecord = isRow; {
	case len(parts) == 1 && other != nil:
		d.Type, d.LikeTable, d.LikeColumn, d.IsRecord = other.Type, other.LikeTable, other.LikeColumn, isRow || other.IsRecord
		return
	case len(parts) == 1 && !isRow:
		p.refuse("%TYPE of a name that is not declared here")
	case !isRow:
		d.LikeColumn, parts = parts[len(parts)-1], parts[:len(parts)-1]
	}
	d.LikeTable = &Table{}
	for range parts {
		d.LikeTable.Schema, d.LikeTable.Name = d.LikeTable.Name, p.anyName()
		p.accept(".")
	}
	p.uses.Tables = append(p.uses.Tables, d.LikeTable)
}

// returns reads the type of a function.
func (p *routineParser) returns(r *Routine) {
	if r.ReturnsRows = p.seesAny("setof", "table", "@"); r.ReturnsRows {
		p.returnsRows(r)
		return
	}
	result := &Declaration{Name: "result"}
	if p.declaredType(result); p.in(ir.PostgreSQL) {
		result.Type.Sizes = nil
	}
	if result.Type.Name != "void" {
		r.Result = result
	}
}

func (p *routineParser) postgresRoutine(r *Routine) {
	language, bodyAt := "sql", -1
	for !p.atStatementEnd() && r.Body == nil {
		switch {
		case p.accept("strict"), p.accept("returns", "null", "on", "null", "input"):
			r.Strict = true
		case p.accept("returns"):
			p.returns(r)
		case p.accept("language"):
			language = strings.ToLower(p.take().text)
		case p.sees("as") && p.ahead(1).kind == text:
			bodyAt = p.next + 1
			p.next += 2
		case p.accept("set"):
			p.routineSetting(r)
		case p.sees("return"):
			p.scope.columnsFirst = true
			r.Body = []*Statement{p.statement()}
		case p.accept("begin", "atomic"):
			p.scope.columnsFirst = true
			r.Body = resultOfLast(r, p.statementsUntil("end"))
		default:
			p.skipOne()
		}
	}
	switch {
	case r.Body != nil:
	case bodyAt < 0 || language != "sql" && language != "plpgsql":
		p.refuse("a routine in the language " + language)
	case language == "sql":
		p.scope.columnsFirst = true
		p.inText(&p.tokens[bodyAt], func() {
			p.inBody = false
			r.Body = resultOfLast(r, p.statementsUntil())
		})
	default:
		p.inText(&p.tokens[bodyAt], func() { r.Body = p.postgresBody() })
	}
}

// routineSetting reads a setting that holds while a routine runs.
func (p *routineParser) routineSetting(r *Routine) {
	name := p.take().key
	p.take()
	values := slices.DeleteFunc(list(p.parser, p.settingValue), func(schema string) bool {
		return name == "search_path" && slices.Contains([]string{"", "$user", "current", "pg_catalog", "pg_temp"}, schema)
	})
	switch {
	case name == "search_path" && len(values) <= 1:
		r.SearchPath = cmp.Or(values...)
	case name == "search_path":
		p.refuse("a routine whose search path has several schemas")
	case !(Setting{Name: name, Values: values}).IsHarmless():
		p.refuse("a routine that sets " + name)
	}
}

func (p *routineParser) postgresBody() []*Statement {
	for p.accept("#") {
		p.take()
		p.scope.columnsFirst = p.take().key == "use_column" || p.scope.columnsFirst
	}
	return p.statementsUntil()
}

// inText reads the contents of a string as SQL.
func (p *routineParser) inText(t *token, parse func()) {
	template := t.parts
	if tag := dollarTag.FindString(p.source[t.start:t.end]); tag != "" {
		template = p.templateBetween(t.start+len(tag), t.end-len(tag))
	}
	outer, next, valued, inBody := p.lexer, p.next, p.valued, p.inBody
	defer func() { p.lexer, p.next, p.valued, p.inBody = outer, next, slices.Concat(valued, []token{*t}), inBody }()
	p.lexer, p.next, p.valued, p.inBody = lexRoutines(template, p.dialect, false), 0, nil, true
	p.comments = nil
	p.startDefinitions()
	parse()
}

// resultOfLast makes a function in SQL return the first row of its last query.
func resultOfLast(r *Routine, body []*Statement) []*Statement {
	outputs := r.Outputs(ir.PostgreSQL)
	if len(body) == 0 || outputs == nil || r.ReturnsRows {
		return body
	}
	last := body[len(body)-1]
	into, isQuery := last.Action.(*SelectInto)
	if !isQuery {
		return body
	}
	if outputs[0] != r.Result {
		for _, parameter := range outputs {
			into.Targets = append(into.Targets, &Local{Of: parameter})
		}
		return body
	}
	query := into.Query
	if s, ok := query.Body.(*Select); ok && s.From == nil && s.Where == nil && len(s.Items) == 1 && query.With == nil && query.Limit == nil {
		last.Action = &Return{Value: s.Items[0].Value}
		return body
	}
	if query.Limit == nil {
		query.Limit = &Literal{Kind: Number, Text: "1"}
	}
	last.Action = &Return{Value: &Subquery{Kind: ir.Scalar, Query: query, Text: r.Name}}
	return body
}

// characteristics are the words between the heading of a MySQL routine and its body.
var characteristics = strings.Fields(`comment language sql not deterministic contains no reads modifies data security definer invoker`)

func (p *routineParser) mysqlRoutine(r *Routine) {
	if p.accept("returns") {
		p.returns(r)
	}
	for p.seesAny(characteristics...) && p.ahead(1).key != ":" || p.peek().kind == text {
		p.take()
	}
	r.Body = []*Statement{p.statement()}
}

func (p *routineParser) sqlServerRoutine(r *Routine) {
	if p.accept("returns") {
		p.returns(r)
	}
	for !p.accept("as") && !p.sees("begin") && !p.atStatementEnd() {
		r.Strict = r.Strict || p.sees("returns", "null")
		if !p.accept("execute", "as") && !p.accept("exec", "as") {
			p.take()
		}
	}
	r.Body = p.statementsUntil()
}

func (p *routineParser) oracleRoutine(r *Routine) {
	if p.accept("return") {
		p.returns(r)
	}
	for p.acceptAny("is", "as") == "" {
		if p.atStatementEnd() || p.sees("pipelined") {
			p.refuse("a routine with no body, or one that returns rows,")
		}
		p.skipOne()
	}
	if p.seesAny("language", "external") {
		p.refuse("a routine in another language")
	}
	r.Body = []*Statement{p.statementOf(func() Action { return p.declaringBlock("") })}
	if r.Body[0].Err != nil {
		panic(r.Body[0].Err)
	}
}

// localScope is what names can mean in procedural SQL.
type localScope struct {
	routine *Routine
	// declared are those in scope, innermost last.
	declared     []*Declaration
	aliases      []alias
	columnsFirst bool
	// queryStart is the first token of the current statement, or -1 unless that is plain SQL.
	queryStart int
}

type alias struct {
	name string
	of   *Declaration
}

func (s *localScope) find(name string) *Declaration {
	for _, d := range slices.Backward(s.declared) {
		if d.Name == name && name != "" {
			return d
		}
	}
	if i := slices.IndexFunc(s.aliases, func(a alias) bool { return a.name == name }); i >= 0 {
		return s.aliases[i].of
	}
	return nil
}

func status(name string) *Local { return &Local{Of: &Declaration{Name: name, OfSession: true}} }

// local reads the use of a variable, or returns nil.
func (p *parser) local() Expr {
	if p.scope == nil {
		return nil
	}
	if running := p.runningVariable(); running != nil {
		return running
	}
	first, value := p.next, p.statusValue()
	if key := p.tokens[min(first+2, len(p.tokens)-1)].key; value != nil && key != "fetch_status" && key != "error" && p.scope.find(p.tokens[first].key) == nil {
		p.uses.Status = true
	}
	if value == nil {
		local := p.localName()
		if local == nil {
			return nil
		}
		if value = local; p.sees(":=") && p.in(ir.MySQL) {
			p.refuse("setting a variable inside this expression")
		}
	}
	p.parameterUses++
	return value
}

// runningVariable reads a variable of MySQL that the current query assigns, or returns nil.
func (p *parser) runningVariable() Expr {
	name, stop := p.ahead(1).key, p.next
	if !p.in(ir.MySQL) || !p.sees("@") || p.scope.queryStart < 0 {
		return nil
	}
	for !words(p.tokens).endsAt(stop) {
		stop++
	}
	if !p.assigns(name, p.scope.queryStart, stop) {
		return nil
	}
	initial := status("@" + name)
	variable := &UserVariable{Name: name, Initial: initial}
	p.uses.Assigned = append(p.uses.Assigned, initial)
	if p.next += 2; p.accept(":=") {
		variable.Value = p.expr()
	}
	return variable
}

func (p *parser) statusValue() Expr {
	oracle := p.in(ir.Oracle)
	switch cursor := p.scope.find(p.peek().key); {
	case p.accept("@", "@", "fetch_status"):
		return status(FetchStatus)
	case p.accept("@", "@", "error"):
		return status(ErrorStatus)
	case p.accept("@", "@", "rowcount"), p.in(ir.MySQL) && p.accept("row_count", "(", ")"), oracle && p.accept("sql", "%", "rowcount"):
		return status(RowCountStatus)
	case p.in(ir.PostgreSQL) && cursor == nil && p.ahead(1).key != "." && p.accept("found"), oracle && p.accept("sql", "%", "found"):
		return status(FoundStatus)
	case oracle && p.accept("sql", "%", "notfound"):
		return p.operator("not", status(FoundStatus))
	case oracle && cursor != nil && cursor.Cursor != nil && p.ahead(1).key == "%":
		p.next += 2
		attribute := p.acceptAny("found", "notfound")
		if attribute == "" {
			p.refuse("this attribute of a cursor")
		}
		return p.negatedIf(attribute == "notfound", &Local{Of: cursor, Field: FoundStatus})
	}
	return nil
}

// localName reads a name that means a variable, or returns nil.
func (p *parser) localName() *Local {
	switch routine := p.scope.routine; {
	case p.accept("@", "@"):
		_, name := p.qualifiedName()
		return status("@@" + strings.ToUpper(name))
	case p.accept("@"):
		name := "@" + strings.ToLower(p.take().text)
		if p.in(ir.MySQL) {
			return status(name)
		}
		if p.scope.find(name) == nil {
			p.failf("the variable %s is not declared", name)
		}
		return &Local{Of: p.scope.find(name)}
	case p.sees("$") && routine != nil:
		if n, _ := strconv.Atoi(p.ahead(1).text); n > 0 && n <= len(routine.Parameters) {
			p.next += 2
			return &Local{Of: routine.Parameters[n-1]}
		}
	case p.seesName():
		return p.dottedLocal()
	}
	return nil
}

func (p *parser) dottedLocal() *Local {
	w := words(p.tokens)
	parts, next := w.name(p.next)
	isQualified := len(parts) > 1 && !p.in(ir.MySQL) && p.scope.routine != nil && strings.EqualFold(parts[0], p.scope.routine.Name)
	if isQualified {
		parts = parts[1:]
	}
	d := p.scope.find(parts[0])
	if d == nil || d.Cursor != nil || len(parts) > 2 || len(parts) == 2 && !d.IsRecord || w.key(next) == "(" || w.key(next-1) == "." {
		return nil
	}
	local, column := &Local{Of: d}, &Column{}
	if len(parts) == 2 {
		local.Field = parts[1]
	}
	if column.Table, column.Name = p.qualifiedName(); p.scope.columnsFirst && !isQualified {
		local.Column = column
	}
	return local
}

// assignee reads a variable that is given a value.
func (p *parser) assignee() *Local {
	if p.sees("@", "@") {
		p.refuse("changing a setting of the database session")
	}
	local := p.localName()
	if local == nil {
		p.unexpected("a variable")
	}
	return local
}

// marksBefore counts the question marks before the one that has just been read. In procedural SQL they are numbered throughout.
func (p *parser) marksBefore() (count int) {
	if p.scope == nil {
		return p.uses.Parameters - 1
	}
	for _, t := range p.tokens[:p.next-1] {
		if t.kind == parameter {
			count++
		}
	}
	return count
}
