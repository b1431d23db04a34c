package history

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// WorkTreeFiles lists the tracked files, and the others that git does not ignore.
// Given paths, it lists only those.
func (r *Reader) WorkTreeFiles(ctx context.Context, paths ...string) ([]string, error) {
	return r.names(ctx, append([]string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"}, paths...)...)
}

// UntrackedFiles returns those of paths that git neither tracks nor ignores.
func (r *Reader) UntrackedFiles(ctx context.Context, paths ...string) ([]string, error) {
	return r.names(ctx, append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, paths...)...)
}

// FilesIn lists the files of a commit.
func (r *Reader) FilesIn(ctx context.Context, commit string) ([]string, error) {
	return r.names(ctx, "ls-tree", "-z", "-r", "--name-only", commit)
}

// A SizedFile is a path, with the size of its file in bytes.
type SizedFile struct {
	Path string
	Size int
}

// FilesBySize lists the files under a folder of a commit, the largest first.
func (r *Reader) FilesBySize(ctx context.Context, commit, folder string) ([]SizedFile, error) {
	entries, err := r.names(ctx, "ls-tree", "-z", "-r", "--long", commit, "--", folder)
	var files []SizedFile
	for _, entry := range entries {
		about, path, _ := strings.Cut(entry, "\t")
		if size, err := strconv.Atoi(about[strings.LastIndexByte(about, ' ')+1:]); err == nil { // a submodule has none
			files = append(files, SizedFile{path, size})
		}
	}
	slices.SortStableFunc(files, func(a, b SizedFile) int { return b.Size - a.Size })
	return files, err
}

// FilesContaining lists the text files of a commit that hold text, in any letter case.
func (r *Reader) FilesContaining(ctx context.Context, commit, text string) ([]string, error) {
	paths, err := r.names(ctx, "grep", "--no-color", "--full-name", "--no-recurse-submodules", "-I", "-l", "-z", "-i", "-F", "-e", text, commit, "--")
	if gitx.ExitCode(err) == 1 {
		return nil, nil
	}
	for i, path := range paths {
		paths[i] = strings.TrimPrefix(path, commit+":")
	}
	return paths, err
}

func (r *Reader) names(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.Git.Run(ctx, args...)
	if err != nil {
		return nil, err
	}
	return splitNames(out), nil
}

// splitNames reads what git prints with -z.
func splitNames(out []byte) []string {
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 })
}

// IsTracked reports whether git's index has a path.
func IsTracked(ctx context.Context, git *gitx.Repo, path string) (bool, error) {
	out, err := git.Run(ctx, "ls-files", "--", path)
	return len(out) > 0, err
}

// IsSparse reports whether a sparse checkout leaves a tracked file out.
func IsSparse(ctx context.Context, git *gitx.Repo, path string) (bool, error) {
	out, err := git.Run(ctx, "ls-files", "-t", "--", path)
	return bytes.HasPrefix(out, []byte("S")), err
}

// SubmoduleCommit returns the commit that a revision records for the submodule
// in folder. It is empty if there is no such revision, or that has no such folder.
func SubmoduleCommit(ctx context.Context, git *gitx.Repo, revision, folder string) (string, error) {
	out, err := git.Run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+":"+folder)
	if gitx.ExitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}

// Ignored returns those of paths that git ignores and does not track.
func Ignored(ctx context.Context, git *gitx.Repo, paths []string) ([]string, error) {
	out, err := git.Do(ctx, gitx.Command{
		Args: []string{"check-ignore", "-z", "--stdin"}, Env: []string{"GIT_LITERAL_PATHSPECS=0"},
		Stdin: strings.NewReader(strings.Join(paths, "\x00")),
	})
	if gitx.ExitCode(err) == 1 {
		return nil, nil
	}
	return splitNames(out), err
}
