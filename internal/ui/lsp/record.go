package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/why"
)

// An order is a command that changes the record.
type order struct {
	Command string
	recordArgs
}

// store carries out an order with the user's words, and tells where the result went.
func (s *session) store(ctx context.Context, o order, words why.Note) error {
	doc, err := s.savedDocument(ctx, o.URI)
	if err != nil {
		return err
	}
	if doc.repo, err = why.Open(ctx, doc.repo.Root(), s.Options); err != nil { // a draft's paths lead from the root
		return err
	}
	recorded, err := doc.store(ctx, o, words)
	if err != nil {
		return err
	}
	s.refresh(ctx)
	return s.tell(ctx, plain(outcome(ctx, doc.repo, recorded)))
}

func outcome(ctx context.Context, repo *why.Repo, recorded why.Recorded) string {
	said := append([]string{recorded.Where}, recorded.Advice...)
	if recorded.Exported != "" {
		said = append(said, fmt.Sprintf("Updated %s; add it to your next commit.", filepath.Base(recorded.Exported)))
	}
	status, err := repo.Status(ctx)
	if err == nil && !status.Recording { // whoever has only an editor's plug-in would never learn of it
		said = append(said, `Run "git why init" here, so that your commits and pushes take decisions along.`)
	}
	return strings.Join(said, " ")
}

// savedDocument refuses unsaved lines, which a decision could not be tied to.
func (s *session) savedDocument(ctx context.Context, uri string) (document, error) {
	doc, err := s.document(ctx, s.buffer(uri))
	switch {
	case err != nil:
		return doc, err
	case doc.isDraft():
		return doc, errors.New("a draft cannot be the subject of a decision")
	case !doc.isSaved():
		return doc, fmt.Errorf("%q has unsaved changes: save it, and try again", filepath.Base(doc.path))
	}
	return doc, nil
}

func (doc document) store(ctx context.Context, o order, note why.Note) (why.Recorded, error) {
	switch o.Command {
	case keepCommand:
		kept, err := doc.repo.Keep(ctx, []string{o.ID})
		if err != nil {
			return why.Recorded{}, err
		}
		return kept[0], nil
	case retireCommand:
		return doc.repo.RetireWith(ctx, o.ID, why.Retirement{Because: cmp.Or(note.Because, note.Text), AllowSecret: note.AllowSecret})
	case supersedeCommand:
		note.Supersedes, note.TakesOver = lists.AddOnce(note.Supersedes, o.ID), true
	case recordCommand:
		note.NoWait = true // no commit need ever come for code that stays as it is
		if len(note.Files) == 0 {
			return doc.recordSelection(ctx, o, note)
		}
	}
	return doc.repo.Record(ctx, note)
}

func (doc document) recordSelection(ctx context.Context, o order, note why.Note) (why.Recorded, error) {
	lines, err := doc.text.find(o.Range, o.Text)
	if err != nil {
		return why.Recorded{}, err
	}
	note.Files = []string{fmt.Sprintf("%s:%d-%d", doc.path, lines[0].number, lines[len(lines)-1].number)}
	if doc.isBinary {
		note.Files = []string{doc.path}
	}
	recorded, err := doc.repo.Record(ctx, note)
	if doc.isBinary {
		recorded.Advice = append(recorded.Advice, "This file is not stored as plain text, so the decision is about all of it.")
	}
	return recorded, err
}
