package site

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/text/pattern"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/internal/text/weblink"
)

// entry is what the page knows of a decision. Like decisions.md it holds no
// commit id and no mark of pending, so that the page can be committed with the
// decisions on it, and no rebase outdates it.
type entry struct {
	ID             string               `json:"id"`
	Day            string               `json:"day,omitempty"`
	Status         decision.Status      `json:"status"`
	Text           string               `json:"text"`
	Because        []string             `json:"because,omitempty"`
	Rejected       []decision.Rejection `json:"rejected,omitempty"`
	Constraints    []string             `json:"constraints,omitempty"`
	Links          []link               `json:"links,omitempty"`
	Paths          []string             `json:"paths,omitempty"`
	Supersedes     []string             `json:"supersedes,omitempty"`
	SupersededBy   []string             `json:"supersededBy,omitempty"`
	RetiredBecause string               `json:"retiredBecause,omitempty"`
	Expires        string               `json:"expires,omitempty"`
	Author         string               `json:"author,omitempty"`
	Agent          string               `json:"agent,omitempty"`
	Source         string               `json:"source,omitempty"`
	Details        []decision.Field     `json:"details,omitempty"`
}

type link struct {
	Text string `json:"text"`
	// Safe links can be clicked.
	Safe bool `json:"safe,omitempty"`
}

func newEntry(d decision.Decision) entry {
	e := entry{
		ID: d.ID, Status: d.Status, Text: d.Text, Rejected: d.Rejected, Constraints: d.Constraints,
		Because: strings.FieldsFunc(d.Because, func(r rune) bool { return r == '\n' }),
		Links:   lists.Map(d.Links, func(text string) link { return link{text, weblink.IsSafe(text)} }),
		Paths:   sorted(d.Files, d.Globs), Supersedes: sorted(d.Supersedes), SupersededBy: sorted(d.SupersededBy),
		RetiredBecause: d.RetiredBecause, Expires: d.Expires, Author: d.Author, Agent: d.Agent, Source: d.Source, Details: d.Details,
	}
	if d.Status.InForce() {
		e.Status = decision.Active
	}
	if phrase.Fate(d) != "" {
		e.Details = append(slices.Clone(d.Details), decision.Field{Key: "Code", Value: phrase.Status(d)})
	}
	if !d.Date.IsZero() {
		e.Day = d.Date.UTC().Format(time.DateOnly)
	}
	return e
}

func sorted(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// encode returns a JSON list, newest first, with a decision on each line for
// the sake of diffs. It holds no "<", so nothing in it can end its element.
func encode(all []decision.Decision) (string, error) {
	all = slices.SortedFunc(slices.Values(all), func(a, b decision.Decision) int {
		return cmp.Or(cmp.Compare(b.Date.Unix(), a.Date.Unix()), strings.Compare(a.ID, b.ID))
	})
	lines := make([]string, len(all))
	for i, d := range all {
		line, err := json.Marshal(newEntry(d))
		if err != nil {
			return "", err
		}
		lines[i] = spellOut(string(line))
	}
	return "[\n" + strings.Join(lines, ",\n") + "\n]", nil
}

// jsonString matches each string of encoded JSON.
var jsonString = pattern.Lazy(`"([^"\\]|\\.)*"`)

// spellOut changes the strings of encoded JSON, so that the page shows what
// could not be seen in them.
func spellOut(encoded string) string {
	if _, char, _ := unseen.Cut(encoded); char == "" && !strings.Contains(encoded, `\`) {
		return encoded
	}
	return jsonString().ReplaceAllStringFunc(encoded, func(literal string) string {
		var text string
		_ = json.Unmarshal([]byte(literal), &text)      // it has just been encoded
		spelled, _ := json.Marshal(unseen.Escape(text)) // a string always encodes
		return string(spelled)
	})
}
