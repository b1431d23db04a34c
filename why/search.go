package why

import (
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/search"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// SearchRequest says what to look for.
type SearchRequest struct {
	// Words are a few words, or a question.
	Words string
	// Limit is the most decisions to return, by default 20, and the most commits, by default 10.
	Limit int
	// SkipStale is as in [Filter].
	SkipStale bool
	// SkipCommits saves the work of searching history, and leaves Commits empty.
	SkipCommits bool
}

// SearchResult lists the decisions that match: those in force first, and then
// the best first.
type SearchResult struct {
	Decisions []Found `json:"decisions"`
	// Omitted counts the further decisions that match.
	Omitted int `json:"omitted"`
	// Partial is set if no decision has all of the words, and these come nearest.
	Partial bool `json:"partial"`
	// Commits are those of history that match, the best first.
	Commits []FoundCommit `json:"commits"`
	// Caveat says what part of history was not searched, if any.
	Caveat string `json:"caveat"`
}

// FoundCommit is a commit with the sentence of its message that matched best.
type FoundCommit struct {
	QuotedCommit
	// Match is empty if only the subject or the change matched.
	Match string `json:"match"`
}

// Found is a decision with the fields of it that matched, the best first.
type Found struct {
	decision.Decision
	Matches []Match `json:"matches"`
}

// Match is a field in which the words stand.
type Match struct {
	// Field is "decision", "because", "rejected", "constraint", or the key of a
	// detail in lower case.
	Field string `json:"field"`
	// Text is its value, cut down to the matching part if it is long.
	Text string `json:"text"`
}

// Search looks through all decisions, in force or not, and then through history. It
// is blind to case, accents, hyphens and word endings.
func (r *Repo) Search(ctx context.Context, request SearchRequest) (SearchResult, error) {
	result, err := search.Run(ctx, &r.repo, search.Request(request))
	return SearchResult{
		Decisions: lists.Map(result.Decisions, publicFound), Omitted: result.Omitted, Partial: result.Partial,
		Commits: lists.NonNil(lists.Map(result.Commits, publicFoundCommit)), Caveat: result.Caveat,
	}, err
}

func publicFoundCommit(f search.FoundCommit) FoundCommit {
	return FoundCommit{publicCommit(f.Commit), f.Match}
}

func publicFound(f search.Found) Found {
	return Found{Decision: f.Decision, Matches: lists.Map(f.Matches, func(m search.Match) Match { return Match(m) })}
}
