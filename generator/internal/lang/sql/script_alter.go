package sql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/bind"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/scalar"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/sql/internal/syntax"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var takenAsAltered = diag.Define(diag.Code{
	ID: "K331", Title: "the table is taken to have been altered already",
	Doc: "The `ALTER TABLE` changes a table that lasts from run to run, so only its first run can have had an effect. The table's " +
		"columns are already as it leaves them, or nothing describes them. The statement is left out.",
	Example: "`alter table orders add column if not exists note text`, where the DDL has `note`.",
})

// altering is a table's columns while an ALTER TABLE changes them, each with what it is to hold.
type altering struct {
	ir.Schema
	fillings []bind.Filling
	dialect  ir.Dialect
	changed  bool
}

// alter returns nil where the table stays as it is.
func (r running) alter(w bind.Writer, action *syntax.Alter) *ir.Write {
	version := r.version(w.Target)
	onlyAdds := action.NextSerial == 0 && !slices.ContainsFunc(action.Changes, func(change syntax.ColumnChange) bool {
		return change.Verb != syntax.AddColumn || change.IfMissing || change.Definition.Columns[0].First || change.Definition.Columns[0].After != ""
	})
	if !version.Schema.Closed && !(onlyAdds && isRemade(version)) {
		r.alterUndescribed(w, action)
		return nil
	}
	a := &altering{Schema: copyOf(version.Schema), dialect: r.Connection.Dialect}
	for _, column := range a.Columns {
		a.fillings = append(a.fillings, bind.Filling{Kept: column.Name})
	}
	for _, change := range action.Changes {
		if err := a.apply(change); err != nil {
			w.Fail(err)
			return nil
		}
	}
	if last := version.Write; action.Reseeds && (last == nil || last.Effect != ir.Replace || !last.KeepsCounter || !ir.IsEmpty(last.Rows)) {
		w.Refuse("a DBCC CHECKIDENT that does not follow a DELETE of all rows")
		return nil
	}
	if action.NextSerial > 0 {
		a.NextSerial, a.changed = action.NextSerial, true
	}
	if !a.changed {
		r.Values.Notes.Add(takenAsAltered, w.Target.Name)
		return nil
	}
	write := table.Write(ir.Replace, w.Reshape(a.Columns, a.fillings))
	write.Defines, write.Alters, write.RestartsCounter, write.NeedsRows = &a.Schema, true, action.NextSerial > 0, true
	return write
}

// isRemade reports whether the run has dropped a table before, so that it has only the columns written since.
func isRemade(version *ir.Version) bool {
	for ; version.Write != nil && !version.Settled; version = version.Previous {
		if version.Write.Drops {
			return true
		}
	}
	return false
}

// alterUndescribed passes over what cannot change the columns that the estate writes, and asks for the table's columns otherwise.
func (r running) alterUndescribed(w bind.Writer, action *syntax.Alter) {
	for _, change := range action.Changes {
		isPlain := change.Verb == syntax.AddColumn && change.Definition.Columns[0].Default == nil && !change.Definition.Columns[0].NotNull
		if name := r.version(w.Target).Table.Name.String(); !isPlain && change.Verb != syntax.DropNotNull {
			w.Fail(diag.UnknownType.Gapf("it alters %s, whose columns are not known", name).Needing(name))
		}
	}
	r.Values.Notes.Add(takenAsAltered, w.Target.Name)
}

// copyOf shares no list of columns or keys with the schema.
func copyOf(schema *ir.Schema) ir.Schema {
	own := *schema
	own.Columns, own.Key, own.Order, own.Unique = slices.Clone(own.Columns), slices.Clone(own.Key), slices.Clone(own.Order), nil
	own.Checks, own.ForeignKeys = slices.Clone(own.Checks), slices.Clone(own.ForeignKeys)
	for _, key := range schema.Unique {
		own.Unique = append(own.Unique, slices.Clone(key))
	}
	return own
}

func (a *altering) index(name string) int {
	return slices.IndexFunc(a.Columns, func(c ir.TableColumn) bool { return strings.EqualFold(c.Name, name) })
}

