package record

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/weblink"
)

// adviseOnNew tells of what in a new decision may not be as it was meant.
func adviseOnNew(ctx context.Context, s *session.Session, r decision.Record) ([]string, error) {
	advice := adviseOnLinks(r.Links)
	if len(r.Globs) == 0 {
		return advice, nil
	}
	files, err := s.Reader.WorkTreeFiles(ctx)
	for _, glob := range r.Globs {
		if !slices.ContainsFunc(files, func(file string) bool { return gitx.MatchGlob(glob, file) }) {
			advice = append(advice, fmt.Sprintf("The pattern %q matches no file so far. If it is wrong: git why edit %s --only PATH", glob, r.ID))
		}
	}
	return advice, err
}

func adviseOnLinks(links []string) (advice []string) {
	for _, link := range links {
		if !weblink.IsSafe(link) {
			advice = append(advice, fmt.Sprintf("The link %q is no plain http or https address, so it is shown as text.", link))
		}
	}
	return advice
}

func adviseOnRivals(ctx context.Context, s *snapshot.Snapshot, e *index.Entry) ([]string, error) {
	path, ids, err := s.Rivals(ctx, e)
	if len(ids) == 0 {
		return nil, err
	}
	return []string{fmt.Sprintf("It claims the same lines of %s as %s, so they cannot be told apart there. "+
		"Narrow whichever is too broad: git why edit ID --only %s", path, enumerate(ids, "and"), cquote.Shell(s.FromHere(path)+":FIRST-LAST"))}, nil
}

// offerLastCommit says how to move a decision that was taken to be about the whole project.
func offerLastCommit(ctx context.Context, s *session.Session, result Result) (Result, error) {
	head, err := s.Reader.Commit(ctx, s.Refs.Head)
	result.JustMade = &head
	result.Advice = append(result.Advice, fmt.Sprintf("If it is about the commit that you have just made, %s: git why edit %s --commit %s",
		phrase.Commit(head.ID, phrase.Subject(head.Subject())), result.Decision.ID, phrase.Short(head.ID)))
	return result, err
}
