package relevant

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/record/bearing"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/fence"
)

const promptAdvice = "git-why: what is above may bear on this request. If it asks for something that was rejected " +
	"there, tell the user before you do it.\n"

// ToPrompt returns the few decisions that a prompt bears on, which is usually none.
func (c Chooser) ToPrompt(ctx context.Context, prompt *bearing.Ranker) (ledger.Message, error) {
	for id, gist := range c.Index.Gists(c.Now) {
		prompt.Add(id, gist)
	}
	hits := prompt.Hits(func(id string) []decision.Rejection { return c.Index.Entry(id).Rejected })
	hits = slices.DeleteFunc(hits, func(h bearing.Hit) bool { return slices.Contains(c.Told.Delivered, h.ID) })
	if len(hits) == 0 {
		return ledger.Message{}, nil
	}
	decisions, err := c.PresentAll(ctx, lists.Map(hits, func(h bearing.Hit) *index.Entry { return c.Index.Entry(h.ID) }))
	if err != nil {
		return ledger.Message{}, err
	}
	for i, h := range hits {
		d := &decisions[i]
		d.Files = slices.DeleteFunc(d.Files, compare.IsGenerated)
		if at := h.Rejection; at > 0 {
			// The first is the last to be cut.
			d.Rejected = slices.Concat(d.Rejected[at:at+1], d.Rejected[:at], d.Rejected[at+1:])
		}
	}
	body, ids := untold(decisions, fence.Share(decisions, c.within(promptAdvice)))
	if body == "" {
		return ledger.Message{}, nil
	}
	m := ledger.Message{Text: fence.Wrap(body) + promptAdvice}
	m.Delivered = ids
	return m, nil
}
