package compile

import (
	"cmp"

	"golang.org/x/sync/errgroup"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/catalog"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/project"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/override"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/packs"
	"github.com/ekos-gen/ekos-gen/generator/lang/value"
)

// Source is a project whose files have been read, and whose packs are running.
type Source struct {
	// Types knows the tables' columns.
	Types *catalog.Catalog

	input     Input
	settings  value.Settings
	packages  []*estate.Package
	overrides override.Set
	running   *packs.Set
	record    project.Record
}

// Open reads a project. Close the result.
func Open(input Input) (*Source, error) {
	s := &Source{Types: catalog.New(input.Project, input.Config, input.Lock.Tables), input: input, settings: input.Config.Kettle.Settings()}
	s.Types.Embedded = s.embeddedDDL
	var starting errgroup.Group
	starting.Go(func() (err error) {
		s.running, err = packs.Start(input.Project.Dir, input.Config.Packs, input.Lock.Packs, input.Rules)
		return err
	})
	if err := cmp.Or(s.read(), starting.Wait()); err != nil {
		s.Close()
		return nil, err
	}
	s.settings.Functions = s.running.Functions
	return s, nil
}

func (s *Source) read() error {
	input := s.input
	properties, err := readProperties(input)
	if err != nil {
		return err
	}
	for i := range input.Config.Packages {
		pkg, err := readPackage(input, &input.Config.Packages[i], properties)
		if err != nil {
			return err
		}
		pkg.EntriesOnly, s.packages = input.EntriesOnly, append(s.packages, pkg)
	}
	if input.Survey {
		return nil
	}
	s.overrides, err = override.Load(input.Project.Dir)
	return cmp.Or(err, s.readRecord())
}

// Opened gives the packages as they have been read, in the configuration's order.
func (s *Source) Opened() []*estate.Package { return s.packages }

// Close stops the packs.
func (s *Source) Close() { s.running.Close() }
