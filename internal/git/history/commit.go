package history

import (
	"strconv"
	"strings"
	"time"
)

// Commit is a commit as git shows it: in UTF-8, with grafts applied.
type Commit struct {
	ID                  string
	Parents             []string
	Committed, Authored time.Time
	Author, Email       string
	Message             string
}

// Subject returns the first paragraph of the message, as one line.
func (c Commit) Subject() string {
	subject, _ := c.split()
	return subject
}

// Body returns what follows the subject.
func (c Commit) Body() string {
	_, body := c.split()
	return body
}

func (c Commit) split() (subject, body string) {
	subject, body, _ = strings.Cut(strings.TrimSpace(strings.ReplaceAll(c.Message, "\r\n", "\n")), "\n\n")
	return strings.ReplaceAll(subject, "\n", " "), strings.TrimSpace(body)
}

// IsMerge reports whether the commit has several parents.
func (c Commit) IsMerge() bool { return len(c.Parents) > 1 }

// IDs returns the id of each commit.
func IDs(commits []Commit) []string {
	ids := make([]string, len(commits))
	for i, c := range commits {
		ids[i] = c.ID
	}
	return ids
}

// IsTwin reports whether two commits look like one before and after a rewrite.
func (c Commit) IsTwin(other Commit) bool {
	return c.Authored.Equal(other.Authored) && c.Email == other.Email && c.Subject() == other.Subject()
}

func parseCommit(text string) (c Commit, ok bool) {
	head, text, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	words := strings.Split(strings.TrimRight(head, " "), " ")
	if len(words) < 3 {
		return Commit{ID: words[0]}, words[0] != "" // a commit with broken dates
	}
	c = Commit{ID: words[0], Committed: parseTime(words[1]), Authored: parseTime(words[2]), Parents: words[3:]}
	c.Author, text, _ = strings.Cut(text, "\n")
	c.Email, c.Message, _ = strings.Cut(text, "\n")
	return c, true
}

func parseTime(seconds string) time.Time {
	const year9999 = 253402300799
	n, _ := strconv.ParseInt(seconds, 10, 64) // git too reads a broken date as 1970
	return time.Unix(min(n, year9999), 0).UTC()
}

// LooksRewritten reports whether it was committed later than it was authored.
func (c Commit) LooksRewritten() bool { return c.Committed.After(c.Authored) }
