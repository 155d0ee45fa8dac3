package config

import (
	"maps"
	"regexp"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
)

var (
	// secretName is narrower than for Kettle's files, so that a PASS_MARK which is dropped there can be given here.
	secretName  = regexp.MustCompile(`(?i)passw(or)?d|passphrase|secret|credential|(api|access|private)[_.-]?key|(pwd|token)$|(^|[_.-]|db|sql|ftp|ssh|smtp|mail|user|admin|key|store)(pass|pw)$`)
	secretValue = regexp.MustCompile(`(?i)^Encrypted [0-9a-f]+$|(passw(or)?d|pwd)=|://[^/\s]*:[^/\s]*@`)
)

// dropSecrets unsets password-like variables and parameters. A step whose rows depend on one becomes a gap; a masked value
// would give wrong rows instead.
func (c *Config) dropSecrets() {
	isSecret := func(name, value string) bool {
		return secretName.MatchString(name) || secretValue.MatchString(value) || kettle.HoldsSecret(value)
	}
	maps.DeleteFunc(c.Variables, isSecret)
	for _, p := range c.Packages {
		maps.DeleteFunc(p.Parameters, isSecret)
		for _, entry := range p.Entry {
			maps.DeleteFunc(entry.Parameters, isSecret)
		}
	}
}
