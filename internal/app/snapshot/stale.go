package snapshot

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/record/index"
)

// mostSought is for how many decisions one call searches history for lost lines,
// which takes several processes each.
const mostSought = 200

// stale returns the ids of the active decisions whose lines are all gone from
// HEAD. Most are cleared by a line that still stands. For the rest, the lines
// that they may have become are traced, so that the verdict agrees with explain.
func (s *Snapshot) stale(ctx context.Context, entries []*index.Entry) (map[string]bool, error) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *index.Entry) bool { return e.Status(s.Now) != decision.Active })
	if len(entries) == 0 || s.fates().sought > mostSought {
		return nil, nil
	}
	f := staleFinder{Snapshot: s, known: s.fates(), files: map[string]*headFile{}, suspects: map[string]*index.Entry{}}
	judged, err := f.sift(ctx, entries)
	if err == nil {
		err = f.trace(ctx)
	}
	if err != nil {
		return nil, err
	}
	for _, e := range f.suspects {
		f.known.set(e, linesGone)
	}
	stale := map[string]bool{}
	for _, e := range judged {
		stale[e.ID] = f.known.of(e) == linesGone
	}
	if !s.Index.Damaged() {
		f.known.save()
	}
	return stale, nil
}

type staleFinder struct {
	*Snapshot
	known *fates
	files map[string]*headFile
	// suspects are stale unless some of lost is found again.
	suspects map[string]*index.Entry
	lost     []lostLines
}

// sift returns the entries whose own files lack their lines, as far as the bound
// allows, and makes suspects of those that have no fate yet. A fate from
// the cache counts towards the bound, so that the cache changes no answer.
func (f *staleFinder) sift(ctx context.Context, entries []*index.Entry) (judged []*index.Entry, err error) {
	if err := f.prepare(ctx, entries); err != nil {
		return nil, err
	}
	for _, e := range entries {
		var lost []lostLines
		if f.known.of(e) == unjudged {
			if lost, err = f.examine(ctx, e); err != nil {
				return nil, err
			}
		}
		if len(lost) == 0 && f.known.of(e) <= linesStand {
			f.known.set(e, linesStand)
			continue
		}
		if f.known.sought++; f.known.sought > mostSought {
			f.Warnf("only the first %d decisions whose lines have changed are checked for being stale: ask about fewer paths", mostSought)
			break
		}
		if judged = append(judged, e); len(lost) > 0 {
			f.suspects[e.ID], f.lost = e, append(f.lost, lost...)
		}
	}
	return judged, nil
}

// prepare clears the plain cases, and reads the commits of many others at once.
func (f *staleFinder) prepare(ctx context.Context, entries []*index.Entry) error {
	const many = 8
	var commits []string
	for _, e := range entries {
		if f.known.of(e) != unjudged {
			continue
		}
		if f.plain(e) {
			f.known.set(e, linesStand)
		} else {
			commits = append(commits, LastCommit(e))
		}
	}
	if len(commits) < many {
		return nil
	}
	return f.Reader.LoadChanges(ctx, commits)
}

// trace clears the suspects that still cover some line of HEAD.
func (f *staleFinder) trace(ctx context.Context) error {
	candidates, err := f.candidates(ctx)
	if err != nil {
		return err
	}
	for path, c := range candidates {
		about := Subject{Target: session.Target{Path: path}, Text: f.file(path).text, since: c.since}
		covered, err := f.Cover(ctx, about, slices.Compact(slices.Sorted(slices.Values(c.lines))), true)
		if err != nil {
			return err
		}
		for _, e := range f.InOrder(covered) {
			f.clear(e.ID)
		}
	}
	return nil
}

func (f *staleFinder) clear(id string) {
	if e := f.suspects[id]; e != nil {
		f.known.set(e, linesFound)
		delete(f.suspects, id)
	}
}
