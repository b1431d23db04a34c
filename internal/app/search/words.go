package search

import (
	"context"
	"fmt"
	"time"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/record/wordindex"
)

// How long a search lets the index of words catch up, before it answers from what is there.
const forMessages, forChanges = 4 * time.Second, time.Second

func openWords(s *session.Session) *wordindex.Index {
	words := wordindex.Open(s.Private("cache", "words"), s.Reader.Fork(), s.Refs)
	words.Progress = s.Progress
	return words
}

// catchUp returns the index of words, as far as it gets in a moment. It leaves
// the rest to a job.
func catchUp(ctx context.Context, s *session.Session) (*wordindex.Index, error) {
	const nearlyDone = 10_000 // commits
	began := time.Now()
	words := openWords(s)
	if words.IsComplete() {
		return words, nil
	}
	if words.UnreadChanges() < nearlyDone && s.AwaitJob(ctx, session.JobWords, forChanges) {
		words.Close()
		words = openWords(s)
	}
	if s.JobRunning(session.JobWords) { // it will save more than this could
		return words, words.Advance(ctx, began.Add(forChanges), began)
	}
	return words, advance(ctx, s, words, began)
}

// rebuild starts a damaged index anew.
func rebuild(ctx context.Context, s *session.Session, words *wordindex.Index) error {
	words.Discard()
	return advance(ctx, s, words, time.Now())
}

func advance(ctx context.Context, s *session.Session, words *wordindex.Index, began time.Time) error {
	if err := words.Advance(ctx, began.Add(forMessages), began.Add(forChanges)); err != nil {
		return err
	}
	if words.Save(); !words.IsComplete() {
		s.StartJob(session.JobWords)
	}
	return nil
}

// BuildIndex completes the index of words. It saves now and then, so that searches gain meanwhile.
func BuildIndex(ctx context.Context, s *session.Session) error {
	words := openWords(s)
	defer words.Close()
	for turn := 15 * time.Second; !words.IsComplete(); turn *= 2 {
		deadline := time.Now().Add(turn)
		if err := words.Advance(ctx, deadline, deadline); err != nil {
			return err
		}
		if words.Damaged() {
			words.Discard()
			return nil // the next search starts anew
		}
		words.Save()
	}
	return nil
}

// caveat says what a search has not looked through.
func caveat(s *session.Session, words *wordindex.Index) string {
	switch {
	case !words.HasAllMessages():
		return fmt.Sprintf("only %d commits are indexed so far: ask again in a while", words.Commits())
	case words.UnreadChanges() > 0:
		return fmt.Sprintf("every message was searched, but the changes of %d commits are not indexed yet", words.UnreadChanges())
	case len(s.Refs.Shallow) > 0:
		return story.ShallowCaveat
	case s.Reader.Partial:
		return "this partial clone searches only the messages, as it would have to fetch the changes"
	}
	return ""
}
