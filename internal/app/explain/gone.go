package explain

import (
	"context"
	"fmt"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// A departure is the commit that took a path away.
type departure struct {
	history.Commit
	// newName is set if the file was only renamed.
	newName string
}

func (d departure) String() string {
	if d.newName != "" {
		return fmt.Sprintf("renamed to %q in %s", d.newName, phrase.Short(d.ID))
	}
	return "deleted in " + phrase.Short(d.ID)
}

// before names the last revision that had the path.
func (d departure) before() string { return phrase.Short(d.ID) + "~1" }

// findDeparture says what became of a path that does not exist, or fails if it
// is not known to have existed. Only a path with decisions is worth the search.
func findDeparture(ctx context.Context, s *snapshot.Snapshot, path string) (d departure, err error) {
	refs, err := s.About(ctx, path)
	if err != nil {
		return d, err
	}
	var last []history.Commit
	if s.Refs.Head != "" && len(refs) > 0 {
		if last, err = s.Reader.List(ctx, []string{"--max-count=1", "--", path}, s.Refs.Head); err != nil {
			return d, err
		}
	}
	switch {
	case len(last) == 0 && s.Past:
		return d, fmt.Errorf("%w %q in %s: check the path and the revision", session.ErrNoFile, path, phrase.Short(s.Refs.Head))
	case len(last) == 0:
		return d, fmt.Errorf("%w %q: check the path%s", session.ErrNoFile, path, s.Hint(path))
	}
	d.Commit = last[0]
	d.newName, err = newName(s, d.Commit, path)
	return d, err
}

// newName is empty if the commit that took a file away did not rename it.
func newName(s *snapshot.Snapshot, c history.Commit, path string) (string, error) {
	if len(c.Parents) == 0 {
		return "", nil
	}
	patch, err := s.Index.Files.Commit(c.Parents[0], c.ID)
	if err != nil {
		return "", err
	}
	after, err := patch.After(path)
	if err != nil || after.New.Path == path {
		return "", err
	}
	return after.New.Path, nil
}

// refuseGone is the error for a question about the lines of a path that does not exist.
func refuseGone(ctx context.Context, s *snapshot.Snapshot, path string) error {
	d, err := findDeparture(ctx, s, path)
	if err != nil {
		return err
	}
	return &session.GoneError{Path: path, How: d.String(), Revision: d.before()}
}

// explainGone answers for a whole file or folder that no longer exists.
func explainGone(ctx context.Context, s *snapshot.Snapshot, about subject, e *Explanation) error {
	d, err := findDeparture(ctx, s, about.Path)
	if err == nil {
		err = explainPath(ctx, s, about, e)
	}
	e.Commit = presentCommit(d.Commit)
	e.Reason = fmt.Sprintf("recorded for this path, which was %s; ask about its lines with --rev %s", d, d.before())
	return err
}
