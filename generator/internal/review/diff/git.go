package diff

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

func git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	out, err := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs", "-C", dir}, args...)...).Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("git: %s", strings.TrimPrefix(strings.TrimSpace(string(failed.Stderr)), "fatal: "))
	}
	return out, err
}

// inRepository finds a location's repository, and checks that its revision has it. Like Git, it also takes a path that
// starts from the top of the repository.
func (w Workspace) inRepository(ctx context.Context, at location) (top string, found location, err error) {
	if strings.HasPrefix(at.Revision, "-") {
		return "", at, fmt.Errorf("%q is no revision", at.Revision)
	}
	dir := at.Path
	for info, err := os.Stat(dir); (err != nil || !info.IsDir()) && dir != filepath.Dir(dir); info, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	out, err := git(ctx, dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", at, err
	}
	top = absolute(strings.TrimSpace(string(out)))
	if _, err := git(ctx, top, "rev-parse", "--verify", "--quiet", at.Revision+"^{tree}"); err != nil {
		return "", at, fmt.Errorf("the repository has no revision %q", at.Revision)
	}
	candidates := []string{at.Path}
	if relative, isBelow := inside(w.Dir, at.Path); isBelow && !w.Confined {
		candidates = append(candidates, filepath.Join(top, relative))
	}
	for _, candidate := range candidates {
		if _, err := git(ctx, top, "cat-file", "-e", object(top, at.Revision, candidate)); err == nil {
			at.Path = candidate
			return top, at, nil
		}
	}
	return "", at, fmt.Errorf("the revision %s has no %s", at.Revision, w.shown("", at.Path))
}

func object(top, revision, path string) string {
	relative, _ := inside(top, path)
	if relative == "." {
		return revision + "^{tree}"
	}
	return revision + ":" + filepath.ToSlash(relative)
}

// kettleReads are the extensions of the files that a package's steps may be made from.
var kettleReads = []string{".ktr", ".kjb", ".kdb", ".xml", ".properties", ".sql"}

// checkOut copies what a revision has under a path to the same place in another folder.
func checkOut(ctx context.Context, top, revision, under, to string) error {
	relative, _ := inside(top, under)
	archive, err := git(ctx, top, "archive", "--format=tar", revision, "--", filepath.ToSlash(relative))
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(to)
	if err != nil {
		return err
	}
	defer root.Close()
	for files := tar.NewReader(bytes.NewReader(archive)); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if header.Typeflag == tar.TypeReg && slices.Contains(kettleReads, strings.ToLower(path.Ext(header.Name))) {
			content, err := io.ReadAll(files)
			if err := cmp.Or(err, root.MkdirAll(path.Dir(header.Name), 0o700), root.WriteFile(header.Name, content, 0o600)); err != nil {
				return err
			}
		}
	}
}
