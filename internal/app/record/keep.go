package record

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// Keep says of decisions whose lines were changed that they still hold. Each goes
// with that change too, under its own id and on the new lines.
func Keep(ctx context.Context, r *session.Repo, ids []string) ([]Result, error) {
	return changeEach(ctx, r, ids, keep)
}

func keep(ctx context.Context, s *session.Session, old current) (plan, error) {
	if err := checkKeepable(old); err != nil {
		return plan{}, err
	}
	changed, err := snapshot.Read(ctx, s, snapshot.Options{Need: index.AllLines}, func(snap *snapshot.Snapshot) (review.Changed, error) {
		return review.ChangedLines(ctx, snap, old.ID)
	})
	if err != nil {
		return plan{}, err
	}
	if !changed.Any {
		return plan{}, fmt.Errorf("nothing has changed the lines of the decision %q since it was recorded or kept: change them first", old.ID)
	}
	r := old.Record
	r.Author, r.Date = old.Recorded()
	r.Placement.Kept = true
	items, err := onWritingCommits(ctx, s, r, committedLines(changed.Files))
	if err != nil {
		return plan{}, err
	}
	if waiting := keepUncommitted(s, r, old, changed.Files); len(waiting.Claims) > 0 {
		where, err := describe(ctx, s, waiting)
		return plan{items: append(items, waiting), where: "Kept. " + where}, err
	}
	r.Files, r.Globs = nil, old.decision.Globs
	for _, path := range old.decision.Files {
		r.Files = append(r.Files, decision.File{Path: path})
	}
	p, err := keepWithNextCommit(ctx, s, r, items)
	if changed.Stale && len(items) == 0 {
		p.advice = append(p.advice, fmt.Sprintf("None of its lines is left. If others now do their work: git why edit %s --only PATH:LINES --commit HEAD", r.ID))
	}
	return p, err
}

func checkKeepable(old current) error {
	switch {
	case old.decision.Status == decision.Pending:
		return fmt.Errorf("the decision %q is not committed yet, and follows its lines as you edit them: there is nothing to keep", old.ID)
	case old.decision.Status != decision.Active:
		return fmt.Errorf("the decision %q is %s: record it anew with \"git why note\"", old.ID, old.decision.Status)
	case old.Raw != "":
		return fmt.Errorf("the decision %q was written by a newer git-why: upgrade to keep it", old.ID)
	}
	return nil
}

// keepUncommitted claims the new lines, beside those that the decision still waits for.
func keepUncommitted(s *session.Session, r decision.Record, old current, files []review.ChangedFile) pending.Item {
	it := s.NewItem(r)
	for _, f := range files {
		if len(f.Uncommitted) > 0 {
			it.Claims = append(it.Claims, pending.ClaimLines(f.Path, f.Text, f.Uncommitted))
		}
	}
	for _, earlier := range old.queued {
		it.Claims = append(it.Claims, slices.DeleteFunc(slices.Clone(earlier.Claims), func(c pending.Claim) bool { return it.HasClaim(c.Path) })...)
	}
	for _, c := range it.Claims {
		it.Record.Files = append(it.Record.Files, decision.File{Path: c.Path})
	}
	return it
}

func committedLines(files []review.ChangedFile) map[string][]int {
	lines := map[string][]int{}
	for _, f := range files {
		if len(f.Committed) > 0 {
			lines[f.CommittedPath] = append(lines[f.CommittedPath], f.Committed...)
		}
	}
	return lines
}

// keepWithNextCommit has the next message say what is so far only in notes, if anywhere.
func keepWithNextCommit(ctx context.Context, s *session.Session, r decision.Record, noted []pending.Item) (plan, error) {
	wait, err := mustWaitForCommit(ctx, s)
	if err != nil {
		return plan{}, err
	}
	var advice []string
	isOnHead := func(it pending.Item) bool { return it.Commit == s.Refs.Head }
	if !wait && !slices.ContainsFunc(noted, isOnHead) { // it is kept for all that has changed so far
		onHead := s.NewItem(anchor.Elsewhere(r))
		onHead.Commit = s.Refs.Head
		noted = append(noted, onHead)
	}
	if !wait && !s.Refs.OnDefault() {
		advice = append(advice, fmt.Sprintf(`To tell a pull request now: git commit --allow-empty -m "Keep the decision %s" && git push`, r.ID))
	}
	where := "Kept. The next commit on this branch will say so."
	if len(noted) > 0 {
		where = "Kept in the note on " + phrase.Short(noted[0].Commit) + "; the next commit will say so too."
	}
	return plan{items: append(noted, s.NewItem(r).AsPassenger()), where: where, advice: advice}, nil
}
