package survey

import (
	"path"
	"slices"
	"strings"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/fileset"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/lower"
	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// fileUse is a step that reads or writes data files.
type fileUse struct {
	start *start
	step  *lower.Trace
	files []feed.Source
}

// handover is a data file that one step writes and another reads.
type handover struct{ writer, reader fileUse }

func handoversOf(starts []*start) (all []handover) {
	var writers, readers []fileUse
	use := func(s *start, step *lower.Trace, files ...feed.Source) fileUse {
		files = slices.Clone(files)
		for i := range files {
			files[i].Path = path.Clean(feed.Slashed(files[i].Path))
		}
		return fileUse{s, step, files}
	}
	for _, s := range starts {
		for _, step := range s.traces {
			if files := step.Declared.Files; files.Writes != nil && files.Writes.File.Path != "" {
				writers = append(writers, use(s, step, files.Writes.File))
			} else if files.Reads != nil {
				readers = append(readers, use(s, step, files.Reads.Sources...))
			}
		}
	}
	for _, writer := range writers {
		for _, reader := range readers {
			if fileset.MeetsAny(writer.files[0], reader.files) {
				all = append(all, handover{writer, reader})
			}
		}
	}
	return all
}

func (u fileUse) encoding() string {
	return strings.TrimSpace(u.step.Node.Element.Value("encoding") + u.step.Node.Element.Value("file/encoding"))
}

// chooseCharset finds the default charset of Kettle's Java where one end of a handover names a charset and the other none.
// All such handovers must agree.
func (s *Survey) chooseCharset(handovers []handover) {
	var found choice
	for _, h := range handovers {
		named := h.writer.encoding() + h.reader.encoding()
		if _, err := feed.Charset(named); err != nil || (h.writer.encoding() == "") == (h.reader.encoding() == "") {
			continue
		}
		if found.value != "" && !strings.EqualFold(found.value, named) {
			return
		}
		found = choice{name: "charset", value: named, why: h.reader.step.Origin.At.String() + " reads what " + h.writer.step.Origin.At.String() +
			" writes, and only one of them names it"}
	}
	if kettle := &s.input.Config.Kettle; found.value != "" && !strings.EqualFold(found.value, kettle.Charset) {
		s.kettle, kettle.Charset = choices{found}, found.value
	}
}
