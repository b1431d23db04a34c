package site

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/internal/text/weblink"
)

// entry is what the page knows of a decision. Without its code it holds, like decisions.md,
// no commit id and no mark of pending, so that the page can be committed with the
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
	Files          []string             `json:"files,omitempty"`
	Globs          []string             `json:"globs,omitempty"`
	Supersedes     []string             `json:"supersedes,omitempty"`
	SupersededBy   []string             `json:"supersededBy,omitempty"`
	RetiredBecause string               `json:"retiredBecause,omitempty"`
	Expires        string               `json:"expires,omitempty"`
	Author         string               `json:"author,omitempty"`
	Agent          string               `json:"agent,omitempty"`
	Source         string               `json:"source,omitempty"`
	Details        []decision.Field     `json:"details,omitempty"`
	Fate           string               `json:"fate,omitempty"`
	IsStale        bool                 `json:"isStale,omitempty"`
	code
}

type link struct {
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
}

// clickable returns an address if it is safe to click, and else nothing.
func clickable(url string) string {
	if !weblink.IsSafe(url) {
		return ""
	}
	return url
}

func newEntry(d decision.Decision) entry {
	e := entry{
		ID: d.ID, Status: d.Status, Text: d.Text, Rejected: d.Rejected, Constraints: d.Constraints,
		Because: strings.FieldsFunc(d.Because, func(r rune) bool { return r == '\n' }),
		Links:   lists.Map(d.Links, func(text string) link { return link{text, clickable(text)} }),
		Files:   sorted(d.Files), Globs: sorted(d.Globs), Supersedes: sorted(d.Supersedes), SupersededBy: sorted(d.SupersededBy),
		RetiredBecause: d.RetiredBecause, Expires: d.Expires, Author: d.Author, Agent: d.Agent, Source: d.Source, Details: d.Details,
	}
	if d.Status.InForce() {
		e.Status = decision.Active
	}
	if phrase.Fate(d) != "" {
		e.Fate, e.IsStale = phrase.Status(d), d.Stale
	}
	if year := d.Date.UTC().Year(); 1000 <= year && year < 9999 { // a browser can reckon with no other
		e.Day = d.Date.UTC().Format(time.DateOnly)
	}
	return e
}

func sorted(list []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(list)))
}

// encode returns a JSON list, newest first, with a decision on each line for
// the sake of diffs. It holds no "<", so nothing in it can end its element.
func encode(c Content) (string, error) {
	all := slices.SortedFunc(slices.Values(c.Decisions), func(a, b decision.Decision) int {
		return cmp.Or(cmp.Compare(b.Date.Unix(), a.Date.Unix()), strings.Compare(a.ID, b.ID))
	})
	codes := map[string]code{}
	for _, l := range c.Locations {
		codes[l.ID] = newCode(l)
	}
	lines := make([]string, len(all))
	for i, d := range all {
		e := newEntry(d)
		e.code = codes[d.ID]
		line, err := json.Marshal(e)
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
