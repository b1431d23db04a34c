package imports

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// joinCopies gives every item an id, and keeps one item for each. whyline's
// ledger adds the time of day to what its log says, and the id if a formatter
// has stripped that.
func joinCopies(items []Item) []Item {
	var joined []Item
	byID, byGist := map[string]int{}, map[string]int{}
	for _, item := range items {
		gist := Gist(item.Body)
		i, known := byID[item.ID]
		if j, alike := byGist[gist]; !known && alike && (item.ID == "" || joined[j].ID == "") {
			i, known = j, true
		}
		switch {
		case !known:
			i, joined = len(joined), append(joined, item)
		case joined[i].DayOnly && !item.DayOnly:
			joined[i].Date, joined[i].DayOnly = item.Date, false
		}
		byGist[gist] = i
		if item.ID != "" {
			byID[item.ID], joined[i].ID = i, item.ID
		}
	}
	for i, item := range joined {
		if item.ID == "" {
			joined[i].ID = decision.DeriveID(Gist(item.Body), time.Unix(0, 0))
		}
	}
	return joined
}

// linkSuccessors makes each successor name what it supersedes, since only that
// direction is stored. A decision whose successor is missing is retired instead.
func (b *Batch) linkSuccessors() {
	byID := map[string]*Item{}
	for i := range b.Items {
		byID[b.Items[i].ID] = &b.Items[i]
	}
	for i := range b.Items {
		item := &b.Items[i]
		for _, id := range item.SupersededBy {
			switch successor := byID[id]; {
			case successor == nil && !item.Retired:
				item.Retired, item.RetiredBecause = true, cmp.Or(item.RetiredBecause, "superseded by "+unseen.Clean(id))
			case successor != nil && successor != item && !slices.Contains(successor.Supersedes, item.ID):
				successor.Supersedes = append(successor.Supersedes, item.ID)
			}
		}
	}
}

// Gist is the same for two copies of a decision from one source and one day,
// whatever a formatter has done to either.
func Gist(b decision.Body) string {
	return b.Source + " " + b.Date.UTC().Format(time.DateOnly) + " " + letters(b.Text) + " " + letters(b.Because)
}

// letters reduces s to its letters and digits, in lower case.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
