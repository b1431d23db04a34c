package export

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// A loan is a new export that stands in the index only for git to read it, since
// the commit may yet fail. The index and the work tree get it once it is committed.
// Its ids are of blobs, and before is empty if there was no file.
type loan struct{ before, after string }

// loanFile tells the shims that the later hooks have work to do.
func loanFile(r *session.Repo) string { return filepath.Join(r.Git.GitDir, "why", "export") }

func (l loan) begin(ctx context.Context, r *session.Repo) error {
	if err := atomicfile.WriteUnsynced(loanFile(r), []byte(l.after+" "+l.before), 0o666); err != nil {
		return err
	}
	return history.Stage(ctx, r.Git, exportfile.Path, l.after)
}

func readLoan(r *session.Repo) (l loan, found bool) {
	data, err := disk.ReadFile(loanFile(r))
	l.after, l.before, _ = strings.Cut(string(data), " ")
	return l, err == nil
}

// Unstage takes the export of [AddToCommit] out of the index again, once git has read
// that. An index that git has locked for this commit is left to git.
func Unstage(ctx context.Context, r *session.Repo) error {
	if strings.HasSuffix(os.Getenv("GIT_INDEX_FILE"), ".lock") {
		return nil
	}
	return takeBack(ctx, r)
}

// Abandon cleans up after a commit that failed, before the next one.
func Abandon(ctx context.Context, r *session.Repo) error {
	if err := takeBack(ctx, r); err != nil {
		return err
	}
	return forgetLoan(r)
}

func takeBack(ctx context.Context, r *session.Repo) error {
	l, found := readLoan(r)
	if !found {
		return nil
	}
	return replaceStaged(ctx, r, l.after, l.before)
}

func replaceStaged(ctx context.Context, r *session.Repo, old, blob string) error {
	staged, err := history.StagedID(ctx, r.Git, exportfile.Path)
	if err != nil || staged != old {
		return err
	}
	return history.Stage(ctx, r.Git, exportfile.Path, blob)
}

func forgetLoan(r *session.Repo) error {
	if err := disk.Remove(loanFile(r)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// AfterCommit gives the index and the work tree the export that was just committed,
// unless they hold changes of the user's own.
func AfterCommit(ctx context.Context, r *session.Repo) error {
	l, found := readLoan(r)
	if !found {
		return nil
	}
	committed, err := history.ReadRef(ctx, r.Git, "HEAD:"+exportfile.Path)
	if err == nil && committed == l.after {
		err = l.complete(ctx, r)
	}
	return errors.Join(err, forgetLoan(r))
}

func (l loan) complete(ctx context.Context, r *session.Repo) error {
	if err := replaceStaged(ctx, r, l.before, l.after); err != nil {
		return err
	}
	if _, exists := history.ReadFile(r.Git.Root, exportfile.Path); exists {
		inTree, err := history.WorkTreeID(ctx, r.Git, exportfile.Path)
		if err != nil || inTree != l.before && inTree != l.after {
			return err
		}
	}
	return history.CheckOut(ctx, r.Git, exportfile.Path)
}
