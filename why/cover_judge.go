package why

import (
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// judge says how surely the line's latest decision in force explains it, or the
// latest of all if none is in force.
func (l coveredLine) judge() (Confidence, string) {
	hits := l.hits
	if inForce := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return !h.inForce }); len(inForce) > 0 {
		hits = inForce
	}
	if len(hits) == 0 {
		return None, ""
	}
	h := hits[0]
	if doubt := l.doubt(h, hits[1:]); doubt != "" {
		return Medium, doubt
	}
	if !h.inForce {
		return High, "this decision was recorded for this line, but is no longer in force"
	}
	for _, earlier := range hits[1:] {
		if l.editedSince(earlier) != "" {
			return High, "the first decision was recorded for this line as it is, and the rest for earlier forms of it"
		}
	}
	if len(hits) > 1 {
		return High, "these decisions were recorded for this line"
	}
	return High, "this decision was recorded for this line"
}

// doubt says why h may not be the reason for the line as it is now.
func (l coveredLine) doubt(h hit, others []hit) string {
	carrier := "the next commit"
	if h.commit != "" {
		carrier = phrase.Short(h.commit)
	}
	switch edited := l.editedSince(h); {
	case edited != "":
		return "the line was " + edited
	case slices.ContainsFunc(others, func(other hit) bool { return other.commit == h.commit }):
		return "several decisions of " + carrier + " cover this line, and cannot be told apart"
	case h.certainty == anchor.Altered && h.commit == "":
		return "the line was edited since the decision was recorded"
	case h.certainty == anchor.Altered:
		return "the line was edited when its commit was rewritten as " + carrier
	case h.certainty == anchor.Unsure && h.ranged:
		return "the lines that the decision names may have shifted in " + carrier + ", as they do in a rebase"
	case h.certainty == anchor.Unsure:
		return "the line was changed in " + carrier + ", which does not say which of its lines the decision is about"
	case h.guessed:
		return "the line changed together with this decision, which was not tied to particular files"
	}
	return ""
}

// editedSince names the latest edit to the line after h, if there was one.
func (l coveredLine) editedSince(h hit) string {
	edits := slices.DeleteFunc(slices.Clone(l.Steps[:min(h.step, len(l.Steps))]), func(step trace.Step) bool { return step.Change != trace.Edited })
	switch {
	case len(edits) == 0:
		return ""
	case edits[0].Commit == "":
		return "edited in the work tree since"
	case len(edits) == 1:
		return "edited in " + phrase.Short(edits[0].Commit) + " since"
	}
	return "edited in " + phrase.Short(edits[0].Commit) + " and " + phrase.Count(len(edits)-1, "earlier commit") + " since"
}
