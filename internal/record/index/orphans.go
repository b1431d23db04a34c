package index

import (
	"context"
	"iter"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// StrandedOn returns the unreachable commits that have a note of the entry.
func (e *Entry) StrandedOn() []Copy {
	return slices.DeleteFunc(slices.Clone(e.all), func(c Copy) bool { return !c.stranded() })
}

// Orphans yields the entries of which some part has found no commit that HEAD reaches.
func (ix *Index) Orphans() iter.Seq[*Entry] { return ix.marked(keyStranded) }

// StrandedCommits lists the commits of [Entry.StrandedOn].
func (e *Entry) StrandedCommits() []string {
	return lists.Map(e.StrandedOn(), func(c Copy) string { return c.Commit })
}

// Expected returns the ids that a commit which HEAD does not reach has in its
// note, or would get as the twin of another or from git filter-repo.
func (ix *Index) Expected(c history.Commit) []string {
	ids := slices.AppendSeq(ix.idsOn(c.ID), ix.keys(keyClue+c.ID+"\x00"))
	if c.LooksRewritten() {
		ids = slices.AppendSeq(ids, ix.keys(keyClue+twinKey(c)+"\x00"))
	}
	return ids
}

// Guesses returns the wanted orphans that a commit which HEAD does not reach has by its content.
func (ix *Index) Guesses(ctx context.Context, commit string, wanted func(id string) bool) ([]string, error) {
	c, err := ix.reader.ChangeOf(commit)
	if err != nil {
		return nil, err
	}
	ids, err := (&searcher{update: &update{Index: ix}}).withPrintsIn(c, false)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if !wanted(id) {
			continue
		}
		for _, o := range orphansOf(ix.Entry(id)) {
			_, proven, err := o.provenIn(ctx, c)
			if err != nil {
				return nil, err
			}
			if proven {
				found = append(found, id)
			}
		}
	}
	return found, nil
}
