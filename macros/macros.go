// Package macros embeds the companion dbt macros that generated models call.
package macros

import "embed"

// Files holds one public macro in each kettle_<what>.sql, with its dbt documentation in kettle_<what>.yml.
//
//go:embed *.sql *.yml
var Files embed.FS
