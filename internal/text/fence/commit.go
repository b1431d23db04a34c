package fence

import (
	"fmt"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// HistoryTitle stands above quoted commits.
const HistoryTitle = "Quoted history (commit messages, not recorded decisions)"

// Quoted is what a model is told of a commit.
type Quoted struct {
	ID, Subject, Role string
	Date              time.Time
	// Request is the number of its pull request, or 0.
	Request int
	// Quote comes from the message of the commit QuoteFrom.
	Quote, QuoteFrom string
}

// Commit returns q as one or two lines of text, without what people cannot see.
func Commit(q Quoted) string {
	tags := []string{fmt.Sprintf("commit %.12s", q.ID), q.Date.Format(time.DateOnly)}
	if q.Request > 0 {
		tags = append(tags, fmt.Sprintf("pull request #%d", q.Request))
	}
	if q.Role == "reverted" {
		tags = append(tags, "takes back what was tried here")
	}
	text := fmt.Sprintf("- %s [%s]\n", unseen.Clean(phrase.Subject(q.Subject)), strings.Join(tags, ", "))
	label := "Its message"
	if q.QuoteFrom != q.ID {
		label = "Its merge's message"
	}
	if quote := unseen.Clean(q.Quote); quote != "" {
		text += "  " + label + ": " + quote + "\n"
	}
	return text
}
