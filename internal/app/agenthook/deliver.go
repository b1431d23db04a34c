package agenthook

import (
	"context"
	"errors"
	"fmt"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/brief"
	"github.com/gitwhy/git-why/internal/app/relevant"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/bearing"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/cquote"
)

// unsentText returns what the model should hear now: the brief, if that is not yet
// sent, and what bears on this event. While the index is being built the brief waits
// for a later event, and the rest is not told.
func (c *call) unsentText(ctx context.Context) (string, error) {
	reader := c.state.Readers[c.listener()]
	d := delivery{call: c, reader: &reader}
	err := d.gather(ctx)
	c.state.Readers[c.listener()] = reader
	if errors.Is(err, index.ErrUnbuilt) {
		err = nil
	}
	if d.text != "" && !c.isHome {
		d.text = fmt.Sprintf("In the repository %s:\n%s", cquote.Quote(c.repo.Root()), d.text)
	}
	return d.text, err
}

// A delivery gathers the text of one reply.
type delivery struct {
	*call
	reader *ledger.Reader
	text   string
}

func (d *delivery) gather(ctx context.Context) error {
	if d.event.Muted {
		return d.keepForLater(ctx)
	}
	if d.reader.Owed {
		if err := d.addOpening(ctx); err != nil {
			return err
		}
	}
	d.text += d.reader.Hear(d.reader.Waiting)
	d.reader.Waiting = ledger.Message{}
	return errors.Join(d.addForPrompt(ctx), d.addForEdits(ctx), d.addForReads(ctx))
}

// keepForLater answers a prompt with the next event that can carry text.
func (d *delivery) keepForLater(ctx context.Context) (err error) {
	if d.event.Kind == agent.Prompt {
		d.reader.Waiting, err = d.forPrompt(ctx)
	}
	return err
}

func (d *delivery) addOpening(ctx context.Context) error {
	budget := brief.OpeningBudget
	if d.event.Kind == agent.Tool || d.event.Kind == agent.Prompt {
		budget /= 2 // which leaves room for what bears on the event
	}
	text, err := brief.Opening(ctx, d.Session, d.room(budget), true)
	d.reader.Owed = errors.Is(err, index.ErrUnbuilt)
	if d.Settings.Personal && !d.reader.Owed {
		text += agent.MissingInstructions(agent.Tree(d.repo.Root()))
	}
	d.text += d.reader.Hear(ledger.Message{Text: text})
	return err
}

func (d *delivery) addForPrompt(ctx context.Context) error {
	m, err := d.forPrompt(ctx)
	d.text += d.reader.Hear(m)
	return err
}

func (d *delivery) forPrompt(ctx context.Context) (ledger.Message, error) {
	prompt := bearing.NewRanker(d.event.Prompt)
	if prompt == nil {
		return ledger.Message{}, nil
	}
	return d.choose(ctx, index.SomeLines, promptRoom(d.reader.Spent), func(c relevant.Chooser) (ledger.Message, error) {
		return c.ToPrompt(ctx, prompt)
	})
}

func (d *delivery) addForEdits(ctx context.Context) error {
	if len(d.edited) == 0 {
		return nil
	}
	m, err := d.choose(ctx, index.AllLines, editRoom(d.reader.Spent), func(c relevant.Chooser) (ledger.Message, error) {
		return c.ToEdits(ctx, d.edited)
	})
	d.text += d.reader.Hear(m)
	return err
}

func (d *delivery) addForReads(ctx context.Context) error {
	var reads []agent.Reading
	for _, r := range d.event.Read {
		if path, isOwn := d.inWorkTree(r.Path); isOwn {
			reads = append(reads, agent.Reading{Path: path, Lines: r.Lines})
		}
	}
	if len(reads) == 0 {
		return nil
	}
	m, err := d.choose(ctx, index.AllLines, readRoom(d.reader.Spent), func(c relevant.Chooser) (ledger.Message, error) {
		return c.ToReads(ctx, reads)
	})
	if m.Text != "" && readRoom(d.reader.Spent+len(m.Text)) == 0 {
		m.Text += lastRead
	}
	d.text += d.reader.Hear(m)
	return err
}

// choose composes a message of at most room bytes.
func (d *delivery) choose(ctx context.Context, need index.Need, room int, compose func(relevant.Chooser) (ledger.Message, error)) (ledger.Message, error) {
	if room = d.room(room); room < leastRoom {
		return ledger.Message{}, nil
	}
	return snapshot.Read(ctx, d.Session, snapshot.Options{Need: need, Hurried: true}, func(s *snapshot.Snapshot) (ledger.Message, error) {
		return compose(relevant.Chooser{Snapshot: s, Told: d.reader.Told, Room: room})
	})
}

// room returns as much of the wanted room as this reply has left.
func (d *delivery) room(wanted int) int { return min(wanted, replyBudget/d.shares-len(d.text)) }
