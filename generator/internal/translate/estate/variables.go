package estate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// Texts makes variables of plain texts.
func Texts(texts map[string]string) map[string]ir.Template {
	variables := make(map[string]ir.Template, len(texts))
	for name, text := range texts {
		variables[name] = ir.Template{{Text: text, Variable: name}}
	}
	return variables
}

// hidden is the value of a variable that something untranslated may have set.
func hidden(name string, gap *diag.Gap) ir.Template {
	return rules.Computed(name, &ir.Unavailable{Type: ir.Varchar.Type(), Gap: gap})
}

func isHidden(segment ir.Segment) bool {
	_, unavailable := segment.Value.(*ir.Unavailable)
	return unavailable
}

// assign sets variables in the innermost job, and in as many round it as their scopes say.
func (r *runner) assign(t thread, assignments []lower.Assignment) thread {
	if len(assignments) == 0 {
		return t
	}
	t.scopes = slices.Clone(t.scopes)
	for i := range t.scopes {
		t.scopes[i] = maps.Clone(t.scopes[i])
	}
	for _, assignment := range assignments {
		reach := map[rules.Scope]int{rules.CurrentJob: 1, rules.ParentJob: 2, rules.RootJob: len(t.scopes), rules.JVM: len(t.scopes)}[assignment.Scope]
		if assignment.Scope == rules.JVM {
			r.inJVM = append(r.inJVM, assignment.Name)
		}
		for _, variables := range t.scopes[max(len(t.scopes)-reach, 0):] {
			r.set(variables, assignment)
		}
	}
	return t
}

func (r *runner) set(variables rules.Variables, assignment lower.Assignment) {
	if assignment.Gap == nil {
		variables[assignment.Name] = named(assignment.Name, assignment.Value)
		return
	}
	names := []string{assignment.Name}
	if assignment.Name == rules.AnyVariable {
		// What cannot be read is taken to leave Kettle's switches alone, or it would stop every step that has one.
		names = slices.DeleteFunc(slices.AppendSeq(names, maps.Keys(variables)), lower.IsSwitch)
	}
	for _, name := range names {
		gap := assignment.Gap
		if assignment.Name == rules.AnyVariable {
			gap = gap.Hiding(name)
		}
		if !strings.HasPrefix(name, "Internal.") && !r.isAnswered(name, assignment) {
			variables[name] = hidden(name, gap)
		}
	}
}

// isAnswered reports whether the user has given a variable that may come from a file which the package does not have.
func (r *runner) isAnswered(name string, assignment lower.Assignment) bool {
	return assignment.Name == rules.AnyVariable && assignment.Gap.Code.Cause == diag.NeedsInput &&
		(r.Variables[name] != nil || r.Settings.Parameters[name]+r.arguments[name] != "")
}

// differing lists the variables that have other values in two scopes.
func differing(a, b rules.Variables) []string {
	var names []string
	for name, text := range a {
		if other, ok := b[name]; !ok || !slices.Equal(text, other) {
			names = append(names, name)
		}
	}
	for name := range b {
		if _, ok := a[name]; !ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// hidingChanges returns the thread with a gap for each variable that any of its continuations has changed.
func (t thread) hidingChanges(ends []thread, gap *diag.Gap) thread {
	before := t.scopes
	t.scopes = slices.Clone(before)
	for i := range before {
		t.scopes[i] = maps.Clone(before[i])
		for _, end := range ends {
			for _, name := range differing(before[i], end.scopes[i]) {
				t.scopes[i][name] = hidden(name, gap)
			}
		}
	}
	return t
}

// eitherVariables gives the variables that hold where two branches meet.
func (r *runner) eitherVariables(isFirst *condition, a, b rules.Variables) rules.Variables {
	names := differing(a, b)
	if len(names) == 0 {
		return a
	}
	either := maps.Clone(a)
	for _, name := range names {
		first, second := a.Template("${"+name+"}"), b.Template("${"+name+"}")
		if gap := cmp.Or(isFirst.gap(), gapIn(first), gapIn(second)); gap != nil {
			either[name] = hidden(name, gap)
		} else {
			either[name] = rules.Computed(name, ir.If(r.expr(isFirst), first.Expr(), second.Expr()))
		}
	}
	return either
}

func gapIn(text ir.Template) *diag.Gap {
	if i := slices.IndexFunc(text, isHidden); i >= 0 {
		return text[i].Value.(*ir.Unavailable).Gap
	}
	return nil
}

// visibleVariables gives a thread's variables to an entry. dbt also builds the branches that a run does not take, so
// there a value from the run is null: it may be one that the branch exists to avoid, and on which its SQL would fail.
func (r *runner) visibleVariables(t thread) rules.Variables {
	if t.when == always || t.when.gap() != nil {
		return t.variables()
	}
	taken := r.expr(t.when)
	variables := maps.Clone(t.variables())
	for name, text := range variables {
		variables[name] = slices.Clone(text)
		for i, segment := range text {
			if segment.RunTime && !isHidden(segment) {
				variables[name][i].Value = onlyIf(taken, segment.Value)
			}
		}
	}
	return variables
}

// onlyIf keeps a conversion outermost, since it tells the type that the text came from.
func onlyIf(condition, text ir.Expr) ir.Expr {
	if conversion, ok := text.(*ir.Conversion); ok {
		return &ir.Conversion{From: conversion.From, To: conversion.To, Mask: conversion.Mask, Result: ir.If(condition, conversion.Result, nil)}
	}
	return ir.If(condition, text, nil)
}
