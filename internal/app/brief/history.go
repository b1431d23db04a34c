package brief

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/text/fence"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// quoteHistory returns the best of what history says of some paths, and its text
// of at most room bytes.
func quoteHistory(ctx context.Context, s *snapshot.Snapshot, paths []string, room int) (quoted []story.Commit, text string, err error) {
	const leastRoom = 200
	if room < leastRoom {
		return nil, "", nil
	}
	if s.Reader.Partial {
		return nil, "History is not quoted, since this partial clone would have to fetch it.\n", nil
	}
	commits, caveat, err := commitsOf(ctx, s, paths)
	var body strings.Builder
	body.WriteString(fence.HistoryTitle + ":\n")
	for _, c := range commits {
		if entry := fence.Commit(c.Quoted()); body.Len()+len(entry) <= room {
			body.WriteString(entry)
			quoted = append(quoted, c)
		}
	}
	if len(quoted) == 0 {
		body.Reset()
	}
	if caveat == story.ShallowCaveat && body.Len()+len(caveat)+2 <= room {
		body.WriteString(phrase.Caveat(caveat) + "\n")
	}
	return quoted, body.String(), err
}

// commitsOf passes over a commit that says nothing, and one whose decision speaks for it.
func commitsOf(ctx context.Context, s *snapshot.Snapshot, paths []string) (commits []story.Commit, caveat string, err error) {
	const mostPaths = 3
	tracer := s.NewTracer()
	defer s.SpeedUp(ctx, tracer)
	teller := story.NewTeller(s, tracer)
	for _, path := range paths[:min(len(paths), mostPaths)] {
		told, err := teller.OfPath(ctx, path)
		if err != nil {
			return nil, "", err
		}
		if told.Caveat != "" {
			caveat = told.Caveat
		}
		for _, c := range told.Commits {
			isListed := slices.ContainsFunc(commits, func(other story.Commit) bool { return other.ID == c.ID })
			if !isListed && len(s.Index.OnCommit(c.ID)) == 0 && (c.Quote != "" || !message.IsVague(c.Subject)) {
				commits = append(commits, c)
			}
		}
	}
	return commits, caveat, nil
}
