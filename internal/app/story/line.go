package story

import (
	"cmp"
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/message"
)

// OfLine tells the story of one line.
func (t *Teller) OfLine(ctx context.Context, steps []trace.Step) (s Story, err error) {
	const mostChanges = 10
	c, err := t.classify(ctx, steps)
	if err != nil {
		return s, err
	}
	picks := slices.Concat(c.changes[:min(len(c.changes), mostChanges)], c.origin, c.doubtful[:min(len(c.doubtful), mostChanges)])
	if len(picks) > 0 {
		s.Since = since(steps[:slices.IndexFunc(steps, func(step trace.Step) bool { return step.Commit == picks[0].ID })])
	}
	s.Commits, err = t.Quote(ctx, append(picks, c.reverts...), Long, namesIn(steps)...)
	s.Caveat = cmp.Or(t.caveat(steps), doubtOf(s.Commits))
	return s, err
}

// doubtOf warns where a line first appears in a clean-up, which may have rewritten it beyond recognition.
func doubtOf(commits []Commit) string {
	if len(commits) == 0 || commits[0].Role != Added || !message.IsRoutine(commits[0].Subject) {
		return ""
	}
	return "the line first appears in what looks like a clean-up, so its reason may be older"
}

// Explaining returns the commit that explains a line. It is zero if history does not say.
func (t *Teller) Explaining(ctx context.Context, steps []trace.Step) (Pick, error) {
	c, err := t.classify(ctx, steps)
	return c.best(), err
}

// classified holds the commits of a line by what they did to it, the newest first.
type classified struct {
	// changes changed its meaning. Doubtful ones may have, on their way to something else.
	changes, doubtful []Pick
	// origin is empty if history does not reach it.
	origin, reverts []Pick
}

// best is the last change of the line's meaning, and else its origin.
func (c classified) best() Pick {
	return slices.Concat(c.changes, c.origin, c.doubtful, []Pick{{}})[0]
}

func (t *Teller) classify(ctx context.Context, steps []trace.Step) (c classified, err error) {
	for _, step := range steps {
		switch {
		case step.Commit == "":
		case step.Change == trace.Added:
			c.origin = []Pick{{step.Commit, Added}}
		case step.Change == trace.Restored:
			c.reverts, err = t.addRevert(ctx, c.reverts, step.Commit)
		case step.Change == trace.Edited && step.Edit > compare.OfMany:
			err = t.addEdit(ctx, &c, step)
		case step.Change == trace.Edited && step.Edit == compare.OfStyle:
			err = t.addRestyling(ctx, &c, step)
		}
		if err != nil {
			return c, err
		}
	}
	return c, nil
}

// addEdit takes an edit for a change of meaning, unless its commit says that it
// is routine, or is large and changes only names in the line.
func (t *Teller) addEdit(ctx context.Context, c *classified, step trace.Step) error {
	says, err := t.claimOf(ctx, step.Commit)
	if says.isRoutine || step.Edit == compare.OfNames && step.Files > compare.FewFiles {
		c.doubtful = append(c.doubtful, Pick{step.Commit, Changed})
	} else {
		c.changes = append(c.changes, Pick{step.Commit, Changed})
	}
	return err
}

// addRestyling believes a small commit that says it mends real harm, as a wider type does an overflow.
func (t *Teller) addRestyling(ctx context.Context, c *classified, step trace.Step) error {
	if isSmall := step.Files == 1 || step.Files == 2; !isSmall {
		return nil
	}
	says, err := t.claimOf(ctx, step.Commit)
	if says.mendsHarm {
		c.changes = append(c.changes, Pick{step.Commit, Changed})
	}
	return err
}

// A claim is what a commit says of itself.
type claim struct{ isRoutine, mendsHarm bool }

func (t *Teller) claimOf(ctx context.Context, id string) (claim, error) {
	if says, known := t.claims[id]; known {
		return says, nil
	}
	c, err := t.Reader.Read(ctx, id)
	t.claims[id] = claim{isRoutine: c.IsMerge() || message.IsRoutine(c.Subject()), mendsHarm: message.MendsHarm(c.Subject())}
	return t.claims[id], err
}
