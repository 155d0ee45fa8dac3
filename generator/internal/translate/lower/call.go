package lower

import (
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
	"github.com/ekos-gen/ekos-gen/rules"
)

// This file makes every call of a rule. A rule may run in a pack's process, from where it cannot call back. So a rule
// that finds it needs something declares that and returns, and is then called a second time with what it asked for.
// It can ask for two things: a file in Describe, and tables in its lowering.

// callDescribe has a rule describe a step. It does so a second time only if the rule has called ReadFile.
func (s *step) callDescribe(rule rules.Rule) (err error) {
	s.lowering, err = rule.Describe(s.described)
	path := s.described.Declared.TextFile
	if path == "" {
		return err
	}
	charset, _ := feed.Charset(s.described.Values.Charset) // The configuration has checked it.
	if text, found := s.Files.TextAt(InPackage(s.Package, path), charset); found {
		s.described.Texts, s.described.Declared = map[string]string{path: s.restated(text)}, rules.Declarations{}
		s.lowering, err = rule.Describe(s.described)
	}
	return err
}

// callLowering has a rule build a step's IR. It does so a second time only if the rule has declared NamesTablesLate,
// and has found the names of its tables in the first call.
func (t *transformation) callLowering(s *step, flow *rules.Flow) error {
	err := contained(func() error { return s.lowering(flow) })
	if !s.described.Declared.NamesTablesLate {
		return err
	}
	if err != nil {
		s.fail(err)
	}
	if t.resolveTables(s); s.origin.Gap != nil || len(s.tables) == 0 {
		return nil
	}
	if flow.Tables, err = t.versionsFor(s); err != nil {
		return err
	}
	return s.lowering(flow)
}

// contained turns a rule's panic into the gap of one step.
func contained(run func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = ruleFault.Gapf("its rule failed: %v", fault)
		}
	}()
	return run()
}
