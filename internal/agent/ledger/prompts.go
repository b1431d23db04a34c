package ledger

import (
	"errors"
	"os"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// The text of prompts is kept apart from the events, in a file for each day
// (UTC), so that it can expire while they stay and nothing is ever rewritten.
const (
	promptFolder  = "prompts"
	promptLayout  = time.DateOnly + ".jsonl"
	maxPrompt     = 16 << 10
	maxPromptsDay = 4 << 20
)

type prompt struct {
	Version int       `json:"v"`
	Time    time.Time `json:"time"`
	Session string    `json:"session"`
	Text    string    `json:"text"`
}

func (l Ledger) promptFile(day time.Time) string {
	return l.path(promptFolder, day.UTC().Format(promptLayout))
}

// KeepPrompt stores the text that goes with a [Prompted] event. A long text is
// cut, and once a day's file is full no more is kept that day.
func (l Ledger) KeepPrompt(e Event, text string) error {
	path := l.promptFile(e.Time)
	if info, err := os.Stat(path); err == nil && info.Size() >= maxPromptsDay {
		return nil
	}
	if len(text) > maxPrompt {
		text = strings.ToValidUTF8(text[:maxPrompt], "") + "…"
	}
	_, err := appendLines(path, prompt{version, e.Time.UTC(), e.Session, text})
	return err
}

// ExpirePrompts deletes the text of each day that began more than days ago.
// With no days it deletes all.
func (l Ledger) ExpirePrompts(now time.Time, days int) error {
	entries, err := os.ReadDir(l.path(promptFolder))
	err = ignoreMissing(err)
	for _, entry := range entries {
		if day, parseErr := time.Parse(promptLayout, entry.Name()); parseErr == nil && expired(day, now, days) {
			err = errors.Join(err, ignoreMissing(disk.Remove(l.promptFile(day))))
		}
	}
	return err
}

func expired(day, now time.Time, days int) bool {
	return days <= 0 || now.Sub(day).Hours()/24 >= float64(days)
}

// Prompts finds the text of prompts. It is quickest when asked in order of time.
type Prompts struct {
	ledger Ledger
	now    time.Time
	days   int

	file  string
	texts map[promptKey]string
}

type promptKey struct {
	nanos   int64
	session string
}

// Prompts reads the text that has not expired, even if the rest could not be deleted.
func (l Ledger) Prompts(now time.Time, days int) *Prompts {
	return &Prompts{ledger: l, now: now, days: days}
}

// Text returns what the user wrote at a [Prompted] event, or "" if it is not kept.
func (p *Prompts) Text(e Event) (string, error) {
	if expired(e.Time.Truncate(24*time.Hour), p.now, p.days) {
		return "", nil
	}
	if file := p.ledger.promptFile(e.Time); file != p.file {
		prompts, err := readLines[prompt](file)
		if err != nil {
			return "", err
		}
		p.file, p.texts = file, map[promptKey]string{}
		for _, kept := range prompts {
			if kept.Version == version {
				p.texts[promptKey{kept.Time.UnixNano(), kept.Session}] = kept.Text
			}
		}
	}
	return p.texts[promptKey{e.Time.UnixNano(), e.Session}], nil
}
