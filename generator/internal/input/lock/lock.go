// Package lock reads and writes pentaho_sources.lock, which holds all that came from outside the repository, so that
// generation needs nothing else.
//
// A section is a field of Lock with its types in a file of their own, and a property in schema/pentaho_sources.lock.schema.json;
// a test holds the two in step. Sections are maps, which are written in order. They hold no time, host or absolute path.
package lock

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
	"gopkg.in/yaml.v3"

	"github.com/ekos-gen/ekos-gen/generator/diag"
)

// FileName is the lock's name, beside dbt_project.yml.
const FileName = "pentaho_sources.lock"

const (
	formatVersion = 1
	header        = "# Written by ekos-gen. Commit this file; do not edit it.\n"
)

// Lock is the file's sections. The zero Lock is that of a project without the file.
type Lock struct {
	// Tables holds the columns of landed tables that no DDL describes, by TableKey.
	Tables map[string]Table `yaml:"tables,omitempty"`
	// Plans holds the warehouse's verdicts, by the name of a model, snapshot or test.
	Plans map[string]Plan `yaml:"plans,omitempty"`
	// Facts holds what is true of the rows of landed tables, by TableKey.
	Facts map[string]Facts `yaml:"facts,omitempty"`
	// Drafts holds a language model's SQL, by package, file and step.
	Drafts map[string]Draft `yaml:"drafts,omitempty"`
	// Packs pins the rule packs, by their names.
	Packs map[string]Pack `yaml:"packs,omitempty"`
	// Ejected holds the tables that the user has taken over, by the names of their models.
	Ejected map[string]Ejected `yaml:"ejected,omitempty"`
	// Verified holds the gold models whose tables have matched Kettle's.
	Verified map[string]Verification `yaml:"verified,omitempty"`
	// Candidates holds the tables that may be one entity, and Identities those on which someone has decided, by their ids.
	Candidates map[string]Match `yaml:"identity_candidates,omitempty"`
	Identities map[string]Match `yaml:"identities,omitempty"`
}

type document struct {
	Version int `yaml:"version"`
	Lock    `yaml:",inline"`
}

var (
	conflictMarker = regexp.MustCompile(`(?m)^<{7} `)
	yamlError      = regexp.MustCompile(`line (\d+): (.*)`)
)

// Load reads the lock of the project in dir.
func Load(dir string) (Lock, error) {
	text, err := os.ReadFile(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(text)) == 0 {
		return Lock{}, nil
	}
	if err != nil {
		return Lock{}, err
	}
	at := diag.Position{File: FileName}
	if marker := conflictMarker.FindIndex(text); marker != nil {
		at.Line = 1 + bytes.Count(text[:marker[0]], []byte("\n"))
		return Lock{}, diag.Problemf(at, "a merge conflict starts here; keep the entries of both sides, and one of any that both have")
	}
	var file document
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	switch err := decoder.Decode(&file); {
	case file.Version > formatVersion:
		return Lock{}, diag.Problemf(at, "version %d needs a newer ekos-gen; this one reads version %d", file.Version, formatVersion)
	case err != nil:
		message := err.Error()
		if parts := yamlError.FindStringSubmatch(message); parts != nil {
			at.Line, _ = strconv.Atoi(parts[1])
			message = parts[2]
		}
		return Lock{}, diag.Problemf(at, "%s; restore the file from Git, or use the ekos-gen that wrote it", message)
	case file.Version < 1:
		return Lock{}, diag.Problemf(at, "the version is missing; restore the file from Git")
	}
	return file.Lock, nil
}

// Bytes is the file's text.
func (l Lock) Bytes() ([]byte, error) {
	out := bytes.NewBufferString(header)
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(document{formatVersion, l}), encoder.Close())
	return out.Bytes(), err
}

// Update changes the lock as it is on disk now, so that commands which run side by side keep each other's sections.
// Do slow work first: others wait while change runs. If change fails or changes nothing, the file is not touched.
func Update(dir string, change func(*Lock) error) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	turn := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("ekos-gen-%d-%.8x.update", os.Getuid(), sha256.Sum256([]byte(dir)))))
	if err := turn.Lock(); err != nil {
		return err
	}
	defer turn.Close()
	l, err := Load(dir)
	if err != nil {
		return err
	}
	before, err := l.Bytes()
	if err := errors.Join(err, change(&l)); err != nil {
		return err
	}
	after, err := l.Bytes()
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	path := filepath.Join(dir, FileName)
	if err := atomic.WriteFile(path, bytes.NewReader(after)); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}
