package reshaping

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// makers are the steps of which it is known what they note about their new fields. They and the keepers change nothing about the others.
var (
	makers  = []string{"TableInput", "DataGrid", "RowGenerator", "Constant", "Sequence"}
	keepers = []string{"Dummy", "FilterRows", "SortRows", "SwitchCase", "WriteToLog", "Calculator", "StreamLookup", "DBLookup", "BlockingStep"}
)

// makerOf finds the output of the step that has made a field. It is nil unless that is a maker, and the field has come unchanged.
func makerOf(rows ir.Relation, field ir.Field) *ir.Named {
	var last *ir.Named
	for {
		switch r := rows.(type) {
		case *ir.Extend, *ir.Filter, *ir.Join:
		case *ir.Named:
			if r.Origin == nil || r.Role == ir.Part {
				break
			}
			isMaker := slices.Contains(makers, r.Origin.Type)
			switch {
			case (ir.Stream{Fields: r.Fields}).Index(field.Name) < 0 && last != nil && slices.Contains(makers, last.Origin.Type):
				return last
			case (ir.Stream{Fields: r.Fields}).Index(field.Name) < 0, !isMaker && !slices.Contains(keepers, r.Origin.Type):
				return nil
			case r.Role == ir.Source:
				return r
			}
			last = r
		default:
			return nil
		}
		rows = ir.Inputs(rows)[0]
	}
}

// mayBeRenumbered matches the name that Kettle gives the second of two columns with one label.
var mayBeRenumbered = regexp.MustCompile(`_\d+$`)

// commentOf gives a field's comment, which for a query's is its label. It is nil if that is not known.
func commentOf(field ir.Field, maker *ir.Named) ir.Expr {
	switch {
	case maker == nil:
		return nil
	case maker.Origin.Type != "TableInput":
		return ir.Null(ir.Varchar.Type())
	case mayBeRenumbered.MatchString(field.Name) && (ir.Stream{Fields: maker.Fields}).Index(mayBeRenumbered.ReplaceAllString(field.Name, "")) >= 0:
		return nil
	}
	return ir.Text(field.Name)
}

// sizesOf gives a field's length and precision, either of which is nil if it is not known.
func sizesOf(flow *rules.Flow, field ir.Field, maker *ir.Named) (length, precision ir.Expr) {
	size := func(size ir.Size) ir.Expr {
		switch {
		case size.Set:
			return ir.Whole(int64(size.N))
		case maker == nil:
			return nil
		}
		return ir.Whole(-1)
	}
	length, precision = size(field.Format.Length), size(field.Format.Precision)
	switch {
	case maker != nil && maker.Origin.Type == "TableInput":
		if length = queriedLength(flow, field, maker, length); length == nil && field.Kind != ir.KindTimestamp {
			precision = nil
		}
	case maker == nil && field.Kind != ir.KindInteger:
		length, precision = nil, nil
	}
	switch field.Kind {
	case ir.KindInteger, ir.KindBinary:
		return length, ir.Whole(0)
	case ir.KindString, ir.KindBoolean:
		return length, ir.Whole(-1)
	default:
		return length, precision
	}
}

// queriedLength is the length that the driver gives a query's field. Of most that are computed, only the database knows it.
func queriedLength(flow *rules.Flow, field ir.Field, query *ir.Named, listed ir.Expr) ir.Expr {
	dialect, isStored := sourceOf(flow, query, field.Column)
	switch {
	case field.Kind == ir.KindInteger, field.Kind == ir.KindDate, field.Kind == ir.KindBoolean:
		return listed
	case field.Kind == ir.KindString && dialect == ir.MySQL:
		return ir.Whole(-1)
	case !isStored || dialect != ir.MySQL && dialect != ir.PostgreSQL:
		return nil
	case field.Format.Length.Set:
		return listed
	case field.Kind == ir.KindString:
		return ir.Whole(math.MaxInt32)
	case field.Kind == ir.KindTimestamp:
		return ir.Whole(map[ir.Dialect]int64{ir.PostgreSQL: 6, ir.MySQL: 0}[dialect])
	}
	return listed
}

// sourceOf gives the dialect of a query's tables, and reports whether it returns a column as one of them has it.
func sourceOf(flow *rules.Flow, query *ir.Named, column *ir.Column) (dialect ir.Dialect, isStored bool) {
	isEarlier := func(rows ir.Relation) bool {
		named, ok := rows.(*ir.Named)
		return ok && named.Origin != nil && named.Origin != query.Origin
	}
	for _, rows := range slices.Backward(ir.PostOrder(isEarlier, query)) {
		switch r := rows.(type) {
		case *ir.Alias:
			if i := slices.Index(r.Columns, column); i >= 0 {
				column = r.From[i]
			}
		case *ir.Scan:
			if connection := flow.Connections[strings.ToLower(r.Version.Table.Name.Connection)]; connection != nil {
				dialect = connection.Dialect
			}
			isStored = isStored || slices.Contains(r.Columns, column)
		}
	}
	return dialect, isStored
}
