package emit

import (
	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/internal/output/plan"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/jinja"
	"github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// storage tells the macro kettle_load how the source database stores a load's rows. Where a model has it, the load casts them.
type storage struct {
	Columns map[string]oneLine `yaml:"columns,omitempty"`
	Unique  [][]string         `yaml:"unique,omitempty,flow"`
	Facts   map[string]any     `yaml:",inline"`
	Casts   bool               `yaml:"casts"`
}

// oneLine is a mapping that keeps its order, and is written in braces.
type oneLine []ir.Option

func (options oneLine) MarshalYAML() (any, error) {
	mapping := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for _, option := range options {
		var value yaml.Node
		if err := value.Encode(option.Value); err != nil {
			return nil, err
		}
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: option.Name}, &value)
	}
	return mapping, nil
}

func storageOf(declared *plan.Declared) *storage {
	if declared == nil {
		return nil
	}
	kept := &storage{Casts: true, Columns: map[string]oneLine{}, Facts: map[string]any{}}
	for _, limits := range declared.Limits {
		kept.Columns[naming.Folded(limits.Column)] = limits.Options
	}
	for _, key := range declared.Unique {
		kept.Unique = append(kept.Unique, yamlNames(key))
	}
	if declared.Batch != nil {
		for _, fact := range declared.Batch.Facts {
			if kept.Facts[fact.Name] = fact.Value; isNames(fact.Value) {
				kept.Facts[fact.Name] = yamlNames(fact.Value.([]string))
			}
		}
	}
	return kept
}

// withFoldedNames spells the columns that a batch's settings name as the warehouse has them.
func withFoldedNames(settings []ir.Option) (folded []ir.Option) {
	for _, setting := range settings {
		switch value := setting.Value.(type) {
		case string:
			setting.Value = naming.Folded(value)
		case []string:
			names := make([]string, len(value))
			for i, name := range value {
				names[i] = naming.Folded(name)
			}
			setting.Value = names
		}
		folded = append(folded, setting)
	}
	return folded
}

func isNames(value any) bool {
	_, ok := value.([]string)
	return ok
}

func yamlNames(columns []string) []string {
	names := make([]string, len(columns))
	for i, name := range columns {
		names[i] = jinja.Text(naming.Folded(name))
	}
	return names
}
