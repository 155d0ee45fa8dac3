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

// history is where a field comes from.
type history struct {
	// maker is the output of the step that has made the field, and made is the field as it was there.
	maker *ir.Named
	made  ir.Field
	// isSelected is set if it has passed a Select values, which may have made itself the origin.
	isSelected bool
}

// historyOf follows a field back. There is no maker unless the field has come from one with its value unchanged.
func historyOf(rows ir.Relation, field ir.Field) history {
	var last history
	for ; ; rows = ir.Inputs(rows)[0] {
		switch r := rows.(type) {
		case *ir.Extend, *ir.Filter, *ir.Join:
		case *ir.Named:
			if r.Origin == nil || r.Role == ir.Part {
				continue
			}
			i := slices.IndexFunc(r.Fields, func(own ir.Field) bool { return own.Column == field.Column })
			selects := r.Origin.Type == "SelectValues"
			switch {
			case i < 0 && last.maker != nil && slices.Contains(makers, last.maker.Origin.Type):
				return last
			case i < 0, !selects && !slices.Contains(makers, r.Origin.Type) && !slices.Contains(keepers, r.Origin.Type):
				return history{}
			}
			if last = (history{r, r.Fields[i], last.isSelected || selects}); r.Role == ir.Source {
				return last
			}
		default:
			return history{}
		}
	}
}

// origin gives the name of the step that Kettle notes for the field, or nil if that is not known.
func (h history) origin() ir.Expr {
	if h.maker == nil || h.isSelected {
		return nil
	}
	return ir.Text(h.maker.Origin.Step)
}

// renumbering matches what Kettle adds to the second of two columns with one label.
var renumbering = regexp.MustCompile(`_\d+$`)

// comment gives the field's comment, which for a query's is its label. It is nil if that is not known.
func (h history) comment() ir.Expr {
	switch label := renumbering.ReplaceAllString(h.made.Name, ""); {
	case h.maker == nil:
		return nil
	case h.maker.Origin.Type != "TableInput":
		return ir.Null(ir.Varchar.Type())
	case label != h.made.Name && (ir.Stream{Fields: h.maker.Fields}).Index(label) >= 0:
		return nil
	}
	return ir.Text(h.made.Name)
}

// sizesOf gives a field's length and precision, either of which is nil if it is not known.
func sizesOf(flow *rules.Flow, field ir.Field, h history) (length, precision ir.Expr) {
	maker := h.maker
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
	case maker != nil && maker.Origin.Type == "TableInput" && field.Format.Length == h.made.Format.Length:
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
