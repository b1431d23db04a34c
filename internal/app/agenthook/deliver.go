package agenthook

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/brief"
	"github.com/gitwhy/git-why/internal/record/index"
)

// unsentText returns what the model should hear now: the brief, if that is not yet
// sent, and the decisions that it has not yet had with these files. Together they keep to
// one budget. While the index is being built they wait for a later event.
func (c *call) unsentText(ctx context.Context) (text string, err error) {
	if c.event.Muted {
		return "", nil
	}
	reader := c.state.Readers[c.listener()]
	defer func() { c.state.Readers[c.listener()] = reader }()
	paths := c.inWorkTree(slices.Concat(c.event.Edited, c.event.Read))
	if reader.Owed {
		text, err = c.openingBrief(ctx, len(paths) > 0)
		reader.Owed = errors.Is(err, index.ErrUnbuilt)
	}
	if err == nil && len(paths) > 0 {
		var more string
		more, err = c.deliver(ctx, &reader, brief.Request{Paths: paths, Budget: brief.DefaultBudget - len(text)})
		text += more
	}
	if errors.Is(err, index.ErrUnbuilt) {
		err = nil
	}
	return text, err
}

// openingBrief returns the brief, or nothing if no decision is in force.
func (c *call) openingBrief(ctx context.Context, leaveRoom bool) (string, error) {
	request := brief.Request{Budget: brief.DefaultBudget}
	if leaveRoom {
		request.Budget /= 2
	}
	b, err := brief.Compose(ctx, c.Session, request, brief.Options{Hurried: true})
	return briefText(b), err
}

// deliver returns the decisions about some files that are new to reader. Those
// of the opening brief are: it was read before the model knew what it would need.
func (c *call) deliver(ctx context.Context, reader *ledger.Reader, request brief.Request) (string, error) {
	const mostRemembered = 2000
	delivered := make(map[string]bool, len(reader.Delivered))
	for _, id := range reader.Delivered {
		delivered[id] = true
	}
	b, err := brief.Compose(ctx, c.Session, request, brief.Options{Hurried: true, PathsOnly: true, Delivered: func(id string) bool { return delivered[id] }})
	for _, d := range b.Decisions {
		reader.Delivered = append(reader.Delivered, d.ID)
	}
	reader.Delivered = reader.Delivered[max(0, len(reader.Delivered)-mostRemembered):]
	return b.Text, err
}

// briefText is empty unless the brief has something to tell.
func briefText(b brief.Brief) string {
	if len(b.Decisions)+b.Omitted == 0 {
		return ""
	}
	return b.Text
}
