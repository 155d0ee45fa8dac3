// Package schema embeds the JSON Schemas of the files that users write.
package schema

import _ "embed"

// Config is the JSON Schema of pentaho_sources.yml.
//
//go:embed pentaho_sources.schema.json
var Config []byte
