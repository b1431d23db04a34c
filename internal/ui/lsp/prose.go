package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/text/paragraph"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/internal/text/weblink"
	"github.com/gitwhy/git-why/why"
)

// A hover is small, and another tool's record may hold a whole commit message.
const (
	mostDecisions = 5
	longestValue  = 600
)

// prose is Markdown or plain text, and escapes all that is added to it.
type prose struct {
	markdown bool
	// whole is set if no value is cut.
	whole bool
	// commits holds the commits of decisions, by their ids.
	commits map[string]*why.QuotedCommit
	lines   []string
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

// story has the commit that explains a line, and what was tried there.
func (p *prose) story(e why.Explanation) {
	for i, c := range e.Commits {
		switch {
		case c.Role == "reverted":
			p.commit("Tried here, and reverted", c)
		case i == 0:
			p.commit("From history", c)
		}
	}
	p.field("", "Since then", e.Since)
}

func (p *prose) commit(label string, c why.QuotedCommit) {
	p.field("", label, phrase.Commit(c.ID, phrase.Subject(c.Subject)))
	says := "It says"
	if c.QuoteFrom != c.ID {
		says = "Its merge says"
	}
	p.field("- ", says, strings.Join(strings.Fields(strings.Join(phrase.Reflow(c.Quote), " ")), " "))
	p.field("- ", "Committed", phrase.Byline(c.Date, c.Author, c.RequestNumber()))
	p.pages(c)
	p.lines = append(p.lines, "")
}

// link adds an address, as text unless it is safe to click.
func (p *prose) link(url string) {
	switch {
	case !weblink.IsSafe(url):
		p.field("- ", "Link", url)
	case p.markdown:
		p.lines = append(p.lines, "- "+markdown.Link(url))
	default:
		p.lines = append(p.lines, "- "+plain(url))
	}
}

// decision looks up the successors of d in known.
func (p *prose) decision(d decision.Decision, known []decision.Decision) {
	p.field("", "Decision", phrase.Caption(d))
	item := func(label, value string) { p.field("- ", label, value) }
	for _, part := range paragraph.Split(p.shorten(d.Because), decision.Clean) {
		item("Because", part)
	}
	for _, r := range d.Rejected {
		item("Rejected", r.String())
	}
	for _, constraint := range d.Constraints {
		item("Constraint", constraint)
	}
	for _, link := range d.Links {
		p.link(link)
	}
	item("Since then", phrase.Fate(d))
	item("Expires", d.Expires)
	item("Retired", d.RetiredBecause)
	for _, successor := range phrase.Successors(d, known) {
		item("Superseded by", successor)
	}
	item("Recorded", fmt.Sprintf("%s (%s)", phrase.Provenance(d), d.ID))
	if c := p.commits[d.ID]; c != nil {
		p.pages(*c)
	}
}

// pages links to a commit and to its request.
func (p *prose) pages(c why.QuotedCommit) {
	if c.PullRequest != nil {
		p.page(fmt.Sprintf("Pull request #%d", c.PullRequest.Number), c.PullRequest.URL)
	}
	p.page("Commit "+phrase.Short(c.ID), c.URL)
}

// page takes a name of our own, and not recorded text.
func (p *prose) page(name, url string) {
	if p.markdown && weblink.IsSafe(url) {
		p.lines = append(p.lines, "- ["+name+"]("+markdown.Link(url)+")")
	} else {
		p.link(url)
	}
}

func (p *prose) shorten(value string) string {
	if p.whole {
		return value
	}
	return textfile.Shorten(value, longestValue)
}

// field adds a line, unless value is empty. The label always comes first, so
// that recorded text cannot open a heading or a block.
func (p *prose) field(bullet, label, value string) {
	value = p.shorten(value)
	switch {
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
