package why

import (
	"github.com/gitwhy/git-why/internal/app/record"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
)

// The failures that a caller may want to tell apart, with [errors.Is]. The text
// of the error that wraps one says what it is about, and how to mend it.
var (
	// ErrNoDecision means that an id names no decision that HEAD reaches.
	ErrNoDecision = snapshot.ErrNoDecision
	// ErrAmbiguousID means that several ids begin with the prefix given.
	ErrAmbiguousID = snapshot.ErrAmbiguousID
	// ErrNoFile means that a path names nothing, in the work tree or the revision.
	ErrNoFile = session.ErrNoFile
	// ErrNoCommit means that a revision names no commit.
	ErrNoCommit = history.ErrNoCommit
	// ErrSecret means that a text looks like a credential. AllowSecret accepts it.
	ErrSecret = record.ErrSecret
	// ErrTooManyFiles means that a decision would name more than 1,000 files.
	ErrTooManyFiles = record.ErrTooManyFiles
	// ErrNotInCommit means that a decision would be about lines that its commit does not have.
	ErrNotInCommit = record.ErrNotInCommit
	// ErrForeignFile means that an export would overwrite a file that git-why did not write.
	ErrForeignFile = session.ErrForeignFile
)

// GoneError is the [ErrNoFile] for the lines of a file that was deleted or
// renamed. Its Path is that file, How says what became of it, and Revision is
// the last one that has it, for [Query].Rev.
type GoneError = session.GoneError
