package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/source"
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
		note.Supersedes = lists.AddOnce(note.Supersedes, o.ID)
	}
	if len(note.Files) > 0 {
		return doc.repo.Record(ctx, note)
	}
	lines, err := doc.linesOf(ctx, o)
	if err != nil {
		return why.Recorded{}, err
	}
	note.Files = doc.targets(lines)
	if doc.areCommitted(ctx, lines) {
		note.Commit = "HEAD" // no later commit need ever come for code that stays as it is
	}
	return doc.repo.Record(ctx, note)
}

// linesOf returns the selected lines, or those that take over from a superseded
// decision. With none, the new one is about what has changed in the file.
func (doc document) linesOf(ctx context.Context, o order) ([]int, error) {
	switch {
	case doc.isBinary:
		return nil, nil
	case o.Range != nil:
		selected := doc.text.selected(*o.Range)
		if len(selected) == 0 {
			return nil, errors.New("there is no line there: select the lines that were decided")
		}
		return lists.Map(selected, func(l line) int { return l.number }), nil
	}
	all, err := doc.repo.InFile(ctx, doc.path, doc.content)
	at := slices.IndexFunc(all, func(d why.FileDecision) bool { return d.ID == o.ID })
	if at < 0 || len(all[at].Altered) == 0 {
		return nil, err
	}
	text := source.Split(doc.content)
	return lists.Filter(slices.Concat(all[at].Lines, all[at].Altered), func(n int) bool { return !source.IsBlank(text[n-1]) }), nil
}

func (doc document) targets(lines []int) []string {
	if len(lines) == 0 {
		return []string{doc.path}
	}
	return lists.Map(lists.Runs(lines), func(run lists.Run) string { return fmt.Sprintf("%s:%d-%d", doc.path, run.From, run.To) })
}

// areCommitted reports whether HEAD has these very lines, at the same numbers.
func (doc document) areCommitted(ctx context.Context, lines []int) bool {
	if len(lines) == 0 {
		return false
	}
	target := fmt.Sprintf("%s:%d-%d", doc.path, slices.Min(lines), slices.Max(lines))
	committed, err := doc.repo.Blame(ctx, why.Query{Target: target, Rev: "HEAD", SkipCommits: true})
	text := source.Split(doc.content)
	return err == nil && !slices.ContainsFunc(committed.Lines, func(l why.Line) bool { return l.Text != text[l.Number-1] })
}
