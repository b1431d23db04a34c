package transport

import (
	"context"
	"fmt"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/notes"
)

// State is what a remote holds.
type State struct {
	// Notes is the tip of its notes, if it has any.
	Notes string
	tips  []string
}

// Fetch brings the remote's notes to [Remote.Ref], and touches no other ref.
func (r Remote) Fetch(ctx context.Context) (State, error) {
	state, err := r.listRefs(ctx)
	if err != nil {
		return State{}, fmt.Errorf("cannot reach %s: %w", r, err)
	}
	had, err := history.ReadRef(ctx, r.reader.Git, r.Ref)
	switch {
	case err != nil:
	case state.Notes == "" && had != "":
		err = history.DeleteRef(ctx, r.reader.Git, r.Ref)
	case state.Notes != had:
		state.Notes, err = r.fetchOver(ctx, had)
	}
	if err != nil {
		return State{}, fmt.Errorf("cannot fetch the notes of %s: %w", r, err)
	}
	return state, r.checkCommit(state.Notes)
}

// fetchOver returns the tip that has replaced had.
func (r Remote) fetchOver(ctx context.Context, had string) (string, error) {
	failed := r.fetchNotes(ctx)
	tip, err := history.ReadRef(ctx, r.reader.Git, r.Ref)
	if failed != nil && tip == had { // else a fetch beside ours won the race
		return "", failed
	}
	return tip, err
}

// checkCommit refuses a tip that no notes can be built on. Replacing it would
// destroy whatever it is, which is for a person to decide.
func (r Remote) checkCommit(tip string) error {
	if tip == "" {
		return nil
	}
	object, err := r.reader.Objects.Read(tip, 0)
	if err != nil || object.Type == "commit" {
		return err
	}
	return fmt.Errorf(`%[1]s of %[2]s is a %[3]s, not a commit, so no notes are exchanged with it: `+
		`see "git show %.12[4]s", and if nobody needs that, delete the ref there`, notes.Ref, r, object.Type, tip)
}
