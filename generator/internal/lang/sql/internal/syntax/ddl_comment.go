package syntax

import (
	"slices"
	"strings"
)

// commentOn reads what follows COMMENT ON. A comment changes no row, so one that is not understood is no error.
func (p *ddlParser) commentOn() {
	p.accept("foreign")
	kind := p.acceptAny("table", "column")
	if kind == "" {
		return
	}
	path := []string{"", ""}
	for more := true; more && (p.peek().kind == word || p.peek().kind == quotedWord); more = p.accept(".") {
		path = append(path, p.take().text)
	}
	if len(path) == 2 || !p.accept("is") {
		return
	}
	column := ""
	if kind == "column" {
		path, column = path[:len(path)-1], path[len(path)-1]
	}
	p.find(path[len(path)-2], path[len(path)-1]).comment(column, p.commentText())
}

// seesComment reports whether a comment follows inside a definition, as in MySQL.
func (p *ddlParser) seesComment() bool {
	return p.sees("comment", "=") || p.sees("comment") && p.ahead(1).kind == text
}

// commentText reads a text, which may be continued on the next line. It gives "" for a null.
func (p *ddlParser) commentText() string {
	var whole strings.Builder
	for p.accept("="); p.peek().kind == text; {
		whole.WriteString(p.take().text)
	}
	return whole.String()
}

// comment describes a column, or with no name the table. The table may be nil.
func (t *TableDefinition) comment(column, text string) {
	switch {
	case t == nil:
	case column == "":
		t.Comment = text
	default:
		t.column(column).Comment = text
	}
}

var (
	propertyProcedures = []string{"sp_addextendedproperty", "sp_updateextendedproperty"}
	propertyParameters = strings.Fields(`@name @value @level0type @level0name @level1type @level1name @level2type @level2name`)
)

// extendedProperty reads the arguments with which SQL Server describes a table or a column, by name or by position.
func (p *ddlParser) extendedProperty() {
	given := map[string]string{}
	for i, more := 0, true; more && i < len(propertyParameters); i, more = i+1, p.accept(",") {
		parameter := propertyParameters[i]
		if p.sees("@") && p.ahead(2).key == "=" {
			parameter = p.take().key + p.take().key
			p.take()
		}
		if p.atStatementEnd() {
			break
		}
		if value := p.take(); value.key == "@" {
			return // Only the server knows what a variable holds.
		} else if value.key != "null" {
			given[parameter] = value.text
		}
	}
	is := func(parameter string, values ...string) bool {
		return slices.Contains(values, strings.ToLower(given[parameter]))
	}
	if is("@name", "ms_description") && is("@level1type", "table") && is("@level2type", "", "column") {
		p.find(given["@level0name"], given["@level1name"]).comment(given["@level2name"], given["@value"])
	}
}
