// Package bench holds the benchmarks that docs/figures.md describes. Each reports a ratio of two things measured in one run.
package bench
