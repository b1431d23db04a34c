package lsp

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

const mostFound = 30

type searchParams struct{ Query string }

// search lists the decisions, and then the commits, that match in any repository.
// Without a word to look for it lists the newest decisions.
func (s *session) search(ctx context.Context, params searchParams) ([]item, error) {
	return s.searchAll(ctx, why.SearchRequest{Words: params.Query, Limit: mostFound}), nil
}

// workspaceSymbols leaves out the decisions that have no file to go to.
func (s *session) workspaceSymbols(ctx context.Context, params searchParams) ([]symbol, error) {
	found := s.searchAll(ctx, why.SearchRequest{Words: params.Query, Limit: mostFound, SkipCommits: true})
	found = lists.Filter(found, func(it item) bool { return it.file != "" })
	return lists.NonNil(lists.Map(found, func(it item) symbol { return it.symbol(it.file) })), nil
}

// searchAll lets the repositories take turns, since their scores cannot be compared.
// One that fails costs only its own part.
func (s *session) searchAll(ctx context.Context, request why.SearchRequest) []item {
	var decisions, commits [][]item
	var remarks []item
	for _, repo := range s.repositories(ctx) {
		result, err := searchIn(ctx, repo, request)
		var located []item
		if err == nil {
			located, err = s.locateAll(ctx, repo, result.Decisions)
		}
		switch {
		case err != nil:
			remarks = append(remarks, remarkItem(repo, filepath.Base(repo.Root())+" was not searched: "+err.Error()))
		case result.Caveat != "":
			remarks = append(remarks, remarkItem(repo, phrase.Caveat(result.Caveat)))
		}
		decisions = append(decisions, located)
		commits = append(commits, lists.Map(result.Commits, func(c why.FoundCommit) item { return commitItem(repo, c) }))
	}
	return lists.NonNil(slices.Concat(inTurns(decisions), inTurns(commits), remarks))
}

func searchIn(ctx context.Context, repo *why.Repo, request why.SearchRequest) (result why.SearchResult, err error) {
	if source.HasWord(request.Words) {
		return repo.Search(ctx, request)
	}
	for d, err := range repo.Log(ctx, why.Filter{}) {
		if err != nil || len(result.Decisions) == request.Limit {
			return result, err
		}
		result.Decisions = append(result.Decisions, why.Found{Decision: d})
	}
	return result, nil
}

func (s *session) locateAll(ctx context.Context, repo *why.Repo, found []why.Found) ([]item, error) {
	locations, err := repo.Locate(ctx, why.LocateRequest{IDs: lists.Map(found, func(f why.Found) string { return f.ID })})
	if err != nil {
		return nil, err
	}
	items := make([]item, len(found))
	for i, f := range found {
		items[i] = foundItem(repo, f)
		if spots := locations[i].Spots; len(spots) > 0 {
			items[i].leadTo(s.asOpened(filepath.Join(repo.Root(), spots[0].Path)), spots[0])
		}
	}
	return items, nil
}

// foundItem shows the field that matched best, where that is not the title.
func foundItem(repo *why.Repo, f why.Found) item {
	it := decisionItem(repo, f.Decision)
	at := slices.IndexFunc(f.Matches, func(m why.Match) bool { return m.Field != "decision" })
	if at >= 0 {
		it.Detail = detail(phrase.Capitalize(f.Matches[at].Field) + ": " + f.Matches[at].Text)
	}
	return it
}

func (it *item) leadTo(path string, spot why.Spot) {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return
	}
	it.file = fileURI(path)
	if spot.Line > 0 {
		it.Location = &location{it.file, span{position{Line: spot.Line - 1}, position{Line: spot.EndLine}}}
	}
}

func inTurns(all [][]item) (mixed []item) {
	for rank := range mostFound {
		for _, items := range all {
			if rank < len(items) {
				mixed = append(mixed, items[rank])
			}
		}
	}
	return mixed
}
