package review

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// withoutKept parts the decisions that the change alters into those that it leaves
// unanswered and those that it keeps.
func (r *reviewer) withoutKept(ctx context.Context, altered []Finding) (disturbed, kept []Finding, err error) {
	for _, f := range altered {
		isKept, err := r.isKept(ctx, f.ID)
		switch {
		case err != nil:
			return nil, nil, err
		case isKept:
			kept = append(kept, f)
		default:
			disturbed = append(disturbed, f)
		}
	}
	return disturbed, kept, nil
}

// isKept reports whether the change keeps a decision, and does not alter it again afterwards.
func (r *reviewer) isKept(ctx context.Context, id string) (bool, error) {
	at, kept := r.keptAt[id]
	if !kept || at == "" || at == r.head {
		return kept, nil
	}
	if _, known := r.alteredAfter[at]; !known {
		altered, err := newReviewer(r.Snapshot, change{base: at, head: r.head}).altered(ctx)
		if err != nil {
			return false, err
		}
		r.alteredAfter[at] = altered
	}
	return !slices.ContainsFunc(r.alteredAfter[at], func(f Finding) bool { return f.ID == id }), nil
}

func (r *reviewer) altered(ctx context.Context) ([]Finding, error) {
	edits, err := r.readEdits(ctx)
	if err != nil {
		return nil, err
	}
	altered, _, err := r.edited(ctx, edits)
	return altered, err
}

// keeps reports whether a pending item keeps its decision for the work tree as that is now.
func (r *reviewer) keeps(it pending.Item) bool {
	hasChanged := func(c pending.Claim) bool {
		blob, _ := r.Index.Files.WorkTree(c.Path)
		lines, _ := history.Lines(blob)
		return c.Unedited(lines) < len(c.Lines)
	}
	return it.Record.Placement.Kept && !slices.ContainsFunc(it.Claims, hasChanged)
}
