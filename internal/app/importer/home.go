package importer

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/record"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/imports"
	"github.com/gitwhy/git-why/internal/record/index"
)

// homeFinder finds the commits that imported decisions belong to.
type homeFinder struct {
	*snapshot.Snapshot
	// commits are those in force that are no merges, oldest first.
	commits []history.Commit
	byID    map[string]history.Commit
	// origins holds, by the id of an item, the commit that wrote it into its file.
	origins map[string]string
	// brought counts the items that each of those commits wrote.
	brought map[string]int
	// err is the first failure to read what a commit changed.
	err error
}

// tie says how well a commit is known to have made the lines of a decision.
type tie int

const (
	untied tie = iota
	likely
	tied
)

// findHomes returns at least one copy of each item. A copy has no commit if
// the branch has none.
func findHomes(ctx context.Context, s *snapshot.Snapshot, items []imports.Item) ([][]index.Copy, error) {
	f := homeFinder{Snapshot: s, byID: map[string]history.Commit{}, origins: map[string]string{}, brought: map[string]int{}}
	if len(items) > 0 && s.Refs.Head != "" {
		if err := f.readHistory(ctx, items); err != nil {
			return nil, err
		}
	}
	homes := make([][]index.Copy, len(items))
	for i, item := range items {
		commits, strength := f.home(ctx, item)
		for _, commit := range commits {
			r := item.Record
			r.Anchors = f.anchors(ctx, item, commit, strength)
			homes[i] = append(homes[i], index.Copy{Commit: commit, Record: r})
		}
	}
	return homes, f.err
}

// home goes by the commits that an export names, then by the commit that wrote
// the entry, then by the date. Lines are claimed only with evidence.
func (f *homeFinder) home(ctx context.Context, item imports.Item) ([]string, tie) {
	if named := slices.DeleteFunc(slices.Clone(item.Commits), func(id string) bool { return !f.isCommitID(id) || !f.Index.Reaches(id) }); len(named) > 0 {
		return named, tied
	}
	origin, hasOrigin := f.byID[f.origins[item.ID]]
	fallback := []string{cmp.Or(origin.ID, f.standingAt(item.Date))}
	if item.Source == imports.ADR {
		return fallback, untied
	}
	const delay = 3 * 24 * time.Hour
	together := hasOrigin && f.touches(ctx, origin.ID, item)
	if together && origin.Authored.Sub(item.Date).Abs() < delay {
		return fallback, tied
	}
	if commit := f.byDate(ctx, item); commit != "" {
		return []string{commit}, likely
	}
	if together && f.brought[origin.ID] == 1 {
		return fallback, tied
	}
	if together {
		return fallback, likely
	}
	return fallback, untied
}

func (f *homeFinder) isCommitID(id string) bool { return len(id) == len(f.Refs.Head) && id != "" }

// anchors says which lines of commit the item covers.
func (f *homeFinder) anchors(ctx context.Context, item imports.Item, commit string, strength tie) decision.Anchors {
	a := item.Anchors
	if len(a.Files)+len(a.Globs) == 0 {
		for _, path := range f.changed(ctx, commit, item) {
			if strength == tied {
				a.Files = append(a.Files, decision.File{Path: path})
			}
		}
		a.Guessed = len(a.Files) > 1
	}
	if len(a.Files)+len(a.Globs) == 0 || len(a.Files) > record.MaxFiles {
		a.Files = []decision.File{{Path: "."}}
		a.Guessed = false
		strength = untied
	}
	switch {
	case commit == "":
	case strength == untied:
		a.Older = true
	case strength == likely, item.Exported:
		a.Abridged = "-" // some of the lines that the commit changed there, but which is not known
	}
	return a
}

// changed returns the paths that commit changed, other than the logs themselves.
func (f *homeFinder) changed(ctx context.Context, commit string, item imports.Item) (paths []string) {
	if commit == "" || slices.Contains(f.Refs.Shallow, commit) {
		return nil
	}
	changes, err := f.Reader.Changes(ctx, commit)
	if err == nil {
		changes, err = f.WithoutExport(changes, commit)
	}
	f.err = cmp.Or(f.err, err)
	for _, c := range changes {
		if c.Path != item.Path && !record.IsBookkeeping(c.Path) && filepath.Dir(c.Path) != ".whyline" {
			paths = append(paths, c.Path)
		}
	}
	return paths
}

func (f *homeFinder) touches(ctx context.Context, commit string, item imports.Item) bool {
	return slices.ContainsFunc(f.changed(ctx, commit, item), func(path string) bool { return anchor.Names(item.Anchors, path) })
}

// byDate returns the commit that changed the item's files when it was decided:
// the only one that day or, given the time, the next, else one of the last hour.
// It cannot be a commit that wrote other entries into the log, but not this one.
func (f *homeFinder) byDate(ctx context.Context, item imports.Item) string {
	near := slices.DeleteFunc(slices.Clone(f.around(item)), func(c history.Commit) bool {
		cameWithout := f.brought[c.ID] > 0 && c.ID != f.origins[item.ID] && f.origins[item.ID] != ""
		return cameWithout || !f.touches(ctx, c.ID, item)
	})
	if len(near) == 0 || item.DayOnly && len(near) > 1 {
		return ""
	}
	return near[min(len(near)-1, firstSince(near, item.Date))].ID
}

// around returns the commits that byDate chooses from.
func (f *homeFinder) around(item imports.Item) []history.Commit {
	if item.Date.IsZero() || len(item.Files) == 0 || slices.Contains(item.Paths(), ".") {
		return nil
	}
	return f.commits[firstSince(f.commits, item.Date.Add(-time.Hour)):firstSince(f.commits, item.Date.Add(24*time.Hour))]
}

// standingAt returns the newest commit at a given time, or else the oldest.
func (f *homeFinder) standingAt(date time.Time) string {
	if date.IsZero() || len(f.commits) == 0 {
		return f.Refs.Head
	}
	return f.commits[max(0, firstSince(f.commits, date.Add(time.Second))-1)].ID
}

func firstSince(commits []history.Commit, date time.Time) int {
	i, _ := slices.BinarySearchFunc(commits, date, func(c history.Commit, date time.Time) int { return c.Authored.Compare(date) })
	return i
}
