// Package value spells out Kettle's rules for single values in the IR: conversion, comparison, arithmetic and storing.
package value

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Settings is the Kettle installation that ran the estate, as far as it changes results.
type Settings struct {
	// Major and Minor are Kettle's version.
	Major, Minor int
	// TimeZone is an IANA name, and Locale a Java one such as en_US.
	TimeZone, Locale string
	// Charset is Java's default, for the steps that name no encoding.
	Charset string
	// Properties holds kettle.properties.
	Properties map[string]string
	// Functions are those that rule packs add.
	Functions Functions
}

// DefaultSettings is Kettle 9.4 as installed, in UTC, en_US and UTF-8.
func DefaultSettings() Settings {
	return Settings{Major: 9, Minor: 4, TimeZone: "UTC", Locale: "en_US", Charset: "UTF-8"}
}

// Env builds expressions for one step, and notes there what a reviewer should read.
type Env struct {
	Settings
	Notes *diag.Notes
	// ForEachRow is set in a child that runs once for each row, where a variable may differ from run to run.
	ForEachRow bool

	forgiving, prepared bool
	recorder            evidence.Recorder
}

// Evidence takes what the step shows of the tables that nothing describes.
func (e Env) Evidence() evidence.Recorder { return e.recorder }

// Recording returns an Env whose evidence is kept.
func (e Env) Recording(recorder evidence.Recorder) Env {
	e.recorder = recorder
	return e
}

// Now is the wall clock of Kettle's time zone when the dbt run started. It is the same in every model of a run.
func (e Env) Now() ir.Expr {
	return e.zoned(intrinsic.Now.Call())
}

// Forgiving returns an Env whose conversions give null for text that Kettle cannot read. Use it where an error hop
// takes those rows, since an engine may evaluate an expression before the filter that guards it.
func (e Env) Forgiving() Env {
	e.forgiving = true
	return e
}
