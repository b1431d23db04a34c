// Package search finds decisions, and then commits, by their words.
package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/rank"
	"github.com/gitwhy/git-why/internal/record/wordindex"
)

// Request says what to look for.
type Request struct {
	// Words are a few words, a question or an id. Those in quotes are a phrase.
	Words string
	// Limit is the most decisions to return, by default 20.
	Limit int
	// SkipStale is as in list.Filter.
	SkipStale bool
	// SkipCommits saves the work of searching history.
	SkipCommits bool
}

// Result lists the decisions that match: those in force first, and then
// the best first.
type Result struct {
	Decisions []Found
	// Omitted counts the further decisions that match.
	Omitted int
	// Partial is set if no decision has all of the words, and these come nearest.
	Partial bool
	// Commits has the best first. Caveat says what part of history was not searched.
	Commits []FoundCommit
	Caveat  string
}

// Found is a decision with the fields of it that matched, the best first.
type Found struct {
	decision.Decision
	Matches []Match
}

// Match is a field in which the words stand.
type Match struct {
	// Field is "decision", "because", "rejected", "constraint", or the key of a
	// detail in lower case.
	Field string
	// Text is its value, cut down to the matching part if it is long.
	Text string
}

const defaultLimit, defaultCommits, mostCommits = 20, 10, 500

// Run looks through all decisions, in force or not, blind to case, accents,
// hyphens and word endings.
func Run(ctx context.Context, r *session.Repo, request Request) (Result, error) {
	if len(rank.Words(request.Words)) == 0 {
		return Result{}, fmt.Errorf("nothing to search for in %q: give a word or a number", request.Words)
	}
	request.Limit = max(request.Limit, 0)
	return session.With(ctx, r, func(s *session.Session) (Result, error) {
		words, closeWords := startWords(ctx, s, request)
		defer closeWords()
		return snapshot.Read(ctx, s, snapshot.Options{Need: index.SomeLines}, func(snap *snapshot.Snapshot) (Result, error) {
			snap.WarnOfDamage()
			result, isByID, err := findDecisions(ctx, snap, request)
			if err != nil || isByID || request.SkipCommits {
				return result, err
			}
			err = addCommits(ctx, snap, words, request, &result)
			return result, err
		})
	})
}

// startWords brings the index of words up to date while that of the record is.
func startWords(ctx context.Context, s *session.Session, request Request) (words func() (*wordindex.Index, error), closeWords func()) {
	if request.SkipCommits {
		return nil, func() {}
	}
	words = sync.OnceValues(func() (*wordindex.Index, error) { return catchUp(ctx, s) })
	go func() { _, _ = words() }() // whoever asks for the index gets the error
	return words, func() {
		opened, _ := words()
		opened.Close()
	}
}

// addCommits leaves out the commits of the decisions that were found.
func addCommits(ctx context.Context, s *snapshot.Snapshot, openWords func() (*wordindex.Index, error), request Request, result *Result) error {
	words, err := openWords()
	if err != nil {
		return err
	}
	told := func(id string) bool {
		return slices.ContainsFunc(result.Decisions, func(d Found) bool { return slices.Contains(d.Commits, id) })
	}
	result.Commits, err = findCommits(ctx, s, words, request.Words, cmp.Or(min(request.Limit, mostCommits), defaultCommits), told)
	result.Caveat = caveat(s.Session, words)
	return err
}
