package warehouse

import "fmt"

// SandboxComment marks a table that the command sandbox has made. Its types are ekos-gen's own, and say nothing about the source.
const SandboxComment = "Made by ekos-gen sandbox. Drop it before the real table lands."

// KeepsTables is an error for a target in which a table that is made now would not be there for the models.
func (t *Target) KeepsTables() error {
	switch {
	case t.Adapter != DuckDBAdapter && t.Adapter != TrinoAdapter:
		return fmt.Errorf("the target %q is %s; the models run on trino and duckdb only", t.Name, t.Adapter)
	case t.Adapter == DuckDBAdapter && t.settings.text("path") == ":memory:":
		return fmt.Errorf("the target %q is in memory, and would forget the tables; give it a `path`", t.Name)
	}
	return nil
}
