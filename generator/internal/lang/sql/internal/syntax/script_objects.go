package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var (
	// rowless names the objects that hold no rows and change none.
	rowless = setOf(`index unique clustered nonclustered columnstore bitmap fulltext spatial statistics extension role user`)
	// dormantKinds name the objects that act only when something else sets them off.
	dormantKinds = setOf(`function procedure proc trigger package`)
)

// dropObject reads what follows DROP, for anything but a table or a view.
func (p *scriptParser) dropObject() Action {
	kind := p.take().key
	p.accept("if", "exists")
	switch {
	case kind == "sequence":
		drops := Several(list(p.parser, func() *SetSequence { return p.setSequence(&SetSequence{Drops: true}) }))
		p.passOver()
		return drops
	case kind == "schema", kind == "database" && p.in(ir.MySQL):
		return p.dropSchemas()
	case kind == "type", kind == "domain":
		if list(p.parser, p.sequenceName); p.sees("cascade") {
			p.refuse("dropping a type with CASCADE, which drops the columns that have it,")
		}
	case kind == "user" || !rowless[kind] && !dormantKinds[kind]:
		p.refuse("this DROP")
	}
	p.passOver()
	return nil
}

// dropSchemas returns nil where the database drops a schema only if it is empty.
func (p *scriptParser) dropSchemas() Action {
	names := list(p.parser, p.name)
	if p.acceptAny("cascade", "restrict") != "cascade" && !p.in(ir.MySQL) {
		p.current.WritesAny = false
		return nil
	}
	for _, name := range names {
		if strings.Contains(name, "${") {
			p.refuse("dropping a schema whose name is not known")
		}
		p.uses.Objects = append(p.uses.Objects, ObjectUse{ir.DropsSchema, &Table{Schema: name}})
	}
	p.current.WritesAny, p.tables = false, nil
	return &DropSchema{}
}

// createObject reads what follows CREATE and its options, for anything but a table or a view.
func (p *scriptParser) createObject(replaces bool) Action {
	switch kind := p.peek().key; {
	case p.accept("sequence"):
		action := p.defineSequence(true)
		if replaces {
			return Several{{Sequence: action.Sequence, Drops: true}, action}
		}
		return action
	case dormantKinds[kind], p.sees("constraint", "trigger"):
		p.next = min(words(p.tokens).endOf(p.next+1, kind, p.dialect), len(p.tokens)-1)
	case p.sees("unique") && len(p.tables) > 0:
		p.uniqueIndex()
	case p.accept("domain"), p.accept("type"):
		p.domain()
	case p.sees("schema") && p.ahead(2).key == "create", !rowless[kind] && kind != "schema" && kind != "database":
		p.refuse("this CREATE")
	}
	p.passOver()
	return nil
}

// viewOptions passes over what MySQL and Oracle say between CREATE and the kind of object.
func (p *parser) viewOptions() {
	p.acceptAll("force", "noforce", "editionable", "noneditionable")
	for p.seesAny("algorithm", "definer") || p.sees("sql", "security") {
		for p.take(); !p.atStatementEnd() && !dormantKinds[p.peek().key] && !p.seesAny("view", "event"); {
			p.take()
		}
	}
}

// like reads what follows LIKE in a CREATE TABLE.
func (p *scriptParser) like() *Like {
	all := p.in(ir.MySQL)
	like := &Like{Table: p.table(), Defaults: all, Keys: all, Checks: all, Identity: all}
	for p.seesAny("including", "excluding") {
		includes, part := p.take().key == "including", p.take().key
		for name, flag := range map[string]*bool{"defaults": &like.Defaults, "indexes": &like.Keys, "constraints": &like.Checks, "identity": &like.Identity} {
			if part == name || part == "all" {
				*flag = includes
			}
		}
	}
	return like
}

// session reads a statement that sets up the session, and reports whether one comes next that names no variable.
func (p *scriptParser) session() (action Action, found bool) {
	if p.accept("reset", "all") || p.accept("reset", "search_path") {
		p.current.WritesAny = false
		return &Use{}, true
	}
	isSystems := p.sees("set", "@", "@") || p.sees("set") && p.ahead(1).key != "@"
	if !isSystems && !p.seesAny("use", "pragma") && !p.sees("alter", "session") &&
		!p.sees("select", "set_config") && !p.sees("select", "pg_catalog", ".", "set_config") {
		return nil, false
	}
	start := p.next
	settings := p.settings()
	if !p.tokensAreSystems(start) {
		p.next = start
		return nil, false
	}
	for _, setting := range settings {
		value, earlier := setting.Value(), action
		switch bytes, _ := strconv.ParseInt(value, 10, 64); {
		case setting.ChoosesSchema():
			action = p.use(setting)
		case setting.Name == "group_concat_max_len" && bytes > 0 && setting.Plain:
			action = &ListLimit{Bytes: bytes}
		case (setting.Name == "timezone" || setting.Name == "time_zone") && setting.Plain:
			action = &SetZone{Name: value}
		case setting.Name == "autocommit" && (value == "0" || value == "off"):
			p.inTransaction = true
		case setting.Name == "autocommit" && setting.IsHarmless():
			p.inTransaction = false
		case !setting.IsHarmless():
			p.current.WritesAny = false
			p.refuse("setting " + setting.Name + ", which may change the meaning of other statements,")
		}
		if earlier != nil && action != earlier {
			p.refuse("a SET of two things that later statements depend on")
		}
	}
	p.current.WritesAny = false
	return action, true
}

// tokensAreSystems reports whether no variable of the user's is given a value in the tokens taken since some place.
func (p *parser) tokensAreSystems(start int) bool {
	for i := start + 1; i < p.next; i++ {
		if p.tokens[i].key == "@" && p.tokens[i-1].key == "," && p.tokens[i+1].key != "@" {
			return false
		}
	}
	return true
}

func (p *scriptParser) use(setting Setting) *Use {
	var path []string
	for _, schema := range setting.Values {
		if schema != "pg_catalog" && schema != "pg_temp" && schema != "$user" && schema != "default" && schema != "" {
			path = append(path, schema)
		}
	}
	if !setting.Plain {
		p.refuse("a search path that is computed")
	}
	return &Use{Path: path}
}

// GivesNoRows reports whether a query has LIMIT 0, or a WHERE such as 1 = 0 and no aggregate that could give a row without any.
func GivesNoRows(query *Query) bool {
	constant := func(e Expr) string {
		if literal, ok := e.(*Literal); ok && (literal.Kind == Number || literal.Kind == Boolean) && !strings.Contains(literal.Text, ".") {
			return "=" + strings.TrimLeft(literal.Text, "0")
		}
		return ""
	}
	isFalse := func(e Expr) bool {
		call, ok := e.(*Call)
		differ := ok && call.Name == "=" && constant(call.Args[0]) != "" && constant(call.Args[1]) != "" && constant(call.Args[0]) != constant(call.Args[1])
		return differ || constant(e) == "=false" || constant(e) == "="
	}
	body, isSelect := query.Body.(*Select)
	return constant(query.Limit) == "=" || isSelect && slices.ContainsFunc(Conjuncts(body.Where), isFalse) && !slices.ContainsFunc(body.Items, func(item Item) bool {
		return Any(item.Value, func(e Expr) bool { call, isCall := e.(*Call); return isCall && !call.Operator })
	})
}
