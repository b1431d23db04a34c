package review

import (
	"context"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Changed says what has become of the lines of a decision that were changed.
type Changed struct {
	// Any is set if any were, even with nothing in their place.
	Any bool
	// Stale is set if none of its lines is left.
	Stale bool
	Files []ChangedFile
}

// ChangedFile holds the new lines of a decision in one file of the work tree.
type ChangedFile struct {
	Path string
	Text []string
	// Uncommitted count in Text, and Committed in HEAD's file at CommittedPath.
	Uncommitted, Committed []int
	CommittedPath          string
}

// ChangedLines returns the lines that stand for those of a decision, where this
// branch or the work tree has changed them, or any commit has edited them.
func ChangedLines(ctx context.Context, s *snapshot.Snapshot, id string) (changed Changed, err error) {
	e := s.Index.Entry(id)
	r, edits, err := editsOnBranch(ctx, s, id)
	if err != nil {
		return changed, err
	}
	lines := newLines(edits)
	if err := addEditedLines(ctx, s, e, lines); err != nil {
		return changed, err
	}
	for _, path := range slices.Sorted(maps.Keys(lines)) {
		f, err := changedFile(ctx, s, id, path, lines[path])
		if err != nil {
			return changed, err
		}
		if len(f.Uncommitted)+len(f.Committed) > 0 {
			changed.Files = append(changed.Files, f)
		}
	}
	shown, err := s.PresentAll(ctx, []*index.Entry{e})
	if err != nil {
		return changed, err
	}
	kept, err := r.isKept(ctx, id)
	changed.Stale = shown[0].Stale
	changed.Any = len(changed.Files) > 0 || !kept && (len(edits) > 0 || shown[0].Fate != decision.Intact)
	return changed, err
}

// editsOnBranch makes do with the work tree where the branch has no known beginning.
func editsOnBranch(ctx context.Context, s *snapshot.Snapshot, id string) (*reviewer, []edit, error) {
	c, err := readChange(ctx, s.Session, "")
	if err != nil {
		c = change{base: s.Refs.Head}
	}
	r := newReviewer(s, c)
	edits, err := r.readEdits(ctx)
	return r, lists.Filter(edits, func(e edit) bool { return e.Entry.ID == id }), err
}

// newLines returns, by path, what edits have left. Far more lines than there were must be other work.
func newLines(edits []edit) map[string][]int {
	lines := map[string][]int{}
	for _, e := range edits {
		if e.first <= e.last && transfer.MayReplace(e.last-e.first+1, len(edits)) {
			lines[e.file.Path] = append(lines[e.file.Path], lists.Range(e.first, e.last)...)
		}
	}
	return lines
}

func addEditedLines(ctx context.Context, s *snapshot.Snapshot, e *index.Entry, lines map[string][]int) error {
	for _, t := range s.Index.Tracks(e) {
		places, err := s.Lines().Of(ctx, t.Key())
		if err != nil {
			return err
		}
		for _, p := range places {
			for _, m := range p.Marks {
				if m.State == locate.Edited {
					lines[p.Path] = append(lines[p.Path], m.Line)
				}
			}
		}
	}
	return nil
}

// changedFile leaves out the lines that a commit has given the decision as they are.
func changedFile(ctx context.Context, s *snapshot.Snapshot, id, path string, lines []int) (ChangedFile, error) {
	text := history.ReadLines(s.Git.Root, path)
	f := ChangedFile{Path: path, Text: text, CommittedPath: path}
	places, err := s.Lines().In(ctx, path)
	if err != nil {
		return f, err
	}
	hits := s.Hits(places)
	uncommitted, err := s.Lines().Uncommitted(ctx, path)
	if err != nil {
		return f, err
	}
	isIntact := func(h snapshot.Hit) bool { return h.Entry.ID == id && h.State == locate.Intact }
	for _, line := range slices.Compact(slices.Sorted(slices.Values(lines))) {
		switch {
		case line < 1 || line > len(text) || source.IsBlank(text[line-1]) || slices.ContainsFunc(hits[line], isIntact):
		case uncommitted == nil:
			f.Committed = append(f.Committed, line)
		case uncommitted.Link(line).Found() && !uncommitted.Link(line).Edited:
			f.Committed, f.CommittedPath = append(f.Committed, uncommitted.Link(line).From), uncommitted.Old.Path
		default:
			f.Uncommitted = append(f.Uncommitted, line)
		}
	}
	return f, nil
}
