package e2e

import "testing"

// inOneBatch makes a subtest of each name, yet starts dbt only once: work is given all the names
// that -run selects, and each subtest then reports the problems found under its own.
func inOneBatch(t *testing.T, names []string, work func(selected []string) map[string][]string) {
	t.Helper()
	var selected []string
	var problems map[string][]string
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			selected = append(selected, name)
			t.Parallel() // Waits until the parent has returned.
			if problems == nil {
				t.Skip("the batch did not finish")
			}
			for _, problem := range problems[name] {
				t.Error(problem)
			}
		})
	}
	if len(selected) > 0 {
		problems = work(selected)
	}
}
