package index

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/peers"
	"github.com/gitwhy/git-why/trailer"
)

// noteTexts holds the notes read so far, by commit.
type noteTexts struct {
	own     map[string]trailer.Parsed
	foreign map[string]string
}

func (t *noteTexts) read(ix *Index, commits []string) error {
	if t.own == nil {
		t.own, t.foreign = map[string]trailer.Parsed{}, map[string]string{}
	}
	var own, foreign []string
	for _, source := range ix.state.sources {
		if source.ref == commitLoreRef {
			foreign = append(foreign, source.id)
		} else {
			own = append(own, source.id)
		}
	}
	texts, err := ix.notes.Read(commits, own...)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotes, err)
	}
	for _, commit := range commits {
		t.own[commit] = trailer.ParseNote(texts[commit] + "\n\n" + ix.assumed[commit])
	}
	texts, err = ix.notes.Read(commits, foreign...)
	maps.Copy(t.foreign, texts)
	return err
}

// load replaces the copies on each dirty commit by what it holds now.
func (u *update) load(ctx context.Context, texts *noteTexts) error {
	commits := slices.Sorted(maps.Keys(u.dirty))
	unread := slices.DeleteFunc(slices.Clone(commits), func(id string) bool { _, read := texts.own[id]; return read })
	if err := texts.read(u.Index, unread); err != nil {
		return err
	}
	unwalked := slices.DeleteFunc(slices.Clone(commits), func(id string) bool { return u.walked[id].ID != "" || u.order(id) == 0 })
	found, err := u.reader.Lookup(ctx, unwalked...)
	if err != nil {
		return err
	}
	for id, c := range found {
		u.walked[id] = parse(c)
	}
	copies := make([][]Copy, len(commits))
	var unnamed []string
	for i, id := range commits {
		copies[i] = u.copiesOn(id, texts)
		if slices.ContainsFunc(copies[i], namesNothing) {
			unnamed = append(unnamed, id)
		}
	}
	if err := u.reader.LoadChanges(ctx, unnamed); err != nil {
		return err
	}
	for i, id := range commits {
		if err := u.replace(ctx, id, copies[i], found[id].ID != "", texts); err != nil {
			return err
		}
	}
	return nil
}

func namesNothing(c Copy) bool {
	return !c.stranded() && len(c.Record.Files)+len(c.Record.Globs) == 0
}

// copiesOn merges by id what the note and the message of a commit say. Of an
// unreachable commit only the note is read.
func (u *update) copiesOn(commit string, texts *noteTexts) []Copy {
	w := u.walked[commit]
	template := u.copyOf(w.Commit)
	template.Commit = commit
	var copies []Copy
	add := func(marks Marks, records []decision.Record) {
		for _, r := range records {
			copies = template.mergeInto(copies, r, marks)
		}
	}
	add(InNote, texts.own[commit].Records)
	if !template.stranded() {
		add(InMessage, w.own.Records)
		add(Foreign, w.foreign)
		if note := texts.foreign[commit]; note != "" {
			add(Foreign, peers.FromNote(note, w.Subject(), w.Body()))
		}
	}
	return copies
}

func (u *update) copyOf(c history.Commit) Copy {
	if c.ID == "" {
		return Copy{}
	}
	k := Copy{Commit: c.ID, Author: strings.Clone(c.Author), Subject: c.Subject(), Authored: c.Authored, order: u.order(c.ID)}
	if c.IsSquash() {
		k.Marks = Squashed
	} else if c.IsMerge() {
		k.Marks = OnMerge
	}
	return k
}

// mergeInto adds r to the copies of the commit that c describes.
func (c Copy) mergeInto(copies []Copy, r decision.Record, marks Marks) []Copy {
	i := slices.IndexFunc(copies, func(k Copy) bool { return k.Record.ID == r.ID || r.ID == "" && k.Record.Text == r.Text })
	if i < 0 && r.ID == "" {
		if c.stranded() {
			return copies
		}
		r.ID = decision.DeriveID(r.Text, c.Authored)
		return c.mergeInto(copies, r, marks)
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

// replace makes copies the only ones on commit.
func (u *update) replace(ctx context.Context, commit string, copies []Copy, wasKnown bool, texts *noteTexts) error {
	key := commitKey(commit)
	for _, id := range u.idsOn(commit) {
		e := u.touch(id)
		e.all = slices.DeleteFunc(e.all, func(c Copy) bool { return c.Commit == commit })
	}
	var ids []string
	for _, c := range copies {
		if namesNothing(c) {
			var err error
			if c.Changed, err = u.changedPaths(ctx, c); err != nil {
				return err
			}
		}
		e := u.touch(c.Record.ID)
		e.all, ids = append(e.all, c), append(ids, c.Record.ID)
		u.watchRenames(c, u.fresh || wasKnown)
	}
	note := texts.own[commit]
	if len(note.Records)+len(note.Rest)+len(texts.foreign[commit])+len(u.walked[commit].own.Problems) > 0 {
		ids = append(ids, "") // keeps the key, so that the commit is read again when it comes or goes
	}
	u.setList(keyCopies+key, ids)
	u.db.Set(keyWarning+key, u.warning(commit, note))
	if len(copies) == 0 || copies[0].stranded() {
		return nil
	}
	return u.linkBySubject(ctx, commit, copies[0].Subject)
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
		if c.Path != anchor.Export {
			paths = append(paths, c.Path)
		}
	}
	if len(paths) == 0 && !k.Has(Foreign) || slices.Contains(u.refs.Shallow, k.Commit) {
		return []string{"."}, err
	}
	return anchor.Folders(paths, maxPaths), err
}

func (u *update) warning(commit string, note trailer.Parsed) string {
	short := history.Short(commit)
	switch message := u.walked[commit].own; {
	case u.order(commit) == 0:
	case len(note.Problems) > 0:
		return fmt.Sprintf("%s\x00the note on %s: %v", commit, short, note.Problems[0])
	case len(note.Rest) > 0:
		return fmt.Sprintf("%s\x00the note on %s holds text that is not a record", commit, short)
	case len(message.Problems) > 0:
		return fmt.Sprintf("\x00the message of %s: %v", short, message.Problems[0])
	}
	return ""
}
