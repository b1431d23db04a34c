package record

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// Retire ends decisions that have no successor. Each retirement is a record of
// its own, which goes with the next commit.
func Retire(ctx context.Context, r *session.Repo, ids []string, retirement Retirement) ([]Result, error) {
	if unseen.Clean(retirement.Because) == "" {
		return nil, errors.New("the reason is empty: say why the decision no longer holds")
	}
	return changeEach(ctx, r, ids, retirement.plan)
}

func (retirement Retirement) plan(ctx context.Context, s *session.Session, old current) (plan, error) {
	if err := checkRetirable(old.decision); err != nil {
		return plan{}, err
	}
	event := decision.Record{ID: decision.NewID(), Body: decision.Body{
		Text: "Retire the decision " + old.ID, Because: retirement.Because, Retires: old.ID,
	}}
	if err := validate(&event, retirement.AllowSecret); err != nil {
		return plan{}, err
	}
	sign(ctx, s, &event, "")
	items, where, err := placeEvent(ctx, s, event)
	return plan{items: items, where: where}, err
}

func checkRetirable(d decision.Decision) error {
	switch d.Status {
	case decision.Pending:
		return fmt.Errorf("the decision %q is not committed yet: discard it with \"git why drop %s\"", d.ID, d.ID)
	case decision.Retired, decision.Reverted, decision.Superseded:
		return fmt.Errorf("the decision %q is %s already", d.ID, d.Status)
	}
	return nil
}

// placeEvent queues an event for the next commit. On a clean tree there may never
// be one, so it also goes on HEAD, unless that would speak for another branch.
func placeEvent(ctx context.Context, s *session.Session, event decision.Record) (items []pending.Item, where string, err error) {
	event.Files = []decision.File{{Path: "."}}
	queued := s.NewItem(event)
	wait, err := mustWaitForCommit(ctx, s)
	if err != nil || wait {
		return []pending.Item{queued}, "Retired here; that goes with the next commit on this branch.", err
	}
	queued.Placed = true
	onHead, err := onCommit(s, event, scope{targets: wholeProject()}, s.Refs.Head)
	return []pending.Item{onHead, queued}, "Retired in the note on " + phrase.Short(s.Refs.Head) + "; the next commit will say so too.", err
}

// mustWaitForCommit reports whether there is work to commit, or HEAD is also
// part of the default branch.
func mustWaitForCommit(ctx context.Context, s *session.Session) (bool, error) {
	dirty, err := s.Dirty(ctx, false)
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(dirty, func(c history.Change) bool { return !IsBookkeeping(c.Path) }) {
		return true, nil
	}
	_, tip := s.Refs.Default()
	if tip == "" || s.Refs.OnDefault() {
		return false, nil
	}
	return s.Reader.IsAncestor(ctx, s.Refs.Head, tip)
}

// Retirement says why a decision ends. See why.Retirement.
type Retirement struct {
	Because     string
	AllowSecret bool
}
