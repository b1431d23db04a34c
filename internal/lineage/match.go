// Package lineage follows lines of text back through history.
package lineage

import "github.com/gitwhy/git-why/internal/source"

// Link ties a line to the lines of an older version that it comes from.
type Link struct {
	// From and To number the old lines from 1. They differ where lines were
	// joined, and are zero for a line that is new.
	From, To int
	// Edited is set if more than white space, wrapping or position changed.
	Edited bool
}

// Match returns a link for each line of current.
func Match(old, current []string) []Link {
	links := make([]Link, len(current))
	for i, origin := range source.CompareKeys(old, current).Origins() {
		links[i] = Link{From: origin + 1, To: origin + 1}
	}
	return links
}
