package syntax

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// upkeep starts the statements that change no row.
var upkeep = setOf(`analyze analyse checkpoint cluster comment flush grant lock optimize print reindex repair reset revoke show unlock vacuum`)

var dbccUpkeep = setOf(`cleantable dbreindex dropcleanbuffers freeproccache indexdefrag shrinkdatabase shrinkfile updateusage`)

// definition reads a statement that is no query and no change of single rows.
func (p *scriptParser) definition() Action {
	switch key := p.peek().key; {
	case p.accept("truncate"):
		return p.truncate()
	case p.accept("drop"):
		return p.drop()
	case p.accept("create"):
		return p.create()
	case p.accept("alter", "table"):
		return p.alter()
	case p.accept("rename"):
		return p.rename()
	case p.seesRenameCall():
		return p.renameCall()
	case p.accept("alter", "sequence"):
		return p.defineSequence(false)
	case p.accept("refresh", "materialized", "view"):
		p.accept("concurrently")
		p.target()
		return &Refresh{NoData: !p.accept("with", "data") && p.accept("with", "no", "data")}
	case p.accept("dbcc", "checkident", "("):
		return p.reseed()
	case p.sees("dbcc") && dbccUpkeep[p.ahead(1).key], p.sees("check", "table"), p.sees("disable", "trigger"), p.sees("enable", "trigger"),
		p.seesOwnerChange():
		p.take()
		p.passOver()
	case p.seesAny("set", "declare"):
		p.current.WritesAny = false
		if !p.sessionStatement() {
			p.refuseUnbounded("a block of procedural SQL")
		}
	case p.seesAny("begin", "start", "commit", "end"):
		p.transaction()
	case p.seesAny("grant", "revoke"):
		for p.take(); !p.atStatementEnd() && !p.seesAny("on", "to", "from"); {
			p.take()
		}
		p.passOver()
	case upkeep[key], p.accept("alter", "index"), p.accept("alter", "default", "privileges"):
		p.take()
		p.passOver()
	case p.seesAny("call", "exec", "execute", "{"):
		p.current.Calls = true
		p.refuse("a call of a stored procedure")
	case p.peek().kind == word:
		p.refuse("a statement that starts with " + strings.ToUpper(p.peek().text))
	default:
		p.unexpected("a statement")
	}
	return nil
}

// seesOwnerChange reports whether an ALTER that ends in OWNER TO comes next.
func (p *scriptParser) seesOwnerChange() bool {
	for n := 1; p.sees("alter") && p.ahead(n).key != ";" && p.ahead(n).kind != end && p.in(ir.PostgreSQL); n++ {
		if p.ahead(n).key == "owner" && p.ahead(n+1).key == "to" {
			return true
		}
	}
	return false
}

// passOver takes the rest of a statement that changes no row.
func (p *scriptParser) passOver() {
	for !p.atScriptBreak() {
		if p.peek().kind == invalid {
			p.unexpected("the end of the statement")
		}
		p.skipOne()
	}
	p.current.WritesAny = false
}

func (p *scriptParser) transaction() {
	opens := p.seesAny("begin", "start")
	bare := p.take().key != "start" && p.atStatementEnd()
	if p.acceptAny("transaction", "tran", "work") == "" && !bare && (opens || !p.atScriptBreak()) {
		p.refuse("a block of procedural SQL")
	}
	p.inTransaction = opens
	p.passOver()
}

func (p *scriptParser) truncate() Action {
	p.accept("table")
	list(p.parser, p.target)
	empty := &Empty{RestartsCounter: p.accept("restart", "identity")}
	_ = p.accept("continue", "identity") || p.accept("drop", "storage") || p.accept("reuse", "storage")
	if empty.Cascades = p.acceptAny("restrict", "cascade") == "cascade"; empty.Cascades {
		for _, target := range p.current.Targets {
			p.uses.Objects = append(p.uses.Objects, ObjectUse{ir.EmptiesReferrers, target})
		}
	}
	return empty
}

func (p *scriptParser) drop() Action {
	p.acceptAny("temporary", "materialized")
	if p.acceptAny("table", "view") == "" {
		return p.dropObject()
	}
	p.accept("if", "exists")
	list(p.parser, p.target)
	p.acceptAll("cascade", "constraints", "restrict", "purge")
	return &Empty{Drops: true, RestartsCounter: true}
}

func (p *scriptParser) create() Action {
	create := &Create{Replaces: p.accept("or", "replace") || p.accept("or", "alter")}
	p.acceptAny("global", "local", "unlogged", "cached", "memory")
	temporary := p.acceptAny("temporary", "temp") != ""
	p.viewOptions()
	create.View, create.Materialized = p.accept("view"), p.accept("materialized", "view")
	if !create.View && !create.Materialized && !p.accept("table") {
		return p.createObject(create.Replaces)
	}
	create.IfMissing = p.accept("if", "not", "exists")
	target := p.target()
	create.Replaces = create.Replaces || temporary || strings.HasPrefix(target.Name, "#")
	if p.accept("like") {
		create.Like, create.Definition = p.like(), &TableDefinition{}
	} else if !p.seesQuery() && p.accept("(") {
		create.Definition = &TableDefinition{Schema: target.Schema, Name: target.Name}
		for more := true; more; more = p.accept(",") && !p.sees(")") {
			if create.Like == nil && len(create.Definition.Columns) == 0 && p.accept("like") {
				create.Like = p.like()
			} else {
				p.element(create.Definition)
			}
		}
		p.expect(")")
	}
	if p.tableOptions(create); create.Definition != nil {
		p.tables = append(p.tables, create.Definition)
	}
	return create
}

func (p *scriptParser) tableOptions(create *Create) {
	definition := create.Definition
	for !p.atScriptBreak() && !p.seesAny("as", "select") && !p.seesQuery() {
		switch {
		case p.seesAny("like", "inherits", "of"), p.sees("on", "commit") && p.ahead(2).key != "preserve":
			p.refuse("CREATE TABLE with " + strings.ToUpper(p.peek().key))
		case definition != nil && p.accept("auto_increment"):
			p.accept("=")
			definition.FirstSerial = p.wholeNumber()
		case definition != nil && p.collationClause(&definition.collation):
		default:
			p.skipOne()
		}
	}
	if definition != nil {
		p.inherit(definition)
	}
	if !p.accept("as") && p.atScriptBreak() {
		if definition == nil || definition.Partial {
			p.refuse("CREATE TABLE with no columns of its own")
		}
		return
	}
	first := p.peek()
	create.Query, create.Definition = p.query(), nil
	hasVariable := slices.ContainsFunc(p.holes, func(h hole) bool { return h.start >= first.start && h.start < p.peek().start })
	if (create.View || create.Materialized) && !hasVariable {
		create.Stored = &ir.View{Query: p.since(first), Materialized: create.Materialized}
	}
	if create.NoData = p.accept("with", "no", "data"); p.seesViewEnding() {
		p.passOver()
	}
	if definition == nil {
		return
	}
	for _, column := range definition.Columns {
		if column.Type.Name != "" {
			p.refuse("CREATE TABLE with both column types and a query")
		}
		create.Columns = append(create.Columns, column.Name)
	}
}
