package explain

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// lineConfidence says how surely the first decision of a line explains it.
func lineConfidence(l coveredLine, fates map[string]decision.Fate) (Confidence, string) {
	if len(l.hits) == 0 {
		return None, ""
	}
	h := l.hits[0]
	others := slices.DeleteFunc(slices.Clone(l.hits[1:]), func(other snapshot.Hit) bool { return other.InForce != h.InForce })
	if doubt := doubt(h, others, fates[h.Entry.ID]); doubt != "" {
		return Medium, doubt
	}
	switch {
	case !h.InForce:
		return High, "this decision was recorded for this line, but is no longer in force"
	case slices.ContainsFunc(others, func(other snapshot.Hit) bool { return other.State != locate.Intact }):
		return High, "the first decision was recorded for this line as it is, and the rest for earlier forms of it"
	case len(others) > 0:
		return High, "these decisions were recorded for this line"
	}
	return High, "this decision was recorded for this line"
}

// doubt says why h may not be the reason for the line as it is now.
func doubt(h snapshot.Hit, others []snapshot.Hit, fate decision.Fate) string {
	carrier := "the next commit"
	if h.Commit != "" {
		carrier = phrase.Short(h.Commit)
	}
	switch {
	case h.State != locate.Intact:
		return changeSince(h.Mark)
	case fate.Stale():
		return "the line was recorded with this decision, whose other lines are gone"
	case slices.ContainsFunc(others, func(other snapshot.Hit) bool { return other.Commit == h.Commit }):
		return "several decisions of " + carrier + " cover this line, and cannot be told apart"
	case h.Certainty == anchor.Altered && h.Commit == "":
		return "the line was edited since the decision was recorded"
	case h.Certainty == anchor.Altered:
		return "the line was edited on its way from the decision to " + carrier
	case h.Certainty == anchor.Unsure && h.Ranged:
		return "the lines that the decision names may have shifted in " + carrier + ", as they do in a rebase"
	case h.Certainty == anchor.Unsure:
		return "the line was changed in " + carrier + ", which does not say which of its lines the decision is about"
	case h.Guessed:
		return "the line changed together with this decision, which was not tied to particular files"
	}
	return ""
}

// changeSince says what has happened to a line that is not as it was recorded.
func changeSince(m locate.Mark) string {
	where := "the work tree"
	if m.EditedIn != "" {
		where = phrase.Short(m.EditedIn)
	}
	switch {
	case m.State == locate.PutBack:
		return "the line was removed, and put back without the rest of the decision's lines"
	case m.State == locate.CommentedOut:
		return "the line is commented out, and was last changed in " + where
	case m.State == locate.Undone:
		return "the line was put back in " + where + " as it was before the decision"
	case m.Edits > 1 && m.EditedIn != "":
		return "the line was edited in " + where + " and " + phrase.Count(m.Edits-1, "earlier commit") + " since"
	}
	return "the line was edited in " + where + " since"
}
