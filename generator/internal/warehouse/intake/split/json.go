package split

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jsonpath"
)

// largestJSON bounds the part of a file that is held in memory at once.
const largestJSON = 64 << 20

var errJSONTooLarge = errors.New("too large")

// json reads a file twice. Kettle gives no row unless all paths find as many values, which the first reading counts.
func (s *Splitter) json(file *os.File, source *bufio.Reader) error {
	layout := s.Layout.JSON
	if s.Layout.Limit > 0 && s.taken >= s.Layout.Limit {
		return nil
	}
	start, _ := source.Peek(1) // An error comes again with the next read.
	isEmpty := len(start) == 0
	switch {
	case isEmpty && !layout.IgnoresEmpty:
		return refuse(0, "it is empty, and the step does not ignore empty files")
	case skipMark(source) != nil:
		return refuse(1, "it starts with a byte order mark, behind which Kettle finds no JSON; save it as UTF-8 without one")
	}
	var searches []search
	for i, v := range layout.Values {
		path, err := jsonpath.Parse(v.Path)
		if err != nil {
			return err
		}
		searches = append(searches, search{i, path})
	}
	counts, hasValue := make([]int, len(searches)), make([]bool, len(searches))
	read := func(from io.Reader, found func(int, *jsonValue) error) error {
		if isEmpty {
			return nil
		}
		walk := newJSONWalk(from, layout.MissingAsNull, found)
		return walk.located(file, walk.value(searches, 0))
	}
	err := read(source, func(field int, v *jsonValue) error {
		counts[field], hasValue[field] = counts[field]+1, hasValue[field] || !v.isNull()
		return nil
	})
	if err != nil {
		return err
	}
	rows := slices.Max(counts)
	for i, count := range counts {
		if count != 0 && count != rows {
			return refuse(0, "the path %s finds %d values, and %s finds %d", layout.Values[i].Path, count, layout.Values[slices.Index(counts, rows)].Path, rows)
		} else if !hasValue[i] && !layout.IgnoresMissing {
			return refuse(0, "the path %s finds no value, and the step does not ignore a missing path", layout.Values[i].Path)
		}
	}
	if rows == 0 {
		s.taken++
		return s.emit()
	}
	pairs := jsonRows{Splitter: s, counts: counts, waiting: make([][][]byte, len(counts)), keepsNulls: layout.KeepsNulls || rows == 1}
	return read(io.NewSectionReader(file, 0, math.MaxInt64), pairs.add)
}

// jsonRows pairs off the values of the fields by their positions.
type jsonRows struct {
	*Splitter
	counts     []int
	keepsNulls bool
	// waiting holds each field's values until all others have theirs. Size is their bytes.
	waiting [][][]byte
	size    int
}

func (r *jsonRows) add(field int, v *jsonValue) error {
	const overhead = 24
	if r.Layout.Limit > 0 && r.taken >= r.Layout.Limit {
		return nil
	}
	text, err := v.landed(r.Layout.JSON.Values[field].AsJSON)
	if err != nil {
		return err
	}
	if r.waiting[field], r.size = append(r.waiting[field], text), r.size+len(text)+overhead; r.size > 4*largestJSON {
		return errJSONTooLarge
	}
	for i, count := range r.counts {
		if count > 0 && len(r.waiting[i]) == 0 {
			return nil
		}
	}
	keeps := r.keepsNulls
	for i, values := range r.waiting {
		if r.row.Values[i] = nil; len(values) > 0 {
			r.row.Values[i], r.waiting[i], r.size = values[0], values[1:], r.size-len(values[0])-overhead
			keeps = keeps || values[0] != nil
		}
	}
	if !keeps {
		return nil
	}
	r.taken++
	return r.emit()
}

// search is what is left of a field's path.
type search struct {
	field int
	path  jsonpath.Path
}

// jsonWalk follows paths through a file. It holds in memory only the values in which they end, or in which they must look back.
type jsonWalk struct {
	*json.Decoder
	// allowance is what the decoder may still read for one value.
	allowance     *io.LimitedReader
	missingAsNull bool
	found         func(field int, v *jsonValue) error
}

