package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// claim takes the snapshot of the lines that a pending decision is about.
func claim(ctx context.Context, s *session.Session, it *pending.Item, sc scope, work uncommitted) error {
	outcome, err := s.MatchPending(ctx)
	if err != nil {
		return err
	}
	earlier := slices.DeleteFunc(outcome.Queued, func(other pending.Item) bool { return other.Record.ID == it.Record.ID })
	own, err := ownChanges(s, work)
	if err != nil {
		return err
	}
	named := !sc.empty()
	if !work.incoming.merge && !slices.ContainsFunc(own, sc.means) {
		// With nothing of the user's own, it is about the pick itself.
		work.incoming = incoming{}
		own = work.dirty
	}
	it.Record.Anchors = decision.Anchors{Globs: sc.globs}
	if !named {
		sc.targets, it.Record.Guessed = guess(own)
	}
	work.names = sc.names
	if err := claimTargets(s, it, sc.targets, work, earlier); err != nil {
		return err
	}
	if !named {
		narrowGuess(it, earlier)
	}
	merging, err := isAboutMerge(s, *it, sc, work)
	if merging {
		it.Merging = work.incoming.commits[0]
	}
	return err
}

func claimTargets(s *session.Session, it *pending.Item, targets []session.Target, work uncommitted, earlier []pending.Item) error {
	if len(targets) > MaxFiles {
		return tooManyFiles(len(targets))
	}
	for _, t := range targets {
		if err := claimTarget(s, it, t, work, earlier); err != nil {
			return err
		}
		if !slices.ContainsFunc(it.Record.Files, func(f decision.File) bool { return f.Path == t.Path }) {
			it.Record.Files = append(it.Record.Files, decision.File{Path: t.Path})
		}
	}
	return nil
}

// narrowGuess leaves out the files that earlier decisions wholly claim.
func narrowGuess(it *pending.Item, earlier []pending.Item) {
	if len(it.Claims) == 0 {
		return
	}
	it.Record.Files = slices.DeleteFunc(it.Record.Files, func(f decision.File) bool {
		return !it.HasClaim(f.Path) && slices.ContainsFunc(earlier, func(e pending.Item) bool { return e.HasClaim(f.Path) })
	})
	it.Record.Guessed = len(it.Record.Files) > 1
}

func claimTarget(s *session.Session, it *pending.Item, t session.Target, work uncommitted, earlier []pending.Item) error {
	changed := slices.IndexFunc(work.dirty, func(c history.Change) bool { return c.Path == t.Path })
	if !t.Exists && changed < 0 {
		s.Warnf("%q does not exist yet: the decision waits for the commit that adds it%s", t.Path, s.Hint(t.Path))
	}
	switch {
	case t.IsFolder:
		return nil
	case t.Selector != "":
		return claimLines(s, it, t)
	case changed < 0 || it.HasClaim(t.Path):
		return nil
	}
	c, ok, err := claimChange(s, work.dirty[changed], work, earlier)
	if ok {
		it.Claims = append(it.Claims, c)
	}
	return err
}

func claimChange(s *session.Session, file history.Change, work uncommitted, earlier []pending.Item) (c pending.Claim, ok bool, err error) {
	delta, err := work.change.Delta(file.Path)
	if err != nil || delta.Opaque {
		return c, false, err
	}
	lines, err := work.change.Claimed(file.Path, work.names)
	onlyMoved := len(lines) == 0 && len(delta.Added()) > 0
	if err != nil || onlyMoved || len(lines) > anchor.MostLines {
		return c, false, err
	}
	theirs, err := incomingVersions(s, work.incoming, file)
	if err != nil {
		return c, false, err
	}
	c, ok = pending.ClaimChange(file.Path, delta, lines, theirs, earlier)
	return c, ok, nil
}

func claimLines(s *session.Session, it *pending.Item, t session.Target) error {
	file, _ := history.ReadFile(s.Git.Root, t.Path)
	text, isText := history.Lines(file)
	if !isText {
		return fmt.Errorf("%q is binary or too large to have lines: name the file alone", t.Path)
	}
	from, to, err := t.Lines(text)
	if err != nil {
		return err
	}
	if strings.TrimSpace(strings.Join(text[from-1:to], "")) == "" {
		return blankLines(t)
	}
	lines := lists.Range(from, to)
	if i := slices.IndexFunc(it.Claims, func(c pending.Claim) bool { return c.Path == t.Path }); i >= 0 {
		lines = slices.Compact(slices.Sorted(slices.Values(append(lines, it.Claims[i].Lines...))))
		it.Claims = slices.Delete(it.Claims, i, i+1)
	}
	c := pending.ClaimLines(t.Path, text, lines)
	committed, err := carry.CountCommitted(s, c, s.Refs.Head)
	if err != nil {
		return err
	}
	c.Older = 2*committed > len(lines)
	it.Claims = append(it.Claims, c)
	return nil
}
