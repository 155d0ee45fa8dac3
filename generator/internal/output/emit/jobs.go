package emit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
)

const (
	checklistName       = "scheduler.md"
	fixedParameterMacro = "kettle_fixed_parameter"
)

// writeFixedParameters adds a test that stops dbt, while it parses the project, if --vars changes a fixed parameter.
func (e *emitter) writeFixedParameters(findings *estate.Findings) {
	pkg := naming.Identifier(findings.Package)
	name := "pentaho__" + pkg + "__fixed_parameters"
	if len(findings.Fixed) == 0 || slices.ContainsFunc(e.project.Tests, func(test project.Model) bool { return test.Name == name }) {
		return
	}
	var out strings.Builder
	out.WriteString(sqlHeader + settings{}.with("tags", []string{tag(pkg)}).String())
	out.WriteString("-- These parameters have chosen a branch, a table or a file, so the models hold for these values alone.\n")
	for _, parameter := range findings.Fixed {
		fmt.Fprintf(&out, "{{ %s(%s, %s, package=%s) }}\n",
			fixedParameterMacro, jinja.String(parameter.Name), jinja.String(parameter.Default), jinja.String(findings.Package))
	}
	out.WriteString("select 1 as one\nwhere false\n")
	e.files[path.Join(e.project.TestPath, markedFolder, pkg, name+".sql")] = []byte(out.String())
	e.macros[fixedParameterMacro] = true
}

// writeChecklist lists a package's jobs, with the command for each and the entries that dbt does not run.
func (e *emitter) writeChecklist(findings *estate.Findings) {
	fileChores := e.fileChores(findings.Package)
	if len(findings.Jobs) == 0 && fileChores == "" {
		return
	}
	var out strings.Builder
	fmt.Fprintf(&out, "<!-- %s -->\n\n# Scheduler checklist for %s\n\n", project.GeneratedMark, code(findings.Package))
	out.WriteString("Each command builds the tables that a job wrote. The entries under it act outside the database: move them to your scheduler.\n")
	for _, job := range findings.Jobs {
		fmt.Fprintf(&out, "\n## %s\n\n    %s\n", code(job.File), Command(job))
		if job.Repeats || len(job.Chores) > 0 {
			out.WriteString("\n")
		}
		if job.Repeats {
			out.WriteString("- [ ] Repeat the job on the schedule of its Start entry\n")
		}
		for _, chore := range job.Chores {
			writeChore(&out, chore)
		}
	}
	out.WriteString(fileChores)
	folder := path.Join(e.project.ModelPath, e.layers.Gold.Folder, markedFolder, naming.Identifier(findings.Package))
	e.files[path.Join(folder, checklistName)] = []byte(out.String())
}

var (
	afterHop  = map[kettle.Condition]string{kettle.Always: "after %s", kettle.OnSuccess: "if %s succeeds", kettle.OnFailure: "if %s fails"}
	beforeHop = map[kettle.Condition]string{kettle.Always: "%s", kettle.OnSuccess: "%s if it succeeds", kettle.OnFailure: "%s if it fails"}
)

func writeChore(out *strings.Builder, chore estate.Chore) {
	fmt.Fprintf(out, "- [ ] %s (%s, line %d)\n", code(chore.Entry), chore.Type, chore.Line)
	for _, detail := range ChoreDetails(chore, code) {
		fmt.Fprintf(out, "  - %s\n", detail)
	}
}

// Command builds the tables that a job wrote.
func Command(job estate.Job) string { return "dbt build --select tag:" + tag(job.Name) }

// ChoreDetails says when a chore runs and what it acts on. Quote spells the user's texts.
func ChoreDetails(chore estate.Chore, quote func(string) string) []string {
	var after, before []string
	for _, hop := range chore.After {
		after = append(after, fmt.Sprintf(afterHop[hop.When], quote(hop.From.Name)))
	}
	for _, hop := range chore.Before {
		before = append(before, fmt.Sprintf(beforeHop[hop.When], quote(hop.To.Name)))
	}
	details := []string{"runs " + strings.Join(after, ", or ")}
	if len(before) > 0 {
		details = append(details, "then "+strings.Join(before, ", and "))
	}
	for _, setting := range chore.Settings {
		details = append(details, setting.Name+": "+quote(setting.Text))
	}
	return details
}

// code spells a user's text as Markdown code on one line. dbt reads Markdown files as Jinja.
func code(text string) string { return "`" + strings.ReplaceAll(jinja.Comment(text), "`", "'") + "`" }
