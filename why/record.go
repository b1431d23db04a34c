package why

import (
	"context"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/record"
)

// Note is a decision to record. Only Text is required.
type Note struct {
	Text, Because string
	Rejected      []decision.Rejection
	Constraints   []string
	// Files says what it is about: PATH, PATH:A-B, PATH:SYMBOL, a folder or a
	// pattern. With none, it is about the uncommitted changes or, on a clean
	// tree, the whole project.
	Files []string
	// Supersedes holds ids, or unique prefixes of them.
	Supersedes []string
	// Expires is the last day on which it is in force, unless zero.
	Expires time.Time

	// Commit puts it on an existing commit. Next has it wait for the next one,
	// even if HEAD has just changed the files.
	Commit string
	Next   bool
	// AllowSecret accepts text that looks like a credential.
	AllowSecret bool
	// Agent names the coding agent that decided. If it is empty, the
	// environment tells.
	Agent string
}

// Recorded is the result of a change to the record.
type Recorded struct {
	Decision decision.Decision
	// Where is a sentence that says where the change went.
	Where string
	// Exported is the path of the export if that was refreshed, for the user to commit.
	Exported string
}

// Record stores a decision. It waits as pending for the commit that carries its
// lines, unless note names a commit, or the user has just committed its files.
func (r *Repo) Record(ctx context.Context, note Note) (Recorded, error) {
	result, err := record.Add(ctx, &r.repo, record.Note(note))
	return Recorded(result), err
}

// Edit is a correction to a decision. A nil field stays as it is.
type Edit struct {
	Text, Because           *string
	Rejected                *[]decision.Rejection
	Constraints, Supersedes *[]string
	// Expires removes the expiry if it points to the zero time.
	Expires *time.Time
	// Files replace those of a pending decision, and add to those of one that
	// is committed.
	Files       []string
	AllowSecret bool
}

// Edit corrects a decision under its id. It rewrites no commit: the note gets a
// higher revision, which wins over the trailers.
func (r *Repo) Edit(ctx context.Context, id string, edit Edit) (Recorded, error) {
	result, err := record.Edit(ctx, &r.repo, id, record.Correction(edit))
	return Recorded(result), err
}

// Retire ends a decision that has no successor. The retirement is a record of
// its own, which goes with the next commit.
func (r *Repo) Retire(ctx context.Context, id, because string) (Recorded, error) {
	return r.RetireWith(ctx, id, Retirement{Because: because})
}

// Retirement says why a decision no longer holds.
type Retirement struct {
	Because string
	// AllowSecret accepts text that looks like a credential.
	AllowSecret bool
}

// RetireWith is [Repo.Retire] with further options.
func (r *Repo) RetireWith(ctx context.Context, id string, retirement Retirement) (Recorded, error) {
	result, err := record.Retire(ctx, &r.repo, id, record.Retirement(retirement))
	return Recorded(result), err
}

// Drop discards a pending decision. One that has lost its commit is only taken
// off the list of [Repo.Status].
func (r *Repo) Drop(ctx context.Context, id string) (Recorded, error) {
	result, err := record.Drop(ctx, &r.repo, id)
	return Recorded(result), err
}
