package why

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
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
	if note.Commit != "" && note.Next {
		return Recorded{}, errors.New("a decision goes on one commit or waits for the next: give --commit or --next, not both")
	}
	record := decision.Record{ID: decision.NewID(), Body: decision.Body{
		Text: note.Text, Because: note.Because, Rejected: note.Rejected, Constraints: note.Constraints, Expires: day(note.Expires),
	}}
	if err := vet(&record, note.AllowSecret); err != nil {
		return Recorded{}, err
	}
	owner, files, err := r.owner(ctx, note.Files)
	if note.Files = files; err != nil {
		return Recorded{}, err
	}
	return write(ctx, owner, commandPatience, func(s *session) (Recorded, error) { return s.record(ctx, record, note) })
}

func (s *session) record(ctx context.Context, record decision.Record, note Note) (_ Recorded, err error) {
	me := s.sign(ctx, &record, note.Agent)
	if record.Supersedes, err = s.resolveIDs(ctx, note.Supersedes); err != nil {
		return Recorded{}, err
	}
	item, err := s.aim(ctx, record, note, me)
	if err != nil {
		return Recorded{}, err
	}
	if err := s.enqueue(ctx, item); err != nil {
		return Recorded{}, err
	}
	s.noteRecorded()
	return s.report(ctx, record.ID, s.describe(ctx, item))
}

// sign fills in who records, and when.
func (s *session) sign(ctx context.Context, record *decision.Record, agent string) history.Identity {
	me := history.Whoami(ctx, s.git)
	record.Author, record.Date = decision.Clean(me.Name), me.Now
	if s.settings.Agent {
		record.Agent = decision.Clean(cmp.Or(agent, agents.Detect(os.Getenv)))
	}
	return me
}

func (s *session) newItem(record decision.Record) pending.Item {
	return pending.Item{Record: record, Branch: s.refs.Branch, Base: s.refs.Head, Created: time.Now()}
}

// enqueue makes items safe in the queue, and then writes whatever notes are
// due. If that fails, as in a sandbox, the next writer does it.
func (s *session) enqueue(ctx context.Context, items ...pending.Item) error {
	for _, it := range items {
		if err := s.queue.Put(it); err != nil {
			return err
		}
	}
	if _, err := s.settle(ctx); err != nil && !s.queue.ReadOnly() {
		s.warnf("the decision is safe in the queue, but its note must wait: %v", err)
	}
	return nil
}

func (s *session) resolveIDs(ctx context.Context, typed []string) (ids []string, err error) {
	if len(typed) == 0 {
		return nil, nil
	}
	err = s.ask(ctx, need{}, func() error {
		ids = nil
		for _, t := range typed {
			e, err := s.find(t)
			if err != nil {
				return err
			}
			ids = addOnce(ids, e.ID)
		}
		return nil
	})
	return ids, err
}

// report returns a decision as it is after a change, and refreshes the export.
func (s *session) report(ctx context.Context, id, where string) (Recorded, error) {
	result := Recorded{Where: where}
	var refresh func() (string, error)
	err := s.ask(ctx, need{}, func() error {
		e := s.ix.Entry(id)
		result.Decision, refresh = s.present(e), s.planRefresh(ctx)
		if e.Stranded() {
			result.Decision = s.present(e.AsElsewhere())
		}
		return nil
	})
	if err != nil {
		return result, fmt.Errorf("the change to %s is stored, but cannot be read back: %w", id, err)
	}
	if result.Exported, err = refresh(); err != nil {
		s.warnf("%v", err)
	}
	return result, nil
}

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}
