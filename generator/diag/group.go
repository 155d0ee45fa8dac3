package diag

import (
	"fmt"
	"slices"
	"strings"
)

const mostNamed = 4

// Some spells the first few of a list of names, and counts the rest.
func Some(names []string) string {
	if len(names) <= mostNamed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:mostNamed-1], ", "), len(names)-mostNamed+1)
}

// Grouped says each message once, at its first place, and names its other places after it.
func (ps Problems) Grouped() Problems {
	var grouped Problems
	places := map[string][]string{}
	for _, problem := range ps {
		if places[problem.Message] == nil {
			grouped = append(grouped, problem)
		}
		if place := problem.At.String(); !slices.Contains(places[problem.Message], place) {
			places[problem.Message] = append(places[problem.Message], place)
		}
	}
	for i, problem := range grouped {
		if others := places[problem.Message][1:]; len(others) > 0 {
			grouped[i] = Problemf(problem.At, "%s (likewise %s)", problem.Message, Some(others))
		}
	}
	return grouped
}
