package why

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/record/index"
)

// ReviewRequest names a change.
type ReviewRequest struct {
	// Range is A..B or A...B for what B did since it parted from A, or A^! for
	// one commit. A alone stands for this branch and the work tree against A,
	// and nothing for the same against the default branch.
	Range string
}

// Review says what a change decides, and how it stands to earlier decisions.
type Review struct {
	// Base and Head are the commits that were compared. Head is empty for the work tree.
	Base string `json:"base"`
	Head string `json:"head"`
	// Added are the decisions that come with the change, oldest first.
	Added []decision.Decision `json:"added"`
	// Disturbed are the decisions, still in force, whose lines it rewrites or deletes.
	Disturbed []Finding `json:"disturbed"`
	// Reproposed are the decisions in force that rejected what its new lines seem
	// to do. That is advice: it goes by words, and can be wrong.
	Reproposed []Finding `json:"reproposed"`
}

// Finding is a decision with the places where a change meets it.
type Finding struct {
	decision.Decision
	Places []Place `json:"places"`
}

// Place is a spot in the changed files.
type Place struct {
	// Path and Line are as the change leaves them. Line is 0 if the file is gone or empty.
	Path string `json:"path"`
	Line int    `json:"line"`
	// Text is the first line that was lost there, or the new line that reproposes.
	Text string `json:"text"`
	// Lost counts the lines of a disturbed decision that the file has lost.
	Lost int `json:"lost"`
	// Rejection is the option that seems to be back, and nil for a disturbed decision.
	Rejection *decision.Rejection `json:"rejection"`
}

// Review compares a change with the record. A pure move or reformat disturbs nothing.
func (r *Repo) Review(ctx context.Context, request ReviewRequest) (Review, error) {
	return in(ctx, r, func(s *session) (result Review, err error) {
		c, err := s.readChange(ctx, request.Range)
		if err != nil {
			return result, err
		}
		if c.head != "" && c.head != s.refs.Head {
			s.refs.Head, s.refs.Branch, s.past = c.head, "..past", true
		}
		err = s.ask(ctx, need{renames: true}, func() (err error) {
			s.warnOfDamage()
			result, err = s.review(ctx, c)
			return err
		})
		return result, err
	})
}

// reviewer holds what the parts of one review share.
type reviewer struct {
	*session
	change
	// own holds the ids of the decisions that the change itself carries.
	own map[string]bool
}

func (s *session) review(ctx context.Context, c change) (result Review, err error) {
	r := reviewer{session: s, change: c, own: map[string]bool{}}
	result = Review{Base: c.base, Head: c.head, Disturbed: []Finding{}, Reproposed: []Finding{}}
	if result.Added, err = s.presentAll(ctx, r.added()); err != nil || s.ix.Empty() {
		return result, err
	}
	files, err := s.readFiles(ctx, c)
	if err != nil {
		return result, err
	}
	review.Compare(files)
	if result.Disturbed, err = r.disturbed(ctx, files); err != nil {
		return result, err
	}
	result.Reproposed, err = r.reproposed(ctx, files)
	return result, err
}

// added fills in own, and returns those of them that the base does not have.
func (r *reviewer) added() (added []*index.Entry) {
	inRange := map[string]bool{"": true}
	var carried []*index.Entry
	for _, commit := range r.commits {
		inRange[commit] = true
		carried = append(carried, r.ix.OnCommit(commit)...)
	}
	for _, it := range r.queued {
		if e := r.ix.Entry(it.Record.ID); r.head == "" && !e.IsEvent() {
			carried = append(carried, e)
		}
	}
	for _, e := range carried {
		if !r.own[e.ID] && !slices.ContainsFunc(e.Copies, func(k index.Copy) bool { return !inRange[k.Commit] }) {
			added = append(added, e)
		}
		r.own[e.ID] = true
	}
	return added
}

// predates reports whether e was there before the change, and still binds.
func (r *reviewer) predates(e *index.Entry) bool {
	return !r.own[e.ID] && e.Status(r.now) == decision.Active
}
