package cli

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// recorded echoes a decision as it was stored, and says where it went.
func (o *output) recorded(r why.Recorded, asJSON bool) error {
	d := r.Decision
	if asJSON {
		if err := o.json(d); err != nil {
			return err
		}
		o.commentf("%s", r.Where)
	} else {
		o.reasoning(d)
		o.field("Files", term.Plain, someOf(phrase.Scope(d), 10))
		o.field("Supersedes", term.Plain, strings.Join(d.Supersedes, ", "))
		o.field("Expires", term.Plain, d.Expires)
		if !d.Status.InForce() {
			o.field("Status", statusStyle(d), phrase.Status(d))
		}
		o.field("Id", term.Yellow, d.ID)
		o.printf("\n")
		o.hang("", 0, term.Plain, r.Where)
	}
	if r.Exported != "" {
		o.commentf("Updated %s; add it to your next commit.", r.Exported)
	}
	return nil
}
