package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/app/session"
)

// change is what a review is about.
type change struct {
	// base is empty before the first commit, and head for the work tree.
	base, head string
	// commits lie between the two, oldest first.
	commits []string
}

func readChange(ctx context.Context, s *session.Session, typed string) (c change, err error) {
	if s.Refs.Head == "" && typed == "" {
		return c, nil
	}
	if commit, isOne := strings.CutSuffix(typed, "^!"); isOne {
		c, err = oneCommit(ctx, s, commit)
	} else {
		c, err = sinceFork(ctx, s, typed)
	}
	if err != nil {
		return c, err
	}
	c.commits, err = s.Reader.RangeIDs(ctx, c.base, cmp.Or(c.head, s.Refs.Head))
	return c, err
}

func oneCommit(ctx context.Context, s *session.Session, revision string) (c change, err error) {
	if c.head, err = s.Reader.Resolve(ctx, revision); err != nil {
		return c, err
	}
	commit, err := s.Reader.Commit(ctx, c.head)
	if len(commit.Parents) > 0 {
		c.base = commit.Parents[0]
	}
	return c, err
}

func sinceFork(ctx context.Context, s *session.Session, typed string) (c change, err error) {
	from, to, isRange := strings.Cut(strings.Replace(typed, "...", "..", 1), "..")
	if isRange {
		if c.head, err = s.Reader.Resolve(ctx, cmp.Or(to, "HEAD")); err != nil {
			return c, err
		}
	}
	others := make([]string, 1)
	if typed == "" {
		others, err = defaultTips(s)
	} else {
		others[0], err = s.Reader.Resolve(ctx, cmp.Or(from, "HEAD"))
	}
	if err != nil {
		return c, err
	}
	if c.base, err = s.Reader.MergeBase(ctx, cmp.Or(c.head, s.Refs.Head, "HEAD"), others...); c.base != "" || err != nil {
		return c, err
	}
	if len(s.Refs.Shallow) > 0 {
		return c, errors.New(`this shallow clone hides where the change begins: run "git fetch --unshallow"`)
	}
	return c, fmt.Errorf("the change has no commit in common with %q: name another base", cmp.Or(from, "the default branch"))
}

// defaultTips returns the default branch as it is here and at origin, since
// either may be ahead. A CI job's checkout often has only the latter, and then
// its only local branch is the one under review.
func defaultTips(s *session.Session) ([]string, error) {
	name, tip := s.Refs.Default()
	const origin = "refs/remotes/origin/"
	atOrigin, err := s.Reader.AllStored([]string{origin + name, origin + "main", origin + "master"})
	if err != nil {
		return nil, err
	}
	if name == "main" || name == "master" || len(s.Refs.Under("refs/remotes/")) > 0 {
		return []string{tip, cmp.Or(atOrigin[0].ID, tip)}, nil
	}
	if tip := cmp.Or(atOrigin[1].ID, atOrigin[2].ID); tip != "" {
		return []string{tip}, nil
	}
	if name == "" || len(s.Refs.Shallow) > 0 {
		return nil, errors.New(`cannot tell which branch is the default one: fetch it and name it, as in "git why review origin/trunk"`)
	}
	return []string{tip}, nil
}
