package kettle

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// sniffLength is how much of an .xml file is read to tell whether it is Kettle's.
const sniffLength = 16 << 10

var kettleRoots = []string{"transformation", "job", "repository", "sharedobjects"}

// source is what one file on disk gave. At most one of its other fields is set.
type source struct {
	path       string
	doc        *document
	unreadable *File
	properties map[string]string
	problem    *diag.Problem
}

// listing is what a folder holds, in order of path.
type listing struct {
	// paths are the files that may be Kettle's, others the rest, and hidden the folders that were passed over.
	paths, others, hidden []string
	// closed are the places that cannot be looked into.
	closed diag.Problems
}

func (l *listing) add(name string) {
	if isWanted(name) {
		l.paths = append(l.paths, name)
	} else {
		l.others = append(l.others, name)
	}
}

func listFiles(files fs.FS, folder string) (listed listing, err error) {
	err = fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == folder:
			return err
		case err != nil:
			listed.closed = append(listed.closed, cannotRead(name, err))
		case strings.HasPrefix(entry.Name(), ".") && entry.Name() != ".kettle":
			if entry.IsDir() {
				listed.hidden = append(listed.hidden, name)
				return fs.SkipDir
			}
		case entry.Type()&fs.ModeSymlink != 0:
			info, err := fs.Stat(files, name)
			if err != nil {
				listed.closed = append(listed.closed, diag.Problemf(diag.Position{File: name}, "the link is not followed: it is broken, absolute, or leads out of the package"))
			} else if info.Mode().IsRegular() {
				listed.add(name)
			}
		case entry.Type().IsRegular():
			listed.add(name)
		}
		return nil
	})
	return listed, err
}

func isWanted(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	switch {
	case isKettleProperties(name), isDataSources(name):
		return true
	case strings.Contains("/"+name, "/.kettle/"):
		return strings.EqualFold(path.Base(name), "shared.xml")
	}
	return slices.Contains([]string{".ktr", ".kjb", ".kdb", ".xml"}, extension) || isHop(name)
}

func isKettleProperties(name string) bool {
	return strings.EqualFold(path.Base(name), "kettle.properties")
}

func isDataSources(name string) bool { return strings.EqualFold(path.Base(name), "jdbc.properties") }

// isHop reports whether a file is a pipeline or a workflow of Apache Hop, which grew out of Kettle.
func isHop(name string) bool {
	return strings.EqualFold(path.Ext(name), ".hpl") || strings.EqualFold(path.Ext(name), ".hwf")
}

func hopProblem(name string) *diag.Problem {
	return diag.Problemf(diag.Position{File: name}, "Apache Hop's pipelines and workflows are not read: give the .ktr or .kjb that this one was imported from")
}

func readSource(files fs.FS, name string) source {
	if isHop(name) {
		return source{path: name, problem: hopProblem(name)}
	}
	file, err := files.Open(name)
	if err != nil {
		return failedSource(name, nil, cannotRead(name, err))
	}
	defer func() { _ = file.Close() }()
	if isKettleProperties(name) || isDataSources(name) {
		values, problem := parseProperties(name, file, charmap.ISO8859_1)
		return source{path: name, properties: values, problem: problem}
	}
	var reader io.Reader = file
	if !isProgram(name) && !strings.EqualFold(path.Ext(name), ".kdb") {
		buffered := bufio.NewReaderSize(file, sniffLength)
		head, _ := buffered.Peek(sniffLength)
		if text, _ := decode(head); !slices.Contains(kettleRoots, rootName(text)) {
			return source{path: name}
		}
		reader = buffered
	}
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	data, err := readAll(reader, size)
	if err != nil {
		return failedSource(name, data, cannotRead(name, err))
	}
	return parseSource(name, data)
}

// isProgram reports whether a file's extension promises a transformation or a job.
func isProgram(name string) bool {
	return strings.EqualFold(path.Ext(name), ".ktr") || strings.EqualFold(path.Ext(name), ".kjb")
}

func parseSource(name string, data []byte) source {
	text, err := decode(data)
	if err != nil {
		return failedSource(name, text, cannotRead(name, err))
	}
	doc, problem := parseDocument(name, text)
	if problem != nil {
		return failedSource(name, text, problem)
	}
	if isProgram(name) && (doc.root.Name == "pipeline" || doc.root.Name == "workflow") {
		return failedSource(name, nil, hopProblem(name))
	}
	if isProgram(name) && !slices.Contains([]string{"transformation", "job", "repository"}, strings.ToLower(doc.root.Name)) {
		return failedSource(name, nil, diag.Problemf(diag.Position{File: name, Line: doc.root.Line}, "the root element is neither <transformation> nor <job>"))
	}
	return source{path: name, doc: doc}
}

// failedSource gives an unreadable file for what may be a transformation, a job or an export, and else just the problem.
func failedSource(name string, text []byte, problem *diag.Problem) source {
	if isProgram(name) || slices.Contains([]string{"transformation", "job", "repository"}, rootName(text)) {
		return source{path: name, unreadable: unreadableFile(name, text, problem)}
	}
	return source{path: name, problem: problem}
}

// readAll reads up to the limit on a file's size, with room for the expected size. With an error it gives the start of what it read.
func readAll(file io.Reader, expected int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, min(expected, maxFileSize)+bytes.MinRead))
	_, err := buffer.ReadFrom(io.LimitReader(file, maxFileSize+1))
	data := buffer.Bytes()
	if len(data) > maxFileSize {
		return data[:sniffLength], fmt.Errorf("it is larger than %d MB", maxFileSize>>20)
	}
	return data, err
}

// cannotRead leaves out the path that the system gives, which depends on the machine.
func cannotRead(name string, err error) *diag.Problem {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return diag.Problemf(diag.Position{File: name}, "cannot be read: %v", err)
}
