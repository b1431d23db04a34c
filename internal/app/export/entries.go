package export

import (
	"iter"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// exportEntries returns what the export should hold, given the old one.
func exportEntries(s *snapshot.Snapshot, old []byte) []markdown.Entry {
	kept := map[string]markdown.Entry{}
	if len(old) > 0 {
		entries, problems := markdown.Parse(old)
		for _, err := range problems {
			s.Warnf("%s: %v", exportfile.Path, err)
		}
		for _, entry := range entries {
			kept[entry.ID] = entry
		}
	}
	entries := slices.Collect(knownEntries(s, kept))
	known := len(entries)
	for id, entry := range kept {
		isPending := slices.ContainsFunc(s.Queued, func(it pending.Item) bool { return it.Record.ID == id })
		if !s.WasDropped(id) && !isPending && (!s.Index.Entry(id).Stranded() || len(s.Refs.Shallow) > 0) {
			entries = append(entries, entry)
		}
	}
	markSuperseded(entries[:known], entries[known:])
	return entries
}

// knownEntries yields the entries of the record, and takes their ids out of old. A
// reverted decision is left out, as the revert has taken its entry out too.
func knownEntries(s *snapshot.Snapshot, old map[string]markdown.Entry) iter.Seq[markdown.Entry] {
	return func(yield func(markdown.Entry) bool) {
		for e := range s.Index.Entries("") {
			if e.Status(s.Now) != decision.Reverted && !yield(exportEntry(s, e, old[e.ID])) {
				return
			}
			delete(old, e.ID)
		}
	}
}

// exportEntry takes from the old entry what only a note would tell, so that a
// clone without notes writes the same file as one with them.
func exportEntry(s *snapshot.Snapshot, e *index.Entry, old markdown.Entry) markdown.Entry {
	entry := markdown.Entry{Record: e.Record, SupersededBy: e.SupersededBy, Retired: e.Status(s.Now) == decision.Retired, RetiredBecause: e.RetiredBecause}
	entry.Author, entry.Date = e.Recorded()
	paths, globs := e.Where()
	for _, path := range paths {
		entry.Files = append(entry.Files, decision.File{Path: path})
	}
	entry.Globs = globs
	entry.Guessed = slices.ContainsFunc(e.Copies, func(c index.Copy) bool { return c.Record.Guessed })
	if old.ID == "" {
		return entry
	}
	if e.Date.IsZero() && e.Source == "" {
		entry.Author = old.Author
		entry.Date = old.Date
		short := e.Because == "" && len(e.Rejected)+len(e.Constraints) == 0 && e.Text == old.Text
		if !slices.ContainsFunc(e.Copies, namesAll) && len(old.Files)+len(old.Globs) > 0 {
			entry.Anchors = old.Anchors
			if short {
				entry.Body = old.Body
			}
		}
	}
	if old.Revision > e.Revision {
		entry.Body, entry.Anchors = old.Body, old.Anchors
	}
	if old.Retired && !s.Index.EverRetired(e.ID) {
		entry.Retired = true
		entry.RetiredBecause = old.RetiredBecause
	}
	return entry
}

// markSuperseded marks the entries that those in kept supersede.
func markSuperseded(entries, kept []markdown.Entry) {
	successors := map[string][]string{}
	for _, entry := range kept {
		for _, id := range entry.Supersedes {
			successors[id] = append(successors[id], entry.ID)
		}
	}
	for i, entry := range entries {
		if more := successors[entry.ID]; more != nil {
			entries[i].SupersededBy = slices.Compact(slices.Sorted(slices.Values(slices.Concat(entry.SupersededBy, more))))
		}
	}
}

// namesAll reports whether a copy lists its files in full.
func namesAll(c index.Copy) bool {
	return c.Record.Abridged == "" && len(c.Record.Files)+len(c.Record.Globs) > 0
}
