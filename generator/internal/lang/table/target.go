// Package table builds whole rows of a table as its database would: with defaults, serial numbers and constraints.
//
// Whole rows are a stream whose fields are the table's columns, by their names and in their order.
package table

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Target is a table as a step or a statement finds it.
type Target struct {
	Values     value.Env
	Version    *ir.Version
	Connection *ir.Connection
	// Truncated is set where the writer empties the table first, and KeepsCounter where it deletes the rows to do so.
	Truncated, KeepsCounter bool
	// Tables holds the sequences that its columns draw from.
	Tables Tables
	// View, if set, is the whole rows of a view, in the order of its columns.
	View *ir.Stream
}

// DeletesToTruncate reports whether Kettle's own truncate of a table, as opposed to a user's SQL, is a delete.
func DeletesToTruncate(settings value.Settings, connection *ir.Connection) bool {
	return strings.EqualFold(connection.Type, "MYSQL") && settings.AtLeast(9, 1)
}

// Cell is a value for a column, as the column stores it: see value.Env.Assign.
type Cell struct {
	Column string
	Value  ir.Expr
}

// Column finds a column, which has an unknown type if nothing describes it. The error is a gap.
func (t Target) Column(name string) (ir.TableColumn, error) {
	column, known := t.Version.Schema.Column(name)
	switch {
	case known:
		return column, nil
	case name == "":
		return column, diag.KettleFails.Gapf("it leaves the name of a column of %s empty", t.Version.Table.Name.Name)
	case t.Version.Schema.Closed:
		return column, diag.UndeclaredColumn.Gapf("the table %s has no column %q in its DDL", t.Version.Table.Name.Name, name)
	}
	t.Values.Evidence().Names(t.Version.Table.Name.Column(name))
	return ir.TableColumn{Name: name, Type: ir.Type{Needs: t.Version.Table.Name.Column(name)}}, nil
}

// Stored scans the table's whole rows. Where the schema is open, they also have the named columns.
func (t Target) Stored(columns ...string) ir.Stream {
	scan := t.Version.Scan()
	for _, name := range columns {
		t.Values.Evidence().Reads(t.Version, name)
		scan.Column(name)
	}
	rows := ir.Stream{Rows: scan}
	if t.View != nil {
		rows.Rows = &ir.Alias{Input: t.View.Rows, From: t.View.Columns(), Columns: scan.Columns}
	}
	if t.Truncated {
		rows.Rows = &ir.Values{Columns: scan.Columns}
	}
	for _, column := range scan.Columns {
		rows.Fields = append(rows.Fields, ir.Field{Name: column.Name, Column: column})
	}
	return rows
}

// NoRows gives whole rows of the table, of which there are none.
func (t Target) NoRows() ir.Stream {
	t.Truncated = true
	return t.Stored()
}

// Write makes the write of whole rows.
func Write(effect ir.Effect, rows ir.Stream, key ...ir.KeyPart) *ir.Write {
	write := &ir.Write{Effect: effect, Rows: rows.Rows, Key: key}
	for _, field := range rows.Fields {
		write.Columns = append(write.Columns, ir.WrittenColumn{Name: field.Name, Value: field.Column})
	}
	return write
}

// Union returns the rows of all streams, in no order. Fields pair off by name, and are null where a stream lacks them.
func Union(streams ...ir.Stream) ir.Stream {
	if live := slices.DeleteFunc(slices.Clone(streams), func(s ir.Stream) bool { return ir.IsEmpty(s.Rows) }); len(live) > 0 {
		streams = live
	}
	if len(streams) == 1 {
		return streams[0]
	}
	out := ir.Stream{Fields: unionFields(streams)}
	union := &ir.SetOp{Kind: ir.UnionAll, Columns: out.Columns()}
	for _, stream := range streams {
		from := make([]*ir.Column, len(out.Fields))
		for i, field := range out.Fields {
			if own := stream.Index(field.Name); own >= 0 {
				from[i] = stream.Fields[own].Column
			} else {
				stream, from[i] = stream.Compute(field.Name, ir.Null(field.Column.Type))
			}
		}
		union.Inputs, union.From = append(union.Inputs, stream.Rows), append(union.From, from)
	}
	out.Rows = union
	return out
}

func unionFields(streams []ir.Stream) []ir.Field {
	var all ir.Stream
	for _, stream := range streams {
		for _, field := range stream.Fields {
			if i := all.Index(field.Name); i >= 0 {
				earlier := all.Fields[i].Column
				all.Fields[i].Column = &ir.Column{Name: earlier.Name, Type: ir.CommonOf(earlier, field.Column)}
				continue
			}
			everywhere := !slices.ContainsFunc(streams, func(s ir.Stream) bool { return s.Index(field.Name) < 0 })
			field.Column = &ir.Column{Name: field.Name, Type: field.Column.Type.WithNotNull(field.Column.Type.NotNull && everywhere)}
			all.Fields = append(all.Fields, field)
		}
	}
	return all.Fields
}

func cellFor(cells []Cell, column string) int {
	return slices.IndexFunc(cells, func(c Cell) bool { return strings.EqualFold(c.Column, column) })
}
