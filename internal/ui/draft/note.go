package draft

import (
	"errors"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/dates"
	"github.com/gitwhy/git-why/why"
)

const noteAdvice = `
# Say above what was decided, and why. Only the decision is needed, and
# without one nothing is recorded.
` + Advice + `#
`

// FormatNote returns the text in which to complete a new decision. It ends in comments.
func FormatNote(note why.Note) string {
	d := decision.Decision{
		Text: note.Text, Because: note.Because, Rejected: note.Rejected, Constraints: note.Constraints,
		Links: note.Links, Supersedes: note.Supersedes,
	}
	if !note.Expires.IsZero() {
		d.Expires = note.Expires.Format(time.DateOnly)
	}
	text := Of(d).Format()
	for _, file := range note.Files {
		text += "File: " + file + "\n"
	}
	return text + noteAdvice
}

// ErrEmpty means that there is no text to lose.
var ErrEmpty = errors.New("the decision is empty, so nothing was recorded")

// ParseNote lays the fields of text over note.
func ParseNote(text string, note why.Note) (why.Note, error) {
	d, err := Parse(text, append(Labels(), "File"))
	if err != nil {
		return note, err
	}
	if len(d) == 0 {
		return note, ErrEmpty
	}
	note.Text, note.Because, note.Rejected = d.Single("Decision"), d.Single("Because"), lists.Map(d["Rejected"], decision.ParseRejection)
	note.Constraints, note.Links, note.Supersedes, note.Files = d["Constraint"], d["Link"], d["Supersedes"], d["File"]
	note.Expires, err = dates.ParseExpiry(d.Single("Expires"), time.Now())
	return note, err
}
