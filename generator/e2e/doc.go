// Package e2e tests the ekos-gen binary, the macros and the example through real dbt, on DuckDB or Trino.
// docs/development.md says how to choose the engine and the tests.
package e2e
