package lower

import (
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/ir"
	"github.com/ekos-gen/ekos-gen/rules"
)

// describe has the step's rule read its settings.
func (t *transformation) describe(s *step) {
	s.described = &rules.Step{
		Name: s.node.Name, Type: s.node.Type, Settings: rules.NewSettings(s.node.Element), Variables: s.Variables,
		Values: t.Values(s.Instance, s.origin), Connections: s.connections.forRules, InFile: s.stepNames,
	}
	for _, h := range s.in {
		s.described.From = append(s.described.From, h.from.node.Name)
	}
	for _, h := range s.out {
		if h.isError {
			s.described.HasErrorHop = true
		} else {
			s.described.To = append(s.described.To, h.to.node.Name)
		}
	}
	if s.origin.NeverRuns {
		return
	}
	if isMapping(s.node) {
		s.described.Settings.IgnoreRest()
		return
	}
	if err := s.applySwitches(); err != nil {
		s.fail(err)
	}
	rule, ok := t.rules[ruleKey{strings.ToLower(s.node.Type), s.isEntry()}]
	isOutside := false
	if !ok {
		rule, isOutside = s.outsideRule()
	}
	if !ok && !isOutside {
		rule.Describe = describeUnknown
		if s.isEntry() {
			rule.Describe = describeUnknownEntry
		} else if s.executes() || s.isInjectedStream() {
			rule.Describe = func(*rules.Step) (rules.Lowering, error) { return t.describeExecution(s) }
		}
	}
	rule, isSubstitute := t.substitute(s, rule)
	if !isSubstitute {
		rule, isSubstitute = s.restate(rule)
	}
	if err := contained(func() error { return s.callDescribe(rule) }); err != nil {
		s.fail(err)
	}
	if isSubstitute || isOutside {
		return
	}
	if s.node.Withheld() {
		s.fail(heldSecret.Gapf("its text may hold a password, so no rule is given it"))
	} else if s.node.Redacted {
		s.fail(heldSecret.Gapf("its text holds a password, which is never read"))
	}
	if method := s.node.Element.Value("partitioning/method"); method != "" && !strings.EqualFold(method, "none") {
		s.fail(diag.Construct.Gapf("it is partitioned"))
	}
}

// resolveTables finds the tables that a step has declared.
func (t *transformation) resolveTables(s *step) {
	s.tables = map[ir.TableName]*link.Table{}
	t.declareReached(s)
	declared := s.described.Declared
	for _, name := range slices.Concat(declared.Reads, declared.Writes) {
		if name.Connection == ir.FileConnection && declared.Files.Writes != nil {
			s.tables[name] = t.resolveExport(s)
			continue
		}
		defined, isDefined := s.connections.find(name.Connection)
		table := t.tableOf(s, name)
		if t.found[table] == nil {
			t.found[table] = table.Last
		}
		if !isDefined {
			s.fail(link.UnknownConnection.Gapf("no Kettle file defines the connection %q: add its shared.xml to the package, or list it with its dialect",
				name.Connection).Needing(name.Connection))
		} else if gap := t.Estate.Use(defined).Unlisted(); gap != nil {
			s.fail(gap)
		} else if gap := sessionGap(defined); gap != nil {
			s.fail(gap)
		}
	}
	// A query need name no table.
	if len(s.tables) == 0 && !s.origin.NeverRuns && (s.node.Type == "TableInput" || s.node.Type == "DBJoin") {
		defined, _ := s.connections.find(s.node.Element.Value("connection"))
		if gap := sessionGap(defined); gap != nil {
			s.fail(gap)
		}
	}
}

func (s *step) writes(table *link.Table) bool {
	return s.executed != nil && slices.Contains(s.executed.Writes, table) ||
		slices.ContainsFunc(s.described.Declared.Writes, func(name ir.TableName) bool { return s.tables[name] == table })
}
