package why

import (
	"time"

	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// QuotedCommit is a commit that history offers as a reason. It is no decision,
// and its text is as untrusted as a decision's.
type QuotedCommit struct {
	ID      string    `json:"id"`
	Subject string    `json:"subject"`
	Body    string    `json:"body"`
	Author  string    `json:"author"`
	Date    time.Time `json:"date"`
	// URL is its page, and empty if the hosting service is not known.
	URL string `json:"url"`
	// Quote is what is worth showing of a message, word for word. QuoteFrom is
	// the commit that has it: this one, or the merge that brought it in.
	Quote     string `json:"quote"`
	QuoteFrom string `json:"quote_from"`
	// Abridged is set if that message has more to say than the quote has room for.
	Abridged bool `json:"abridged"`
	// Role is "added" or "changed", or "reverted" for a commit that took back a
	// change there. It is empty in a search.
	Role string `json:"role"`
	// PullRequest is nil if the messages name none.
	PullRequest *PullRequest `json:"pull_request"`
	// Links are the URLs of the issues and pages that it names.
	Links []string `json:"links"`
}

// Page returns the address of its pull request, where the discussion is, or else its own.
func (c QuotedCommit) Page() string {
	if c.PullRequest != nil {
		return c.PullRequest.URL
	}
	return c.URL
}

// RequestNumber returns the number of its pull request, or 0.
func (c QuotedCommit) RequestNumber() int {
	if c.PullRequest == nil {
		return 0
	}
	return c.PullRequest.Number
}

// PullRequest is the request by which a commit came in. Its title and its URL may be unknown.
type PullRequest struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	URL    string `json:"url"`
}

func publicCommits(commits []story.Commit) []QuotedCommit {
	return lists.NonNil(lists.Map(commits, publicCommit))
}

func publicCommit(c story.Commit) QuotedCommit {
	return QuotedCommit{
		ID: c.ID, Subject: c.Subject, Body: c.Body, Author: c.Author, Date: c.Date, URL: c.URL,
		Quote: c.Quote, QuoteFrom: c.QuoteFrom, Abridged: c.Abridged,
		Role: string(c.Role), PullRequest: (*PullRequest)(c.PullRequest), Links: c.Links,
	}
}
