package index

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// merges returns the merge that brought in each commit that has one.
func (r *repo) merges(cache string) map[string]string {
	merges := map[string]string{}
	r.with(cache, func(ix *Index) {
		for commit := range strings.FieldsSeq(r.Git("rev-list", "HEAD")) {
			if merge := ix.MergeOf(commit); merge != "" {
				merges[commit] = merge
			}
		}
	})
	return merges
}

func (r *repo) merge(commit string) string {
	r.Git("merge", "-q", "--no-ff", "-sours", commit)
	return r.Git("rev-parse", "HEAD")
}

func TestTheInnermostMergeBringsACommitIn(t *testing.T) {
	r := newRepo(t)
	r.Git("switch", "-qc", "part")
	part := r.commit()
	r.Git("switch", "-qc", "topic", "main")
	topic := r.commit()
	inner := r.merge("part")
	r.Git("switch", "-q", "main")
	r.commit()
	outer := r.merge("topic")
	equal(t, "merges", r.merges(r.cache), map[string]string{part: commitKey(inner), topic: commitKey(outer), inner: commitKey(outer)})
}

func TestMergesAfterAnyMoveEqualThoseFoundAfresh(t *testing.T) {
	for seed := range uint64(3) {
		r, random := newRepo(t), rand.New(rand.NewPCG(seed, 1))
		commits := []string{r.commit()}
		old := func() string { return commits[max(0, len(commits)-1-random.IntN(6))] }
		moves := []func(){
			func() { commits = append(commits, r.commit()) },
			func() { r.Git("reset", "-q", "--hard", old()); commits = append(commits, r.commit()) },
			func() { commits = append(commits, r.merge(old())) },
			func() { r.Git("reset", "-q", "--hard", old()) },
		}
		most := 0
		for step := range 30 {
			moves[random.IntN(len(moves))]()
			afresh := r.merges(t.TempDir())
			equal(t, fmt.Sprint("seed ", seed, ", step ", step), r.merges(r.cache), afresh)
			most = max(most, len(afresh))
		}
		if most == 0 {
			t.Errorf("seed %d merged nothing", seed)
		}
	}
}
