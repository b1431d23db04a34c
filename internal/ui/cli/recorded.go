package cli

import (
	"cmp"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// recorded echoes a decision as it was stored, and says where it went.
func (o *output) recorded(r why.Recorded, asJSON bool) error {
	return o.allRecorded([]why.Recorded{r}, false, asJSON)
}

// allRecorded answers in JSON with a list only if several decisions were named.
func (o *output) allRecorded(all []why.Recorded, several, asJSON bool) error {
	var answer any = all[0].Decision
	if several {
		answer = decisionList{lists.Map(all, func(r why.Recorded) decision.Decision { return r.Decision })}
	}
	if asJSON {
		if err := o.json(answer); err != nil {
			return err
		}
	}
	exported := ""
	for i, r := range all {
		if asJSON {
			o.commentf("%s", r.Where)
		} else {
			o.echo(r, i == 0)
		}
		for _, advice := range r.Advice {
			o.remark("hint: ", term.Escape(advice))
		}
		exported = cmp.Or(exported, r.Exported)
	}
	if exported != "" {
		o.commentf("Updated %s; add it to your next commit.", exported)
	}
	return nil
}

func (o *output) echo(r why.Recorded, first bool) {
	if !first {
		o.printf("\n")
	}
	d := r.Decision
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
