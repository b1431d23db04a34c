package relevant

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/brief"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/fence"
)

// A candidate is a decision in force about a file that was read.
type candidate struct {
	*index.Entry
	// paths are those of the files that it is about.
	paths []string
	// read weighs its lines among those that were read.
	read int
	// elsewhere is set if it is about particular lines, of which none was read.
	elsewhere bool
}

// ToReads returns the decisions of the lines that were read, and the titles of the
// other decisions of those files. The paths lead from the root.
func (c Chooser) ToReads(ctx context.Context, reads []agent.Reading) (ledger.Message, error) {
	const mostFull, mostTitles = 12, 8
	candidates, err := c.candidates(ctx, reads)
	if err != nil {
		return ledger.Message{}, err
	}
	fresh := c.unanswered(reads)
	if len(fresh) > 0 {
		// Other lines are another question, whose room is not for what is known.
		candidates = slices.DeleteFunc(candidates, func(k *candidate) bool { return k.read > 0 && slices.Contains(c.Told.Delivered, k.ID) })
	}
	decisions, err := c.present(ctx, candidates[:min(len(candidates), mostFull+mostTitles)])
	if err != nil {
		return ledger.Message{}, err
	}
	var direct, others []decision.Decision
	for i, d := range decisions {
		if candidates[i].elsewhere || d.Stale {
			others = append(others, d)
		} else {
			direct = append(direct, d)
		}
	}
	m := c.layOut(direct, others, len(candidates))
	if len(candidates) > 0 {
		m.Answered = fresh
	}
	return m, nil
}

func (c Chooser) unanswered(reads []agent.Reading) []string {
	keys := lists.Map(reads, func(r agent.Reading) string { return fmt.Sprintf("%s:%d-%d", r.Path, r.First, r.Last) })
	return slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(c.Told.Answered, key) })
}

// layOut tells of direct in full as far as that fits, and of the rest by title.
func (c Chooser) layOut(direct, others []decision.Decision, total int) ledger.Message {
	const titlesHeading = "By title; `git why show ID` has the reasons:\n"
	leftOut := func(n int) string { return fmt.Sprintf("%d more left out; see `git why brief PATH`.\n", n) }
	caveat := brief.Unchecked(c.Snapshot, direct)
	room := c.within(caveat, titlesHeading, leftOut(total))
	texts := fence.Share(direct, room)
	if len(texts) < total {
		// The titles may take up to a quarter of the room.
		wanted := size(fence.Titles(slices.Concat(direct[len(texts):], others), room))
		texts = fence.Share(direct, room-min(room/4, wanted))
	}
	others = slices.Concat(direct[len(texts):], others)
	titles := fence.Titles(others, room-size(texts))

	var m ledger.Message
	var body, named string
	body, m.Delivered = untold(direct, texts, c.Told.Delivered)
	if named, m.Named = untold(others, titles, c.Told.Delivered, c.Told.Named); named != "" {
		body += titlesHeading + named
	}
	if body == "" {
		return m
	}
	if rest := total - len(texts) - len(titles); rest > 0 {
		body += leftOut(rest)
	}
	m.Text = fence.Wrap(caveat + body)
	return m
}

func size(texts []string) int { return len(strings.Join(texts, "")) }

// present names, of a decision's files, only those that were read, if it has lines there.
func (c Chooser) present(ctx context.Context, candidates []*candidate) ([]decision.Decision, error) {
	decisions, err := c.PresentAll(ctx, lists.Map(candidates, func(k *candidate) *index.Entry { return k.Entry }))
	for i := range decisions {
		if paths := candidates[i].paths; len(paths) > 0 {
			decisions[i].Files = paths
		} else {
			decisions[i].Files = slices.DeleteFunc(decisions[i].Files, compare.IsGenerated)
		}
	}
	return decisions, err
}

// candidates returns the best first: those with lines that were read, then those
// that are about a whole file or folder.
func (c Chooser) candidates(ctx context.Context, reads []agent.Reading) ([]*candidate, error) {
	paths := lists.Unique(lists.Map(reads, func(r agent.Reading) string { return r.Path }))
	refs, err := c.About(ctx, paths...)
	refs = c.InForce(refs)
	if err != nil || len(refs) == 0 {
		return nil, err
	}
	byID := map[string]*candidate{}
	var all []*candidate
	for _, e := range c.Entries(refs) {
		// Another tool's record is about what its commit wrote, and never about a file as such.
		byID[e.ID] = &candidate{Entry: e, elsewhere: e.Source != "" && c.Lines().Complete()}
		all = append(all, byID[e.ID])
	}
	for _, r := range reads {
		if err := c.weigh(ctx, r, byID); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Or(a.class()-b.class(), b.read-a.read)
	})
	return all, nil
}

// weigh adds what one reading shows of each candidate. A line counts most for the
// last decision about it.
func (c Chooser) weigh(ctx context.Context, r agent.Reading, byID map[string]*candidate) error {
	const latestWeight = 4
	path, err := c.LinkTarget(r.Path, "")
	if err != nil {
		return err
	}
	blob, _ := c.Index.Files.WorkTree(path)
	hits, err := c.Cover(ctx, path, compare.NewFile(path, blob).Lines)
	for line, onLine := range hits {
		for i, h := range onLine {
			k := byID[h.Entry.ID]
			if k == nil || h.Broad || !h.Stands() || h.Certainty == anchor.Unsure {
				continue
			}
			k.paths = lists.AddOnce(k.paths, path)
			if r.Has(line) && i == 0 {
				k.read += latestWeight
			} else if r.Has(line) {
				k.read++
			}
			k.elsewhere = k.read == 0
		}
	}
	return err
}

// class puts first what was read, and of that what rejects or constrains something.
func (k *candidate) class() int {
	switch {
	case k.elsewhere && len(k.paths) == 0:
		return 3
	case k.elsewhere:
		return 2
	case len(k.Rejected)+len(k.Constraints) == 0:
		return 1
	}
	return 0
}
