package importer

import (
	"context"
	"maps"
	"math"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/imports"
)

// readHistory learns all that finding homes for items needs, in a fixed number
// of processes.
func (f *homeFinder) readHistory(ctx context.Context, items []imports.Item) error {
	for c, err := range f.Reader.Walk(ctx, []string{"--no-merges", "--topo-order", "--reverse"}, f.Refs.Head) {
		if err != nil {
			return err
		}
		c = history.Commit{ID: c.ID, Authored: c.Authored}
		if !f.Index.Undone(c.ID) {
			f.commits = append(f.commits, c)
			f.byID[c.ID] = c
		}
	}
	slices.SortStableFunc(f.commits, func(a, b history.Commit) int { return a.Authored.Compare(b.Authored) })
	if err := f.readOrigins(ctx, items); err != nil {
		return err
	}
	wanted := map[string]bool{}
	for _, item := range items {
		for _, id := range append([]string{f.origins[item.ID], f.standingAt(item.Date)}, item.Commits...) {
			wanted[id] = f.byID[id].ID != ""
		}
		for _, c := range f.around(item) {
			wanted[c.ID] = true
		}
	}
	maps.DeleteFunc(wanted, func(_ string, isWanted bool) bool { return !isWanted })
	return f.Reader.LoadChanges(ctx, slices.Collect(maps.Keys(wanted)))
}

func (f *homeFinder) readOrigins(ctx context.Context, items []imports.Item) error {
	byPath := map[string][]imports.Item{}
	for _, item := range items {
		if filepath.IsLocal(item.Path) && filepath.Ext(item.Path) != ".json" && filepath.Ext(item.Path) != ".jsonl" {
			byPath[item.Path] = append(byPath[item.Path], item)
		}
	}
	if len(byPath) == 0 {
		return nil
	}
	versions, err := f.Reader.Versions(ctx, f.Refs.Head, slices.Sorted(maps.Keys(byPath)))
	for path, list := range versions {
		if err == nil {
			err = f.readVersions(list, byPath[path])
		}
	}
	return err
}

// readVersions finds the first version of a file that has each of its items.
func (f *homeFinder) readVersions(versions []history.Version, items []imports.Item) error {
	if item := items[0]; item.Source == imports.ADR && !item.Exported {
		f.origins[item.ID] = versions[0].Commit
		return nil
	}
	var origins imports.Origins
	for _, v := range versions {
		blob, err := f.Reader.Objects.Read(v.Blob, math.MaxInt32)
		if err != nil {
			return err
		}
		origins.Add(v.Commit, blob.Data)
	}
	for _, item := range items {
		f.origins[item.ID] = origins.Of(item)
		f.brought[origins.Of(item)]++
	}
	return nil
}
