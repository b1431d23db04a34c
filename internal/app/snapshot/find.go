package snapshot

import (
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/record/index"
)

// Find returns the one decision that an id or a prefix of it names.
func (s *Snapshot) Find(typed string) (*index.Entry, error) {
	id := strings.ToLower(strings.TrimSpace(typed))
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
		return nil, fmt.Errorf("the id %q is ambiguous, as %s begin with it: type more of it", typed, strings.Join(ids, " and "))
	case s.Index.Entry(id).Stranded():
		return nil, fmt.Errorf("the decision %q is on no commit that HEAD reaches: switch to its branch", typed)
	}
	return nil, fmt.Errorf("no decision %q: \"git why log --all\" lists them", typed)
}
