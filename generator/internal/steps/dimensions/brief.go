package dimensions

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/collation"
	"github.com/ekos-gen/ekos-gen/generator/internal/steps/internal/load"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// brief gives the short form of the step's write, or nil. The macro kettle_dimension takes it.
func (u updating) brief() *ir.Batch {
	b := u.target.Briefly("dimension", u.target.Flow.Input)
	if b == nil || u.start != atChange {
		return nil
	}
	u.target = b.Table
	rows, member, err := b.Conditions(b.Input, u.terms)
	if err != nil {
		return nil
	}
	b.Input = rows
	b.Key(member, u.natural)
	for _, c := range member {
		// The cache knows a key as it is before it is trimmed.
		b.Require(!collation.Respells(c.TableColumn, u.Connection) || rows.Fields[rows.Index(c.Fields[0])].Format.Trim == "")
	}
	u.nameOwnColumns(b)
	u.giveAttributes(b)
	u.giveDate(b)
	b.OrderBy(rows.OrderKeys())
	b.Set("one_row_each", member.TellApart(rows))
	u.describeKeys(b)
	u.requireDefaults(b)
	b.Fact("earliest", u.earliest.Text)
	b.Fact("latest", u.latest.Text)
	if u.cached {
		b.Fact("cached", true)
	}
	if u.Connection.Dialect == ir.PostgreSQL {
		b.Fact("finds_last_end", true)
	}
	return b.Done()
}

// nameOwnColumns names the columns that the step fills itself. Each must store what it is sent, within its limits.
func (u updating) nameOwnColumns(b *load.Brief) {
	var named []string
	own := func(name string, kind ir.Kind) string {
		column, _ := b.Column(name)
		b.Require(!b.Gives(name) && !slices.Contains(named, column.Name) && !slices.ContainsFunc(u.attributes, func(a attribute) bool {
			return b.Names(a.Column)[0] == b.Names(name)[0]
		}))
		named = append(named, column.Name)
		storesAs := func(sent, held ir.Expr) bool {
			values := sheet{Table: b.Table}
			stored := values.stored(name, kind, sent)
			return values.err == nil && load.Same(b.Unstored(stored, column), held)
		}
		switch kind {
		case ir.KindBoolean:
			yes, no := flagValues(column.Type)
			b.Require(storesAs(ir.Bool(true), yes) && storesAs(ir.Bool(false), no))
		case ir.KindDate:
			b.Require(column.Type.IsTemporal() && storesAs(load.Probe(column), load.Probe(column)))
		default:
			number := &ir.Column{Type: ir.BigInt.Type()}
			b.Require(column.Type.IsNumeric() && storesAs(number, number))
		}
		return b.Names(name)[0]
	}
	b.Set("technical_key", own(u.key.column, ir.KindInteger))
	b.Set("version", own(u.version, ir.KindInteger))
	b.Set("valid_from", own(u.from, ir.KindDate))
	b.Set("valid_to", own(u.to, ir.KindDate))
	for _, audited := range []struct {
		setting string
		role    role
		kind    ir.Kind
	}{
		{"current_flag", lastVersion, ir.KindBoolean}, {"inserted_at", insertedAt, ir.KindDate},
		{"updated_at", updatedAt, ir.KindDate}, {"touched_at", touchedAt, ir.KindDate},
	} {
		var names []string
		for _, audit := range u.audits {
			if audit.role == audited.role {
				names = append(names, own(audit.Column, audited.kind))
			}
		}
		b.Set(audited.setting, names)
	}
}

// flagValues gives what the macro stores for true and false.
func flagValues(column ir.Type) (yes, no ir.Expr) {
	switch column.Base {
	case ir.Boolean:
		return ir.Bool(true), ir.Bool(false)
	case ir.Varchar:
		return ir.Text("Y"), ir.Text("N")
	default:
		return ir.Whole(1), ir.Whole(0)
	}
}

// giveAttributes gives the batch its fields. Kettle must compare the very value that it would send with the stored one.
func (u updating) giveAttributes(b *load.Brief) {
	for _, a := range u.attributes {
		assignment, err := b.Assign(b.Input, a.Mapping)
		if !b.Require(err == nil) {
			return
		}
		column := assignment.Column
		sent, stored := b.Unstored(assignment.Stored, column), &ir.Column{Type: column.Type.Nullable()}
		var read ir.Expr = stored
		if b.Has(column, ir.Option{Name: "blanks", Value: "strip"}) {
			read = collation.WithoutBlanks(read)
		}
		if column.Type.Base == ir.Varchar {
			read = ir.NullIf(read, ir.Text(""))
		}
		current, other, err := u.comparable(assignment, stored)
		b.Require(err == nil && load.Same(current, sent) && load.Same(other, read))
		b.Give(column.Name, sent)
	}
	b.Set("versioned", b.Names(u.with(newVersion).Columns()...))
	b.Set("overwritten", b.Names(u.with(overwrite).Columns()...))
	b.Set("punched", b.Names(u.with(punchThrough).Columns()...))
}

func (u updating) giveDate(b *load.Brief) {
	rows, asOf, err := u.dated(b.Table, b.Input)
	if !b.Require(err == nil && b.Values.Moment(asOf) == asOf) {
		return
	}
	if column, isField := asOf.(*ir.Column); isField {
		b.Input = rows
		b.Set("as_of", b.GiveOther(column.Name, column))
	}
	if b.Values.TimeZone != "UTC" {
		b.Fact("time_zone", b.Values.TimeZone)
	}
}

func (u updating) describeKeys(b *load.Brief) {
	b.Require(!u.key.sequenceIn(b.Table).IsKnown())
	b.Fact("unknown_key", int(u.unknownKey()))
	if u.renumbersUnknownRow() {
		b.Fact("renumbers_unknown", true)
		b.CountFrom(b.LastSerial(u.key.column))
	} else {
		b.CountFrom(u.key.last(b.Table))
	}
}

// requireDefaults sees to it that the macro can fill the unknown row, which has the defaults of all other columns.
func (u updating) requireDefaults(b *load.Brief) {
	own := b.Names(u.key.column, u.version)
	for _, column := range b.Version.Schema.Columns {
		if slices.Contains(own, b.Names(column.Name)[0]) || !b.Require(!b.IsNumbered(column)) || b.HasConstantDefault(column) {
			continue
		}
		stored, err := b.Default(column)
		if b.Require(err == nil && load.Same(b.Unstored(stored, column), b.Values.Now())) {
			b.Limit(column, ir.Option{Name: "defaults_to_now", Value: true})
		}
	}
}
