// Package relevant chooses the few decisions that bear on what an agent is doing:
// the prompt that it got, the lines that it read, or the edit that it made.
//
// A choice is made as if the model had been told nothing, and what it has been told
// is then left out. So doing the same again brings silence, and not the next best.
package relevant

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/text/fence"
)

// A Chooser composes messages for one context of a model.
type Chooser struct {
	*snapshot.Snapshot
	Told ledger.Told
	// Room is the most bytes of a message.
	Room int
}

// within returns the room that is left in a message for more than these texts.
func (c Chooser) within(texts ...string) int {
	return c.Room - len(fence.Wrap(strings.Join(texts, "")))
}

// untold joins the texts of the first decisions, but not of those that are known.
// It also returns the ids of what it has joined.
func untold(decisions []decision.Decision, texts []string, known ...[]string) (joined string, ids []string) {
	for i, text := range texts {
		if id := decisions[i].ID; !slices.ContainsFunc(known, func(list []string) bool { return slices.Contains(list, id) }) {
			joined += text
			ids = append(ids, id)
		}
	}
	return joined, ids
}
