package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// readCarried notes the records that come with the change, in its commits or in the queue.
func (r *reviewer) readCarried() {
	for _, commit := range r.commits {
		r.inRange[commit] = true
		for _, c := range r.Index.CarriedBy(commit) {
			r.carry(c.Entry, c.Placed && !c.Kept)
			if c.Kept {
				r.keptAt[c.ID] = commit
			}
		}
	}
	if r.head == "" {
		r.readQueued()
	}
	r.carried = lists.UniqueBy(r.carried, func(e *index.Entry) string { return e.ID })
	for _, e := range r.carried {
		r.own[e.ID] = r.own[e.ID] || r.isNew(e)
	}
}

func (r *reviewer) readQueued() {
	for _, it := range r.Queued {
		r.carry(r.Index.Entry(it.Record.ID), !it.Travels() && !it.Record.Placement.Kept)
		if r.keeps(it) {
			r.keptAt[it.Record.ID] = ""
		}
	}
}

func (r *reviewer) carry(e *index.Entry, isOwn bool) {
	r.carried = append(r.carried, e)
	r.own[e.ID] = r.own[e.ID] || isOwn
}

// isNew reports whether the base does not have e.
func (r *reviewer) isNew(e *index.Entry) bool {
	return !slices.ContainsFunc(e.Copies, func(c index.Copy) bool { return c.Commit != "" && !r.inRange[c.Commit] })
}

// added returns the decisions that the change brings.
func (r *reviewer) added() []*index.Entry {
	return lists.Filter(r.carried, func(e *index.Entry) bool { return !e.IsEvent() && r.isNew(e) })
}

// predates reports whether e was there before the change, and still binds.
func (r *reviewer) predates(e *index.Entry) bool {
	return !r.own[e.ID] && e.Status(r.Now) == decision.Active
}

// Ending is an earlier decision that a change supersedes, retires or reverts.
type Ending struct {
	decision.Decision
	// By is the id of the successor or of the reverting commit, and empty for a retirement.
	By     string
	Reason string
}

// ended returns the earlier decisions that the change takes out of force.
func (r *reviewer) ended(ctx context.Context) ([]Ending, error) {
	var all []Ending
	for _, e := range r.carried {
		all = append(all, r.endedBy(e)...)
	}
	for _, commit := range r.commits {
		reverted, err := r.revertedBy(ctx, commit)
		if err != nil {
			return nil, err
		}
		all = append(all, reverted...)
	}
	return lists.UniqueBy(all, func(e Ending) string { return e.ID }), nil
}

func (r *reviewer) endedBy(e *index.Entry) (ended []Ending) {
	for _, id := range e.Targets() {
		target, err := r.Find(id)
		if err != nil || r.isNew(target) { // status tells of an id that is not known
			continue
		}
		switch d := r.Present(target); {
		case slices.Contains(d.SupersededBy, e.ID):
			ended = append(ended, Ending{Decision: d, By: e.ID, Reason: phrase.Sentences(e.Text, e.Because)})
		case e.IsEvent() && d.Status == decision.Retired:
			ended = append(ended, Ending{Decision: d, Reason: cmp.Or(e.Because, d.RetiredBecause)})
		}
	}
	return ended
}

func (r *reviewer) revertedBy(ctx context.Context, commit string) ([]Ending, error) {
	earlier := lists.Filter(r.Index.RevertedBy(commit), func(e *index.Entry) bool { return !r.isNew(e) })
	if len(earlier) == 0 {
		return nil, nil
	}
	c, err := r.Reader.Commit(ctx, commit)
	if err != nil {
		return nil, err
	}
	reason := phrase.Sentences(c.Subject(), message.Prose(c.Subject(), c.Body()))
	return lists.Map(earlier, func(e *index.Entry) Ending { return Ending{Decision: r.Present(e), By: commit, Reason: reason} }), nil
}
