package procedure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Tables are those of a program while it runs. Its writes are held back until it ends, and its reads of them are worked out from
// the written rows. So no table has to be stored before another, and a temporary table is stored nowhere.
type Tables struct {
	stored table.Tables
	// checked makes whole rows of a table fail on its check constraints.
	checked          func(rows ir.Stream, table string, schema *ir.Schema) ir.Stream
	truncateRestarts bool
	program          *Program

	// temporary holds each such table before its first write.
	temporary map[string]*ir.Version
	writes    []written
	own       map[*ir.Version]bool
	spoiled   map[*ir.Table]bool
	rewriter  *ir.Rewriter
	// isAtomic is set where the database undoes all writes after an error. committed counts those that a ROLLBACK leaves.
	isAtomic  bool
	committed int

	// when is the condition of the running statement, and guarded the table whose write has it already.
	when    ir.Expr
	guarded *ir.Table
	gap     error
}

type written struct {
	name    ir.TableName
	version *ir.Version
}

// Tables starts a run on some tables.
func (p *Program) Tables(stored table.Tables, dialect ir.Dialect, checked func(ir.Stream, string, *ir.Schema) ir.Stream) *Tables {
	t := &Tables{
		stored: stored, checked: checked, program: p, truncateRestarts: dialect == ir.MySQL || dialect == ir.SQLServer,
		temporary: map[string]*ir.Version{}, own: map[*ir.Version]bool{}, spoiled: map[*ir.Table]bool{},
	}
	t.rewriter = &ir.Rewriter{Relation: t.inline, Skip: func(rows ir.Relation) bool {
		named, isNamed := rows.(*ir.Named)
		return isNamed && named.Origin != nil
	}}
	return t
}

// Latest gives a table as the program's writes so far have left it, or nil for one that is not declared.
func (t *Tables) Latest(name ir.TableName) *ir.Version {
	version, lower := t.stored.Latest(name), strings.ToLower(name.Name)
	if t.program.temporary[lower] {
		if t.temporary[lower] == nil {
			t.temporary[lower] = &ir.Version{Table: &ir.Table{Name: name}, Schema: &ir.Schema{Closed: true}}
		}
		version = t.temporary[lower]
	}
	for _, w := range slices.Backward(t.writes) {
		if version != nil && w.version.Table == version.Table {
			return w.version
		}
	}
	return version
}

func (t *Tables) schemaOf(of *ir.Table) *ir.Schema {
	for _, w := range slices.Backward(t.writes) {
		if w.version.Table == of {
			return w.version.Schema
		}
	}
	return &ir.Schema{}
}

func (t *Tables) isTemporary(version *ir.Version) bool {
	first := t.temporary[strings.ToLower(version.Table.Name.Name)]
	return first != nil && first.Table == version.Table
}

// exists reports whether a temporary table has been made, and not dropped since.
func (t *Tables) exists(name string) bool {
	write := t.Latest(ir.TableName{Name: name}).Write
	return write != nil && !write.Drops
}

// dropMadeSince drops the temporary tables that a procedure of SQL Server has made, as it does when that returns.
func (t *Tables) dropMadeSince(first int) {
	for _, w := range t.writes[first:] {
		if w.version.Write.Defines != nil && t.isTemporary(w.version) && !strings.HasPrefix(w.name.Name, "##") && t.exists(w.name.Name) {
			write := table.Write(ir.Replace, table.Target{Version: w.version}.NoRows())
			write.Drops = true
			t.Write(w.name, write)
		}
	}
}

// Write changes a table, on the runs that come to the running statement.
func (t *Tables) Write(name ir.TableName, write *ir.Write) {
	before := t.Latest(name)
	if t.when != nil && !ir.IsBool(t.when, true) && before.Table != t.guarded {
		write = t.conditional(before, write)
	}
	inlined := *write
	inlined.Rows = t.inlined(write.Rows)
	if named, isNamed := inlined.Rows.(*ir.Named); isNamed && t.isTemporary(before) {
		renamed := *named
		renamed.Name, inlined.Rows = strings.TrimLeft(name.Name, "#@"), &renamed
	}
	version := before.After(&inlined)
	t.writes, t.own[version] = append(t.writes, written{name, version}), true
}

