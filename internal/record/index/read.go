package index

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/sources"
	"github.com/gitwhy/git-why/trailer"
)

// reading is what one commit holds.
type reading struct {
	commit string
	copies []Copy
	// warning is the commit if it is about its note, a NUL, and the text.
	warning string
	// noted is set if it has a note, or a record that cannot be read.
	noted bool
}

// noteTexts holds the notes of some commits, for each source.
type noteTexts [len(sources.All)]map[string]string

func (ix *Index) readNotes(commits []string) (texts noteTexts, err error) {
	for i, source := range sources.All {
		var tips []string
		for _, t := range ix.state.read {
			if source.Owns(t.ref) {
				tips = append(tips, t.id)
			}
		}
		if texts[i], err = ix.notes.Read(commits, tips...); err != nil {
			return texts, fmt.Errorf("%w: %w", ErrNotes, err)
		}
		for _, commit := range commits {
			if note, assumed := ix.assumed[commit]; assumed && !source.Foreign() {
				texts[i][commit] += "\n\n" + note
			}
		}
	}
	return texts, nil
}

// read merges by id what the notes and the message of a commit say. Of a commit
// that is not reachable, c has only the id.
func (t *noteTexts) read(c history.Commit, reachable bool) reading {
	m := merger{commit: c, reading: reading{commit: c.ID}}
	for i, source := range sources.All {
		note := t[i][c.ID]
		found := source.Read(c, note)
		m.noted = m.noted || note != "" || found.Message.Problem != ""
		switch {
		case !source.Foreign() && !reachable:
			m.add(i, InNote, slices.DeleteFunc(found.Note.Records, func(r decision.Record) bool { return r.ID == "" }))
		case !source.Foreign():
			m.add(i, InNote, found.Note.Records)
			m.add(i, InMessage, found.Message.Records)
		case reachable:
			m.add(i, Foreign, found.Message.Records)
			m.add(i, Foreign, found.Note.Records)
		}
		if reachable {
			m.warning = cmp.Or(m.warning, warning(c.ID, found))
		}
	}
	return m.reading
}

func warning(commit string, found sources.Found) string {
	switch {
	case found.Note.Problem != "":
		return commit + "\x00" + found.Note.Problem
	case found.Message.Problem != "":
		return "\x00" + found.Message.Problem
	}
	return ""
}

// merger makes one copy of each id on a commit.
type merger struct {
	reading
	commit history.Commit
	blank  Copy
	// byID finds a copy's place, and byText its id.
	byID   map[string]int
	byText map[string]string
}

func (m *merger) add(source int, marks Marks, records []decision.Record) {
	if len(records) > 0 && m.byID == nil {
		m.blank = copyOf(m.commit)
		m.byID = map[string]int{}
		m.byText = map[string]string{}
	}
	for _, r := range records {
		if r.ID == "" {
			r.ID = cmp.Or(m.byText[r.Text], decision.DeriveID(r.Text, m.commit.Authored))
		}
		m.byText[r.Text] = cmp.Or(m.byText[r.Text], r.ID)
		i, seen := m.byID[r.ID]
		if !seen {
			i = len(m.copies)
			m.byID[r.ID] = i
			m.copies = append(m.copies, m.blank)
		}
		m.copies[i].take(r, source, marks)
	}
}

// copyOf describes a commit, and keeps its message from being held in memory.
func copyOf(c history.Commit) Copy {
	k := Copy{Commit: strings.Clone(c.ID), Author: strings.Clone(c.Author), Subject: strings.Clone(c.Subject()), Authored: c.Authored}
	if c.IsSquash() {
		k.Marks = Squashed
	} else if c.IsMerge() {
		k.Marks = OnMerge
	}
	return k
}

// take adds to the copy what one more place says of its record.
func (c *Copy) take(r decision.Record, source int, marks Marks) {
	switch {
	case c.Record.ID == "":
		c.Record = r
	case c.source == source:
		c.Record = sources.All[source].Join(c.Record, r)
	default:
		c.Record = trailer.Merge(c.Record, r)
	}
	c.Marks |= marks
	c.source = max(c.source, source)
}

// mergeInto adds one of our records to the copies of the commit that c describes.
func (c Copy) mergeInto(copies []Copy, r decision.Record, marks Marks) []Copy {
	i := slices.IndexFunc(copies, func(k Copy) bool { return k.Record.ID == r.ID })
	if i < 0 {
		i = len(copies)
		copies = append(copies, c)
	}
	copies[i].take(r, 0, marks)
	return copies
}
