package why

import (
	"context"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/record"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Note is a decision to record. Only Text is required.
type Note struct {
	Text, Because string
	Rejected      []decision.Rejection
	Constraints   []string
	// Links lead to the issue, the request or the page behind it.
	Links []string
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

	// NoWait puts it on the commits that wrote the lines in Files, if those are all committed.
	NoWait bool
	// TakesOver has it be about all that the superseded decisions are about now,
	// their edited lines included, unless Files says otherwise.
	TakesOver bool
}

// Recorded is the result of a change to the record.
type Recorded struct {
	Decision decision.Decision
	// Where is a sentence that says where the change went.
	Where string
	// Exported is the path of the export if that was refreshed, for the user to commit.
	Exported string
	// Advice holds sentences on what may not be as it was meant, each with the command that mends it.
	Advice []string
	// JustMade is the user's last commit, if a decision that named no file may be about
	// that. It was taken to be about the whole project, and [Edit].Commit moves it.
	JustMade *Commit
}

func publicRecorded(r record.Result) Recorded {
	recorded := Recorded{Decision: r.Decision, Where: r.Where, Exported: r.Exported, Advice: r.Advice}
	if c := r.JustMade; c != nil {
		recorded.JustMade = &Commit{ID: c.ID, Subject: c.Subject(), Author: c.Author, Date: c.Authored}
	}
	return recorded
}

// ChangedFiles returns the files that a decision is about if it names none. The
// paths lead from the current folder, as [Note].Files takes them.
func (r *Repo) ChangedFiles(ctx context.Context) ([]string, error) {
	return record.ChangedFiles(ctx, &r.repo)
}

// Record stores a decision. It waits as pending for the commit that carries its
// lines, unless note names a commit, or the user has just committed its files.
func (r *Repo) Record(ctx context.Context, note Note) (Recorded, error) {
	result, err := record.Add(ctx, &r.repo, record.Note(note))
	return publicRecorded(result), err
}

// Edit is a correction to a decision. A nil field stays as it is.
type Edit struct {
	Text, Because           *string
	Rejected                *[]decision.Rejection
	Constraints, Supersedes *[]string
	Links                   *[]string
	// Expires removes the expiry if it points to the zero time.
	Expires *time.Time
	// Files replace those of a pending decision, and add to those of one that
	// is committed.
	Files []string
	// Only replaces what it is about. Lines count in the work tree, or else in Commit.
	Only []string
	// Commit moves it to that commit.
	Commit      string
	AllowSecret bool
}

// Edit corrects a decision under its id. It rewrites no commit: the note gets a
// higher revision, which wins over the trailers.
func (r *Repo) Edit(ctx context.Context, id string, edit Edit) (Recorded, error) {
	result, err := record.Edit(ctx, &r.repo, id, record.Correction(edit))
	return publicRecorded(result), err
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
	all, err := r.RetireAll(ctx, []string{id}, retirement)
	if err != nil {
		return Recorded{}, err
	}
	return all[0], nil
}

// RetireAll retires several decisions for one reason or, if any is refused, none.
func (r *Repo) RetireAll(ctx context.Context, ids []string, retirement Retirement) ([]Recorded, error) {
	results, err := record.Retire(ctx, &r.repo, ids, record.Retirement(retirement))
	return lists.Map(results, publicRecorded), err
}

// Keep says of decisions whose lines were changed that they still hold. Each goes
// with that change too, on the new lines. If any is refused, none is kept.
func (r *Repo) Keep(ctx context.Context, ids []string) ([]Recorded, error) {
	results, err := record.Keep(ctx, &r.repo, ids)
	return lists.Map(results, publicRecorded), err
}

// Drop discards a pending decision. One that has lost its commit is only taken
// off the list of [Repo.Status].
func (r *Repo) Drop(ctx context.Context, id string) (Recorded, error) {
	result, err := record.Drop(ctx, &r.repo, id)
	return publicRecorded(result), err
}
