package explain

import (
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// lineConfidence says how surely the line's latest decision in force explains it, or the
// latest of all if none is in force.
func lineConfidence(l snapshot.CoveredLine) (Confidence, string) {
	hits := l.Hits
	if inForce := slices.DeleteFunc(slices.Clone(hits), func(h snapshot.Hit) bool { return !h.InForce }); len(inForce) > 0 {
		hits = inForce
	}
	if len(hits) == 0 {
		return None, ""
	}
	h := hits[0]
	if doubt := doubt(l, h, hits[1:]); doubt != "" {
		return Medium, doubt
	}
	if !h.InForce {
		return High, "this decision was recorded for this line, but is no longer in force"
	}
	for _, earlier := range hits[1:] {
		if l.EditedSince(earlier) != "" {
			return High, "the first decision was recorded for this line as it is, and the rest for earlier forms of it"
		}
	}
	if len(hits) > 1 {
		return High, "these decisions were recorded for this line"
	}
	return High, "this decision was recorded for this line"
}

// doubt says why h may not be the reason for the line as it is now.
func doubt(l snapshot.CoveredLine, h snapshot.Hit, others []snapshot.Hit) string {
	carrier := "the next commit"
	if h.Commit != "" {
		carrier = phrase.Short(h.Commit)
	}
	switch edited := l.EditedSince(h); {
	case edited != "":
		return "the line was " + edited
	case slices.ContainsFunc(others, func(other snapshot.Hit) bool { return other.Commit == h.Commit }):
		return "several decisions of " + carrier + " cover this line, and cannot be told apart"
	case h.Certainty == anchor.Altered && h.Commit == "":
		return "the line was edited since the decision was recorded"
	case h.Certainty == anchor.Altered:
		return "the line was edited when its commit was rewritten as " + carrier
	case h.Certainty == anchor.Unsure && h.Ranged:
		return "the lines that the decision names may have shifted in " + carrier + ", as they do in a rebase"
	case h.Certainty == anchor.Unsure:
		return "the line was changed in " + carrier + ", which does not say which of its lines the decision is about"
	case h.Guessed:
		return "the line changed together with this decision, which was not tied to particular files"
	}
	return ""
}
