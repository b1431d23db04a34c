package snapshot

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/record/index"
)

// The errors of [Snapshot.Find].
var (
	ErrNoDecision  = errors.New("no decision")
	ErrAmbiguousID = errors.New("ambiguous id")
)

// Find returns the one decision that an id or a prefix of it names.
func (s *Snapshot) Find(typed string) (*index.Entry, error) {
	id := strings.ToLower(strings.TrimPrefix(strings.TrimSpace(typed), "#")) // the web page prints one
	if id == "" {
		return nil, fmt.Errorf("no id given: %q lists them", "git why log")
	}
	var found []*index.Entry
	for e := range s.Index.Entries(id) {
		found = append(found, e)
		if e.ID == id || len(found) > 3 {
			break
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		var ids []string
		for _, e := range found {
			ids = append(ids, e.ID)
		}
		return nil, fmt.Errorf("%w %q, as %s begin with it: type more of it", ErrAmbiguousID, typed, strings.Join(ids, " and "))
	case s.Index.Entry(id).Stranded():
		return nil, fmt.Errorf("%w %q here, as it is on no commit that HEAD reaches: switch to its branch", ErrNoDecision, typed)
	}
	return nil, fmt.Errorf("%w %q: check the id", ErrNoDecision, typed)
}