func (t *Tables) undo(kept int) { t.writes = t.writes[:kept] }

// conditional makes a write leave its table as it is unless the condition holds.
func (t *Tables) conditional(before *ir.Version, plain *ir.Write) *ir.Write {
	write, fresh := *plain, rowsOf(plain).Where(t.when)
	isNew := t.isTemporary(before) && !t.exists(before.Table.Name.Name)
	switch {
	case plain.Effect == ir.Append || len(plain.Key) > 0 || isNew:
		write.Rows = fresh.Rows
		return &write
	case plain.Follows != nil || plain.Defines != nil && !hasSameColumns(plain.Defines, before.Schema):
		t.gap = refusal("giving %s other columns under a condition", before.Table.Name.Name)
	case !before.Schema.Closed && !before.Schema.Listed:
		name := before.Table.Name.String()
		t.gap = diag.UnknownType.Gapf("it replaces the rows of %s under a condition, and its columns are not known", name).Needing(name)
	}
	all := table.Union(fresh, table.Target{Version: before}.Stored().Where(ir.Not(t.when)))
	if ir.IsEmpty(plain.Rows) {
		all = table.Target{Version: before}.Stored().Where(ir.Not(t.when))
	}
	whole := table.Write(ir.Update, all.Named("changed if"))
	// After a delete, a serial column goes on from the rows that were there.
	if whole.Defines = plain.Defines; plain.Effect == ir.Delete || ir.IsEmpty(plain.Rows) && !plain.RestartsCounter && !t.truncateRestarts {
		whole.Effect = ir.Delete
	}
	return whole
}

func hasSameColumns(a, b *ir.Schema) bool {
	return slices.EqualFunc(a.Columns, b.Columns, func(a, b ir.TableColumn) bool {
		return strings.EqualFold(a.Name, b.Name) && a.Type.SameStorage(b.Type)
	})
}

func rowsOf(write *ir.Write) ir.Stream {
	rows := ir.Stream{Rows: write.Rows}
	for _, column := range write.Columns {
		rows.Fields = append(rows.Fields, ir.Field{Name: column.Name, Column: column.Value})
	}
	return rows
}

// inlined puts the written rows in place of each read of the program's own writes.
func (t *Tables) inlined(rows ir.Relation) ir.Relation { return t.rewriter.Rows(rows) }

func (t *Tables) inline(_, rows ir.Relation) ir.Relation {
	scan, isScan := rows.(*ir.Scan)
	if !isScan || !t.own[scan.Version] && !t.isTemporary(scan.Version) {
		return rows
	}
	state := t.stateOf(scan.Version, scan.Columns)
	return &ir.Alias{Input: state.Rows, Name: scan.As, From: state.Columns(), Columns: scan.Columns}
}

// stateOf gives the rows of a version, with a field like each of some columns.
func (t *Tables) stateOf(version *ir.Version, like []*ir.Column) ir.Stream {
	var parts []ir.Stream
	for ; t.own[version] && version.Write.Effect == ir.Append; version = version.Previous {
		parts = append(parts, shaped(rowsOf(version.Write), like))
	}
	switch {
	case !t.own[version]:
		parts = append(parts, shaped(t.storedRows(version, like), like))
	case len(version.Write.Key) > 0:
		parts = append(parts, shaped(rowsOf(version.Write), like), shaped(t.untouched(version, like), like))
	default:
		parts = append(parts, shaped(rowsOf(version.Write), like))
	}
	slices.Reverse(parts)
	if len(parts) == 1 {
		return parts[0]
	}
	return table.Union(parts...).Named(version.Table.Name.Name)
}

