// Package project reads what the user's dbt project already holds.
package project

import "github.com/ekos-gen/ekos-gen/generator/diag"

// Project is a dbt project without its generated files.
type Project struct {
	// Dir is the folder of dbt_project.yml. All other paths are relative to it, with slashes.
	Dir  string
	Name string
	// The first of each kind of path, under which files are generated.
	ModelPath, SnapshotPath, TestPath, MacroPath string
	// Models are the hand-written models, snapshots and seeds: all that ref() can name.
	Models  []Model
	Sources []Source
}

// Model is something hand-written that ref() can name.
type Model struct {
	Name, Path string
	Refs       []Ref
}

// Ref is one call of ref().
type Ref struct {
	Name string
	At   diag.Position
}

// Source is one table that the project declares as a source. Schema and Identifier have dbt's defaults filled in.
type Source struct {
	SourceName, TableName       string
	Catalog, Schema, Identifier string
}
