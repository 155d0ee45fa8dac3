package feed

// XMLPaths says how Get data from XML finds rows and values. Each field has its own Path.
type XMLPaths struct {
	Loop string `json:"loop"`
	// Prune is the path of the elements that Kettle reads one by one and then forgets, if any.
	Prune          string `json:"prune,omitempty"`
	NamespaceAware bool   `json:"namespace_aware,omitempty"`
	DropsComments  bool   `json:"drops_comments,omitempty"`
	// MissingIsNull lands null for a path that finds nothing, instead of an empty text.
	MissingIsNull  bool `json:"missing_is_null,omitempty"`
	SkipsEmptyFile bool `json:"skips_empty_file,omitempty"`
}
