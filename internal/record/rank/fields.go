package rank

import (
	"iter"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/searchrules"
)

// field is one text of a decision.
type field struct {
	name   string
	weight float64
	text   string
	// whole is set where text is a part of what a match shows.
	whole *decision.Rejection
}

// fields yields what is searched, weighted by how much a match there says
// about the subject of the decision.
func fields(b *decision.Body) iter.Seq[field] {
	return func(yield func(field) bool) {
		more := yield(field{name: "decision", weight: searchrules.InDecision, text: b.Text})
		more = more && yield(field{name: "because", weight: searchrules.InBecause, text: b.Because})
		for i := range b.Rejected {
			r := &b.Rejected[i]
			more = more && yield(field{"rejected", searchrules.InOption, r.Option, r})
			more = more && yield(field{"rejected", searchrules.InWhyNot, r.WhyNot, r})
		}
		for _, c := range b.Constraints {
			more = more && yield(field{name: "constraint", weight: searchrules.InConstraint, text: c})
		}
		for _, link := range b.Links {
			more = more && yield(field{name: "link", weight: searchrules.InDetail, text: link})
		}
		for _, f := range b.Extra {
			if isProse := strings.Contains(f.Value, " ") || f.Key == "Outcome"; isProse {
				more = more && yield(field{name: f.Key, weight: searchrules.InDetail, text: f.Value})
			}
		}
	}
}

func (f field) match() Match {
	if f.whole != nil {
		return Match{Field: f.name, Text: f.whole.String()}
	}
	return Match{Field: strings.ToLower(f.name), Text: f.text}
}
