package index

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// readCommits reads commits that the walk has not.
func (u *update) readCommits(ctx context.Context, commits []string) error {
	texts, err := u.readNotes(commits)
	if err != nil {
		return err
	}
	reachable, err := u.reader.Lookup(ctx, slices.DeleteFunc(slices.Clone(commits), func(id string) bool { return !u.Reaches(id) })...)
	if err != nil {
		return err
	}
	for _, id := range commits {
		c, ok := reachable[id]
		c.ID = id
		u.enqueue(texts.read(c, ok))
	}
	return nil
}

// load replaces the copies on each commit by what it holds now.
func (u *update) load(ctx context.Context, readings []reading) error {
	var unnamed []string
	for _, r := range readings {
		order := u.order(r.commit)
		for i := range r.copies {
			r.copies[i].order = order
		}
		if slices.ContainsFunc(r.copies, namesNothing) {
			unnamed = append(unnamed, r.commit)
		}
	}
	if err := u.reader.LoadChanges(ctx, unnamed); err != nil {
		return err
	}
	for _, r := range readings {
		if err := u.replace(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func namesNothing(c Copy) bool {
	return !c.stranded() && len(c.Record.Files)+len(c.Record.Globs) == 0
}

// replace makes the copies of r the only ones on its commit.
func (u *update) replace(ctx context.Context, r reading) error {
	commit := r.commit
	for _, id := range u.idsOn(commit) {
		e := u.touch(id)
		e.all = slices.DeleteFunc(e.all, func(c Copy) bool { return c.Commit == commit })
	}
	var ids []string
	for i := range r.copies {
		c := &r.copies[i]
		if namesNothing(*c) {
			var err error
			if c.Changed, err = u.changedPaths(ctx, *c); err != nil {
				return err
			}
		}
		e := u.touch(c.Record.ID)
		ids = append(ids, e.ID)
		if e.all == nil {
			e.all = r.copies[i : i+1 : i+1]
		} else {
			e.all = append(e.all, *c)
		}
	}
	if r.noted {
		ids = append(ids, "") // keeps the key, so that the commit is read again when it comes or goes
	}
	u.setList(keyCopies+commitKey(commit), ids)
	u.db.Set(keyWarning+commitKey(commit), r.warning)
	if len(r.copies) == 0 || r.copies[0].stranded() {
		return nil
	}
	return u.linkBySubject(commit, r.copies[0].Subject)
}

func (ix *Index) idsOn(commit string) []string {
	return slices.DeleteFunc(ix.list(keyCopies+commitKey(commit)), func(id string) bool { return id == "" })
}

// changedPaths gives "." for a commit that changes nothing, and for one whose
// change a shallow clone cannot see. Another tool's record on an empty commit
// has no paths, as it has none there.
func (u *update) changedPaths(ctx context.Context, k Copy) ([]string, error) {
	const maxPaths = 1000
	changes, err := u.reader.Changes(ctx, k.Commit)
	var paths []string
	for _, c := range changes {
		if c.Path != exportfile.Path {
			paths = append(paths, c.Path)
		}
	}
	if len(paths) == 0 && !k.Has(Foreign) || slices.Contains(u.refs.Shallow, k.Commit) {
		return []string{"."}, err
	}
	return anchor.Folders(paths, maxPaths), err
}
