package feed

// JSONLayout says how a JSON file becomes rows. Manifests store it, so its keys must stay.
type JSONLayout struct {
	// Values has an entry for each of the layout's fields.
	Values []JSONValue `json:"values"`
	// MissingAsNull makes a null of an object that lacks a path's last key.
	MissingAsNull bool `json:"missing_as_null,omitempty"`
	// IgnoresMissing accepts a path that finds nothing but nulls, and IgnoresEmpty a file of no bytes.
	IgnoresMissing bool `json:"ignores_missing,omitempty"`
	IgnoresEmpty   bool `json:"ignores_empty,omitempty"`
	// KeepsNulls keeps a row of nulls among others.
	KeepsNulls bool `json:"keeps_nulls,omitempty"`
}

// JSONValue says where a field's values are.
type JSONValue struct {
	Path string `json:"path"`
	// AsJSON lands a string with its quotes and a number as it is written, for a field that reads the two differently.
	AsJSON bool `json:"as_json,omitempty"`
}
