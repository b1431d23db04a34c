// Package review says what a change does to the decisions in force: which it
// disturbs, which it only touches, and whose rejected options it seems to bring
// back. docs/review.md has the rules.
package review

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// Request names a change.
type Request struct {
	// Range is A..B or A...B for what B did since it parted from A, or A^! for
	// one commit. A alone stands for this branch and the work tree against A,
	// and nothing for the same against the default branch.
	Range string
}

// Result says what a change decides, and how it stands to earlier decisions.
type Result struct {
	// Base and Head are the commits that were compared. Head is empty for the work tree.
	Base string
	Head string
	// Empty is set if there is nothing between the two.
	Empty bool
	// Added are the decisions that come with the change, oldest first.
	Added []decision.Decision
	// Disturbed are the decisions, still in force, that it alters. Touched are
	// those whose lines it edits without that. Kept are those that it alters, and says still hold.
	Disturbed, Touched, Kept []Finding
	Ended                    []Ending
	// Reproposed are the decisions in force that rejected what its new lines seem
	// to do. That is advice: it goes by words, and can be wrong.
	Reproposed []Finding
	// DeletedFixes is advice too.
	DeletedFixes []DeletedFix
}

// Finding is a decision with the places where a change meets it.
type Finding struct {
	decision.Decision
	Places []Place
	// Lines holds, by path, the lines that stand where the decision's were altered.
	Lines map[string][]int
}

// Place is a spot in the changed files.
type Place struct {
	// Path and Line are as the change leaves them. Line is 0 if the file is gone or empty.
	Path string
	Line int
	// Text is the first line that was lost there, or the new line that reproposes.
	Text string
	// Lost counts the lines of a disturbed decision that the file has lost.
	Lost int
	// Rejection is the option that seems to be back, and nil for a disturbed decision.
	Rejection *decision.Rejection
}

// Run compares a change with the record. A pure move or reformat disturbs nothing.
func Run(ctx context.Context, r *session.Repo, request Request) (Result, error) {
	return session.With(ctx, r, func(s *session.Session) (Result, error) {
		c, err := readChange(ctx, s, request.Range)
		if err != nil {
			return Result{}, err
		}
		options := snapshot.Options{Need: index.AllLines, Committed: c.head != ""}
		if c.head != s.Refs.Head {
			options.Commit = c.head
		}
		return snapshot.Read(ctx, s, options, func(snap *snapshot.Snapshot) (Result, error) {
			snap.WarnOfDamage()
			return review(ctx, snap, c)
		})
	})
}

// reviewer holds what the parts of one review share.
type reviewer struct {
	*snapshot.Snapshot
	change
	patch   *compare.Patch
	inRange map[string]bool
	// carried are the records that come with the change, oldest first. Own holds the
	// ids of those that are about it.
	carried []*index.Entry
	own     map[string]bool
	// keptAt holds, by id, the last commit that keeps a decision, or "" for the work tree.
	keptAt map[string]string
	// alteredAfter holds what the rest of the change alters, by such a commit.
	alteredAfter map[string][]Finding
	// origins holds what decisions did to their files, by commit and path.
	origins map[[2]string]*compare.Comparison
	// written holds the terms that the change writes, by path.
	written map[string][]compare.Term
}

func newReviewer(s *snapshot.Snapshot, c change) *reviewer {
	r := &reviewer{
		Snapshot: s, change: c, inRange: map[string]bool{}, own: map[string]bool{},
		keptAt: map[string]string{}, alteredAfter: map[string][]Finding{},
		origins: map[[2]string]*compare.Comparison{}, written: map[string][]compare.Term{},
	}
	r.readCarried()
	return r
}

func review(ctx context.Context, s *snapshot.Snapshot, c change) (result Result, err error) {
	r := newReviewer(s, c)
	result = Result{Base: c.base, Head: c.head}
	if result.Added, err = s.PresentAll(ctx, r.added()); err != nil {
		return result, err
	}
	if result.Ended, err = r.ended(ctx); err != nil {
		return result, err
	}
	if err := r.readPatch(ctx); err != nil {
		return result, err
	}
	result.Empty = len(c.commits)+len(r.patch.Changes)+len(r.carried) == 0
	if result.DeletedFixes, err = r.deletedFixes(ctx); err != nil || s.Index.Empty() {
		return result, err
	}
	places, err := r.placesIn(ctx, r.patch.Changes)
	if err != nil {
		return result, err
	}
	if result.Disturbed, result.Touched, err = r.editedAt(ctx, places); err != nil {
		return result, err
	}
	if result.Disturbed, result.Kept, err = r.withoutKept(ctx, result.Disturbed); err != nil {
		return result, err
	}
	result.Reproposed, err = r.reproposed(ctx)
	return result, err
}

func (r *reviewer) readPatch(ctx context.Context) (err error) {
	if r.head == "" {
		r.patch, err = r.Index.Files.Uncommitted(ctx, r.base)
	} else {
		r.patch, err = r.Index.Files.Commit(r.base, r.head)
	}
	return err
}

// present makes findings of the places that some decisions have, in their order.
func (r *reviewer) present(ctx context.Context, entries []*index.Entry, places map[string][]Place) ([]Finding, error) {
	decisions, err := r.PresentAll(ctx, entries)
	return lists.Map(decisions, func(d decision.Decision) Finding { return Finding{Decision: d, Places: places[d.ID]} }), err
}

func quoted(line string) string { return textfile.Shorten(strings.TrimSpace(line), 200) }
