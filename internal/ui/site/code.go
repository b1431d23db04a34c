package site

import (
	"fmt"
	"math"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

// code leads from a decision to its lines, its commit and its request.
type code struct {
	Spots   []spot `json:"spots,omitempty"`
	Commit  link   `json:"commit,omitzero"`
	Request link   `json:"request,omitzero"`
}

type spot struct {
	Path    string   `json:"path"`
	Line    int      `json:"line,omitempty"`
	EndLine int      `json:"endLine,omitempty"`
	Excerpt []string `json:"excerpt,omitempty"`
	URL     string   `json:"url,omitempty"`
}

// mostExcerpts keeps a card short, and the page small. Further spots are only links.
const mostExcerpts = 2

func newCode(l why.Location) (c code) {
	for i, s := range l.Spots {
		c.Spots = append(c.Spots, spot{Path: s.Path, Line: s.Line, EndLine: s.EndLine, URL: clickable(s.URL)})
		if i < mostExcerpts {
			c.Spots[i].Excerpt = flushLeft(s.Excerpt)
		}
	}
	if l.Commit != nil {
		c.Commit = link{phrase.Commit(l.Commit.ID, l.Commit.Subject), clickable(l.Commit.URL)}
		c.Request = requestLink(l.Commit.PullRequest)
	}
	return c
}

func requestLink(r *why.PullRequest) link {
	if r == nil {
		return link{}
	}
	return link{strings.TrimSpace(fmt.Sprintf("#%d %s", r.Number, r.Title)), clickable(r.URL)}
}

// flushLeft spells tabs as spaces, and takes away the indent that all lines have.
func flushLeft(lines []string) []string {
	lines = lists.Map(lines, func(line string) string { return strings.TrimRight(strings.ReplaceAll(line, "\t", "    "), " \r") })
	indent := math.MaxInt
	for _, line := range lines {
		if line != "" {
			indent = min(indent, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	return lists.Map(lines, func(line string) string { return line[min(indent, len(line)):] })
}
