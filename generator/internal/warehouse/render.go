package warehouse

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/nikolalohinski/gonja/v2"
	"github.com/nikolalohinski/gonja/v2/exec"
)

// addFilters adds dbt's marks of a value's type. They change no text, and settings are read as text.
var addFilters = sync.OnceValue(func() (err error) {
	for _, name := range []string{"as_text", "as_bool", "as_number", "as_native"} {
		err = errors.Join(err, gonja.DefaultEnvironment.Filters.Register(name,
			func(_ *exec.Evaluator, in *exec.Value, _ *exec.VarArgs) *exec.Value { return in }))
	}
	return err
})

// render expands the Jinja in every text of a YAML value. Errors name the key, never the value.
func render(key string, value any) (rendered any, err error) {
	switch value := value.(type) {
	case string:
		return renderText(key, value)
	case []any:
		items := slices.Clone(value)
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = render(key, items[i])
		}
		return items, err
	case map[string]any:
		entries := maps.Clone(value)
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if entries[name], err = render(key+"."+name, value[name]); err != nil {
				return nil, err
			}
		}
		return entries, nil
	}
	return value, nil
}

func renderText(key, text string) (string, error) {
	if !strings.Contains(text, "{") {
		return text, nil
	}
	if err := addFilters(); err != nil {
		return "", err
	}
	var unset error
	lookUp := func(kind string, find func(string) (string, bool)) func(*exec.VarArgs) *exec.Value {
		return func(arguments *exec.VarArgs) *exec.Value {
			name := arguments.First().String()
			switch value, ok := find(name); {
			case ok:
				return exec.AsValue(value)
			case len(arguments.Args) > 1:
				return arguments.Args[1]
			case arguments.KwArgs["default"] != nil:
				return arguments.KwArgs["default"]
			}
			unset = fmt.Errorf("%s needs the %s %s, which is not set", key, kind, name)
			return exec.AsValue("")
		}
	}
	var rendered string
	template, err := gonja.FromString(text)
	if err == nil {
		rendered, err = template.ExecuteToString(exec.NewContext(map[string]any{
			"env_var": lookUp("environment variable", os.LookupEnv),
			"var":     lookUp("dbt variable", func(string) (string, bool) { return "", false }),
		}))
	}
	switch {
	case unset != nil:
		return "", unset
	case err != nil && strings.HasSuffix(key, ".password"):
		return text, nil // dbt takes a password that only looks like Jinja as it is.
	case err != nil:
		return "", fmt.Errorf("the Jinja of %s cannot be rendered", key)
	}
	return rendered, nil
}
