package why

import (
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// subject is what a query is about.
type subject struct {
	target
	// text holds the lines of a file. content is nil if they are a commit's.
	text    []string
	content []byte
	isText  bool
	history bool
	// since, unless zero, is a time before which no decision matters.
	since int64
	// gone is set for a path that does not exist, and is no pattern.
	gone bool
}

// examine answers a query in the repository that has its target, which may be
// the submodule in folder.
func examine[T any](ctx context.Context, r *Repo, q Query, question func(*session, context.Context, subject) (T, error)) (result T, folder string, err error) {
	if q.Target == "" {
		return result, "", errors.New("no path given: name a file, or FILE:LINE")
	}
	inner, folder, absolute, err := r.submodule(ctx, q.Target)
	if err != nil {
		return result, "", err
	}
	if inner != nil {
		if q.Target, r = absolute, inner; q.Rev != "" {
			q.Rev = r.revisionInSubmodule(ctx, q.Rev, folder)
		}
	}
	result, err = in(ctx, r, func(s *session) (result T, err error) {
		about, err := s.subject(ctx, q)
		if err == nil {
			err = s.ask(ctx, need{renames: true}, func() (err error) {
				s.warnOfDamage()
				result, err = question(s, ctx, about)
				return err
			})
		}
		return result, err
	})
	return result, folder, err
}

// revisionInSubmodule returns the commit of this submodule that a revision of
// its parent records. If the parent has none, revision is the submodule's own.
func (r *Repo) revisionInSubmodule(ctx context.Context, revision, folder string) string {
	parent, err := gitx.Open(ctx, path.Dir(r.git.Root))
	if err != nil {
		return revision
	}
	out, err := parent.Run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+":"+folder)
	if err != nil {
		return revision
	}
	return string(out[:len(out)-1])
}

func (s *session) subject(ctx context.Context, q Query) (about subject, err error) {
	commit := ""
	if q.Rev != "" {
		if commit, err = s.reader.Resolve(ctx, q.Rev); err != nil {
			return about, err
		}
		// The past has an index head of its own, under a name that no branch can have.
		s.refs.Head, s.refs.Branch, s.past = commit, "..past", true
	}
	if about.target, err = s.target(q.Target, commit); err != nil {
		return about, err
	}
	about.history = q.History
	switch {
	case !about.exists && q.Content == nil && (about.selector != "" || !isGlob(q.Target)):
		about.gone = true
		return about, nil
	case about.isFolder && about.selector != "":
		return about, fmt.Errorf("%q is a folder, and has no lines: leave out %q", about.path, ":"+about.selector)
	case !about.exists && q.Content == nil, about.isFolder:
		about.isFolder = true
		return about, nil
	}
	return about, s.readSubject(&about, q.Content)
}

func (s *session) readSubject(about *subject, content []byte) (err error) {
	blob, found := gitx.Object{Data: content, Size: int64(len(content))}, content != nil
	if !found && !s.past {
		blob, found = pending.ReadFile(s.git.Root, about.path)
	}
	if about.content = blob.Data; !found {
		blob, err = s.reader.Blob(s.refs.Head, about.path)
	}
	about.text, about.isText = history.Lines(blob)
	return err
}
