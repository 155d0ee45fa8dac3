package syntax

import (
	"strconv"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// reserved words are no column's name unless they are quoted.
var reserved = setOf(`all and as between by case cross distinct else except from group having in inner intersect into
	is join like not null on or order select then union using when where with`)

// clauseWords may name a column, but are not taken for an alias that has no AS.
var clauseWords = setOf(`apply connect end fetch for force full ignore lateral left limit lock minus natural offset option
	outer pivot qualify returning right set straight_join tablesample unpivot use values window`)

func (p *parser) seesName() bool {
	t := p.peek()
	return t.kind == quotedWord || t.kind == word && !reserved[t.key]
}

func (p *parser) name() string {
	if !p.seesName() {
		p.unexpected("a name")
	}
	return p.anyName()
}

// anyName also takes a reserved word, and folds the name as the database does.
func (p *parser) anyName() string {
	if k := p.peek().kind; k != word && k != quotedWord {
		p.unexpected("a name")
	}
	switch t := p.take(); {
	case t.kind == quotedWord:
		return t.text
	case p.in(ir.PostgreSQL, ir.Trino):
		return t.key
	case p.in(ir.Oracle, ir.H2):
		return strings.ToUpper(t.text)
	default:
		return t.text
	}
}

// qualifiedName reads a name with its schema and database, and returns the last two parts. SQL Server's
// database..table has the default schema.
func (p *parser) qualifiedName() (schema, name string) {
	name = p.name()
	for p.accept(".") {
		if schema = name; p.in(ir.SQLServer) && p.accept(".") {
			schema = "dbo"
		}
		name = p.anyName()
	}
	return schema, name
}

// alias reads the name that follows a value or a table, or returns "".
func (p *parser) alias() string {
	explicit := p.accept("as")
	switch t := p.peek(); {
	case t.kind == text && p.in(ir.MySQL, ir.SQLServer, ir.SQLite, ir.Generic):
		return p.take().text
	case explicit, p.seesName() && !clauseWords[t.key] && !p.seesStatementWord() && !p.sees("start", "with"):
		return p.anyName()
	}
	return ""
}

// typeWords lists the words that may follow the first word of a type.
var typeWords = map[string]string{
	"double": "precision", "character": "varying large object", "char": "varying", "nchar": "varying", "bit": "varying",
	"binary": "varying", "national": "char character varying", "long": "raw", "signed": "int integer", "unsigned": "int integer",
	"timestamp": "with without local time zone", "time": "with without time zone",
	"interval": "year month day hour minute second to",
}

func (p *parser) typeName() TypeName {
	_, first := p.qualifiedName()
	t := TypeName{Name: strings.ToLower(first)}
	following := strings.Fields(typeWords[t.Name])
	for {
		switch {
		case p.seesAny(following...):
			t.Name += " " + p.take().key
		case p.sees("("):
			t.Sizes, t.Members = p.typeSizes()
		case p.in(ir.MySQL) && p.seesAny("unsigned", "signed", "zerofill"):
			word := p.take().key
			t.Unsigned, t.ZeroFill = word != "signed", t.ZeroFill || word == "zerofill"
		case p.accept("character", "set"), p.accept("charset"):
			t.Collation = collation.OfCharset(p.take().text)
		case p.accept("[", "]"):
			t.Name += "[]"
		default:
			return t
		}
	}
}

// widestNumber is what the star in Oracle's NUMBER(*, 0) stands for.
const widestNumber = 38

// typeSizes passes over words such as max and byte.
func (p *parser) typeSizes() (sizes []int, members []string) {
	sizes = []int{}
	p.expect("(")
	for sign := 1; !p.accept(")"); {
		if p.atStatementEnd() {
			p.unexpected(`")"`)
		}
		switch t := p.take(); {
		case t.kind == number:
			n, _ := strconv.Atoi(t.text)
			sizes = append(sizes, sign*n)
		case t.kind == text:
			members = append(members, strings.TrimRight(t.text, " "))
		case t.key == "*":
			sizes = append(sizes, widestNumber)
		case t.key == "-":
			sign = -1
		}
	}
	return sizes, members
}
