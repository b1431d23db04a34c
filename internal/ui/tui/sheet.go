package tui

import (
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
)

const labelColumns = 13

// sheet lays text out for a width.
type sheet struct {
	*model
	width int
	rows  []row
	links []link
}

// link is a row that leads somewhere.
type link struct {
	row int
	to  target
}

// hang wraps text to the right of lead.
func (s *sheet) hang(lead row, st term.Style, text string) {
	indent := lead.width()
	for _, part := range term.Wrap(term.Escape(text), max(s.width-indent-1, 8)) {
		s.rows = append(s.rows, lead.add(st, part))
		lead = line(term.Plain, strings.Repeat(" ", indent))
	}
}

// field adds a labelled value, unless that is empty. On a narrow screen the
// label has a row of its own.
func (s *sheet) field(label string, st term.Style, text string) {
	switch {
	case text == "":
	case s.width >= 3*labelColumns:
		s.hang(row{}.column(term.Cyan, " "+label, labelColumns), st, text)
	default:
		if label != "" {
			s.rows = append(s.rows, line(term.Cyan, " "+label))
		}
		s.hang(line(term.Plain, "  "), st, text)
	}
}

// prose is a field that may have paragraphs and lists.
func (s *sheet) prose(label, text string) {
	for part := range strings.Lines(text) {
		if part == "\n" {
			s.gap()
		} else {
			s.field(label, term.Plain, strings.TrimSuffix(part, "\n"))
		}
		label = ""
	}
}

// link is a field that leads to a target, if there is one.
func (s *sheet) link(to target, label string, st term.Style, text string) {
	if to != (target{}) && text != "" {
		s.links = append(s.links, link{len(s.rows), to})
	}
	s.field(label, st, text)
}

func (s *sheet) gap() {
	if len(s.rows) > 0 {
		s.rows = append(s.rows, nil)
	}
}

func (s *sheet) heading(text string) {
	s.gap()
	s.hang(line(term.Plain, " "), term.Bold, text)
}

// decision lays out all that is known of one decision.
func (s *sheet) decision(id string) {
	d := s.known[id]
	s.field("Decision", term.Bold, d.Text)
	if d.Status.InForce() {
		s.field("Status", term.Yellow, phrase.Status(d))
	} else {
		s.field("Status", term.Red, phrase.Status(d))
	}
	s.prose("Because", d.Because)
	for _, r := range d.Rejected {
		s.field("Rejected", term.Plain, r.Option)
		s.field("", term.Faint, r.WhyNot)
	}
	for _, constraint := range d.Constraints {
		s.field("Constraint", term.Plain, constraint)
	}
	for _, link := range d.Links {
		s.field("Link", term.Plain, link)
	}
	s.supersessions(id)
	s.scope(d)
	s.field("Expires", term.Plain, d.Expires)
	s.link(target{commit: d.Commit}, "Recorded", term.Plain, phrase.Provenance(d)+" ("+d.ID+")")
	for _, detail := range d.Details {
		s.field("Detail", term.Plain, detail.Key+": "+detail.Value)
	}
}

func (s *sheet) scope(d decision.Decision) {
	label := "Files"
	for i, name := range phrase.Scope(d) {
		to := target{id: d.ID, path: name}
		if i < len(d.Files) {
			to.path = d.Files[i]
		}
		s.link(to, label, term.Plain, name)
		label = ""
	}
}

func textStyle(d decision.Decision) term.Style {
	if d.Status.InForce() {
		return term.Plain
	}
	return term.Faint
}