// storedRows reads a version from before the program. Before the run, a table without DDL has the columns that the run writes.
func (t *Tables) storedRows(version *ir.Version, like []*ir.Column) ir.Stream {
	if t.isTemporary(version) {
		return ir.Stream{Rows: &ir.Values{}}
	}
	scan := &ir.Scan{Version: version}
	rows := ir.Stream{Rows: scan}
	for _, column := range like {
		known, exists := version.Schema.Column(column.Name)
		if !exists && (version.Schema.Closed || version.Write != nil && !version.Schema.Closed && column.Type.Known()) {
			continue
		}
		if !exists {
			known = ir.TableColumn{Name: column.Name, Type: column.Type}
		}
		scan.Columns = append(scan.Columns, &ir.Column{Name: known.Name, Type: known.Type})
		rows.Fields = append(rows.Fields, ir.Field{Name: known.Name, Column: scan.Columns[len(scan.Columns)-1]})
	}
	return rows
}

// untouched gives the earlier rows whose key a version's write does not have.
func (t *Tables) untouched(version *ir.Version, like []*ir.Column) ir.Stream {
	changed, _ := rowsOf(version.Write).Alias("changed")
	for _, part := range version.Write.Key {
		if !slices.ContainsFunc(like, func(column *ir.Column) bool { return strings.EqualFold(column.Name, part.Name) }) {
			like = append(slices.Clip(like), &ir.Column{Name: part.Name, Type: changed.Fields[changed.Index(part.Name)].Column.Type})
		}
	}
	earlier, _ := t.stateOf(version.Previous, like).Alias("earlier")
	var same []ir.Expr
	for _, part := range version.Write.Key {
		op := ir.OpEq
		if part.NullsMatch {
			op = ir.OpSame
		}
		same = append(same, ir.Compare(op, changed.Fields[changed.Index(part.Name)].Column, earlier.Fields[earlier.Index(part.Name)].Column))
	}
	return earlier.Where(ir.Not(&ir.Subquery{Kind: ir.Exists, Rows: changed.Where(ir.And(same...)).Rows}))
}

// shaped gives rows a field like each of some columns, which is null where they lack it.
func shaped(rows ir.Stream, like []*ir.Column) ir.Stream {
	all := rows
	rows.Fields = nil
	for _, wanted := range like {
		var value ir.Expr = ir.Null(wanted.Type)
		if i := all.Index(wanted.Name); i >= 0 {
			value = ir.CastTo(all.Fields[i].Column, wanted.Type)
		}
		var column *ir.Column
		rows, column = rows.Compute(wanted.Name, value)
		rows.Fields = append(rows.Fields, ir.Field{Name: wanted.Name, Column: column})
	}
	return rows
}

// flush hands on the writes of all but the temporary tables. Where an error would undo the writes of several tables, it gives
// the rows that must all have been worked out before any is stored.
func (t *Tables) flush() (ahead []ir.Relation) {
	writes := slices.DeleteFunc(slices.Clone(t.writes), func(w written) bool { return t.isTemporary(w.version) })
	isSeveral := slices.ContainsFunc(writes, func(w written) bool {
		return w.version.Table != writes[0].version.Table && (w.version.Write.Effect != ir.Append || !ir.IsEmpty(w.version.Write.Rows))
	})
	storedAs := map[*ir.Version]*ir.Version{}
	for i, w := range writes {
		write := *w.version.Write
		isReplaced := slices.ContainsFunc(writes[i+1:], func(later written) bool {
			return later.version.Table == w.version.Table && later.version.Write.Effect != ir.Append && len(later.version.Write.Key) == 0
		})
		if t.isAtomic && isSeveral && !isReplaced && !ir.IsEmpty(write.Rows) && !t.spoiled[w.version.Table] {
			write.Rows = t.checked(rowsOf(&write), w.name.Name, w.version.Schema).Stored(w.name.Name + " rows").Rows
			ahead = append(ahead, write.Rows)
		}
		write.Follows = nil
		for _, followed := range w.version.Write.Follows {
			write.Follows = append(write.Follows, cmp.Or(storedAs[followed], followed))
		}
		t.stored.Write(w.name, &write)
		storedAs[w.version] = t.stored.Latest(w.name)
	}
	return ahead
}
