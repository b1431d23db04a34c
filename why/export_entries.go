package why

import (
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/atomicfile"
	"github.com/gitwhy/git-why/internal/index"
	"github.com/gitwhy/git-why/internal/markdown"
)

// exportEntries returns what the export should hold, given the old one. A
// reverted decision is left out, as the revert has taken its entry out too.
func (s *session) exportEntries(old []byte) []markdown.Entry {
	kept := map[string]markdown.Entry{}
	if len(old) > 0 {
		entries, problems := markdown.Parse(old)
		for _, err := range problems {
			s.warnf("%s: %v", anchor.Export, err)
		}
		for _, entry := range entries {
			kept[entry.ID] = entry
		}
	}
	var entries []markdown.Entry
	for e := range s.ix.Entries("") {
		if e.Status(s.now) != decision.Reverted {
			entries = append(entries, s.exportEntry(e, kept[e.ID]))
		}
		delete(kept, e.ID)
	}
	known := len(entries)
	for id, entry := range kept {
		if id != s.dropped && !s.queue.Dropped(id) && (!s.ix.Entry(id).Stranded() || len(s.refs.Shallow) > 0) {
			entries = append(entries, entry)
		}
	}
	markSuperseded(entries[:known], entries[known:])
	return entries
}

// exportEntry takes from the old entry what only a note would tell, so that a
// clone without notes writes the same file as one with them.
func (s *session) exportEntry(e *index.Entry, old markdown.Entry) markdown.Entry {
	entry := markdown.Entry{Record: e.Record, SupersededBy: e.SupersededBy, Retired: e.Status(s.now) == decision.Retired, RetiredBecause: e.RetiredBecause}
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
		entry.Author, entry.Date = old.Author, old.Date
		short := e.Because == "" && len(e.Rejected)+len(e.Constraints) == 0 && e.Text == old.Text
		if !slices.ContainsFunc(e.Copies, namesAll) && len(old.Files)+len(old.Globs) > 0 {
			if entry.Anchors = old.Anchors; short {
				entry.Body = old.Body
			}
		}
	}
	if old.Revision > e.Revision {
		entry.Body = old.Body
	}
	if old.Retired && !s.ix.EverRetired(e.ID) {
		entry.Retired, entry.RetiredBecause = true, old.RetiredBecause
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

// beyondCutOff returns the records of the export, if this clone is shallow.
func (s *session) beyondCutOff() []decision.Record {
	if len(s.refs.Shallow) == 0 {
		return nil
	}
	data, _ := readExport(s.inTree(anchor.Export)) // someone else's file holds no records
	if data == nil {
		return nil
	}
	entries, _ := markdown.Parse(data) // export reports the problems
	var records []decision.Record
	for _, entry := range entries {
		if entry.ID == s.dropped || s.queue.Dropped(entry.ID) {
			continue
		}
		if records = append(records, entry.Record); entry.Retired {
			records = append(records, decision.Record{ID: "retire-" + entry.ID, Body: decision.Body{Retires: entry.ID, Because: entry.RetiredBecause}})
		}
	}
	return records
}

// verdicts remembers in the cache whether an export's text is out of date for
// one state of the record, which spares status from rendering it.
type verdicts struct {
	file   string
	digest uint64
}

func (s *session) verdicts() verdicts {
	return verdicts{file: s.private("cache", "export"), digest: s.ix.Digest()}
}

func (v verdicts) question(text []byte) string {
	return fmt.Sprintf("%x %x %d ", v.digest, crc32.ChecksumIEEE(text), len(text))
}

func (v verdicts) remember(text []byte, outdated bool) {
	_ = atomicfile.WriteUnsynced(v.file, fmt.Appendf(nil, "%s%t", v.question(text), outdated), 0o666) // it is only a cache
}

func (v verdicts) recall(text []byte) (outdated, known bool) {
	data, _ := os.ReadFile(v.file) // no file, no verdict
	verdict, known := strings.CutPrefix(string(data), v.question(text))
	return verdict == "true", known && (verdict == "true" || verdict == "false")
}

// exportIsOutdated reports whether decisions.md exists and lags behind the record.
func (s *session) exportIsOutdated() bool {
	file := s.inTree(anchor.Export)
	text, _ := readExport(file) // someone else's file is never outdated
	if text == nil {
		return false
	}
	outdated, known := s.verdicts().recall(text)
	if known {
		return outdated
	}
	for newest := range s.ix.Newest() {
		outdated = newest.InForce(s.now) && !markdown.Mentions(text, newest.ID)
		break
	}
	if !outdated {
		plan, err := s.planExport(file)
		outdated = err == nil && plan.outdated()
	}
	s.verdicts().remember(text, outdated)
	return outdated
}
