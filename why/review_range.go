package why

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// change is what a review is about.
type change struct {
	// base is empty before the first commit, and head for the work tree.
	base, head string
	// commits lie between the two, oldest first.
	commits []string
}

func (s *session) readChange(ctx context.Context, typed string) (c change, err error) {
	if s.refs.Head == "" && typed == "" {
		return c, nil
	}
	if commit, isOne := strings.CutSuffix(typed, "^!"); isOne {
		c, err = s.oneCommit(ctx, commit)
	} else {
		c, err = s.sinceFork(ctx, typed)
	}
	if err != nil {
		return c, err
	}
	args := []string{"rev-list", "--topo-order", "--reverse", cmp.Or(c.head, s.refs.Head)}
	if c.base != "" {
		args = append(args, "^"+c.base)
	}
	out, err := s.git.Run(ctx, append(args, "--")...)
	c.commits = strings.Fields(string(out))
	return c, err
}

func (s *session) oneCommit(ctx context.Context, revision string) (c change, err error) {
	if c.head, err = s.reader.Resolve(ctx, revision); err != nil {
		return c, err
	}
	commit, err := s.reader.Commit(ctx, c.head)
	if len(commit.Parents) > 0 {
		c.base = commit.Parents[0]
	}
	return c, err
}

func (s *session) sinceFork(ctx context.Context, typed string) (c change, err error) {
	from, to, isRange := strings.Cut(strings.Replace(typed, "...", "..", 1), "..")
	if isRange {
		if c.head, err = s.reader.Resolve(ctx, cmp.Or(to, "HEAD")); err != nil {
			return c, err
		}
	}
	others := make([]string, 1)
	if typed == "" {
		others, err = s.defaultTips()
	} else {
		others[0], err = s.reader.Resolve(ctx, cmp.Or(from, "HEAD"))
	}
	if err != nil {
		return c, err
	}
	if c.base, err = s.reader.MergeBase(ctx, cmp.Or(c.head, s.refs.Head, "HEAD"), others...); c.base != "" || err != nil {
		return c, err
	}
	if len(s.refs.Shallow) > 0 {
		return c, errors.New(`this shallow clone hides where the change begins: run "git fetch --unshallow"`)
	}
	return c, fmt.Errorf("the change has no commit in common with %q: name another base", cmp.Or(from, "the default branch"))
}

// defaultTips returns the default branch as it is here and at origin, since
// either may be ahead. A CI job's checkout often has only the latter, and then
// its only local branch is the one under review.
func (s *session) defaultTips() ([]string, error) {
	atOrigin := func(name string) string {
		object, _ := s.reader.Objects.Read("refs/remotes/origin/"+name, 0) // it need not exist
		return object.ID
	}
	name, tip := s.refs.Default()
	if name == "main" || name == "master" || len(s.refs.Under("refs/remotes/")) > 0 {
		return []string{tip, cmp.Or(atOrigin(name), tip)}, nil
	}
	if tip := cmp.Or(atOrigin("main"), atOrigin("master")); tip != "" {
		return []string{tip}, nil
	}
	if name == "" || len(s.refs.Shallow) > 0 {
		return nil, errors.New(`cannot tell which branch is the default one: fetch it and name it, as in "git why review origin/trunk"`)
	}
	return []string{tip}, nil
}
