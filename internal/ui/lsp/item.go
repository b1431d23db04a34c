package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/why"
)

// The types of this file are our additions to the protocol. They are public for good.

const kindDecision, kindCommit, kindRemark = "decision", "commit", "remark"

type itemName struct {
	Kind string `json:"kind"`
	ID   string `json:"id"`
	// Root is the URI of the repository's top folder, or of any file in it.
	Root string `json:"root"`
}

// item is a decision or a commit, as a list shows it.
type item struct {
	itemName
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// Location is nil if it has no lines.
	Location *location `json:"location,omitempty"`

	// file is the URI of the one that it is mainly about, if any.
	file string
}

type fileItem struct {
	item
	Ranges    []span `json:"ranges"`
	Disturbed []span `json:"disturbed"`
}

type fileDecisions struct {
	URI       string     `json:"uri"`
	Decisions []fileItem `json:"decisions"`
}

// refusal is the data of an error, if trying again with AllowSecret would help.
type refusal struct {
	Secret bool `json:"secret"`
}

func title(d decision.Decision) string { return plain(textfile.Shorten(phrase.Caption(d), 100)) }

func detail(text string) string {
	return plain(textfile.Shorten(strings.Join(strings.Fields(text), " "), 300))
}

func decisionItem(repo *why.Repo, d decision.Decision) item {
	return item{itemName: itemName{kindDecision, d.ID, fileURI(repo.Root())}, Title: title(d), Detail: detail(d.Because)}
}

func commitItem(repo *why.Repo, c why.FoundCommit) item {
	return item{
		itemName: itemName{kindCommit, c.ID, fileURI(repo.Root())},
		Title:    plain(phrase.Commit(c.ID, phrase.Subject(c.Subject))),
		Detail:   detail(cmp.Or(c.Match, c.Quote, phrase.Byline(c.Date, c.Author, c.RequestNumber()))),
	}
}

func remarkItem(repo *why.Repo, text string) item {
	return item{itemName: itemName{Kind: kindRemark, Root: fileURI(repo.Root())}, Title: plain(text)}
}

func (doc document) fileItem(d why.FileDecision) fileItem {
	it := fileItem{decisionItem(doc.repo, d.Decision), doc.text.spans(d.Lines), doc.disturbed(d)}
	spans := slices.Concat(it.Ranges, it.Disturbed)
	if len(spans) > 0 {
		it.Location = &location{doc.uri, spans[0]}
	}
	return it
}

// symbol stands at the top of file if it has no lines.
func (it item) symbol(file string) symbol {
	return symbol{Name: "why: " + it.Title, Kind: symbolEvent, Location: *cmp.Or(it.Location, &location{URI: file})}
}
