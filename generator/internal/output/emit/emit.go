// Package emit turns a plan into the files of a dbt project.
package emit

import (
	"path"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/lineage"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
)

const (
	markedFolder = "pentaho"
	sqlHeader    = "{# " + project.GeneratedMark + " #}\n"
	yamlHeader   = "# " + project.GeneratedMark + "\n"
)

type emitter struct {
	plan    *plan.Plan
	project *project.Project
	layers  config.Layers
	files   map[string][]byte
	// properties holds each YAML file's content, by path.
	properties map[string]*properties
	macros     map[string]bool
	notes      map[*plan.Model][]string
	tracer     *lineage.Tracer
}

// Files gives the generated files by their paths in the project.
func Files(whole *plan.Plan, packages []*estate.Findings, dbt *project.Project, layers config.Layers) (map[string][]byte, error) {
	e := &emitter{
		plan: whole, project: dbt, layers: layers,
		files: map[string][]byte{}, properties: map[string]*properties{}, macros: map[string]bool{},
		notes: spoonNotes(whole, packages), tracer: lineage.NewTracer(),
	}
	for _, model := range whole.Models {
		e.files[path.Join(e.folder(model), model.Name+".sql")] = []byte(sqlHeader + e.sql(model))
		if model.Enabled() {
			e.describe(model)
		}
	}
	for _, findings := range packages {
		e.writeChecklist(findings)
		e.writeFixedParameters(findings)
	}
	e.writeGates()
	e.declareSources()
	e.declareIntake()
	e.writeSqlfluffSettings()
	if err := e.writeProperties(); err != nil {
		return nil, err
	}
	return e.files, e.copyMacros()
}

// Folders lists the marked directories, with that of the macros last.
func Folders(dbt *project.Project, layers config.Layers) []string {
	folders := []string{path.Join(dbt.ModelPath, layers.Silver.Folder), path.Join(dbt.ModelPath, layers.Gold.Folder), dbt.SnapshotPath, dbt.TestPath, dbt.MacroPath}
	for i, folder := range folders {
		folders[i] = path.Join(folder, markedFolder)
	}
	return folders
}

func (e *emitter) layer(model *plan.Model) config.Layer {
	if model.Kind == plan.Gold {
		return e.layers.Gold
	}
	return e.layers.Silver
}

func (e *emitter) folder(model *plan.Model) string {
	root := path.Join(e.project.ModelPath, e.layer(model).Folder)
	switch model.Kind {
	case plan.Snapshot:
		root = e.project.SnapshotPath
	case plan.Test:
		root = e.project.TestPath
	}
	return path.Join(root, markedFolder, naming.Identifier(model.Package))
}
