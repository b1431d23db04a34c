package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// maxPiped leaves room for the largest record, spelled with JSON's escapes.
const maxPiped = 1 << 20

// pipedDecision is the JSON of a decision, as "note --stdin" takes it. The keys
// that the history decides, such as "status", are accepted and not used.
type pipedDecision struct {
	decision.Decision
	Rejected []pipedRejection `json:"rejected"`
	Date     json.RawMessage  `json:"date"`
}

// pipedRejection is an object, or a string like the value of --rejected.
type pipedRejection decision.Rejection

func (r *pipedRejection) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*r = pipedRejection(decision.ParseRejection(text))
		return nil
	}
	return decodeStrictly(data, (*decision.Rejection)(r))
}

func (p *pipedDecision) rejections() []decision.Rejection {
	rejections := make([]decision.Rejection, len(p.Rejected))
	for i, r := range p.Rejected {
		rejections[i] = decision.Rejection(r)
	}
	return rejections
}

func (p *pipedDecision) read(out *output) error {
	if term.IsTerminal(out.app.Stdin) {
		out.commentf("Reading the decision as JSON from the terminal, up to the end of input.")
	}
	data, err := io.ReadAll(io.LimitReader(out.app.Stdin, maxPiped+1))
	if len(data) > maxPiped {
		err = errors.New("it is over 1 MiB")
	}
	if err == nil {
		err = decodeStrictly([]byte(textfile.Decode(data)), p)
	}
	if err != nil {
		return fmt.Errorf(`cannot read standard input: %s; send one object like {"decision": "...", "because": "..."}`, jsonProblem(err))
	}
	return nil
}

// decodeStrictly reads exactly one value, and refuses a key that v lacks,
// because the text under a misspelled key would be lost.
func decodeStrictly(data []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		return err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("something follows the object")
	}
	return nil
}

// jsonProblem words err without the names of Go's types.
func jsonProblem(err error) string {
	wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case errors.Is(err, io.EOF):
		return "it is empty"
	case isWrongType && wrong.Field == "":
		return "it is a JSON " + wrong.Value
	case isWrongType:
		return fmt.Sprintf("%q cannot be a JSON %s", strings.TrimPrefix(wrong.Field, "Decision."), wrong.Value)
	}
	return strings.TrimPrefix(err.Error(), "json: ")
}
