package diag

import (
	"fmt"
	"strings"
)

// Position is a place in one of the user's files. Line is 0 where it is not known.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problem is a fault in the user's input.
type Problem struct {
	At      Position
	Message string
}

// Problemf makes a problem at a position.
func Problemf(at Position, format string, args ...any) *Problem {
	return &Problem{At: at, Message: fmt.Sprintf(format, args...)}
}

func (p *Problem) Error() string {
	if p.At.File == "" {
		return p.Message
	}
	return p.At.String() + ": " + p.Message
}

// Problems is several faults, reported together.
type Problems []*Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, problem := range ps {
		lines[i] = problem.Error()
	}
	return strings.Join(lines, "\n")
}
