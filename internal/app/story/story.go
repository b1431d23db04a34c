// Package story says what history already knows of some code: which commits
// explain it, and what their messages give as the reason. It quotes them, and
// never makes a decision of one: no quote raises a confidence, or enters the log
// or an export. docs/history.md has the rules.
package story

import (
	"time"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/forge"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/text/fence"
)

// Commit is a commit, ready to be quoted. See why.QuotedCommit.
type Commit struct {
	ID, Subject, Body, Author string
	Date                      time.Time
	URL                       string
	// Quote comes from the message of QuoteFrom, which is this commit or its merge.
	Quote, QuoteFrom string
	Abridged         bool
	Role             Role
	PullRequest      *PullRequest
	Links            []string
}

// Quoted returns what a model is told of c.
func (c Commit) Quoted() fence.Quoted {
	q := fence.Quoted{ID: c.ID, Subject: c.Subject, Role: string(c.Role), Date: c.Date, Quote: c.Quote, QuoteFrom: c.QuoteFrom}
	if c.PullRequest != nil {
		q.Request = c.PullRequest.Number
	}
	return q
}

// PullRequest is the request by which a commit came in.
type PullRequest struct {
	Number     int
	Title, URL string
}

// Role is what a commit did to the code in question.
type Role string

// The roles. A commit that a search has found has none.
const (
	Added   Role = "added"
	Changed Role = "changed"
	// Reverted is the role of a revert, which took back a change there.
	Reverted Role = "reverted"
)

// A Pick is a commit that has been chosen to be told.
type Pick struct {
	ID   string
	Role Role
}

// Story is what history says of some code.
type Story struct {
	// Commits has the best first, and the reverts last.
	Commits []Commit
	// Since sums up what happened to a single line after the first of them.
	Since string
	// Caveat says what history could not tell, if anything.
	Caveat string
}

// A Teller tells stories from one snapshot.
type Teller struct {
	*snapshot.Snapshot
	tracer *trace.Tracer
	site   forge.Site
	// claims is by commit, since many lines ask about the same one.
	claims map[string]claim
}

// NewTeller returns a teller that follows lines with tracer.
func NewTeller(s *snapshot.Snapshot, tracer *trace.Tracer) *Teller {
	return &Teller{Snapshot: s, tracer: tracer, site: forge.Of(s.Config, s.Refs.Branch, s.Settings.Forge), claims: map[string]claim{}}
}
