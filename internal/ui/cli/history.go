package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// history writes a line's story, newest first, with the decisions along it.
func (o *output) history(e why.Explanation) {
	if len(e.History) == 0 {
		return
	}
	known := byID(slices.Concat(e.Decisions, e.Related, e.Successors))
	o.printf("\n%s\n", o.paint(term.Cyan, "History, newest first"))
	for _, step := range e.History {
		if step.Commit == "" {
			o.hang(o.column(term.Yellow, "", labelWidth), labelWidth, term.Plain, "Not committed yet")
		} else {
			title := fmt.Sprintf("%s by %s: %s", step.Date.Format(time.DateOnly), step.Author, step.Subject)
			o.hang(o.column(term.Yellow, phrase.Short(step.Commit), labelWidth), labelWidth, term.Plain, title)
		}
		o.field("", term.Faint, strings.TrimSpace(fmt.Sprintf("%s %s:%d", step.Change, step.Path, step.Line)))
		o.field("", term.Plain, "| "+term.Truncate(strings.TrimSpace(term.Code(step.Text)), 2*widest))
		for _, id := range step.Decisions {
			o.field("", term.Bold, strings.TrimSpace(fmt.Sprintf("%s (%s)", known[id].Text, id)))
		}
	}
}

func byID(decisions []decision.Decision) map[string]decision.Decision {
	known := make(map[string]decision.Decision, len(decisions))
	for _, d := range decisions {
		known[d.ID] = d
	}
	return known
}
