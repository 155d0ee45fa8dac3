package simplify

import (
	"regexp"
	"slices"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

var (
	plainMoment = regexp.MustCompile(`^[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}( [0-9]{2}:[0-9]{2}:[0-9]{2})?$`)
	// unitsOfMasks gives the unit to which a date is cut by the masks that every database reads back.
	unitsOfMasks = map[string]string{"yyyy-MM-dd": "day", "yyyy-MM-dd HH:mm:ss": "second"}
)

// moments finds the texts that are made of a timestamp only to be read as one again, as a watermark often is.
type moments struct {
	*survey
	sources map[*ir.Column]ir.Expr
	// twins holds, for each such text, the column that carries the timestamp beside it.
	twins    map[*ir.Column]*ir.Column
	isMoment map[*ir.Column]bool
}

// keepMoments carries such a timestamp as it is. It returns nil if there is none.
func keepMoments(s *survey) *ir.Rewriter {
	m := moments{survey: s, sources: map[*ir.Column]ir.Expr{}, twins: map[*ir.Column]*ir.Column{}, isMoment: map[*ir.Column]bool{}}
	reads := map[ir.Expr]bool{}
	for _, rows := range s.nodes {
		m.noteSources(rows)
		for _, e := range ir.Exprs(rows) {
			ir.Walk(e, func(e ir.Expr) {
				if read, ok := intrinsic.SQLTimestamp.Match(e); ok && m.spellsMoment(read.Args[0]) {
					reads[e] = true
					m.momentOf(read.Args[0])
				}
			})
		}
	}
	if len(reads) == 0 {
		return nil
	}
	return &ir.Rewriter{Skip: s.isSkipped, Relation: func(_, rows ir.Relation) ir.Relation { return m.withTwins(rows) },
		Expr: func(old, rebuilt ir.Expr) ir.Expr {
			if reads[old] {
				return m.momentOf(rebuilt.(*ir.Macro).Args[0])
			}
			return rebuilt
		}}
}

func (m moments) noteSources(rows ir.Relation) {
	for _, binding := range ir.Bindings(rows) {
		if binding.Column.Type.Base == ir.Varchar && m.definers[binding.Column] == 1 && !m.isGroupKey[binding.Column] {
			m.sources[binding.Column] = binding.Value
		}
	}
}

func (m moments) spellsMoment(text ir.Expr) bool {
	all := func(texts ...ir.Expr) bool {
		return !slices.ContainsFunc(texts, func(e ir.Expr) bool { return !m.spellsMoment(e) })
	}
	switch e := text.(type) {
	case *ir.Literal:
		return e.Null || literalMoment(e) != nil
	case *ir.Column:
		if _, isKnown := m.isMoment[e]; !isKnown {
			m.isMoment[e] = m.sources[e] != nil && m.spellsMoment(m.sources[e])
		}
		return m.isMoment[e]
	case *ir.Conversion:
		return all(e.Result)
	case *ir.Case:
		return all(resultsOf(e)...)
	case *ir.Call:
		return e.Func == "coalesce" && all(e.Args...) || emptiedText(e) != nil && all(e.Args[0])
	case *ir.Subquery:
		return e.Kind == ir.Scalar && all(e.Column)
	case *ir.Macro:
		return cutMoment(e) != nil
	}
	return false
}

// momentOf gives the timestamp that a text spells.
func (m moments) momentOf(text ir.Expr) ir.Expr {
	switch e := text.(type) {
	case *ir.Literal:
		if !e.Null {
			return literalMoment(e)
		}
	case *ir.Column:
		if m.twins[e] == nil {
			m.twins[e] = &ir.Column{Name: e.Name, Type: ir.Timestamp.Type()}
			m.momentOf(m.sources[e])
		}
		return m.twins[e]
	case *ir.Conversion:
		return m.momentOf(e.Result)
	case *ir.Case:
		whens := mapped(e.Whens, func(when ir.When) ir.When { return ir.When{If: when.If, Then: m.momentOf(when.Then)} })
		return ir.Choose(whens, m.momentOf(e.Else))
	case *ir.Call:
		if emptiedText(e) != nil {
			return m.momentOf(e.Args[0])
		}
		return ir.Coalesce(mapped(e.Args, m.momentOf)...)
	case *ir.Subquery:
		return &ir.Subquery{Kind: e.Kind, Rows: e.Rows, Column: m.momentOf(e.Column).(*ir.Column)}
	case *ir.Macro:
		return cutMoment(e)
	}
	return ir.Null(ir.Timestamp.Type())
}

func literalMoment(text *ir.Literal) ir.Expr {
	if !plainMoment.MatchString(text.Text) {
		return nil
	}
	moment, err := time.Parse(time.DateTime[:len(text.Text)], text.Text)
	if err != nil {
		return nil
	}
	return ir.Moment(moment)
}

// cutMoment gives as much of a timestamp as a call that makes text of it keeps, or nil for any other call.
func cutMoment(format *ir.Macro) ir.Expr {
	mask, _ := optionOf[string](format, "mask")
	digits, isCut := optionOf[int](format, "digits")
	unit := map[int]string{0: "second", 3: "millisecond"}[digits]
	switch {
	case intrinsic.Calls(format, intrinsic.SQLTimestampText) && (!isCut || digits == 6):
		return ir.CastTo(format.Args[0], ir.Timestamp.Type())
	case intrinsic.Calls(format, intrinsic.FormatDate):
		unit = unitsOfMasks[mask]
	case !intrinsic.Calls(format, intrinsic.SQLTimestampText):
		return nil
	}
	if unit == "" || !ir.TypeOf(format.Args[0]).IsTemporal() {
		return nil
	}
	return ir.Func("date_trunc", ir.Timestamp.Type(), ir.Text(unit), ir.CastTo(format.Args[0], ir.Timestamp.Type()))
}

// withTwins defines each timestamp where its text is defined. It takes the text's place as a field if nothing else reads that.
func (m moments) withTwins(rows ir.Relation) ir.Relation {
	beside := func(bindings []ir.Binding) (all []ir.Binding) {
		for _, binding := range bindings {
			if all = append(all, binding); m.twins[binding.Column] != nil {
				all = append(all, ir.Binding{Column: m.twins[binding.Column], Value: m.momentOf(binding.Value)})
			}
		}
		return all
	}
	switch r := rows.(type) {
	case *ir.Extend:
		return &ir.Extend{Input: r.Input, Bindings: beside(r.Bindings)}
	case *ir.Group:
		return &ir.Group{Input: r.Input, Keys: r.Keys, Bindings: beside(r.Bindings)}
	case *ir.Alias:
		from, columns := slices.Clone(r.From), slices.Clone(r.Columns)
		for i, column := range r.Columns {
			if m.twins[column] != nil {
				from, columns = append(from, m.twins[r.From[i]]), append(columns, m.twins[column])
			}
		}
		return &ir.Alias{Input: r.Input, Name: r.Name, From: from, Columns: columns}
	case *ir.Named:
		named := *r
		named.Fields = mapped(r.Fields, func(field ir.Field) ir.Field {
			if twin := m.twins[field.Column]; twin != nil && m.uses[field.Column].times == 1 {
				return ir.Field{Name: field.Name, Column: twin, Kind: ir.KindTimestamp}
			}
			return field
		})
		return &named
	}
	return rows
}
