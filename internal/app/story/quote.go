package story

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/secret"
)

// The lengths of quotes, by which an answer fits a screen.
var (
	// Long is for the commit that explains a line.
	Long = message.Length{Usual: 800, Slack: 400}
	// Medium is for the first of several.
	Medium = message.Length{Usual: 500}
	Short  = message.Length{Usual: 280}
)

// Quote makes commits of picks. The first has a quote of this length, and the
// others short ones. Quotes favour what mentions any of names.
func (t *Teller) Quote(ctx context.Context, picks []Pick, length message.Length, names ...string) ([]Commit, error) {
	commits := make([]Commit, len(picks))
	for i, p := range picks {
		c := &commits[i]
		key := fmt.Sprintln("quote", p.ID, t.mergesOf(p.ID), t.site, length, names)
		if !t.tracer.Recall(key, c.describe) {
			var err error
			if *c, err = t.QuoteOnce(ctx, p.ID, length, names...); err != nil {
				return nil, err
			}
			t.tracer.Remember(key, c.describe)
		}
		c.Role, c.Links = p.Role, lists.NonNil(c.Links)
		length = Short
	}
	return commits, nil
}

func (c *Commit) describe(codec *cache.Codec) {
	codec.Text(&c.ID, &c.Subject, &c.Body, &c.Author, &c.URL, &c.Quote, &c.QuoteFrom)
	codec.Time(&c.Date)
	codec.Flag(&c.Abridged)
	codec.Texts(&c.Links)
	hasRequest := c.PullRequest != nil
	if codec.Flag(&hasRequest); hasRequest {
		c.PullRequest = cmp.Or(c.PullRequest, &PullRequest{})
		cache.Number(codec, &c.PullRequest.Number)
		codec.Text(&c.PullRequest.Title, &c.PullRequest.URL)
	}
}

// QuoteOnce quotes a commit that is not worth a place in the cache.
func (t *Teller) QuoteOnce(ctx context.Context, id string, length message.Length, names ...string) (Commit, error) {
	own, err := t.Reader.Read(ctx, id)
	if err != nil {
		return Commit{}, err
	}
	c := Commit{
		ID: own.ID, Subject: own.Subject(), Body: message.WithoutRecords(own.Body()), Author: own.Author, Date: own.Authored,
		URL: t.site.Commit(own.ID), QuoteFrom: own.ID, PullRequest: t.requestOf(own), Links: t.links(own),
	}
	c.Quote, c.Abridged = message.Quote(c.Subject, c.Body, length, names...)
	if c.PullRequest == nil {
		err = t.borrow(ctx, &c, length, names)
	}
	if c.PullRequest != nil {
		own := []string{c.PullRequest.URL, t.site.Issue("", c.PullRequest.Number)}
		if t.site.IsGitLab() {
			own = own[:1]
		}
		c.Links = slices.DeleteFunc(c.Links, func(link string) bool { return slices.Contains(own, link) })
	}
	c.Links = lists.NonNil(lists.Unique(c.Links))
	return c, err
}

// mergesOf returns the merge that brought a commit in, and the few around that one.
func (t *Teller) mergesOf(id string) (merges []string) {
	const most = 3
	for id = t.Index.MergeOf(id); id != "" && len(merges) < most; id = t.Index.MergeOf(id) {
		merges = append(merges, id)
	}
	return merges
}

// borrow gives c the request of its merge, and that one's words if it has none
// of its own. A merge that says nothing is looked past.
func (t *Teller) borrow(ctx context.Context, c *Commit, length message.Length, names []string) error {
	for _, id := range t.mergesOf(c.ID) {
		merge, err := t.Reader.Read(ctx, id)
		if err != nil {
			return err
		}
		c.PullRequest = t.requestOf(merge)
		quote, abridged := message.Quote(c.Subject, merge.Body(), length, names...)
		if c.PullRequest == nil && quote == "" {
			continue
		}
		isVague := message.IsVague(c.Subject)
		if isVague && c.PullRequest != nil && !strings.Contains(quote, c.PullRequest.Title) {
			quote = strings.TrimSpace(c.PullRequest.Title + "\n\n" + quote)
		}
		if isVague && len(quote) > len(c.Quote) || c.Quote == "" && quote != "" && c.PullRequest != nil {
			c.Quote, c.QuoteFrom, c.Abridged = quote, merge.ID, abridged
		}
		if isVague || c.PullRequest != nil {
			c.Links = append(c.Links, t.links(merge)...)
		}
		break
	}
	return nil
}

func (t *Teller) requestOf(c history.Commit) *PullRequest {
	request, found := message.RequestOf(c.Subject(), c.Body())
	if !found || request.MayBeIssue && t.site.IsGitLab() {
		return nil
	}
	return &PullRequest{Number: request.Number, Title: request.Title, URL: t.site.Request(request.Project, request.Number)}
}

func (t *Teller) links(c history.Commit) (links []string) {
	const most = 20
	for _, r := range message.References(c.Subject(), c.Body()) {
		link := withoutCredential(r.URL)
		switch {
		case r.IsRequest && t.site.IsGitLab():
			link = t.site.Request(r.Project, r.Number)
		case r.Number > 0 && !r.IsRequest:
			link = t.site.Issue(r.Project, r.Number)
		}
		if link != "" && len(links) < most {
			links = append(links, link)
		}
	}
	return links
}

// withoutCredential is empty for what is no URL, or has a secret that cannot be taken out.
func withoutCredential(link string) string {
	u, err := url.Parse(link)
	if err != nil || u.Host == "" {
		return ""
	}
	if u.User != nil {
		u.User = nil
		link = u.String()
	}
	if _, found := secret.Find(link); found {
		return ""
	}
	return link
}
