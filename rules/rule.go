// Package rules is the contract between the generator and the rules that translate Kettle's steps and job entries.
//
// A rule works in two phases. Describe reads the step's settings, with no schema, and declares what the step reads and
// writes. The Lowering that it returns is then given the step's input and builds the IR. An error from either is a gap
// (see diag.Gap). Refuse options in Describe, so that they are reported even when an earlier gap hides the input.
package rules

// Rule translates one type of step or job entry.
type Rule struct {
	// Types are the values of the step's type element.
	Types []string
	// Entry is set for the rule of a job entry. Its Step has no hops and its Flow no input, and it emits no rows.
	Entry bool
	// Title is the step's name in Spoon. Family and Doc are for the page of supported steps:
	// Doc says in a sentence or two of Markdown what is covered and what is a gap.
	Title, Family, Doc string
	Describe           func(*Step) (Lowering, error)
}

// Lowering builds a described step's IR.
type Lowering func(*Flow) error

// PassThrough is the lowering of a step that leaves its rows as they are.
func PassThrough(flow *Flow) error {
	flow.Emit(flow.Input)
	return nil
}
