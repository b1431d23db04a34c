package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/ui/draft"
	"github.com/gitwhy/git-why/why"
)

// inEditor lets the user complete a note, and records it.
func (c *noteCmd) inEditor(ctx context.Context, repo *why.Repo, out *output, note why.Note) (why.Recorded, error) {
	changed, err := repo.ChangedFiles(ctx)
	if err != nil {
		return why.Recorded{}, err
	}
	return editDraft(ctx, out.app, draft.FormatNote(note)+adviseOnFiles(changed), func(text string) (why.Recorded, error) {
		note, err := draft.ParseNote(text, note)
		if err != nil {
			return why.Recorded{}, err
		}
		return repo.Record(ctx, note)
	})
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
