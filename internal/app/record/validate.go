package record

import (
	"errors"
	"fmt"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/secret"
	"github.com/gitwhy/git-why/trailer"
)

// validate brings the text of a record into the form in which it will be stored, and
// refuses what is empty, too long, or looks like a credential.
func validate(r *decision.Record, allowSecret bool) error {
	fields := []decision.Field{{Key: "the decision", Value: r.Text}, {Key: "because", Value: r.Because}}
	r.Text, r.Because = decision.Clean(r.Text), decision.Clean(r.Because)
	if r.Text == "" {
		return errors.New("the decision is empty: say in a sentence what was chosen")
	}
	rejected, constraints := r.Rejected, r.Constraints
	r.Rejected, r.Constraints = nil, nil
	for _, x := range rejected {
		fields = append(fields, decision.Field{Key: "rejected", Value: x.Option + ": " + x.WhyNot})
		if x.WhyNot == "" {
			x = decision.ParseRejection(decision.Clean(x.Option))
		}
		if x.Option, x.WhyNot = decision.Clean(x.Option), decision.Clean(x.WhyNot); x.Option == "" {
			return errors.New(`a rejected option is empty: write it as "option: why not"`)
		}
		r.Rejected = append(r.Rejected, decision.ParseRejection(x.String()))
	}
	for _, c := range constraints {
		fields = append(fields, decision.Field{Key: "constraint", Value: c})
		if c = decision.Clean(c); c == "" {
			return errors.New("a constraint is empty: give its text, or leave it out")
		}
		r.Constraints = append(r.Constraints, c)
	}
	if err := trailer.Check(*r); err != nil || allowSecret {
		return err
	}
	return refuseSecrets(fields)
}

func refuseSecrets(fields []decision.Field) error {
	for _, f := range fields {
		if kind, found := secret.Find(f.Value); found {
			return fmt.Errorf("%s holds what looks like %s, and a pushed commit cannot be taken back: "+
				"remove it, or pass --allow-secret if it is none", f.Key, kind)
		}
	}
	return nil
}
