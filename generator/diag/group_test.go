package diag

import "testing"

func TestGroupedSaysEachMessageOnce(t *testing.T) {
	var problems Problems
	for _, file := range []string{"a", "a", "b", "c", "d", "e", "f"} {
		problems = append(problems, Problemf(Position{File: file}, "is odd"), Problemf(Position{File: "z"}, "is empty"))
	}
	if got, want := problems.Grouped().Error(), "a: is odd (likewise b, c, d and 2 more)\nz: is empty"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
