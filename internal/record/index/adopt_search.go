package index

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// mostPostings is how many orphans may share a line that is still looked up.
const mostPostings = 50

// searchQueue looks for orphans in the queued commits, the oldest first.
func (u *update) searchQueue(ctx context.Context) error {
	const orderSize = 8
	keys := slices.Collect(u.keys(keyUnsearched))
	s := searcher{update: u}
	for i, key := range keys {
		if u.options.Hurried && i == hurriedCommits {
			break
		}
		if commit := key[orderSize:]; u.Reaches(commit) && !slices.Contains(u.refs.Shallow, commit) {
			if err := s.search(ctx, commit, len(keys)-i <= history.Recent); err != nil {
				return err
			}
		}
		u.db.Set(keyUnsearched+key, "")
		u.state.searches++
	}
	return nil
}

type searcher struct {
	*update
	lookUps int
	// postings holds them all, once so many were looked up that this is quicker.
	postings map[string][]string
}

// search offers a commit to the orphans that it has a clue of.
func (s *searcher) search(ctx context.Context, id string, recent bool) error {
	found, err := s.reader.Present(ctx, []string{id})
	if err != nil || len(found) == 0 {
		return err
	}
	commit := found[0]
	ids := slices.Concat(s.posted(twinKey(commit)), slices.Collect(s.keys(keyClue+id+"\x00")))
	if !commit.IsMerge() {
		c, err := s.reader.ChangeOf(id)
		if err != nil {
			return err
		}
		alike, err := s.withPrintsIn(c, recent)
		if err != nil {
			return err
		}
		ids = append(ids, alike...)
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if err := s.offerEntry(ctx, id, commit); err != nil {
			return err
		}
	}
	return nil
}

// withPrintsIn returns the orphans that have a print of a line which c changes.
// Unless it is recent, only their own files and new ones are read.
func (s *searcher) withPrintsIn(c *anchor.Change, recent bool) ([]string, error) {
	prints, err := transfer.Turnover(c, func(file history.Change) bool {
		mayHaveMoved := (recent || file.Old == "") && file.Path != exportfile.Path && !s.reader.Partial
		return mayHaveMoved || s.hasPrefix(keyCluePath+file.Path+"\x00")
	})
	var ids []string
	for _, mark := range prints {
		ids = append(ids, s.posted(mark)...)
	}
	return ids, err
}

// posted returns the ids that have a clue, unless too many do.
func (s *searcher) posted(clue string) []string {
	const manyLookUps = 1000
	s.lookUps++
	if s.lookUps == manyLookUps {
		s.postings = map[string][]string{}
		for key := range s.keys(keyClue) {
			clue, id, _ := strings.Cut(key, "\x00")
			s.postings[clue] = append(s.postings[clue], id)
		}
	}
	ids := s.postings[clue]
	if s.postings == nil {
		ids = slices.Collect(s.keys(keyClue + clue + "\x00"))
	}
	if len(ids) > mostPostings {
		return nil
	}
	return ids
}

// offerEntry tries each stranded copy of id, as each may hold another part of it.
func (s *searcher) offerEntry(ctx context.Context, id string, commit history.Commit) error {
	tried := map[string]bool{}
	for {
		orphans := orphansOf(s.peek(id))
		i := slices.IndexFunc(orphans, func(o orphan) bool { return !tried[o.Commit] })
		if i < 0 {
			return nil
		}
		tried[orphans[i].Commit] = true
		if err := s.offer(ctx, orphans[i], commit); err != nil {
			return err
		}
	}
}

// isTwin reports whether commit is the orphan's own, rewritten. A script can make
// different commits alike, so no other record may speak against it.
func (s *searcher) isTwin(o orphan, commit history.Commit) bool {
	if o.clues.twin != twinKey(commit) || !commit.LooksRewritten() {
		return false
	}
	own := s.idsOn(o.Commit)
	isForeign := func(id string) bool { return !slices.Contains(own, id) }
	return !slices.ContainsFunc(slices.Concat(s.idsOn(commit.ID), s.posted(o.clues.twin)), isForeign)
}
