package why

import (
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// ReviewRequest names a change.
type ReviewRequest struct {
	// Range is A..B or A...B for what B did since it parted from A, or A^! for
	// one commit. A alone stands for this branch and the work tree against A,
	// and nothing for the same against the default branch.
	Range string
}

// Review says what a change decides, and how it stands to earlier decisions.
type Review struct {
	// Base and Head are the commits that were compared. Head is empty for the work tree.
	Base string `json:"base"`
	Head string `json:"head"`
	// Empty is set if there is nothing between the two.
	Empty bool `json:"empty"`
	// Added are the decisions that come with the change, oldest first.
	Added []decision.Decision `json:"added"`
	// Disturbed are the decisions, still in force, that it alters: it deletes or
	// disables their lines, or changes a value, a condition or a call in them.
	Disturbed []Finding `json:"disturbed"`
	// Touched are those whose lines it edits without that, as in types, comments or names.
	Touched []Finding `json:"touched"`
	// Kept are those that it alters, and of which it says that they still hold.
	Kept []Finding `json:"kept"`
	// Ended are the earlier decisions that it supersedes, retires or reverts.
	Ended []Ending `json:"ended"`
	// Reproposed are the decisions in force that rejected what its new lines seem
	// to do. That is advice: it goes by words, and can be wrong.
	Reproposed []Finding `json:"reproposed"`
	// DeletedFixes are the commits that mended a fault and said why, and whose
	// lines it deletes. That is advice too.
	DeletedFixes []DeletedFix `json:"deleted_fixes"`
}

// Ending is a decision that a change takes out of force. Its Status says how.
type Ending struct {
	decision.Decision
	// By is the id of the successor or of the reverting commit, and empty for a retirement.
	By string `json:"by"`
	// Reason is what the successor, the retirement or the revert says.
	Reason string `json:"reason"`
}

// DeletedFix is a commit, with the first place at which a change deletes its lines.
type DeletedFix struct {
	QuotedCommit
	Place Place `json:"place"`
}

// Finding is a decision with the places where a change meets it.
type Finding struct {
	decision.Decision
	Places []Place `json:"places"`
}

// Place is a spot in the changed files.
type Place struct {
	// Path and Line are as the change leaves them. Line is 0 if the file is gone or empty.
	Path string `json:"path"`
	Line int    `json:"line"`
	// Text is the first line that was lost there, or the new line that reproposes.
	Text string `json:"text"`
	// Lost counts the lines of a disturbed decision that the file has lost, or the edited
	// ones of a touched decision.
	Lost int `json:"lost"`
	// Rejection is the option that seems to be back, and nil for a disturbed decision.
	Rejection *decision.Rejection `json:"rejection"`
}

// Review compares a change with the record. A pure move or reformat disturbs nothing.
func (r *Repo) Review(ctx context.Context, request ReviewRequest) (Review, error) {
	result, err := review.Run(ctx, &r.repo, review.Request(request))
	return Review{
		Base: result.Base, Head: result.Head, Empty: result.Empty, Added: result.Added,
		Kept:         publicFindings(result.Kept),
		Ended:        lists.NonNil(lists.Map(result.Ended, func(e review.Ending) Ending { return Ending(e) })),
		Disturbed:    publicFindings(result.Disturbed),
		Touched:      publicFindings(result.Touched),
		Reproposed:   publicFindings(result.Reproposed),
		DeletedFixes: lists.NonNil(lists.Map(result.DeletedFixes, publicFix)),
	}, err
}

func publicFix(f review.DeletedFix) DeletedFix {
	return DeletedFix{publicCommit(f.Commit), Place(f.Place)}
}

func publicFindings(findings []review.Finding) []Finding {
	return lists.NonNil(lists.Map(findings, publicFinding))
}

func publicFinding(f review.Finding) Finding {
	return Finding{Decision: f.Decision, Places: lists.Map(f.Places, func(p review.Place) Place { return Place(p) })}
}
