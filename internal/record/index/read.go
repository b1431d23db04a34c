package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/peers"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/trailer"
)

// reading is what one commit holds.
type reading struct {
	copies  []Copy
	warning string
	// noted is set if it has a note, or a record that cannot be read.
	noted bool
}

// noteTexts holds the notes of some commits.
type noteTexts struct{ own, foreign map[string]string }

func (ix *Index) readNotes(commits []string) (t noteTexts, err error) {
	var own, foreign []string
	for _, source := range ix.state.sources {
		if source.ref == commitLoreRef {
			foreign = append(foreign, source.id)
		} else {
			own = append(own, source.id)
		}
	}
	if t.own, err = ix.notes.Read(commits, own...); err == nil {
		t.foreign, err = ix.notes.Read(commits, foreign...)
	}
	if err != nil {
		return t, fmt.Errorf("%w: %w", ErrNotes, err)
	}
	for commit, note := range ix.assumed {
		t.own[commit] += "\n\n" + note
	}
	return t, nil
}

// read merges by id what the notes and the message of a commit say. Of a commit
// that is not reachable, c has only the id.
func (t noteTexts) read(c history.Commit, reachable bool) reading {
	note, message := trailer.ParseNote(t.own[c.ID]), trailer.ParseMessage(c.Message)
	r := reading{noted: t.own[c.ID]+t.foreign[c.ID] != "" || len(message.Problems) > 0}
	foreign := peers.FromMessage(c.Message)
	if !r.noted && len(message.Records)+len(foreign) == 0 {
		return r
	}
	template := copyOf(c)
	add := func(marks Marks, records []decision.Record) {
		for _, record := range records {
			if reachable || record.ID != "" {
				r.copies = template.mergeInto(r.copies, record, marks)
			}
		}
	}
	if add(InNote, note.Records); !reachable {
		return r
	}
	add(InMessage, message.Records)
	add(Foreign, foreign)
	if text := t.foreign[c.ID]; text != "" {
		add(Foreign, peers.FromNote(text, c.Subject(), c.Body()))
	}
	r.warning = warning(c.ID, note, message)
	return r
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

// mergeInto adds r to the copies of the commit that c describes.
func (c Copy) mergeInto(copies []Copy, r decision.Record, marks Marks) []Copy {
	i := slices.IndexFunc(copies, func(k Copy) bool { return r.ID == "" && k.Record.Text == r.Text })
	if i < 0 {
		if r.ID == "" {
			r.ID = decision.DeriveID(r.Text, c.Authored)
		}
		i = slices.IndexFunc(copies, func(k Copy) bool { return k.Record.ID == r.ID })
	}
	switch {
	case i < 0:
		c.Record, c.Marks = r, c.Marks|marks
		return append(copies, c)
	case marks == Foreign && copies[i].Has(Foreign):
		r.ID = copies[i].Record.ID
		copies[i].Record = peers.Join(copies[i].Record, r)
	default:
		copies[i].Record, copies[i].Marks = trailer.Merge(copies[i].Record, r), copies[i].Marks|marks
	}
	return copies
}

func warning(commit string, note, message trailer.Parsed) string {
	switch short := phrase.Short(commit); {
	case len(note.Problems) > 0:
		return fmt.Sprintf("%s\x00the note on %s: %v", commit, short, note.Problems[0])
	case len(note.Rest) > 0:
		return fmt.Sprintf("%s\x00the note on %s holds text that is not a record", commit, short)
	case len(message.Problems) > 0:
		return fmt.Sprintf("\x00the message of %s: %v", short, message.Problems[0])
	}
	return ""
}
