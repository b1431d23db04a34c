package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/pending"
	"github.com/gitwhy/git-why/trailer"
)

// scope is what the user said a decision is about.
type scope struct {
	targets []target
	globs   []string
}

func (sc scope) empty() bool { return len(sc.targets)+len(sc.globs) == 0 }

func (sc scope) covers(c history.Change) bool {
	return c.Path != anchor.Export && (slices.ContainsFunc(sc.globs, func(glob string) bool { return gitx.MatchGlob(glob, c.Path) }) ||
		slices.ContainsFunc(sc.targets, func(t target) bool {
			f := decision.File{Path: t.path}
			return f.Covers(c.Path) || f.Covers(c.OldPath)
		}))
}

// scope reads the files of a note, as they are in commit or else in the work tree.
func (s *session) scope(typed []string, commit string) (sc scope, err error) {
	for _, name := range typed {
		t, err := s.target(name, commit)
		switch {
		case err != nil:
			return sc, err
		case strings.TrimSpace(name) == "":
			return sc, fmt.Errorf("a file's name is empty: give a path, or %q for the whole project", ".")
		case t.path == anchor.Export && s.exportIsOurs():
			return sc, fmt.Errorf("%q is the export, and cannot be the subject of a decision: name the code instead", t.path)
		case t.path == ".git" || strings.HasPrefix(t.path, ".git/"):
			return sc, fmt.Errorf("%q is outside the work tree", name)
		case t.selector != "" && (!t.exists || t.isFolder):
			return sc, fmt.Errorf("no file %q to find %q in: check the path%s", t.path, t.selector, s.hint(t.path))
		case !t.exists && isGlob(name):
			sc.globs = addOnce(sc.globs, t.path)
		default:
			sc.targets = append(sc.targets, t)
		}
	}
	return sc, nil
}

// aim works out which commit a record goes to, or which lines it waits for.
func (s *session) aim(ctx context.Context, record decision.Record, note Note, me history.Identity) (it pending.Item, err error) {
	commit := ""
	if note.Commit != "" {
		if commit, err = s.reader.Resolve(ctx, note.Commit); err != nil {
			return it, err
		}
	}
	sc, err := s.scope(note.Files, commit)
	if err != nil {
		return it, err
	}
	var dirty []history.Change
	if commit == "" {
		if dirty, err = history.Dirty(ctx, s.git, true); err != nil {
			return it, err
		}
		if !note.Next && s.justCommitted(ctx, sc, dirty, me) && !s.incoming(ctx).merge {
			commit = s.refs.Head
		}
	}
	if it = s.newItem(record); commit == "" {
		if err = s.claim(ctx, &it, sc, dirty); note.Next && len(it.Claims) == 0 {
			it.Merging = ""
		}
	} else {
		it.Commit = commit
		it.Record, err = s.anchorOn(ctx, record, sc, commit)
	}
	if err != nil {
		return it, err
	}
	return it, trailer.Check(it.Record)
}

// justCommitted reports whether the user has committed first and records
// second: the named files are clean, and HEAD is their own commit of the last
// hour and changed one of them.
func (s *session) justCommitted(ctx context.Context, sc scope, dirty []history.Change, me history.Identity) bool {
	if sc.empty() || slices.ContainsFunc(dirty, sc.covers) || slices.ContainsFunc(sc.targets, func(t target) bool { return t.path == "." }) {
		return false
	}
	head, err := s.reader.Commit(ctx, s.refs.Head)
	if err != nil || head.ID == "" || head.IsMerge() || !me.Wrote(head) || me.Now.Sub(head.Committed) > time.Hour {
		return false
	}
	changes, err := s.reader.Changes(ctx, head.ID)
	return err == nil && slices.ContainsFunc(changes, sc.covers)
}

// anchorOn returns record with its anchors on an existing commit.
func (s *session) anchorOn(ctx context.Context, record decision.Record, sc scope, commit string) (decision.Record, error) {
	changes, err := s.reader.Changes(ctx, commit)
	if err != nil {
		return record, err
	}
	var draft anchor.Draft
	if draft.Globs = sc.globs; sc.empty() {
		sc.targets, draft.Guessed = guess(changes)
	}
	if len(sc.targets) > maxFiles {
		return record, tooManyFiles(len(sc.targets))
	}
	for _, t := range sc.targets {
		if err := s.anchorTarget(ctx, &draft, t, commit, changes); err != nil {
			return record, err
		}
	}
	return draft.Note(s.reader, record, changes)
}

func (s *session) anchorTarget(ctx context.Context, draft *anchor.Draft, t target, commit string, changes []history.Change) error {
	changed := slices.IndexFunc(changes, func(c history.Change) bool { return c.Path == t.path })
	switch {
	case t.selector != "":
		delta, err := s.reader.DeltaAt(ctx, commit, t.path)
		if delta == nil {
			return cmp.Or(err, fmt.Errorf("no file %q in %s: commit it first", t.path, history.Short(commit)))
		}
		from, to, err := t.lines(delta.New)
		if err == nil && !draft.AddLines(t.path, delta, numbers(from, to)) {
			err = blankLines(t)
		}
		return err
	case changed >= 0 && slices.Contains(s.refs.Shallow, commit):
		draft.Guessed = true // here, the commit seems to add everything
	case changed >= 0:
		delta, err := s.reader.Delta(changes[changed])
		if err == nil {
			draft.AddChange(t.path, delta)
		}
		return err
	case !t.exists:
		return fmt.Errorf("no file %q in %s: check the path%s", t.path, history.Short(commit), s.hint(t.path))
	}
	draft.AddPath(t.path)
	return nil
}

const maxFiles = 1000

func tooManyFiles(n int) error {
	return fmt.Errorf("the decision would be about %d files, and the limit is 1,000: name their folders with --file", n)
}

func blankLines(t target) error {
	return fmt.Errorf("there is only white space at %q: name lines that hold something", t.path+":"+t.selector)
}

// guess takes a decision that names no file to be about the changed ones, or
// else about the whole project. That is only a guess unless there is just one.
func guess(changes []history.Change) (targets []target, guessed bool) {
	for _, c := range changes {
		if !isBookkeeping(c.Path) {
			targets = append(targets, target{path: c.Path, exists: true})
		}
	}
	if len(targets) == 0 {
		return []target{{path: ".", exists: true, isFolder: true}}, true
	}
	return targets, len(targets) > 1
}

// isBookkeeping reports whether path is one of the files that git-why writes.
func isBookkeeping(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	return slices.Contains([]string{
		anchor.Export, ".gitattributes", ".why", "AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude", ".codex", ".gemini", ".mcp.json",
	}, top)
}
