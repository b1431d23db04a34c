package mcp

import (
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/fence"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/why"
)

// page gathers an answer from whole pieces, while they fit.
type page struct {
	body    strings.Builder
	omitted int
}

// room leaves enough of 8,000 bytes for the fence and the count of what is left out.
const room = 7700

func (p *page) add(piece string) {
	if p.body.Len()+len(piece) > room {
		p.omitted++
		return
	}
	p.body.WriteString(piece)
}

func (p *page) line(format string, args ...any) {
	p.add(unseen.Clean(fmt.Sprintf(format, args...)) + "\n")
}

func (p *page) section(title string, decisions []decision.Decision) {
	p.list(title, lists.Map(decisions, fence.Decision))
}

// commits quotes history, and says what part of it was not looked at.
func (p *page) commits(commits []why.QuotedCommit, caveat string) {
	p.list(fence.HistoryTitle, lists.Map(commits, quoted))
	if caveat != "" {
		p.line("%s", phrase.Caveat(caveat))
	}
}

func quoted(c why.QuotedCommit) string {
	return fence.Commit(fence.Quoted{ID: c.ID, Subject: c.Subject, Role: c.Role, Date: c.Date, Request: c.RequestNumber(), Quote: c.Quote, QuoteFrom: c.QuoteFrom})
}

func (p *page) list(title string, items []string) {
	heading := title + ":\n"
	for _, item := range items {
		omitted := p.omitted
		p.add(heading + item)
		if p.omitted == omitted {
			heading = ""
		}
	}
}

func (p *page) String() string {
	if p.omitted > 0 {
		return fence.Wrap(fmt.Sprintf("%s%d more left out; ask about less.\n", &p.body, p.omitted))
	}
	return fence.Wrap(p.body.String())
}
