package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/record/rank"
	"github.com/gitwhy/git-why/internal/record/wordindex"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// FoundCommit is a commit, with the sentence of its message that matched best.
type FoundCommit struct {
	story.Commit
	// Match is empty if only the subject or the change matched.
	Match string
}

// A scored commit is a hit that has been read.
type scored struct {
	history.Commit
	score float64
	// merge has the words that matched, if it is set.
	merge *history.Commit
}

// findCommits returns the best commits, other than those that skip accepts.
func findCommits(ctx context.Context, s *snapshot.Snapshot, words *wordindex.Index, question string, limit int, skip func(id string) bool) ([]FoundCommit, error) {
	const spare = 40
	terms := rank.Terms(question)
	ask := func() wordindex.Results {
		return words.Search(terms, limit+spare, func(id string) bool { return s.Index.Reaches(id) && !skip(id) })
	}
	results := ask()
	if words.Damaged() {
		if err := rebuild(ctx, s.Session, words); err != nil {
			return nil, err
		}
		results = ask()
	}
	hits, err := read(ctx, s, results.Hits)
	if err != nil {
		return nil, err
	}
	hits = foldMerges(s, withPhrases(hits, rank.ParsePhrases(question)))
	slices.SortStableFunc(hits, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), s.Index.CompareAge(b.ID, a.ID)) })
	teller := story.NewTeller(s, s.NewTracer())
	var found []FoundCommit
	for _, h := range hits[:min(len(hits), limit)] {
		if h.score < hits[0].score/3 {
			break
		}
		c, err := teller.QuoteOnce(ctx, h.ID, story.Medium)
		if err != nil {
			return nil, err
		}
		found = append(found, FoundCommit{c, h.bestSentence(results.Rarity)})
	}
	return found, nil
}

// read scores each hit anew, by whether it is likely to say why.
func read(ctx context.Context, s *snapshot.Snapshot, hits []wordindex.Hit) ([]scored, error) {
	commits, err := s.Reader.Present(ctx, lists.Map(hits, func(h wordindex.Hit) string { return h.ID }))
	scores := map[string]float64{}
	for _, h := range hits {
		scores[h.ID] = h.Score
	}
	return lists.Map(commits, func(c history.Commit) scored { return scored{Commit: c, score: scores[c.ID] * promise(c)} }), err
}

// promise favours a commit that settles an issue, since a question is often about what one reported.
func promise(c history.Commit) float64 {
	if message.ClosesIssue(c.Message) {
		return 1.25
	}
	return 1
}

// withPhrases keeps the hits whose messages have the phrases, unless none does.
func withPhrases(hits []scored, phrases rank.Phrases) []scored {
	if len(phrases) == 0 {
		return hits
	}
	quoting := lists.Filter(hits, func(h scored) bool { return phrases.AreIn(h.Message) })
	if len(quoting) == 0 {
		return hits
	}
	return quoting
}

// foldMerges lets the best commit that a merge brought in stand for it.
func foldMerges(s *snapshot.Snapshot, hits []scored) []scored {
	var kept, merges []scored
	for _, h := range hits {
		if h.IsMerge() {
			merges = append(merges, h)
		} else {
			kept = append(kept, h)
		}
	}
	for _, merge := range merges {
		at := slices.IndexFunc(kept, func(h scored) bool { return !h.IsMerge() && s.Index.Merged(merge.ID, h.ID) })
		if at < 0 {
			merge.score *= 0.85 // it is the less exact answer
			kept = append(kept, merge)
		} else if merge.score > kept[at].score {
			kept[at].score, kept[at].merge = merge.score, &merge.Commit
		}
	}
	return kept
}
