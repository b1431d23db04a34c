package transport

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/notes"
)

// Publish adds to the remote's notes what the local tip says about commits
// that the remote has, and returns the number of notes that this changed. Its
// commit is built on the remote's tip alone, so that the history of the local
// notes, which speaks of unpushed work, stays here. It never forces.
func (r Remote) Publish(ctx context.Context, store *notes.Store, local string, state State) (int, error) {
	const maxTries, maxRefusals = 12, 3
	for tries, refusals := 1, 0; ; tries++ {
		commits, err := store.Changed(state.Notes, local)
		if err != nil {
			return 0, err
		}
		additions, err := r.Unpublished(ctx, store, commits, local, state)
		if len(additions) == 0 {
			return 0, err
		}
		refused := r.push(ctx, store, state.Notes, additions)
		if refused == nil {
			return len(additions), nil
		}
		time.Sleep(rand.N(time.Duration(tries) * 25 * time.Millisecond))
		before := state.Notes
		if state, err = r.Fetch(ctx); state.Notes == before {
			refusals++
		}
		if err != nil || tries == maxTries || refusals == maxRefusals {
			return 0, fmt.Errorf("%q did not take the notes, which are safe here: %w", r.Name, refused)
		}
	}
}

func (r Remote) push(ctx context.Context, store *notes.Store, onto string, additions map[string]string) error {
	tip, err := store.Add(ctx, onto, additions)
	if err != nil {
		return err
	}
	args := []string{"push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"}
	if r.Unattended {
		args = append(args, "--no-signed") // signing may ask for a passphrase
	}
	args = append(args, "--end-of-options", r.Name, tip+":"+notes.Ref)
	if r.named {
		args = append([]string{"-c", "remote." + r.Name + ".mirror=false"}, args...)
	}
	if _, err = r.run(ctx, args...); err == nil {
		_, _ = r.run(ctx, "update-ref", r.Ref, tip) // else the next fetch moves it
	}
	return err
}

// Unpublished returns the local notes on commits that say more than the
// remote's, for those commits that the remote is known to have. It needs no network.
func (r Remote) Unpublished(ctx context.Context, store *notes.Store, commits []string, local string, state State) (map[string]string, error) {
	news, err := News(store, commits, local, state.Notes)
	if len(news) == 0 {
		return nil, err
	}
	revisions, err := r.boundary(ctx, state)
	if err != nil {
		return nil, err
	}
	known, err := r.reader.Lookup(ctx, slices.Collect(maps.Keys(news))...)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(news, func(commit, _ string) bool { return known[commit].ID == "" })
	for private, err := range r.reader.Walk(ctx, nil, slices.AppendSeq(revisions, maps.Keys(news))...) {
		if err != nil {
			return nil, err
		}
		delete(news, private.ID)
	}
	return news, nil
}

// boundary lists as "^ID" the tips of the remote, now and when last fetched.
func (r Remote) boundary(ctx context.Context, state State) (revisions []string, err error) {
	for _, id := range state.tips {
		revisions = append(revisions, "^"+id)
	}
	if r.tracking == "" {
		return revisions, nil
	}
	out, err := r.reader.Git.Run(ctx, "for-each-ref", "--format=^%(objectname)", r.tracking)
	return append(revisions, strings.Fields(string(out))...), err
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
