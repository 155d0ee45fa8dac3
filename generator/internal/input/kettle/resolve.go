package kettle

import (
	"path"
	"slices"
	"strings"
)

// Resolve finds the child of a reference whose variables are expanded, or left as written where unset. It gives nil where
// none fits, or several fit equally. A match is guessed where the reference starts from a place that is not known.
func (p *Package) Resolve(from *File, expanded Reference) (file *File, guessed bool) {
	target := slashed(expanded.String())
	if target == "" {
		return nil, false
	}
	byName := expanded.Filename == ""
	if !isProgram(target) && (byName || !strings.EqualFold(path.Ext(target), ".xml")) {
		target += expanded.Kind.extension()
	}
	candidates := p.named(expanded.Kind, target)
	if variable.MatchString(target) {
		return guess(from, candidates, knownTail(target))
	}
	if strings.HasPrefix(target, VirtualRoot+"/") {
		local, _ := p.LocalPath(target)
		return at(candidates, local, diskPath), false
	}
	if byName || from.inExport() {
		if file := inRepository(from, candidates, path.Join("/", target)); file != nil {
			return file, false
		}
	}
	if !rooted.MatchString(target) {
		// Kettle starts from its working directory, which is most often the caller's.
		if file := at(candidates, path.Join(path.Dir(from.Path), target), diskPath); file != nil {
			return file, true
		}
	}
	if from.inExport() && byName && slices.ContainsFunc(candidates, from.sameExport) {
		// An export gives every member's folder, so one in another folder is another file.
		return nil, false
	}
	return guess(from, candidates, target)
}

// Find gives the file at a path relative to the package, or an export's member by its folder and name, with or without
// the extension. It gives nil where none fits, or several fit equally.
func (p *Package) Find(entry string) *File {
	if i := slices.IndexFunc(p.Files, func(file *File) bool { return file.ID == entry }); i >= 0 {
		return p.Files[i]
	}
	entry = slashed(entry)
	for _, extension := range []string{"", Job.extension(), Transformation.extension()} {
		name := entry + extension
		for _, file := range []*File{
			at(p.Files, path.Clean(name), func(f *File) string { return f.ID }),
			at(p.Files, path.Join("/", name), memberPath),
		} {
			if file != nil {
				return file
			}
		}
	}
	return nil
}

// named lists the files of a kind whose name, on disk or in a repository, may be the last of a path.
func (p *Package) named(kind Kind, target string) []*File {
	base := fold(path.Base(knownTail(target)))
	var files []*File
	for _, file := range p.byName[base] {
		if file.Kind == kind {
			files = append(files, file)
		}
	}
	return files
}

func indexByName(files []*File) map[string][]*File {
	index := map[string][]*File{}
	for _, file := range files {
		for _, name := range slices.Compact([]string{fold(path.Base(file.ID)), fold(path.Base(repositoryPath(file)))}) {
			index[name] = append(index[name], file)
		}
	}
	return index
}

func (f *File) sameExport(other *File) bool { return f.Path == other.Path }

// inRepository finds a repository's path: in the caller's export, else on disk as a file repository lays it out, else
// among the folders and names that the files give themselves.
func inRepository(from *File, candidates []*File, target string) *File {
	if from.inExport() {
		if file := at(candidates, from.Path+"#"+target, func(f *File) string { return f.ID }); file != nil {
			return file
		}
	} else if root, ok := strings.CutSuffix(path.Join("/", path.Dir(from.Path)), strings.TrimRight(path.Join("/", from.Folder), "/")); ok {
		if file := at(candidates, path.Join(".", root, target), diskPath); file != nil {
			return file
		}
	}
	if file := at(candidates, target[1:], diskPath); file != nil {
		return file
	}
	return at(candidates, target, repositoryPath)
}

func diskPath(f *File) string {
	if f.inExport() {
		return ""
	}
	return f.Path
}

func memberPath(f *File) string {
	if !f.inExport() {
		return ""
	}
	return repositoryPath(f)
}

func repositoryPath(f *File) string { return path.Join("/", f.Folder, f.Name+f.Kind.extension()) }

// at finds the one file at a place, or else the one at that place in another letter case.
func at(files []*File, place string, placeOf func(*File) string) *File {
	if place == "" {
		return nil
	}
	var exact, folded []*File
	for _, file := range files {
		if placeOf(file) == place {
			exact = append(exact, file)
		} else if fold(placeOf(file)) == fold(place) {
			folded = append(folded, file)
		}
	}
	if len(exact) > 0 {
		return only(exact)
	}
	return only(folded)
}

func only(files []*File) *File {
	if len(files) != 1 {
		return nil
	}
	return files[0]
}

// knownTail gives what follows a path's last unset variable. One at the very start is taken for a folder, even with no
// slash after it; elsewhere it hides the whole name that it is part of.
func knownTail(target string) string {
	matches := variable.FindAllStringIndex(target, -1)
	if matches == nil {
		return target
	}
	last := matches[len(matches)-1]
	if last[0] == 0 {
		return target[last[1]:]
	}
	_, tail, _ := strings.Cut(target[last[1]:], "/")
	return tail
}

// guess finds the one file whose path shares the longest ending with the target. It never guesses that a file calls itself.
func guess(from *File, candidates []*File, target string) (*File, bool) {
	wanted := segments(target)
	var best []*File
	longest := 1
	for _, file := range candidates {
		// A file's own name counts only where no file on disk has the name.
		length := 2 * commonSuffix(wanted, segments(strings.Replace(file.ID, "#/", "/", 1)))
		if length == 0 && !file.inExport() && commonSuffix(wanted, segments(repositoryPath(file))) > 1 {
			length = 1
		}
		if length > longest {
			best, longest = nil, length
		}
		if length == longest && file != from {
			best = append(best, file)
		}
	}
	file := only(best)
	return file, file != nil
}
