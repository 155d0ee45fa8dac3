package schema

import _ "embed"

// Lock is the JSON Schema of pentaho_sources.lock.
//
//go:embed pentaho_sources.lock.schema.json
var Lock []byte
