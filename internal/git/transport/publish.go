package transport

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"time"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/notes"
)

// Publish adds to the remote's notes what the local tip says about commits
// that the remote has, and returns the number of notes that this changed. Its
// commit is built on the remote's tip alone, so that the history of the local
// notes, which speaks of unpushed work, stays here. It never forces.
func (r Remote) Publish(ctx context.Context, store *notes.Store, local string, state State) (int, error) {
	const maxTries, maxRefusals = 12, 3
	for tries, refusals := 1, 0; ; tries++ {
		additions, err := r.publishable(ctx, store, local, state)
		if len(additions) == 0 {
			return 0, err
		}
		refused := r.push(ctx, store, state.Notes, additions)
		if refused == nil {
			return len(additions), nil
		}
		time.Sleep(rand.N(time.Duration(tries) * 25 * time.Millisecond))
		before := state.Notes
		state, err = r.Fetch(ctx)
		if state.Notes == before {
			refusals++
		}
		if err != nil || tries == maxTries || refusals == maxRefusals {
			return 0, fmt.Errorf("%s did not take the notes, which are safe here: %w", r, refused)
		}
	}
}

func (r Remote) push(ctx context.Context, store *notes.Store, onto string, additions map[string]string) error {
	tip, err := store.Add(ctx, onto, additions)
	if err != nil {
		return err
	}
	if err := r.pushNotes(ctx, tip); err != nil {
		return err
	}
	_ = history.SetRef(ctx, r.reader.Git, r.Ref, tip) // else the next fetch moves it
	return nil
}

// publishable returns the local notes that say more than the remote's, on commits that it has.
func (r Remote) publishable(ctx context.Context, store *notes.Store, local string, state State) (map[string]string, error) {
	changed, err := store.Changed(state.Notes, local)
	if err != nil {
		return nil, err
	}
	commits, err := r.hasNow(ctx, changed, state)
	if err != nil {
		return nil, err
	}
	return News(store, commits, local, state.Notes)
}

// News returns those notes of tip on commits that would add to the notes of base.
func News(store *notes.Store, commits []string, tip, base string) (map[string]string, error) {
	news, err := store.Read(commits, tip)
	if err != nil {
		return nil, err
	}
	old, err := store.Read(commits, base)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(news, func(commit, note string) bool {
		return old[commit] != "" && notes.Merge(old[commit], note) == notes.Merge(old[commit])
	})
	return news, nil
}
