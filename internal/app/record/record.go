// Package record makes the changes to the record that a user asks for: it adds,
// corrects, retires and drops decisions.
package record

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// Note is a decision to record. See why.Note.
type Note struct {
	Text, Because string
	Rejected      []decision.Rejection
	Constraints   []string
	Links         []string
	Files         []string
	Supersedes    []string
	Expires       time.Time
	Commit        string
	Next          bool
	AllowSecret   bool
	Agent         string
	NoWait        bool
	TakesOver     bool
}

// Result is a decision after a change. See why.Recorded.
type Result struct {
	Decision decision.Decision
	Where    string
	Exported string
	Advice   []string
	// JustMade is set if the decision may be about that commit.
	JustMade *history.Commit
}

// Add stores a decision. It waits as pending for the commit that carries its
// lines, unless note names a commit, or the user has just committed its files.
func Add(ctx context.Context, r *session.Repo, note Note) (Result, error) {
	if note.Commit != "" && note.Next {
		return Result{}, errors.New("a decision goes on one commit or waits for the next: ask for one of the two")
	}
	record := decision.Record{ID: decision.NewID(), Body: decision.Body{
		Text: note.Text, Because: note.Because, Rejected: note.Rejected, Constraints: note.Constraints, Links: note.Links, Expires: day(note.Expires),
	}}
	if err := validate(&record, note.AllowSecret); err != nil {
		return Result{}, err
	}
	owner, files, err := r.Owner(ctx, note.Files)
	if err != nil {
		return Result{}, err
	}
	note.Files = files
	return session.Write(ctx, owner, func(s *session.Session) (Result, error) { return add(ctx, s, record, note) })
}

func add(ctx context.Context, s *session.Session, record decision.Record, note Note) (_ Result, err error) {
	if len(carry.Journal(s.Repo)) > 0 {
		_, _ = carry.CatchUp(ctx, s) // what fails stays in the journal, and status tells of it
	}
	me := sign(ctx, s, &record, note.Agent)
	if record.Supersedes, err = resolveIDs(ctx, s, note.Supersedes); err != nil {
		return Result{}, err
	}
	items, err := place(ctx, s, record, note, me)
	if err != nil {
		return Result{}, err
	}
	item := items[0]
	p := plan{id: record.ID, items: items}
	if p.where, err = describe(ctx, s, item); err != nil {
		return Result{}, err
	}
	if p.advice, err = adviseOnNew(ctx, s, item.Record); err != nil {
		return Result{}, err
	}
	p.announceSupersession(s)
	result, err := p.store(ctx, s)
	if err != nil {
		return result, err
	}
	_ = s.Ledger().MarkRecorded(s.Git.Root, s.Now) // at worst an agent is reminded once
	if item.Record.Placement.Elsewhere {
		return offerLastCommit(ctx, s, result)
	}
	return result, nil
}

// sign fills in who records, and when.
func sign(ctx context.Context, s *session.Session, record *decision.Record, agent string) history.Identity {
	me := history.Whoami(ctx, s.Git)
	record.Author = unseen.Clean(me.Name)
	record.Date = me.Now
	if s.Settings.Agent {
		record.Agent = unseen.Clean(cmp.Or(agent, registry.Detect(os.Getenv)))
	}
	return me
}

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}
