package sources

import (
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/peers"
)

// lore reads the trailers of CommitLore and Lore, which share one grammar, and
// CommitLore's notes.
type lore struct{}

func (lore) Foreign() bool { return true }

func (lore) Owns(ref string) bool { return ref == "refs/notes/commitlore" }

func (lore) Skips(context.Context, *history.Reader, history.Refs, string) (bool, error) {
	return false, nil
}

func (s lore) Read(c history.Commit, note string) (found Found) {
	found.Message.Records = once(s, peers.FromMessage(c.Message))
	if note != "" {
		found.Note.Records = once(s, peers.FromNote(note, c.Subject(), c.Body()))
	}
	return found
}

func (lore) Join(older, newer decision.Record) decision.Record { return peers.Join(older, newer) }
