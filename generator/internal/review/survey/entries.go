package survey

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/input/kettle"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/estate"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
)

// start is a file that may be an entry point, and what it does when it is run by itself.
type start struct {
	file   *kettle.File
	root   *link.Root
	traces []*lower.Trace
	// writes are in the order in which the estate met them.
	writes []*link.Table
	// runBy is the line of a script that runs it, and after holds the starts that the same script runs before it.
	runBy string
	after []*start
	// parameters are those that the script passes, and computed the names of those that only its run can tell.
	parameters map[string]string
	computed   []string
	// arguments counts those that the script passes after the options, if a step of the package reads any.
	arguments int
	// leftOut says why it is no entry.
	leftOut string
}

func (s *start) isKept() bool { return s.leftOut == "" }

// chooseEntries lists the files that are run, in order, and then those that are left out. It returns the first.
func (s *Survey) chooseEntries(run *estate.Result) []*start {
	starts := s.starts
	noteWork(starts, run)
	for _, candidate := range starts {
		if _, err := fs.Stat(os.DirFS(s.files.Dir), candidate.file.Path); err != nil && candidate.file.Unreadable != nil {
			candidate.leftOut = "it is a link that leads nowhere"
		}
	}
	leaveOutCopies(starts, s.files.Files)
	leaveOutChildren(starts)
	leaveOutSetups(starts)
	leaveOutFragments(starts)
	if s.knowsAllRuns() {
		leaveOutUnscripted(starts)
	}
	kept := slices.DeleteFunc(slices.Clone(starts), func(other *start) bool { return !other.isKept() })
	s.shareParameters(kept)
	handovers := handoversOf(kept)
	s.chooseCharset(handovers)
	s.entries = inOrder(kept, run.Estate, handovers)
	for _, other := range starts {
		if other.isKept() {
			continue
		}
		if lost := tablesOnlyOf(other, starts); len(lost) > 0 {
			other.leftOut += "; no entry writes " + diag.Some(lost)
		}
		s.entries = append(s.entries, choice{name: other.file.ID, why: other.leftOut, isLeftOut: true})
	}
	return kept
}

// noteWork gives each start what it has done in a trial, which has run them in their order.
func noteWork(starts []*start, run *estate.Result) {
	byRoot := map[*link.Root]*start{}
	for i, root := range run.Estate.Roots() {
		byRoot[root], starts[i].root = starts[i], root
		starts[i].writes = slices.DeleteFunc(slices.Clone(run.Estate.Tables), func(table *link.Table) bool { return !root.Writes[table] })
	}
	for _, trace := range run.Findings[0].Traces {
		if owner := byRoot[run.Estate.RootOf[trace.Origin]]; owner != nil {
			owner.traces = append(owner.traces, trace)
		}
	}
}

// leaveOutCopies leaves out the second of two starts that do the very same, and a backup of what another does.
func leaveOutCopies(starts []*start, files []*kettle.File) {
	ranked := slices.Clone(starts)
	slices.SortStableFunc(ranked, func(a, b *start) int {
		return cmp.Or(compareBools(a.runBy == "", b.runBy == ""), compareBools(markOf(a.file.ID) != "", markOf(b.file.ID) != ""),
			strings.Count(a.file.ID, "/")-strings.Count(b.file.ID, "/"), len(a.file.ID)-len(b.file.ID))
	})
	originals := map[string]*kettle.File{}
	for _, file := range files {
		if markOf(file.ID) == "" {
			originals[strings.ToLower(path.Base(file.ID))] = file
		}
	}
	byWork, writers := map[string]*start{}, map[*link.Table][]*start{}
	for _, s := range ranked {
		work := s.work()
		switch twin := byWork[work]; {
		case !s.isKept():
		case twin != nil && len(s.traces) > 0 && (s.runBy == "" || path.Base(s.file.ID) == path.Base(twin.file.ID)):
			s.leftOut = "it does the very same as " + twin.file.ID
		case s.runBy == "" && len(byWork) > 0:
			s.leftOut = s.whyBackup(originals[originalName(s.file.ID)], writers)
		}
		if s.isKept() {
			byWork[work] = s
			for _, table := range s.writes {
				writers[table] = append(writers[table], s)
			}
		}
	}
}