func (a *altering) apply(change syntax.ColumnChange) error {
	var defined ir.Schema
	if change.Definition != nil {
		defined = schemaOf(change.Definition, a.dialect)
	}
	i := a.index(change.Name)
	switch isRenaming := change.Verb == syntax.RenameColumn || change.Verb == syntax.Redefine; {
	case change.Verb == syntax.AddColumn:
		// An open schema may have the column only because a later step uses it.
		if i < 0 || !a.Closed {
			a.add(change, defined)
		}
		return nil
	case i < 0 && (change.Verb == syntax.DropColumn || isRenaming && a.index(defined.Columns[0].Name) >= 0):
		return nil
	case i < 0:
		return diag.KettleFails.Gapf("it alters the column %q, which its table does not have", change.Name)
	case (isRenaming && defined.Columns[0].Name != change.Name || change.Verb == syntax.DropColumn) && a.isChecked(change.Name):
		return scalar.Untranslated.Gapf("dropping or renaming the column %q, which a check constraint names, is not translated", change.Name)
	case a.fillings[i].Kept == "" && change.Verb != syntax.DropColumn:
		return scalar.Untranslated.Gapf("adding and altering the column %q in one statement is not translated", change.Name)
	}
	a.changed = true
	a.change(i, change, defined)
	return nil
}

func (a *altering) change(i int, change syntax.ColumnChange, defined ir.Schema) {
	column, filling := &a.Columns[i], &a.fillings[i]
	switch change.Verb {
	case syntax.DropColumn:
		a.renameInKeys(column.Name, "")
		a.Columns, a.fillings = slices.Delete(a.Columns, i, i+1), slices.Delete(a.fillings, i, i+1)
	case syntax.RenameColumn:
		a.renameInKeys(column.Name, defined.Columns[0].Name)
		column.Name = defined.Columns[0].Name
	case syntax.Redefine:
		a.renameInKeys(column.Name, defined.Columns[0].Name)
		*column, filling.Converts = a.collated(defined.Columns[0]), true
		column.Type.NotNull = column.Type.NotNull || slices.Contains(a.Key, column.Name)
		a.takeConstraints(defined)
		a.place(i, change.Definition.Columns[0])
	case syntax.Retype:
		retyped := a.collated(defined.Columns[0])
		retyped.Name, retyped.Default, retyped.Serial, retyped.Sequence = column.Name, column.Default, column.Serial, column.Sequence
		retyped.Type.NotNull = retyped.Type.NotNull || column.Type.NotNull && a.dialect != ir.SQLServer
		*column, filling.Converts, filling.Value = retyped, true, change.Using
	case syntax.SetDefault:
		given := change.Definition.Columns[0]
		column.Default, column.Sequence = defaultOf(given, *column, a.dialect), defined.Columns[0].Sequence
		column.Serial = given.Serial || column.Serial && a.dialect != ir.PostgreSQL
	case syntax.SetNotNull:
		column.Type.NotNull, filling.Converts = true, true
	case syntax.DropNotNull:
		column.Type.NotNull = false
	}
}

func (a *altering) add(change syntax.ColumnChange, defined ir.Schema) {
	column, filling := a.collated(defined.Columns[0]), bind.Filling{}
	switch isRequired := column.Type.NotNull && column.Default == nil && !column.Serial && a.dialect == ir.MySQL; {
	case a.dialect == ir.SQLServer && !column.Type.NotNull && !change.FillsNulls:
		filling.Value = &syntax.Literal{Kind: syntax.Null}
	case isRequired && column.Type.IsNumeric():
		filling.Value = &syntax.Literal{Kind: syntax.Number, Text: "0"}
	case isRequired && column.Type.Base == ir.Varchar && column.Members == nil:
		filling.Value = &syntax.Literal{Kind: syntax.String, Parts: ir.PlainText("")}
	}
	i := a.index(column.Name)
	if i < 0 {
		i, a.Columns, a.fillings = len(a.Columns), append(a.Columns, column), append(a.fillings, filling)
	}
	a.Columns[i], a.fillings[i], a.changed = column, filling, true
	a.takeConstraints(defined)
	a.place(i, change.Definition.Columns[0])
}

