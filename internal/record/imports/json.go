package imports

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/dates"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// exported is a decision of our JSON export, with room for other date spellings.
type exported struct {
	decision.Decision
	Date string `json:"date"`
}

// readJSON reads {"decisions": [...]}, the list alone, or one decision.
func (b *Batch) readJSON(name, text string) error {
	list, err := decisionList(text)
	for i, raw := range list {
		var d exported
		if err := json.Unmarshal(raw, &d); err != nil {
			b.problemf(name, 0, "skipped decision %d: %s", i+1, jsonFault(err))
		} else if item, err := d.item(name); err != nil {
			b.problemf(name, 0, "%s", skipped(d.Text, err.Error()))
		} else {
			b.Items = append(b.Items, item)
		}
	}
	return err
}

func decisionList(text string) ([]json.RawMessage, error) {
	var file struct {
		Decisions *[]json.RawMessage `json:"decisions"`
		Decision  json.RawMessage    `json:"decision"`
	}
	err := json.Unmarshal([]byte(text), &file)
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		err = json.Unmarshal([]byte(text), &file.Decisions)
	}
	switch syntax, isSyntax := errors.AsType[*json.SyntaxError](err); {
	case isSyntax && conflictLine(text) > 0:
		return nil, fmt.Errorf("line %d is a conflict marker: resolve the conflict", conflictLine(text))
	case isSyntax:
		return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
	case err == nil && file.Decisions != nil:
		return *file.Decisions, nil
	case err == nil && file.Decision != nil:
		return []json.RawMessage{[]byte(text)}, nil
	}
	return nil, errors.New(`it has no list of "decisions"`)
}

// jsonFault names the key at fault without quoting its value.
func jsonFault(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Sprintf("%q has the wrong type of value", strings.TrimPrefix(wrong.Field, "Decision."))
	}
	return "it is not a valid JSON object"
}

// conflictLine returns the number of the first conflict marker's line, or 0.
func conflictLine(text string) int {
	for i, line := range strings.Split(text, "\n") {
		if textfile.IsConflictMarker(line) {
			return i + 1
		}
	}
	return 0
}

func (d exported) item(name string) (Item, error) {
	item := Item{Path: name, Commits: d.Commits, Exported: true}
	item.ID, item.Globs, item.SupersededBy = d.ID, d.Globs, d.SupersededBy
	item.Files = files(d.Files)
	item.Body = decision.Body{
		Text: decision.Clean(d.Text), Because: d.Because, Rejected: d.Rejected, Constraints: d.Constraints, Links: d.Links, Supersedes: d.Supersedes,
		Expires: d.Expires, Agent: d.Agent, Author: d.Author, Source: d.Source, Extra: d.Details,
	}
	switch d.Status {
	case decision.Retired:
		item.Retired, item.RetiredBecause = true, d.RetiredBecause
	case decision.Reverted:
		item.Retired, item.RetiredBecause = true, "its commit was reverted"
	}
	return item, item.setDate(d.Date)
}

// setDate leaves the date zero if text is empty.
func (item *Item) setDate(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	date, err := dates.ParseAbsolute(text, time.UTC)
	item.Date, item.DayOnly = date, !strings.Contains(text, ":")
	return err
}

func files(paths []string) []decision.File {
	var all []decision.File
	for _, p := range paths {
		if p != "" {
			all = append(all, decision.File{Path: p})
		}
	}
	return all
}
