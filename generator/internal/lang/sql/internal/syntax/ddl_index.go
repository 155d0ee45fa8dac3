package syntax

import "slices"

// plainIndex reads what follows CREATE INDEX.
func (p *ddlParser) plainIndex() {
	for !p.accept("on") {
		if p.atStatementEnd() {
			return
		}
		p.take()
	}
	if table := p.find(p.qualifiedName()); table != nil {
		p.indexOf(table)
	}
}

func (p *ddlParser) indexOf(table *TableDefinition) {
	start := p.next
	p.skipElement()
	for _, t := range p.tokens[start:p.next] {
		table.indexed = append(table.indexed, t.text)
	}
}

// Unindexed lists the columns that are in no key and no index of a MySQL table. MySQL indexes each foreign key.
func (t *TableDefinition) Unindexed() (names []string) {
	indexed := slices.Concat(t.indexed, t.Key, slices.Concat(t.referring()...), slices.Concat(t.Unique...))
	for _, column := range t.Columns {
		if indexOfName(indexed, column.Name) < 0 && !column.Serial && !t.Partial {
			names = append(names, column.Name)
		}
	}
	return names
}
