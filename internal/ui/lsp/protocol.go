package lsp

import "encoding/json"

// These are the few parts of the protocol that the server uses.

const (
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeFailed         = -32803

	syncIncremental = 2

	messageWarning = 2
	messageInfo    = 3

	severityHint = 4
	// symbolEvent is the kind of symbol that comes nearest to a decision.
	symbolEvent = 24
)

// position counts from zero, and its Character in UTF-16 code units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

// documentParams serves every method under "textDocument/".
type documentParams struct {
	TextDocument   struct{ URI, Text string }
	Position       position
	Range          span
	Context        struct{ Only []string }
	ContentChanges []change
}

// change replaces a part of a buffer, or without a Range all of it.
type change struct {
	Range *span
	Text  string
}

type hover struct {
	Contents markup `json:"contents"`
	Range    span   `json:"range"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type codeLens struct {
	Range   span    `json:"range"`
	Command command `json:"command"`
}

type command struct {
	Title     string            `json:"title"`
	Command   string            `json:"command"`
	Arguments []json.RawMessage `json:"arguments"`
}

func newCommand[T string | recordArgs](title, name string, arguments ...T) command {
	c := command{Title: title, Command: name}
	for _, argument := range arguments {
		encoded, _ := json.Marshal(argument) // these types always encode
		c.Arguments = append(c.Arguments, encoded)
	}
	return c
}

type diagnostic struct {
	Range    span   `json:"range"`
	Severity int    `json:"severity"`
	Source   string `json:"source"`
	Code     string `json:"code"`
	Message  string `json:"message"`
}

type diagnostics struct {
	URI         string       `json:"uri"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type codeAction struct {
	Title       string       `json:"title"`
	Kind        string       `json:"kind"`
	Diagnostics []diagnostic `json:"diagnostics,omitempty"`
	Command     command      `json:"command"`
}

type symbol struct {
	Name     string   `json:"name"`
	Kind     int      `json:"kind"`
	Location location `json:"location"`
}

type showDocument struct {
	URI       string `json:"uri"`
	TakeFocus bool   `json:"takeFocus"`
}

type message struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}
