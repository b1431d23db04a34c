package history

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// unflushed spares git a write to the pipe for each commit.
const unflushed = "GIT_FLUSH=0"

// Walk lists the commits that "git rev-list" selects with these options and
// revisions. A revision that is missing is passed over, and never fetched.
func (r *Reader) Walk(ctx context.Context, options []string, revisions ...string) iter.Seq2[Commit, error] {
	args := slices.Concat([]string{"rev-list", "--ignore-missing", "--missing=allow-any", "--no-commit-header",
		"--encoding=UTF-8", "--format=%H %ct %at %P%n%an%n%ae%n%B%x00", "--stdin"}, options)
	return func(yield func(Commit, error) bool) {
		command := gitx.Command{Args: args, Stdin: lines(revisions), Env: []string{unflushed}}
		for piece, err := range r.Git.Stream(ctx, command, 0) {
			if err != nil {
				yield(Commit{}, err)
				return
			}
			if c, ok := parseCommit(string(piece)); ok && !yield(c, nil) {
				return
			}
		}
	}
}

// List collects what [Reader.Walk] yields, and remembers it.
func (r *Reader) List(ctx context.Context, options []string, revisions ...string) ([]Commit, error) {
	var list []Commit
	for c, err := range r.Walk(ctx, options, revisions...) {
		if err != nil {
			return nil, err
		}
		list, r.commits[c.ID] = append(list, c), c
	}
	return list, nil
}

// Recent is how many commits [Reader.Touching] lists regardless of paths.
const Recent = 100

// Touching lists commits, merges aside, that may have changed paths: the recent
// ones whatever they changed, as a file may have been renamed, and then those
// that did. They come newest first.
func (r *Reader) Touching(ctx context.Context, paths, options []string, revisions ...string) ([]Commit, error) {
	options = append([]string{"--no-merges"}, options...)
	commits, err := r.List(ctx, append(options, "--max-count="+strconv.Itoa(Recent)), revisions...)
	if len(commits) < Recent {
		return commits, err
	}
	known := IDs(commits)
	options = append(options, "--full-history")
	// A command line on Windows is short, but the input cannot hold a line end.
	if strings.ContainsAny(strings.Join(paths, ""), "\r\n") {
		options = slices.Concat(options, []string{"--"}, paths)
	} else if len(paths) > 0 {
		revisions = slices.Concat(revisions, []string{"--"}, paths)
	}
	older, err := r.List(ctx, options, revisions...)
	return append(commits, slices.DeleteFunc(older, func(c Commit) bool { return slices.Contains(known, c.ID) })...), err
}

// Lookup returns those of the commits with these full ids that exist.
func (r *Reader) Lookup(ctx context.Context, ids ...string) (map[string]Commit, error) {
	unknown := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == "" || r.commits[id].ID != "" })
	if len(unknown) > 0 {
		if _, err := r.List(ctx, []string{"--no-walk=unsorted"}, unknown...); err != nil {
			return nil, err
		}
	}
	found := make(map[string]Commit, len(ids))
	for _, id := range ids {
		if c, ok := r.commits[id]; ok {
			found[id] = c
		}
	}
	return found, nil
}

// Remember spares a later [Reader.Lookup] of c its process.
func (r *Reader) Remember(c Commit) { r.commits[c.ID] = c }

// Commit returns the commit with this full id, which is zero if it is missing.
func (r *Reader) Commit(ctx context.Context, id string) (Commit, error) {
	found, err := r.Lookup(ctx, id)
	return found[id], err
}

// ErrNoCommit means that a revision names no commit.
var ErrNoCommit = errors.New("no commit")

// Resolve returns the id of the commit that a user's revision names.
func (r *Reader) Resolve(ctx context.Context, revision string) (string, error) {
	out, err := r.Git.Run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if err == nil {
		// In a second step, because a suffix would change the meaning of ":/text".
		if object, err := r.Objects.Read(strings.TrimSpace(string(out))+"^{commit}", 0); err == nil {
			return object.ID, nil
		}
	} else if gitx.ExitCode(err) < 0 {
		return "", err
	}
	return "", fmt.Errorf("%w %q: name one as \"git log\" shows it", ErrNoCommit, revision)
}

// IsAncestor reports whether older is newer or one of its ancestors.
func (r *Reader) IsAncestor(ctx context.Context, older, newer string) (bool, error) {
	_, err := r.Git.Run(ctx, "merge-base", "--is-ancestor", older, newer)
	if gitx.ExitCode(err) == 1 {
		return false, nil
	}
	return err == nil, err
}

// Ancestors yields head and the commits behind it, as far back as they are
// wanted. If a commit is wanted, so must its children be.
func (r *Reader) Ancestors(ctx context.Context, head string, wanted func(commit string) bool) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if head == "" || !wanted(head) {
			return
		}
		first, err := r.Stored(head)
		if err != nil || !slices.ContainsFunc(first.Parents, wanted) {
			yield(head, err)
			return
		}
		// expected holds the wanted parents of what has been listed. Where clocks
		// were wrong one of them came earlier, and the listing then runs to its end.
		expected := map[string]bool{head: true}
		for line, err := range r.Git.Stream(ctx, gitx.Command{Args: []string{"rev-list", "--parents", head, "--"}}, '\n') {
			if err != nil {
				yield("", err)
				return
			}
			ids := strings.Fields(string(line))
			if !expected[ids[0]] {
				continue
			}
			delete(expected, ids[0])
			for _, parent := range slices.DeleteFunc(ids[1:], func(id string) bool { return !wanted(id) }) {
				expected[parent] = true
			}
			if !yield(ids[0], nil) || len(expected) == 0 {
				return
			}
		}
	}
}
