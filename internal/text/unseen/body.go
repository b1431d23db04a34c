package unseen

import (
	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/paragraph"
)

// CleanBody returns a copy of b with [Clean] applied to all of its text. The
// ids that it names stay as they are, since they must match those in the record.
func CleanBody(b decision.Body) decision.Body {
	for _, field := range []*string{&b.Text, &b.Expires, &b.Agent, &b.Author, &b.Source} {
		*field = Clean(*field)
	}
	b.Because = paragraph.Clean(b.Because, Clean)
	b.Links = each(b.Links, Clean)
	b.Constraints = each(b.Constraints, Clean)
	b.Rejected = each(b.Rejected, func(r decision.Rejection) decision.Rejection {
		return decision.Rejection{Option: Clean(r.Option), WhyNot: Clean(r.WhyNot)}
	})
	b.Extra = each(b.Extra, func(f decision.Field) decision.Field {
		return decision.Field{Key: f.Key, Value: Clean(f.Value)}
	})
	return b
}

func each[T any](values []T, change func(T) T) (changed []T) {
	for _, v := range values {
		changed = append(changed, change(v))
	}
	return changed
}
