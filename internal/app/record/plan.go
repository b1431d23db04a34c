package record

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// A plan is a change to one decision that has been checked, and is not stored yet.
type plan struct {
	id    string
	items []pending.Item
	// replaced leave the queue once items are in it.
	replaced []pending.Item
	where    string
	advice   []string
}

// changeEach changes several decisions or, if any is refused, none.
func changeEach(ctx context.Context, r *session.Repo, ids []string, change func(context.Context, *session.Session, current) (plan, error)) ([]Result, error) {
	if len(ids) == 0 {
		return nil, errors.New(`no id given: "git why log" lists them`)
	}
	return session.Write(ctx, r, func(s *session.Session) ([]Result, error) {
		var plans []plan
		for _, id := range ids {
			old, err := lookUp(ctx, s, id)
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(plans, func(p plan) bool { return p.id == old.ID }) {
				continue
			}
			p, err := change(ctx, s, old)
			if err != nil {
				return nil, err
			}
			p.id = old.ID
			plans = append(plans, p)
		}
		return storeAll(ctx, s, plans)
	})
}

func storeAll(ctx context.Context, s *session.Session, plans []plan) (results []Result, err error) {
	for _, p := range plans {
		result, err := p.store(ctx, s)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}

func (p plan) store(ctx context.Context, s *session.Session) (Result, error) {
	if err := carry.Replace(ctx, s, p.replaced, p.items); err != nil {
		return Result{}, err
	}
	result, err := report(ctx, s, p.id, p.where)
	result.Advice = append(p.advice, result.Advice...)
	return result, err
}

// announceSupersession has the next commit's message repeat a decision that ends
// another and goes into notes alone. Else a clone without notes would revive that one.
func (p *plan) announceSupersession(s *session.Session) {
	isWaiting := func(it pending.Item) bool { return it.Commit == "" && !it.Travels() }
	last := p.items[len(p.items)-1]
	if len(last.Record.Supersedes) == 0 || slices.ContainsFunc(p.items, isWaiting) || s.Settings.Trailers == settings.TrailersOff {
		return
	}
	p.items = append(p.items, s.NewItem(last.Record).AsPassenger())
	p.where += " The next commit will repeat it, so that a clone without notes knows what it supersedes."
}
