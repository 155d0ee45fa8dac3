package compile

import (
	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/output/emit"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/draft"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
)

func findEntryPoints(c *compilation) (err error) {
	input := c.input
	lowerer := lower.New(input.Config, c.settings, c.running.Rules).With(c.overrides.Substitute, draft.Set(input.Lock.Drafts).Substitute)
	c.translation, err = estate.New(c.packages, lowerer, func() *link.Estate {
		linked := link.New(input.Config, c.Types, input.Survey)
		linked.Assume = c.assume
		return linked
	})
	return err
}

// onEstate makes a phase of a stage of the translation. Those never fail, since what cannot be translated is a gap.
func onEstate(stage func(*estate.Translation)) phase {
	return func(c *compilation) error {
		stage(c.translation)
		return nil
	}
}

// finishTables makes the checks that need all writers of a table. It fails if the DDL could not be read, or a pack has failed.
func finishTables(c *compilation) error {
	c.Run = c.translation.Result
	c.Run.Estate.Finish()
	if c.Types.Err != nil {
		return c.Types.Err
	}
	for _, findings := range c.Run.Findings {
		if err := c.running.Fault(findings.Steps); err != nil {
			return err
		}
	}
	return nil
}

// summarize lists the packages, the connections in use, and what could not be read.
func summarize(c *compilation) error {
	c.Folders, c.Overrides = emit.Folders(c.input.Project, c.input.Config.Layers), c.overrides
	for i, pkg := range c.packages {
		findings := c.Run.Findings[i]
		found := Package{Name: pkg.Settings.Name, Path: pkg.Settings.Path, Files: pkg.Files.Files, Steps: findings.Steps}
		for _, broken := range findings.BrokenLinks {
			found.BrokenLinks = append(found.BrokenLinks, BrokenLink(broken))
		}
		c.Packages, c.Warnings = append(c.Packages, found), append(c.Warnings, problemsOf(pkg)...)
		for j, statement := range pkg.Settings.Statements {
			if !c.Run.Estate.Restated[&pkg.Settings.Statements[j]] {
				c.Warnings = append(c.Warnings, diag.Problemf(statement.At, "no step or entry that runs has such a statement"))
			}
		}
	}
	c.Warnings = append(c.Warnings, c.Types.Problems...)
	for _, connection := range c.Run.Estate.Connections {
		c.Connections = append(c.Connections, Connection{connection.Kettle, connection.Settings.Schema, connection.Settings.Schemas})
	}
	return nil
}
