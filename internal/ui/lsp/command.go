package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

// The commands. Show takes a URI and an id, and the others one [recordArgs].
const (
	showCommand      = "git-why.show"
	recordCommand    = "git-why.record"
	keepCommand      = "git-why.keep"
	supersedeCommand = "git-why.supersede"
	retireCommand    = "git-why.retire"
	submitCommand    = "git-why.submit"
)

func commands() []string {
	return []string{showCommand, recordCommand, keepCommand, supersedeCommand, retireCommand, submitCommand}
}

// recordArgs says what to record. An action says what it is about, and a
// plug-in that can ask the user adds the words.
type recordArgs struct {
	URI   string `json:"uri"`
	Range *span  `json:"range,omitempty"`
	// Text holds the lines of Range, by which they are found if they move while the user writes.
	Text string `json:"text,omitempty"`
	// ID and Title are those of the decision that is kept, superseded or retired.
	ID    string `json:"id,omitempty"`
	Title string `json:"title,omitempty"`

	Decision    string `json:"decision,omitempty"`
	Because     string `json:"because,omitempty"`
	Rejected    string `json:"rejected,omitempty"`
	AllowSecret bool   `json:"allowSecret,omitempty"`
}

func (s *session) execute(ctx context.Context, c command) (null *struct{}, err error) {
	if !slices.Contains(commands(), c.Command) {
		return nil, invalid("there is no command %q, only %s", c.Command, strings.Join(commands(), ", "))
	}
	if c.Command == showCommand {
		args, ok := arguments[string](c, 2)
		if !ok {
			return nil, invalid("%q takes a URI and an id", c.Command)
		}
		return nil, s.show(ctx, args[0], args[1])
	}
	args, ok := arguments[recordArgs](c, 1)
	if !ok {
		return nil, invalid(`%q takes one object, with a "uri"`, c.Command)
	}
	return nil, s.carryOut(ctx, order{c.Command, args[0]})
}

func (s *session) carryOut(ctx context.Context, o order) error {
	switch {
	case o.Command == submitCommand:
		return s.submit(ctx, o.recordArgs)
	case o.Command != keepCommand && o.Decision == "" && o.Because == "":
		return s.openDraft(ctx, o)
	}
	note := why.Note{Text: o.Decision, Because: o.Because, AllowSecret: o.AllowSecret}
	if strings.TrimSpace(o.Rejected) != "" {
		note.Rejected = []decision.Rejection{decision.ParseRejection(o.Rejected)}
	}
	return s.store(ctx, o, note)
}

func arguments[T any](c command, n int) (args []T, ok bool) {
	args = make([]T, len(c.Arguments))
	for i, raw := range c.Arguments {
		if json.Unmarshal(raw, &args[i]) != nil {
			return nil, false
		}
	}
	return args, len(args) == n
}

func invalid(format string, args ...any) error {
	return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: plain(fmt.Sprintf(format, args...))}
}
