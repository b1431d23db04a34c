package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

const revertedTitle = "Tried here, and reverted"

// story writes what history says where no decision does.
func (o *output) story(e why.Explanation) {
	reverts, others := splitByRole(e.Commits, "reverted")
	isOneLine := e.Line > 0 && e.EndLine == e.Line
	for i, c := range others {
		if i > 0 && isOneLine {
			break
		}
		o.printf("\n")
		o.quoted(c, i == 0)
	}
	if e.Since != "" {
		o.printf("\n")
		o.hang("", 0, term.Plain, phrase.Since(e.Since)+historyHint(e))
	}
	if isOneLine && len(others) > 1 && len(e.History) == 0 {
		o.otherCommits(others[1:])
	}
	o.reverts(reverts)
	if e.Caveat != "" {
		o.printf("\n")
		o.hang("", 0, term.Faint, phrase.Caveat(e.Caveat))
	}
}

func historyHint(e why.Explanation) string {
	if len(e.History) > 0 {
		return ""
	}
	return " --history shows every step."
}

func splitByRole(commits []why.QuotedCommit, role string) (having, others []why.QuotedCommit) {
	for _, c := range commits {
		if c.Role == role {
			having = append(having, c)
		} else {
			others = append(others, c)
		}
	}
	return having, others
}

// otherCommits names the origin of a line, and its latest few other changes.
func (o *output) otherCommits(commits []why.QuotedCommit) {
	const few = 2
	o.printf("\n")
	origin, changes := splitByRole(commits, "added")
	shown := changes[:min(len(changes), few)]
	slices.SortStableFunc(shown, func(a, b why.QuotedCommit) int { return b.Date.Compare(a.Date) })
	for _, c := range shown {
		o.field("Changed in", term.Plain, briefly(c))
	}
	if more := len(changes) - few; more > 0 {
		o.field("", term.Faint, "and "+phrase.Count(more, "more commit")+", which --history shows")
	}
	for _, c := range origin {
		o.field("Added in", term.Plain, briefly(c))
	}
}

func briefly(c why.QuotedCommit) string {
	return phrase.Commit(c.ID, phrase.Subject(c.Subject)) + ", " + c.Date.Format(time.DateOnly)
}

func (o *output) reverts(reverts []why.QuotedCommit) {
	const few = 2
	if len(reverts) > 0 {
		o.printf("\n%s\n", o.paint(term.Cyan, revertedTitle))
	}
	for _, c := range reverts[:min(len(reverts), few)] {
		o.quoted(c, false)
	}
}

// storyAfter writes what history adds to some decisions.
func (o *output) storyAfter(e why.Explanation) {
	reverts, others := splitByRole(e.Commits, "reverted")
	carries := func(c why.QuotedCommit) bool {
		return slices.ContainsFunc(e.Decisions, func(d decision.Decision) bool { return slices.Contains(d.Commits, c.ID) })
	}
	if e.EndLine == e.Line && e.Line > 0 {
		others = others[:min(len(others), 1)]
	}
	label := "History"
	for _, c := range slices.DeleteFunc(others, carries) {
		o.field(label, term.Plain, briefly(c))
		label = ""
	}
	o.reverts(reverts)
}

// quoted writes a commit with its quote and its page. The first of an answer also has its links.
func (o *output) quoted(c why.QuotedCommit, isFirst bool) {
	const mostLinks = 3
	o.commitLine(c)
	lines := phrase.Reflow(c.Quote)
	if c.QuoteFrom != c.ID {
		o.indented(term.Faint, "Its merge "+phrase.Short(c.QuoteFrom)+" says:")
	}
	if !isFirst {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	}
	for _, line := range lines {
		o.indented(term.Plain, line)
	}
	if isFirst && c.Abridged {
		o.indented(term.Faint, "[more: git show -s "+phrase.Short(c.QuoteFrom)+"]")
	}
	links := []string{c.Page()}
	if isFirst {
		named := slices.DeleteFunc(slices.Clone(c.Links), func(link string) bool { return strings.Contains(c.Quote, link) })
		links = append(links, named[:min(len(named), mostLinks)]...)
	}
	for _, link := range links {
		if link != "" && (isFirst || c.PullRequest != nil || c.Quote == "") {
			o.printf("%s%s\n", spaces(entryIndent), o.paint(term.Faint, link)) // wrapping would break it
		}
	}
}

// commitLine has the byline beside the subject, if there is room.
func (o *output) commitLine(c why.QuotedCommit) {
	id := phrase.Short(c.ID) + " "
	subject, byline := `"`+phrase.Subject(c.Subject)+`"`, phrase.Byline(c.Date, c.Author, c.RequestNumber())
	width := o.look().width
	if width == 0 || width > widest {
		width = widest
	}
	if term.Width(term.Escape(id+subject+"  "+byline)) <= width {
		o.printf("%s%s  %s\n", o.paint(term.Yellow, id), o.paint(term.Bold, subject), o.paint(term.Faint, byline))
		return
	}
	o.hang(o.paint(term.Yellow, id), len(id), term.Bold, subject)
	o.indented(term.Faint, byline)
}

func (o *output) indented(s term.Style, text string) {
	if strings.TrimSpace(text) == "" {
		o.printf("\n")
		return
	}
	o.hang(spaces(entryIndent), entryIndent, s, text)
}

func oneLine(quote string) string { return strings.Join(strings.Fields(quote), " ") }