func newJSONWalk(source io.Reader, missingAsNull bool, found func(int, *jsonValue) error) *jsonWalk {
	allowance := &io.LimitedReader{R: source}
	decoder := json.NewDecoder(allowance)
	decoder.UseNumber()
	return &jsonWalk{decoder, allowance, missingAsNull, found}
}

// streams reports whether a path can be followed through an array or an object as it goes by.
func (s search) streams() bool {
	return len(s.path) > 0 && (s.path[0].Kind == jsonpath.Member || s.path[0].Kind == jsonpath.Children)
}

// value follows some paths through the next value.
func (w *jsonWalk) value(searches []search, depth int) error {
	const deepest = 1000
	if w.allowance.N = largestJSON; depth > deepest {
		return refuse(0, "it is nested more than %d deep", deepest)
	}
	findsMany := slices.ContainsFunc(searches, func(s search) bool { return !s.path.FindsOne() })
	if len(searches) > 0 && (!findsMany || slices.ContainsFunc(searches, func(s search) bool { return !s.streams() })) {
		return w.whole(searches, depth)
	}
	token, err := w.Token()
	if err != nil || token != json.Delim('[') && token != json.Delim('{') {
		if err == nil && token == nil && depth == 0 {
			return errNullDocument
		}
		return err
	}
	isObject, seen := token == json.Delim('{'), map[string]bool{}
	for w.More() {
		var key string
		if isObject {
			if token, err = w.Token(); err != nil {
				return err
			}
			key, _ = token.(string)
		}
		var inner []search
		for _, s := range searches {
			if step := s.path[0]; step.Kind == jsonpath.Children || isObject && step.Key == key {
				inner = append(inner, search{s.field, s.path[1:]})
			}
		}
		if isObject && inner != nil {
			if seen[key] {
				return refuse(0, "an object has the key %q twice", key)
			}
			seen[key] = true
		}
		if err := w.value(inner, depth+1); err != nil {
			return err
		}
	}
	for _, s := range searches {
		if isObject && w.missingAsNull && len(s.path) == 1 && s.path[0].Kind == jsonpath.Member && !seen[s.path[0].Key] {
			if err := w.found(s.field, &jsonValue{raw: []byte("null")}); err != nil {
				return err
			}
		}
	}
	_, err = w.Token()
	return err
}

var errNullDocument = refuse(0, "it holds only null, on which Kettle fails")

// whole reads the next value into memory, and follows the paths there.
func (w *jsonWalk) whole(searches []search, depth int) error {
	var raw json.RawMessage
	if err := w.Decode(&raw); err != nil {
		return err
	}
	v := &jsonValue{raw: raw}
	if depth == 0 && v.isNull() {
		return errNullDocument
	}
	for _, s := range searches {
		if err := v.follow(s.path, w.missingAsNull, func(hit *jsonValue) error { return w.found(s.field, hit) }); err != nil {
			return err
		}
	}
	return nil
}

// located turns what is wrong with the file into a refusal with its line.
func (w *jsonWalk) located(file *os.File, err error) error {
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	refusal, isRefusal := errors.AsType[*Refusal](err)
	line := func() int { return lineAt(file, w.InputOffset()) }
	switch {
	case errors.Is(err, errJSONTooLarge), err != nil && w.allowance.N == 0:
		return refuse(line(), "the paths need more than %d MB of it at once; lead them all through one array, as in $.items[*].id", largestJSON>>20)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return refuse(0, "it is cut short, or holds no JSON")
	case isSyntax:
		return refuse(lineAt(file, w.faultOffset()), "it is not strict JSON: %v", err)
	case isRefusal:
		return refuse(line(), "%s", refusal.Reason)
	}
	return err
}

// faultOffset finds the fault in the value at which the decoder has stopped.
func (w *jsonWalk) faultOffset() int64 {
	var raw json.RawMessage
	if fault, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(w.Buffered()).Decode(&raw)); ok {
		return w.InputOffset() + fault.Offset - 1
	}
	return w.InputOffset()
}

func lineAt(file *os.File, offset int64) int {
	line, source := 1, bufio.NewReader(io.NewSectionReader(file, 0, offset))
	for {
		part, err := source.ReadSlice('\n')
		if line += bytes.Count(part, []byte("\n")); err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return line
		}
	}
}
