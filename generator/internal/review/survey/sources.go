package survey

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/input/config"
	identifiers "github.com/ekos-gen/ekos-gen/generator/internal/text/naming"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
)

// sourcesSchema is where the rows of steps such as MongoDB input are proposed to land.
const sourcesSchema = "raw_sources"

// nameSources proposes a table for each step that needs one, and reports whether there are any.
func (s *Survey) nameSources() (found bool) {
	names := identifiers.Taken{}
	for _, trace := range s.Result.Run.Findings[0].Traces {
		origin := trace.Origin
		if origin.Gap == nil || origin.Gap.Code != lower.UnlandedSource || origin.NeverRuns || s.pkg().Feed(origin.At.File, trace.Node.Name).IsListed() {
			continue
		}
		const longestPart = 30
		file, step := identifiers.ASCII(strings.TrimSuffix(path.Base(origin.At.File), path.Ext(origin.At.File))), identifiers.ASCII(trace.Node.Name)
		name := names.Claim(file[:min(len(file), longestPart)] + "__" + step[:min(len(step), longestPart)])
		s.pkg().Feeds, found = append(s.pkg().Feeds, config.Feed{File: origin.At.File, Step: trace.Node.Name, Table: sourcesSchema + "." + name}), true
	}
	slices.SortFunc(s.pkg().Feeds, func(a, b config.Feed) int { return strings.Compare(a.Table, b.Table) })
	return found
}

func (s *Survey) writeSources(out *bytes.Buffer) {
	if len(s.pkg().Feeds) > 0 {
		out.WriteString("    # Steps that read other systems, and the tables in which you land their rows. `ekos-gen sandbox` makes those, empty.\n    feeds:\n")
	}
	for _, feed := range s.pkg().Feeds {
		fmt.Fprintf(out, "      - {file: %s, step: %s, table: %s}\n", scalar(feed.File), scalar(feed.Step), scalar(feed.Table))
	}
}
