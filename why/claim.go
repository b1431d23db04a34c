package why

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// claim takes the snapshot of the lines that a pending decision is about.
func (s *session) claim(ctx context.Context, it *pending.Item, sc scope, dirty []history.Change) error {
	outcome, err := s.catchUp(ctx)
	if err != nil {
		return err
	}
	earlier := slices.DeleteFunc(outcome.Queued, func(other pending.Item) bool { return other.Record.ID == it.Record.ID })
	named, in := !sc.empty(), s.incoming(ctx)
	own := s.ownChanges(in, dirty)
	if !in.merge && !slices.ContainsFunc(own, func(c history.Change) bool { return sc.covers(c) || !named && !isBookkeeping(c.Path) }) {
		in, own = incoming{}, dirty // with nothing of the user's own, it is about the pick itself
	}
	if it.Record.Anchors = (decision.Anchors{Globs: sc.globs}); !named {
		sc.targets, it.Record.Guessed = guess(own)
	}
	if len(sc.targets) > maxFiles {
		return tooManyFiles(len(sc.targets))
	}
	it.Claims = nil
	var paths []string
	for _, t := range sc.targets {
		if err := s.claimTarget(it, t, dirty, in, earlier); err != nil {
			return err
		}
		paths = addOnce(paths, t.path)
	}
	if !named && len(it.Claims) > 0 {
		// The files that are wholly spoken for are no part of the guess.
		paths = slices.DeleteFunc(paths, func(path string) bool {
			return !claims(*it, path) && slices.ContainsFunc(earlier, func(e pending.Item) bool { return claims(e, path) })
		})
		it.Record.Guessed = len(paths) > 1
	}
	for _, path := range paths {
		it.Record.Files = append(it.Record.Files, decision.File{Path: path})
	}
	s.joinMerge(it, in, sc, dirty)
	return nil
}

func claims(it pending.Item, path string) bool {
	return slices.ContainsFunc(it.Claims, func(c pending.Claim) bool { return c.Path == path })
}

func (s *session) claimTarget(it *pending.Item, t target, dirty []history.Change, in incoming, earlier []pending.Item) error {
	changed := slices.IndexFunc(dirty, func(c history.Change) bool { return c.Path == t.path })
	if !t.exists && changed < 0 {
		s.warnf("%q does not exist yet: the decision waits for the commit that adds it%s", t.path, s.hint(t.path))
	}
	if t.isFolder || t.selector == "" && (changed < 0 || claims(*it, t.path)) {
		return nil
	}
	if t.selector != "" {
		return s.claimLines(it, t)
	}
	c, ok, err := s.claimChange(dirty[changed], in, earlier)
	if ok {
		it.Claims = append(it.Claims, c)
	}
	return err
}

func (s *session) claimChange(change history.Change, in incoming, earlier []pending.Item) (_ pending.Claim, ok bool, err error) {
	file, _ := pending.ReadFile(s.git.Root, change.Path)
	text, isText := history.Lines(file)
	blob, err := s.reader.Blob(s.refs.Head, change.OldPath)
	old, wasText := history.Lines(blob)
	c, ok := pending.ClaimChange(change.Path, history.NewDelta(old, text), s.versions(in, change), earlier)
	return c, ok && isText && wasText && err == nil, err
}

func (s *session) claimLines(it *pending.Item, t target) error {
	file, _ := pending.ReadFile(s.git.Root, t.path)
	text, isText := history.Lines(file)
	if !isText {
		return fmt.Errorf("%q is binary or too large to have lines: name the file alone", t.path)
	}
	from, to, err := t.lines(text)
	if err != nil {
		return err
	}
	if strings.TrimSpace(strings.Join(text[from-1:to], "")) == "" {
		return blankLines(t)
	}
	lines := numbers(from, to)
	if i := slices.IndexFunc(it.Claims, func(c pending.Claim) bool { return c.Path == t.path }); i >= 0 {
		lines = slices.Compact(slices.Sorted(slices.Values(append(lines, it.Claims[i].Lines...))))
		it.Claims = slices.Delete(it.Claims, i, i+1)
	}
	c := pending.ClaimLines(t.path, text, lines)
	c.Older = 2*s.committed(c, s.refs.Head) > len(lines)
	it.Claims = append(it.Claims, c)
	return nil
}

// describe says in a sentence where an item goes.
func (s *session) describe(ctx context.Context, it pending.Item) string {
	if it.Commit != "" {
		c, _ := s.reader.Commit(ctx, it.Commit) // the id alone will do
		return fmt.Sprintf("Recorded on %s \"%s\".", phrase.Short(it.Commit), c.Subject())
	}
	var claimed []string
	for _, c := range it.Claims {
		if len(c.Lines) == 0 {
			claimed = append(claimed, "the deletion in "+c.Path)
		} else if !c.Named || s.committed(c, s.refs.Head) < len(c.Lines) {
			claimed = append(claimed, phrase.Count(len(c.Lines), "line")+" of "+c.Path)
		}
	}
	switch names := append(it.Record.Paths(), it.Record.Globs...); {
	case len(claimed) > 0:
		return "Pending: it goes with the commit that carries " + enumerate(claimed, "and") + "."
	case it.Merging != "":
		return "Pending: it goes with the merge in progress."
	case slices.Contains(names, "."):
		return "Pending, for the whole project: it goes with the next commit on this branch."
	case len(it.Claims) > 0:
		return "Pending: it goes with the next commit that changes " + enumerate(names, "or") + ". For code that stays as it is, use --commit HEAD."
	default:
		return "Pending: it goes with the next commit on this branch that changes " + enumerate(names, "or") + "."
	}
}

// committed counts the claimed lines that commit has as they were.
func (s *session) committed(c pending.Claim, commit string) int {
	blob, _ := s.reader.Blob(commit, c.Path) // no blob, all lines new
	text, _ := history.Lines(blob)
	return c.Unedited(text)
}

func enumerate(items []string, conjunction string) string {
	const most = 3
	if len(items) > most+1 {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	if len(items) == 1 {
		return items[0]
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
