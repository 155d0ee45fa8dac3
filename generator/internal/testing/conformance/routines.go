package conformance

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

var routineDefinition = regexp.MustCompile(`(?i)\bcreate\s+(?:\S+\s+){0,3}?(?:procedure|proc|function|package)\b`)

// DefinesRoutines reports whether the case's DDL or one of its files creates a stored routine.
func (c *Case) DefinesRoutines() bool {
	files, _ := filepath.Glob(filepath.Join(c.dir, "*")) // The pattern is valid.
	return slices.ContainsFunc(files, func(file string) bool {
		text, _ := os.ReadFile(file) // A folder defines none.
		return routineDefinition.Match(text)
	})
}
