package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

const noteAdvice = `
# Say above what was decided, and why. Only the decision is needed, and
# without one nothing is recorded.
` + draftAdvice + `#
`

// inEditor lets the user complete a note, and records it.
func (c *noteCmd) inEditor(ctx context.Context, repo *why.Repo, out *output, note why.Note) (why.Recorded, error) {
	changed, err := repo.ChangedFiles(ctx)
	if err != nil {
		return why.Recorded{}, err
	}
	return editDraft(ctx, out.app, formatNote(note, changed), func(text string) (why.Recorded, error) {
		note, err := parseNote(text, note)
		if err != nil {
			return why.Recorded{}, err
		}
		return repo.Record(ctx, note)
	})
}

func formatNote(note why.Note, changed []string) string {
	d := decision.Decision{
		Text: note.Text, Because: note.Because, Rejected: note.Rejected, Constraints: note.Constraints,
		Links: note.Links, Supersedes: note.Supersedes,
	}
	if !note.Expires.IsZero() {
		d.Expires = note.Expires.Format(time.DateOnly)
	}
	text := draftOf(d).format()
	for _, file := range note.Files {
		text += "File: " + file + "\n"
	}
	return text + noteAdvice + adviseOnFiles(changed)
}

func adviseOnFiles(changed []string) string {
	const most = 200
	if len(changed) == 0 {
		return "# No file is changed. To say what it is about, add a line \"File: PATH\",\n# with :FIRST-LAST or :FUNCTION if you like.\n"
	}
	var b strings.Builder
	b.WriteString("# It is about all of these changed files, unless you name some. To name\n# one, remove its \"#\", and add :FIRST-LAST or :FUNCTION if you like.\n")
	for _, file := range changed[:min(len(changed), most)] {
		b.WriteString("#File: " + term.Escape(file) + "\n")
	}
	if len(changed) > most {
		fmt.Fprintf(&b, "# and %d more\n", len(changed)-most)
	}
	return b.String()
}

// errEmptyDraft means that there is no text to lose.
var errEmptyDraft = errors.New("the decision is empty, so nothing was recorded")

func parseNote(text string, note why.Note) (why.Note, error) {
	d, err := parseDraft(text, append(draftLabels(), "File"))
	if err != nil {
		return note, err
	}
	if len(d) == 0 {
		return note, errEmptyDraft
	}
	note.Text, note.Because, note.Rejected = d.single("Decision"), d.single("Because"), parseRejections(d["Rejected"])
	note.Constraints, note.Links, note.Supersedes, note.Files = d["Constraint"], d["Link"], d["Supersedes"], d["File"]
	note.Expires, err = parseExpiry(d.single("Expires"))
	return note, err
}
