package diag

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Cause says what would close a gap.
type Cause string

// The causes of gaps.
const (
	Unsupported Cause = "unsupported"
	OutOfScope  Cause = "out-of-scope"
	NeedsInput  Cause = "needs-input"
	Upstream    Cause = "upstream"
)

// Gap is something that was not translated, with the reason. Rules and front ends return it as an error.
type Gap struct {
	Code   *Code
	Reason string
	// Needs names what the user can supply: columns as connection.table.column, tables, variables or connections.
	Needs []string
	// Columns holds, as data, those of the Needs that are columns.
	Columns []Column
	// Missing is the name of a field that a step's input lacks. It is empty for other gaps.
	Missing string
	// At and Step are filled in by the generator.
	At   Position
	Step string
	// Behind holds the gaps that an upstream gap follows from.
	Behind []*Gap
}

// Column is a column whose type a gap asks for. Its Table is spelled as in Needs, with the connection.
type Column struct{ Table, Name string }

// String spells the column as in Needs.
func (c Column) String() string {
	if c.Table == "" {
		return c.Name
	}
	return c.Table + "." + c.Name
}

// Gapf makes a gap with this code.
func (c *Code) Gapf(format string, args ...any) *Gap {
	return &Gap{Code: c, Reason: fmt.Sprintf(format, args...)}
}

// Needing names what would close the gap.
func (g *Gap) Needing(needs ...string) *Gap {
	g.Needs = append(g.Needs, needs...)
	return g
}

// Lacking names the field that a step's input does not have.
func (g *Gap) Lacking(field string) *Gap {
	g.Missing = field
	return g
}

func (g *Gap) Error() string { return g.Reason }

// String gives the place, the reason and the code on one line.
func (g *Gap) String() string {
	place, code := g.Frame()
	return place + g.Reason + code
}

// Frame gives what String puts before and after the reason. These two identify a gap, whatever its wording.
func (g *Gap) Frame() (place, code string) {
	var parts []string
	if g.At.File != "" {
		parts = append(parts, g.At.File)
	}
	if g.Step != "" {
		parts = append(parts, `"`+g.Step+`"`)
	}
	if len(parts) > 0 {
		place = strings.Join(parts, ", ") + ": "
	}
	return place, fmt.Sprintf(" (%s, %s)", g.Code.Cause, g.Code.ID)
}

// Roots lists the gaps that the given ones come down to, each once.
func Roots(gaps ...*Gap) []*Gap {
	var roots []*Gap
	for _, gap := range gaps {
		behind := gap.Behind
		if len(behind) == 0 {
			behind = []*Gap{gap}
		}
		for _, root := range behind {
			if !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// After makes the gap of something whose input earlier gaps hide.
func After(earlier ...*Gap) *Gap {
	gap := hiddenInput.Gapf("an earlier gap hides its input")
	gap.Behind = Roots(earlier...)
	return gap
}

// AsGap returns the gap in err, with the context that err adds to its reason. Any other error is an unsupported construct.
func AsGap(err error) *Gap {
	if gap, ok := errors.AsType[*Gap](err); ok {
		wrapped := *gap
		wrapped.Reason = err.Error()
		return &wrapped
	}
	return Construct.Gapf("%s", err.Error())
}

// Hiding returns the gap of a step that may set any variable, as it concerns one. Where the user can supply that, it is asked for by name.
func (g *Gap) Hiding(variable string) *Gap {
	if g.Code != UnknownVariable || variable == "" {
		return g
	}
	asking := *g
	asking.Reason, asking.Needs = g.Reason+": give "+variable+" under variables", []string{variable}
	return &asking
}
