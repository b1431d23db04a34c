package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// describe says in a sentence where an item goes.
func describe(ctx context.Context, s *session.Session, it pending.Item) (string, error) {
	if it.Commit != "" {
		c, err := s.Reader.Commit(ctx, it.Commit)
		return fmt.Sprintf("Recorded on %s \"%s\".", phrase.Short(it.Commit), c.Subject()), err
	}
	claimed, err := describeClaims(s, it.Claims)
	return describePending(it, claimed), err
}

// describeClaims names the claims that are not committed yet.
func describeClaims(s *session.Session, claims []pending.Claim) ([]string, error) {
	var claimed []string
	for _, c := range claims {
		committed := 0
		if c.Named {
			var err error
			if committed, err = carry.CountCommitted(s, c, s.Refs.Head); err != nil {
				return nil, err
			}
		}
		if len(c.Lines) == 0 {
			claimed = append(claimed, "the deletion in "+c.Path)
		} else if committed < len(c.Lines) {
			claimed = append(claimed, phrase.Count(len(c.Lines), "line")+" of "+c.Path)
		}
	}
	return claimed, nil
}

func describePending(it pending.Item, claimed []string) string {
	names := append(it.Record.Paths(), it.Record.Globs...)
	switch {
	case len(claimed) > 0:
		return "Pending: it goes with the commit that carries " + enumerate(claimed, "and") + "."
	case it.Merging != "":
		return "Pending: it goes with the merge in progress."
	case slices.Contains(names, "."):
		return "Pending, for the whole project: it goes with the next commit on this branch."
	case len(it.Claims) > 0:
		return "Pending: it goes with the next commit that changes " + enumerate(names, "or") + ". For code that stays as it is, use --commit HEAD."
	}
	return "Pending: it goes with the next commit on this branch that changes " + enumerate(names, "or") + "."
}

func enumerate(items []string, conjunction string) string {
	const most = 3
	if len(items) > most+1 {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	if len(items) == 1 {
		return items[0]
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
