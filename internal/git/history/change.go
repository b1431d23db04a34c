package history

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// Change is what a commit did to one file.
type Change struct {
	// OldPath differs from Path after a rename.
	Path, OldPath string
	// Old and New are the ids of the blobs, empty on a side with no file.
	Old, New string
}

// Changes returns what commit changed, compared with its first parent.
func (r *Reader) Changes(ctx context.Context, commit string) ([]Change, error) {
	err := r.LoadChanges(ctx, []string{commit})
	return r.changes[commit], err
}

// LoadChanges prepares [Reader.Changes] for many commits in one process.
func (r *Reader) LoadChanges(ctx context.Context, commits []string) error {
	commits = slices.DeleteFunc(slices.Clone(commits), func(id string) bool { _, known := r.changes[id]; return known })
	if len(commits) == 0 {
		return nil
	}
	for _, id := range commits {
		r.changes[id] = nil
	}
	args := append([]string{"diff-tree", "--stdin", "--root", "--diff-merges=first-parent"}, r.rawOptions()...)
	return r.readRaw(ctx, gitx.Command{Args: args, Stdin: lines(commits)}, func(commit string, c Change) {
		r.changes[commit] = append(r.changes[commit], c)
	})
}

// Renames calls found for each rename made by the commits that the options of
// "git log" select, merges aside.
func (r *Reader) Renames(ctx context.Context, options []string, found func(commit string, c Change)) error {
	args := slices.Concat([]string{"-c", "log.follow=false", "log", "--format=%H", "--no-show-signature", "--no-notes",
		"--no-color", "--no-merges", "--no-relative", "--diff-filter=R"}, r.rawOptions(), options, []string{"--"})
	return r.readRaw(ctx, gitx.Command{Args: args}, found)
}

// RenamesIn calls found for each rename made by these commits, none of them a merge.
func (r *Reader) RenamesIn(ctx context.Context, commits []string, found func(commit string, c Change)) error {
	commits = slices.DeleteFunc(slices.Clone(commits), func(id string) bool {
		changes, known := r.changes[id]
		for _, c := range changes {
			if c.OldPath != c.Path {
				found(id, c)
			}
		}
		return known
	})
	if len(commits) == 0 {
		return nil
	}
	args := append([]string{"diff-tree", "--stdin", "--diff-filter=R"}, r.rawOptions()...)
	return r.readRaw(ctx, gitx.Command{Args: args, Stdin: lines(commits)}, found)
}

// Staged returns what a commit of the index would change. In a hook, that is
// the index of the commit being made.
func (r *Reader) Staged(ctx context.Context, head string) (changes []Change, err error) {
	if head, err = r.orEmptyTree(ctx, head); err != nil {
		return nil, err
	}
	args := slices.Concat([]string{"diff-index", "--cached"}, r.rawOptions(), []string{head, "--"})
	err = r.readRaw(ctx, gitx.Command{Args: args}, func(_ string, c Change) { changes = append(changes, c) })
	return changes, err
}

func (r *Reader) rawOptions() []string {
	renames := "-M"
	if r.Partial {
		renames = "-M100%"
	}
	return []string{"-r", "--raw", "-z", "--no-abbrev", renames, "-l1000"}
}

// readRaw parses git's raw diff format, where a commit's id heads its changes.
func (r *Reader) readRaw(ctx context.Context, c gitx.Command, found func(commit string, c Change)) error {
	next, stop := iter.Pull2(r.Git.Stream(ctx, c, 0))
	defer stop()
	var failure error
	field := func() string {
		piece, err, _ := next()
		if err != nil {
			failure = err
		}
		return string(piece)
	}
	commit := ""
	for text := field(); text != ""; text = field() {
		words := strings.Fields(text)
		if len(words) != 5 {
			commit = strings.TrimSpace(text)
			continue
		}
		change := Change{OldPath: field(), Old: blobID(words[0][1:], words[2]), New: blobID(words[1], words[3])}
		if change.Path = change.OldPath; words[4][0] == 'R' {
			change.Path = field()
		}
		found(commit, change)
	}
	return failure
}

const submoduleMode = "160000"

func blobID(mode, id string) string {
	const absent = "000000"
	if mode == absent || mode == submoduleMode || strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}

// Dirty returns the files that differ from HEAD in the index or the work tree,
// with no blob ids. It does not look at the paths in except.
func Dirty(ctx context.Context, git *gitx.Repo, untracked bool, except ...string) ([]Change, error) {
	mode := "-uno"
	if untracked {
		mode = "-uall"
	}
	args := []string{"status", "--porcelain", "-z", "--renames", "--ignore-submodules=dirty", mode, "--"}
	for _, path := range except {
		args = append(args, ":(exclude,literal)"+path)
	}
	out, err := git.Do(ctx, gitx.Command{Args: args, Env: []string{"GIT_LITERAL_PATHSPECS=0"}})
	var changes []Change
	for fields := strings.Split(string(out), "\x00"); len(fields) > 1; fields = fields[1:] {
		path := strings.TrimSuffix(fields[0][3:], "/")
		change := Change{Path: path, OldPath: path}
		if strings.ContainsAny(fields[0][:2], "RC") {
			change.OldPath, fields = fields[1], fields[1:]
		}
		changes = append(changes, change)
	}
	return changes, err
}
