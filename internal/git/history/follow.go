package history

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// A Follower asks about the history of single paths. It remembers nothing, so it
// is safe for concurrent use.
type Follower struct {
	Git *gitx.Repo
	// Env can lead git to a commit-graph with changed-path filters.
	Env []string
}

// command has git print each commit as soon as it has it.
func (f Follower) command(args ...string) gitx.Command {
	return gitx.Command{Args: args, Env: append([]string{"GIT_FLUSH=1"}, f.Env...)}
}

// A Revision is a commit that changed a path. Its parents are the nearest
// commits before it that did too.
type Revision struct {
	ID      string
	Time    int64
	Parents []string
}

// Revisions lists the changes to path that lead up to some commits, newest first.
func (f Follower) Revisions(ctx context.Context, path string, commits []string) iter.Seq2[Revision, error] {
	return func(yield func(Revision, error) bool) {
		command := f.command("rev-list", "--parents", "--timestamp", "--remove-empty", "--stdin", "--", path)
		command.Stdin = lines(commits)
		for line, err := range f.Git.Stream(ctx, command, '\n') {
			var r Revision
			if err == nil {
				r, err = parseRevision(string(line))
			}
			if !yield(r, err) || err != nil {
				return
			}
		}
	}
}

func parseRevision(line string) (Revision, error) {
	if words := strings.Fields(line); len(words) >= 2 {
		if time, err := strconv.ParseInt(words[0], 10, 64); err == nil {
			return Revision{ID: words[1], Time: time, Parents: words[2:]}, nil
		}
	}
	return Revision{}, fmt.Errorf("cannot read what git rev-list says: %q", line)
}

// ErrNoChange means that a path is not in a commit's history, as git simplifies that.
var ErrNoChange = errors.New("no commit changed it")

// LastChange returns the last commit up to this one that changed path.
func (f Follower) LastChange(ctx context.Context, commit, path string) (string, error) {
	out, err := f.Git.Do(ctx, f.command("rev-list", "-1", "--remove-empty", commit, "--", path))
	if err == nil && len(out) == 0 {
		err = fmt.Errorf("follow %q from %.7s: %w", path, commit, ErrNoChange)
	}
	return strings.TrimSpace(string(out)), err
}

// BeforeSubject returns the first parent of the latest change to path that has
// this subject, or "" if none of the last hundred has.
func (f Follower) BeforeSubject(ctx context.Context, subject, commit, path string) (string, error) {
	command := f.command("rev-list", "--max-count=100", "--no-commit-header", "--format=%P%x00%s", commit, "--", path)
	for line, err := range f.Git.Stream(ctx, command, '\n') {
		if err != nil {
			return "", err
		}
		if parents, title, _ := strings.Cut(string(line), "\x00"); title == subject && parents != "" {
			return strings.Fields(parents)[0], nil
		}
	}
	return "", nil
}

// Reverts returns the latest changes to path whose messages may say that they revert something.
func (f Follower) Reverts(ctx context.Context, commit, path string) ([]string, error) {
	out, err := f.Git.Do(ctx, f.command("rev-list", "--max-count=20", "--basic-regexp", "--grep=^[Rr]evert", "--grep=This reverts commit ", commit, "--", path))
	return strings.Fields(string(out)), err
}

// Reaches reports whether older is an ancestor of newer. One that lies beyond a
// shallow clone's cut-off is not.
func (f Follower) Reaches(ctx context.Context, newer, older string) (bool, error) {
	_, err := f.Git.Do(ctx, f.command("merge-base", "--is-ancestor", older, newer))
	if gitx.ExitCode(err) > 0 {
		return false, nil
	}
	return err == nil, err
}

// CountSince counts, up to most, the commits that HEAD has and tip lacks. Tip may
// be empty or missing.
func (f Follower) CountSince(ctx context.Context, tip string, most int) (int, error) {
	args := []string{"rev-list", "--count", "--max-count=" + strconv.Itoa(most), "--ignore-missing", "HEAD"}
	if tip != "" {
		args = append(args, "^"+tip)
	}
	out, err := f.Git.Do(ctx, f.command(append(args, "--")...))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(out)))
}

// WriteFilters adds the history of tip to the commit-graph, with changed-path filters.
func (f Follower) WriteFilters(ctx context.Context, tip string) error {
	command := f.command("commit-graph", "write", "--stdin-commits", "--append", "--changed-paths", "--no-progress")
	command.Stdin = lines([]string{tip})
	_, err := f.Git.Do(ctx, command)
	return err
}
