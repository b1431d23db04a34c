package cli

import (
	"bytes"
	"encoding/json"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// decisionList is the JSON of the commands that list decisions.
type decisionList struct {
	Decisions []decision.Decision `json:"decisions"`
}

// json makes v the answer.
func (o *output) json(v any) error {
	data, err := encodeJSON(v)
	if err == nil {
		_, err = o.Write(data)
	}
	return err
}

func encodeJSON(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	return []byte(unseen.EscapeJSON(b.String())), nil
}
