package importer

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/imports"
	"github.com/gitwhy/git-why/internal/record/imports/adr"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// underKnownIDs gives an item the id under which it was imported before, if a
// formatter has stripped its own since, or its file has moved.
func underKnownIDs(s *snapshot.Snapshot, items []imports.Item) []imports.Item {
	renamed := earlierIDs(s, items)
	known := func(id string) string { return cmp.Or(renamed[id], id) }
	return lists.Map(items, func(item imports.Item) imports.Item {
		item.ID = known(item.ID)
		item.Supersedes = lists.Map(item.Supersedes, known)
		return item
	})
}

// earlierIDs maps the ids of new items to those of the entries that they are.
func earlierIDs(s *snapshot.Snapshot, items []imports.Item) map[string]string {
	orphans := orphanedEntries(s, items)
	renamed := map[string]string{}
	taken := map[string]bool{}
	for _, item := range items {
		id := cmp.Or(orphans[imports.Gist(item.Body)], orphans[adr.OwnName(item.Path)])
		if id != "" && !taken[id] && len(s.Index.Entry(item.ID).Copies) == 0 {
			renamed[item.ID], taken[id] = id, true
		}
	}
	return renamed
}

// orphanedEntries returns the ids of imported entries that no item has, by their
// gist. An ADR whose file is gone is also listed by that file's name, since its
// words may have changed, or have been read otherwise by an earlier release.
func orphanedEntries(s *snapshot.Snapshot, items []imports.Item) map[string]string {
	own := map[string]bool{}
	for _, item := range items {
		own[item.ID] = true
	}
	orphans := map[string]string{}
	for e := range s.Index.Entries("") {
		if own[e.ID] || e.Source != imports.Whyline && e.Source != imports.ADR {
			continue
		}
		orphans[imports.Gist(e.Body)] = e.ID
		if file := adrFile(e); file != "" && !imports.Exists(filepath.Join(s.Git.Root, file)) {
			orphans[adr.OwnName(file)] = e.ID
		}
	}
	return orphans
}

// adrFile returns the file that an entry was imported from, or "".
func adrFile(e *index.Entry) string {
	if e.Source != imports.ADR || len(e.Copies) == 0 {
		return ""
	}
	paths := slices.DeleteFunc(e.Copies[0].Record.Paths(), func(p string) bool { return p == "." })
	return cmp.Or(paths...)
}
