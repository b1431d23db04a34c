package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// longestCode keeps a minified line from pushing its explanation out of sight.
const longestCode = 200

// explain opens the page that says why a line is there.
func (f *file) explain(at target) tea.Cmd {
	if at.line == 0 {
		return nil
	}
	query := why.Query{Target: fmt.Sprintf("%s:%d", f.absolute(at.path), at.line), Rev: at.rev, History: true}
	code := term.Truncate(strings.TrimSpace(term.Code(f.lines[f.cursor].Text)), longestCode)
	return ask(f.model, &f.waiting, func(ctx context.Context) (why.Explanation, error) {
		return f.repo.Explain(ctx, query)
	}, func(e why.Explanation) tea.Cmd {
		f.learnAt(at.rev, slices.Concat(e.Related, e.Successors, e.Decisions))
		f.push(f.newPage(fmt.Sprintf("%s:%d", at.path, at.line), at, func(s *sheet) {
			s.field("Line", term.Faint, code)
			s.explanation(e)
		}))
		return nil
	})
}

func (s *sheet) explanation(e why.Explanation) {
	s.field("Confidence", confidenceStyle(e.Confidence), phrase.Capitalize(string(e.Confidence))+": "+e.Reason)
	for _, d := range phrase.WithSuccessors(e.Decisions, e.Successors) {
		s.gap()
		s.decision(d.ID)
	}
	s.story(e)
	s.history(e.History)
	if len(e.Related) > 0 {
		s.heading("Other decisions about this file")
	}
	for _, d := range e.Related {
		s.link(target{id: d.ID}, d.Date.Format(time.DateOnly), textStyle(d), phrase.Caption(d)+" ("+d.ID+")")
	}
}

// story quotes the commit that explains a line without a decision, and what was tried there.
func (s *sheet) story(e why.Explanation) {
	for i, c := range e.Commits {
		switch {
		case c.Role == "reverted":
			s.heading("Tried here, and reverted")
			s.quoted(c)
		case i == 0 && len(e.Decisions) == 0:
			s.heading("From history")
			s.quoted(c)
		}
	}
}

func (s *sheet) quoted(c why.QuotedCommit) {
	s.link(target{commit: c.ID}, "Commit", term.Plain, phrase.Commit(c.ID, c.Subject))
	s.field("", term.Faint, phrase.Byline(c.Date, c.Author, c.RequestNumber()))
	label := "It says"
	if c.QuoteFrom != c.ID {
		label = "Merge says"
	}
	for _, text := range phrase.Reflow(c.Quote) {
		s.field(label, term.Plain, cmp.Or(text, " "))
		label = ""
	}
	s.field("Page", term.Faint, c.Page())
}

func (s *sheet) history(steps []why.Step) {
	if len(steps) > 0 {
		s.heading("History of the line")
	}
	for _, step := range steps {
		if step.Commit == "" {
			s.field("Work tree", term.Plain, step.Change+", and not committed")
			continue
		}
		s.link(target{commit: step.Commit}, step.Date.Format(time.DateOnly), term.Plain, step.Change+" in "+phrase.Commit(step.Commit, step.Subject))
	}
}

func confidenceStyle(c why.Confidence) term.Style {
	switch c {
	case why.High:
		return term.Green
	case why.Medium:
		return term.Yellow
	}
	return term.Plain
}
