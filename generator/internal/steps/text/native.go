package text

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// nativeText is the toString of the Java object that holds a field's value. The error is a gap.
func nativeText(values value.Env, field ir.Field) (ir.Expr, error) {
	values.Evidence().Is(evidence.Faint, evidence.Text, field.Column)
	if err := ir.RequireTypes(field.Column); err != nil {
		return nil, err
	}
	v := ir.Value{Expr: field.Column, Kind: field.Kind}
	switch field.Kind {
	case ir.KindString, ir.KindBoolean:
		return ir.CastTo(field.Column, varchar), nil
	case ir.KindInteger, ir.KindNumber:
		return values.PlainText(v)
	case ir.KindTimestamp:
		v.Format.Mask = "yyyy-MM-dd HH:mm:ss.SSSSSSSSS"
		text, err := values.Text(v)
		if err != nil {
			return nil, err
		}
		return intrinsic.RegexReplace.Call(text, ir.Text(`0{1,8}\z`), empty), nil
	}
	return nil, diag.Construct.Gapf("it takes Java's own text of the %s %q, which depends on the step that made the value", field.Kind, field.Name)
}

// fieldsNamed finds the fields that a step lists. With none listed, it takes them all.
func fieldsNamed(stream ir.Stream, names []string) ([]ir.Field, error) {
	if len(names) == 0 {
		return stream.Fields, nil
	}
	fields := make([]ir.Field, len(names))
	for i, name := range names {
		var err error
		if fields[i], err = stream.Field(name); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// separated joins texts that are not null.
func separated(texts []ir.Expr, separator string) ir.Expr {
	var parts []ir.Expr
	for i, text := range texts {
		if i > 0 {
			parts = append(parts, ir.Text(separator))
		}
		parts = append(parts, text)
	}
	return ir.Concat(parts...)
}