// whyBackup says why a start is a backup, given the tables' other writers and the file that its name would copy, which may be nil.
// A name alone does not tell, since purge_old.ktr is none.
func (s *start) whyBackup(original *kettle.File, writers map[*link.Table][]*start) string {
	mark, hasOriginal := markOf(s.file.ID), original != nil && original != s.file
	inCopyFolder := slices.ContainsFunc(strings.Split(path.Dir(s.file.ID), "/"), isCopyFolder)
	hasOwnTable := slices.ContainsFunc(s.writes, func(table *link.Table) bool { return writers[table] == nil })
	if mark == "" && hasOriginal && !strings.EqualFold(path.Base(original.ID), path.Base(s.file.ID)) && !hasOwnTable && len(s.writes) > 0 {
		mark = markedByName
	}
	switch {
	case mark == "" || hasOwnTable && !hasOriginal && !inCopyFolder:
		return ""
	case len(s.writes) == 0 && (hasOriginal || mark != markedByName):
		return mark
	}
	for _, table := range s.writes {
		for _, other := range writers[table] {
			if hasOriginal || inCopyFolder || other.stageOf(table) == s.stageOf(table) {
				return fmt.Sprintf("%s, and %s writes %s too", mark, other.file.ID, table.Name.Name)
			}
		}
	}
	return ""
}

// work is equal for two starts that run the same steps on the same tables and data files.
func (s *start) work() string {
	sum := sha256.New()
	fmt.Fprint(sum, s.parameters)
	var file *kettle.File
	for _, trace := range s.traces {
		if trace.File != file {
			file = trace.File
			fmt.Fprint(sum, file.Parameters, len(file.Nodes))
			for _, hop := range file.Hops {
				fmt.Fprint(sum, hop.From.Name, hop.To.Name, hop.Enabled, hop.When)
			}
		}
		if connection := file.Connection(trace.Node.Element.Value("connection")); connection != nil {
			fmt.Fprint(sum, connection.Server, connection.Port, connection.Database, connection.User)
		}
		if reads := trace.Declared.Files.Reads; reads != nil {
			fmt.Fprint(sum, reads.Sources)
		}
		fmt.Fprint(sum, trace.Node.Checksum(), trace.Declared.Reads, trace.Declared.Writes, trace.Declared.TextFile, trace.Declared.PropertiesFile)
	}
	for _, table := range s.writes {
		fmt.Fprintf(sum, "%p", table)
	}
	return string(sum.Sum(nil))
}

// leaveOutChildren leaves out the files that another runs under a name which it computes.
func leaveOutChildren(starts []*start) {
	byFile := map[*kettle.File]*start{}
	for _, s := range starts {
		byFile[s.file] = s
	}
	for _, caller := range starts {
		for _, trace := range caller.traces {
			if child := byFile[trace.File]; child != nil && child != caller && caller.isKept() && child.isKept() && child.runBy == "" {
				child.leftOut = caller.file.ID + " runs it"
			}
		}
	}
}

// leaveOutUnscripted leaves out what no script runs, if the scripts load all of its tables. Where they load few of the
// estate's, something else must run the rest.
func leaveOutUnscripted(starts []*start) {
	scripted, all := map[*link.Table]bool{}, map[*link.Table]bool{}
	for _, s := range starts {
		for _, table := range s.writes {
			if s.isKept() {
				all[table] = true
			}
			if s.runBy != "" {
				scripted[table] = true
			}
		}
	}
	for _, s := range starts {
		if s.isKept() && s.runBy == "" && len(scripted) > 0 && 2*len(scripted) >= len(all) && !s.loadsUnnamedTable() &&
			!slices.ContainsFunc(s.writes, func(table *link.Table) bool { return !scripted[table] }) {
			s.leftOut = "no script runs it"
		}
	}
}

func (s *start) loadsUnnamedTable() bool {
	return slices.ContainsFunc(s.traces, func(trace *lower.Trace) bool {
		return len(trace.Declared.WritesAny) > 0 && trace.Node.Element.Value("table")+trace.Node.Element.Value("lookup/table") != ""
	})
}

// tablesOnlyOf names the tables of a start that no entry writes.
func tablesOnlyOf(s *start, starts []*start) (names []string) {
	for _, table := range s.writes {
		if !slices.ContainsFunc(starts, func(other *start) bool { return other.isKept() && other.root.Writes[table] }) {
			names = append(names, table.Name.Name)
		}
	}
	return names
}