// collated takes the collation of the table's first text for the table's own.
func (a *altering) collated(column ir.TableColumn) ir.TableColumn {
	for _, other := range a.Columns {
		if column.Type.Base == ir.Varchar && other.Type.Base == ir.Varchar {
			column.Collation = cmp.Or(column.Collation, other.Collation)
			break
		}
	}
	return column
}

func (a *altering) takeConstraints(defined ir.Schema) {
	if defined.Key != nil {
		a.Key = defined.Key
	}
	a.Unique, a.Checks = append(a.Unique, defined.Unique...), append(a.Checks, defined.Checks...)
	a.ForeignKeys = append(a.ForeignKeys, defined.ForeignKeys...)
}

func (a *altering) place(i int, definition *syntax.ColumnDefinition) {
	if !definition.First && definition.After == "" {
		return
	}
	column, filling := a.Columns[i], a.fillings[i]
	a.Columns, a.fillings = slices.Delete(a.Columns, i, i+1), slices.Delete(a.fillings, i, i+1)
	i = a.index(definition.After) + 1
	a.Columns, a.fillings = slices.Insert(a.Columns, i, column), slices.Insert(a.fillings, i, filling)
}

func (a *altering) isChecked(column string) bool {
	return slices.ContainsFunc(a.Checks, func(check string) bool {
		return slices.Contains(plainWord.FindAllString(strings.ToLower(check), -1), strings.ToLower(column))
	})
}

// renameInKeys drops the keys that hold the column if it gets no name.
func (a *altering) renameInKeys(old, name string) {
	renamed := func(key []string) []string {
		i := slices.IndexFunc(key, func(part string) bool { return strings.EqualFold(part, old) })
		switch {
		case i < 0:
			return key
		case name == "":
			return nil
		}
		return slices.Replace(slices.Clone(key), i, i+1, name)
	}
	a.Key, a.Order = renamed(a.Key), renamed(a.Order)
	for i, key := range a.Unique {
		a.Unique[i] = renamed(key)
	}
	for i, key := range a.ForeignKeys {
		a.ForeignKeys[i].Columns = renamed(key.Columns)
	}
	a.Unique = slices.DeleteFunc(a.Unique, func(key []string) bool { return key == nil })
	a.ForeignKeys = slices.DeleteFunc(a.ForeignKeys, func(key ir.ForeignKey) bool { return key.Columns == nil })
}

// schemaFor describes a table that a statement defines. It is open where that takes its columns from a table that nothing describes.
func (r running) schemaFor(action *syntax.Create) ir.Schema {
	own := schemaOf(action.Definition, r.Connection.Dialect)
	if action.Like == nil {
		return own
	}
	like, model := action.Like, copyOf(r.version(action.Like.Table).Schema)
	if !model.Closed {
		return ir.Schema{}
	}
	for i := range model.Columns {
		column := &model.Columns[i]
		switch isShared := column.Serial && r.Connection.Dialect == ir.PostgreSQL && !column.Identity; {
		case !like.Defaults:
			column.Default, column.Sequence, column.Serial = nil, ir.TableName{}, column.Serial && !isShared && like.Identity
		case isShared:
			gap := diag.Construct.Gapf("the column %q is left to a sequence that it shares with %s", column.Name, like.Name)
			column.Serial, column.Default = false, &ir.Unavailable{Type: column.Type, Gap: gap}
		case column.Serial:
			column.Serial, column.Sequence = like.Identity, ir.TableName{}
		}
	}
	own.Columns, own.KeysUnknown = append(model.Columns, own.Columns...), model.KeysUnknown
	if own.Key = columnNames(&own, action.Definition.Key); like.Keys && own.Key == nil {
		own.Key = model.Key
	}
	if like.Keys {
		own.Unique, own.Unindexed = append(own.Unique, model.Unique...), model.Unindexed
	}
	if like.Checks {
		own.Checks = append(own.Checks, model.Checks...)
	}
	return own
}
