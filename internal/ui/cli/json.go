package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/term"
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
	return escapeControls(b.Bytes()), nil
}

// escapeControls spells out the control characters that JSON allows as they
// are, because JSON is printed on terminals too.
func escapeControls(data []byte) []byte {
	unsafe := func(r rune) bool { return r > '~' && term.IsControl(r) }
	var safe []byte
	for {
		at := bytes.IndexFunc(data, unsafe)
		if at < 0 {
			return append(safe, data...)
		}
		r, size := utf8.DecodeRune(data[at:])
		safe, data = fmt.Appendf(append(safe, data[:at]...), `\u%04x`, r), data[at+size:]
	}
}
