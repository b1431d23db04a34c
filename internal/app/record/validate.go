package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/secret"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/trailer"
)

// validate brings the text of a record into the form in which it will be stored, and
// refuses what is empty, too long, or looks like a credential.
func validate(r *decision.Record, allowSecret bool) (err error) {
	typed := r.Body
	r.Body = unseen.CleanBody(typed)
	if r.Text == "" {
		return errors.New("the decision is empty: say in a sentence what was chosen")
	}
	if r.Rejected, err = parseRejections(r.Rejected); err != nil {
		return err
	}
	if slices.Contains(r.Constraints, "") {
		return errors.New("a constraint is empty: give its text, or leave it out")
	}
	if slices.Contains(r.Links, "") {
		return errors.New("a link is empty: give its address, or leave it out")
	}
	r.Links = lists.Unique(r.Links)
	if err := trailer.Check(*r); err != nil || allowSecret {
		return err
	}
	// Cleaning can take a credential apart, and can put one together.
	return cmp.Or(refuseSecrets(typed), refuseSecrets(r.Body))
}

func parseRejections(typed []decision.Rejection) (parsed []decision.Rejection, err error) {
	for _, x := range typed {
		if x.WhyNot == "" {
			x = decision.ParseRejection(x.Option)
		}
		if x.Option == "" {
			return nil, errors.New(`a rejected option is empty: write it as "option: why not"`)
		}
		parsed = append(parsed, decision.ParseRejection(x.String()))
	}
	return parsed, nil
}

func refuseSecrets(body decision.Body) error {
	fields := []decision.Field{{Key: "the decision", Value: body.Text}, {Key: "because", Value: body.Because}}
	for _, x := range body.Rejected {
		fields = append(fields, decision.Field{Key: "rejected", Value: x.Option + ": " + x.WhyNot})
	}
	for _, c := range body.Constraints {
		fields = append(fields, decision.Field{Key: "constraint", Value: c})
	}
	for _, link := range body.Links {
		fields = append(fields, decision.Field{Key: "a link", Value: link})
	}
	for _, f := range fields {
		if kind, found := secret.Find(f.Value); found {
			return fmt.Errorf("%w: %s holds what looks like %s, and a pushed commit cannot be taken back: remove it", ErrSecret, f.Key, kind)
		}
	}
	return nil
}

// ErrSecret means that a record holds what looks like a credential.
var ErrSecret = errors.New("refusing to record a secret")
