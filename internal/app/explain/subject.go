package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/index"
)

// subject is what a query is about.
type subject struct {
	session.Target
	// text holds the lines of a file. content is nil if they are a commit's.
	text    []string
	content []byte
	isText  bool
	// history and skipCommits are the query's.
	history, skipCommits bool
	// lines are those in question, and trails waits for their history.
	lines  []int
	trails func() ([]trace.Trail, error)
	tracer *trace.Tracer
	// gone is set for a path that does not exist, and is no pattern.
	gone bool
}

// examine answers a query in the repository that has its target, which may be
// the submodule in folder. Choose says which lines of a text file it is about.
func examine[T any](ctx context.Context, r *session.Repo, q Query, choose func(subject) ([]int, error),
	question func(context.Context, *snapshot.Snapshot, subject) (T, error),
) (result T, folder string, err error) {
	if q.Target == "" {
		return result, "", errors.New("no path given: name a file, or FILE:LINE")
	}
	inner, folder, absolute, err := r.Submodule(ctx, q.Target)
	if err != nil {
		return result, "", err
	}
	if inner != nil {
		r = inner
		q.Target = absolute
		if q.Rev, err = revisionInSubmodule(ctx, inner, q.Rev, folder); err != nil {
			return result, "", err
		}
	}
	result, err = session.With(ctx, r, func(s *session.Session) (none T, err error) {
		commit := ""
		if q.Rev != "" {
			if commit, err = s.Reader.Resolve(ctx, q.Rev); err != nil {
				return none, err
			}
		}
		about, err := newSubject(s, q, commit)
		if err != nil {
			return none, err
		}
		if about.isText {
			if about.lines, err = choose(about); err != nil {
				return none, err
			}
		}
		stop := startTrace(ctx, s, &about, cmp.Or(commit, s.Refs.Head))
		defer s.SpeedUp(ctx, about.tracer)
		defer stop()
		options := snapshot.Options{Commit: commit, Need: index.AllLines}
		if q.Content != nil {
			options.Unsaved = map[string][]byte{about.Path: q.Content}
		}
		return snapshot.Read(ctx, s, options, func(snap *snapshot.Snapshot) (T, error) {
			snap.WarnOfDamage()
			return question(ctx, snap, about)
		})
	})
	return result, folder, err
}

// revisionInSubmodule returns the commit of this submodule that a revision of
// its parent records. If the parent has none, revision is the submodule's own.
func revisionInSubmodule(ctx context.Context, r *session.Repo, revision, folder string) (string, error) {
	if revision == "" {
		return "", nil
	}
	parent, err := gitx.Open(ctx, path.Dir(r.Git.Root))
	if err != nil {
		return "", err
	}
	commit, err := history.SubmoduleCommit(ctx, parent, revision, folder)
	return cmp.Or(commit, revision), err
}

// newSubject reads the target as it is in commit, or else in the work tree.
func newSubject(s *session.Session, q Query, commit string) (about subject, err error) {
	if about.Target, err = s.Target(q.Target, commit); err != nil {
		return about, err
	}
	about.history, about.skipCommits = q.History, q.SkipCommits
	if about.Path, err = s.LinkTarget(about.Path, commit); err != nil {
		return about, err
	}
	switch {
	case !about.Exists && q.Content == nil && (about.Selector != "" || !session.IsGlob(q.Target)):
		about.gone = true
		return about, nil
	case about.IsFolder && about.Selector != "":
		return about, fmt.Errorf("%q is a folder, and has no lines: leave out %q", about.Path, ":"+about.Selector)
	case !about.Exists && q.Content == nil, about.IsFolder:
		about.IsFolder = true
		return about, nil
	}
	return about, readSubject(s, &about, q.Content, commit)
}

func readSubject(s *session.Session, about *subject, content []byte, commit string) (err error) {
	blob := gitx.Object{Data: content, Size: int64(len(content))}
	found := content != nil
	if !found && commit == "" {
		blob, found = history.ReadFile(s.Git.Root, about.Path)
	}
	about.content = blob.Data
	if !found {
		blob, err = s.Reader.Blob(cmp.Or(commit, s.Refs.Head), about.Path)
	}
	about.text, about.isText = history.Lines(blob)
	return err
}
