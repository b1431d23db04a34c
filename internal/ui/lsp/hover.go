package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/why"
)

// A hover is small, and another tool's record may hold a whole commit message.
const (
	mostDecisions = 5
	longestValue  = 600
)

// hover says nothing of a line without decisions, so that it does not crowd
// out the language's own server.
func (s *session) hover(ctx context.Context, doc document, at position) (*hover, error) {
	l, ok := doc.text.line(at.Line)
	if !ok {
		return nil, nil
	}
	e, err := doc.repo.Explain(ctx, why.Query{Target: fmt.Sprintf("%s:%d", doc.path, l.number), Content: []byte(doc.text)})
	if err != nil || len(e.Decisions) == 0 || e.Line == 0 {
		return nil, err
	}
	p := prose{markdown: s.markdown}
	p.explanation(e)
	return &hover{Contents: p.markup(), Range: l.span()}, nil
}

// prose is Markdown or plain text, and escapes all that is added to it.
type prose struct {
	markdown bool
	lines    []string
}

func (p *prose) markup() markup {
	m := markup{Kind: "plaintext", Value: strings.Join(p.lines, "\n")}
	if p.markdown {
		m.Kind = "markdown"
	}
	return m
}

func (p *prose) explanation(e why.Explanation) {
	all := phrase.WithSuccessors(e.Decisions, e.Successors)
	shown := all[:min(len(all), mostDecisions)]
	for _, d := range shown {
		p.decision(d, slices.Concat(e.Successors, e.Decisions))
		for _, line := range e.Recorded {
			if line.Decision == d.ID {
				p.field("- ", "Line was", line.Text)
			}
		}
		p.lines = append(p.lines, "")
	}
	if more := len(all) - len(shown); more > 0 {
		p.field("", "Not shown", phrase.Count(more, "more decision"))
		p.lines = append(p.lines, "")
	}
	p.field("", "Confidence", fmt.Sprintf("%s (%s)", e.Confidence, e.Reason))
}

// decision looks up the successors of d in known.
func (p *prose) decision(d decision.Decision, known []decision.Decision) {
	p.field("", "Decision", phrase.Caption(d))
	item := func(label, value string) { p.field("- ", label, value) }
	item("Because", d.Because)
	for _, r := range d.Rejected {
		item("Rejected", r.String())
	}
	for _, constraint := range d.Constraints {
		item("Constraint", constraint)
	}
	item("Since then", phrase.Fate(d))
	item("Expires", d.Expires)
	item("Retired", d.RetiredBecause)
	for _, successor := range phrase.Successors(d, known) {
		item("Superseded by", successor)
	}
	item("Recorded", fmt.Sprintf("%s (%s)", phrase.Provenance(d), d.ID))
}

// field adds a line, unless value is empty. The label always comes first, so
// that recorded text cannot open a heading or a block.
func (p *prose) field(bullet, label, value string) {
	switch value = textfile.Shorten(value, longestValue); {
	case value == "":
	case p.markdown:
		p.lines = append(p.lines, bullet+"**"+label+":** "+markdown.Escape(term.Escape(value)))
	default:
		p.lines = append(p.lines, bullet+label+": "+plain(value))
	}
}

// plain escapes for where the protocol promises plain text. Even there, some
// editors make links of "[text](target)", and such a link can run a command.
func plain(s string) string { return strings.ReplaceAll(term.Escape(s), "](", "] (") }
