package why

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/notes"
)

// How long a writer waits for its turn.
const (
	hookPatience    = time.Second
	commandPatience = 15 * time.Second
)

// write runs work in a session of its own, after the other writers of this
// clone. The lock only spares them retries, and dies with its process: notes
// move by compare-and-swap and files by rename, so work also goes ahead without.
func write[T any](ctx context.Context, r *Repo, patience time.Duration, work func(*session) (T, error)) (T, error) {
	if os.MkdirAll(r.private(), 0o777) == nil {
		lock := flock.New(r.private("lock"), flock.SetPermissions(0o666))
		waiting, cancel := context.WithTimeout(ctx, patience)
		_, _ = lock.TryLockContext(waiting, 3*time.Millisecond)
		cancel()
		defer func() { _ = lock.Close() }()
	}
	return in(ctx, r, work)
}

// settle writes the notes of the pending decisions that have found their
// commits, and only then takes them off the queue. It returns those notes.
// Running it twice does no harm, so a writer may die at any point.
func (s *session) settle(ctx context.Context) (map[string]string, error) {
	outcome, err := s.catchUp(ctx)
	if err == nil && len(outcome.Notes) > 0 {
		err = s.writeNotes(ctx, outcome.Notes)
	}
	if err != nil {
		return nil, err
	}
	for _, it := range outcome.Done {
		err = errors.Join(err, s.queue.Remove(it))
	}
	for _, it := range outcome.Changed {
		err = errors.Join(err, s.queue.Put(it))
	}
	return outcome.Notes, errors.Join(err, s.queue.Unspool())
}

// writeNotes merges additions, by commit, into the notes, together with all
// that the given tips say. It first restores notes that were pruned or
// overwritten, because the backup is about to move.
func (s *session) writeNotes(ctx context.Context, additions map[string]string, tips ...string) error {
	seen, backup := s.refs.IDs[notes.Ref], s.refs.IDs[notes.BackupRef]
	lost, err := index.NeedsBackup(ctx, s.reader, s.refs)
	if err != nil {
		return err
	}
	tip, err := s.notes.Update(ctx, seen, func(tip string) (_ string, err error) {
		others := tips
		if backup != "" && (lost || tip != seen) {
			others = append([]string{backup}, tips...)
		}
		for _, other := range others {
			if tip, err = s.mergeNotes(ctx, tip, other); err != nil {
				return "", err
			}
		}
		return s.notes.Add(ctx, tip, additions)
	})
	if err == nil && tip != seen {
		s.refs.IDs[notes.Ref], s.refs.IDs[notes.BackupRef] = tip, tip
	}
	return err
}

func (s *session) mergeNotes(ctx context.Context, tip, other string) (string, error) {
	if tip == "" || tip == other {
		return other, nil
	}
	commits, err := s.notes.Changed(tip, other)
	if err != nil {
		return "", err
	}
	news, err := transport.News(s.notes, commits, other, tip)
	if err != nil {
		return "", err
	}
	return s.notes.Add(ctx, tip, news, other)
}

// fetchedTips returns the notes of every remote, as last fetched.
func (s *session) fetchedTips() (tips []string) {
	for _, ref := range s.refs.Under("refs/notes/") {
		if index.IsFetched(ref) {
			tips = append(tips, s.refs.IDs[ref])
		}
	}
	return tips
}

// rereadRefs is for after git has fetched or pushed.
func (s *session) rereadRefs(ctx context.Context) error {
	refs, err := history.ReadRefs(ctx, s.git)
	if err == nil {
		s.refs = refs
	}
	return err
}
