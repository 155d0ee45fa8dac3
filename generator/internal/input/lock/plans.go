package lock

// Plan is the warehouse's verdict on one model, snapshot or test. It holds only while Hash is that of the node's SQL.
type Plan struct {
	Hash string `yaml:"hash"`
	// Refused is the warehouse's message. It is empty where that planned the SQL.
	Refused string `yaml:"refused,omitempty"`
	// By names the engine that refused it. Empty is Trino.
	By string `yaml:"by,omitempty"`
}
