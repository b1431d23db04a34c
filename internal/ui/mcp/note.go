package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/text/dates"
	"github.com/gitwhy/git-why/internal/text/fence"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/why"
)

// noteInput has no way to let a credential through: that is for a person to decide.
type noteInput struct {
	Decision    string      `json:"decision" jsonschema:"What you chose, in one sentence."`
	Because     string      `json:"because,omitempty" jsonschema:"The reason, which the diff does not show."`
	Rejected    []rejection `json:"rejected,omitempty" jsonschema:"What you turned down, each as 'option: why not'."`
	Constraints []string    `json:"constraints,omitempty" jsonschema:"What later changes must keep true."`
	Links       []string    `json:"links,omitempty" jsonschema:"The URLs of the issue, request or page behind it."`
	Files       []string    `json:"files,omitempty" jsonschema:"What it is about: PATH for its uncommitted changes, PATH:A-B, PATH:SYMBOL, a folder, or '.' for the project."`
	Supersedes  []string    `json:"supersedes,omitempty" jsonschema:"The ids of the decisions that this one reverses or replaces."`
	Expires     string      `json:"expires,omitempty" jsonschema:"The last day on which it holds, as YYYY-MM-DD."`
	Commit      string      `json:"commit,omitempty" jsonschema:"An existing commit to record it on, such as the one that you reviewed."`
	Next        bool        `json:"next,omitempty" jsonschema:"Wait for the next commit, even if the last one has just changed these files."`
	where
}

func (in noteInput) paths() []string { return in.Files }

// rejection is "option: why not", or the object that git-why's JSON has.
type rejection decision.Rejection

func rejectionSchema() *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string"}, {
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{"option": {Type: "string"}, "why_not": {Type: "string"}},
		Required:             []string{"option"},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}}}
}

func (r *rejection) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*r = rejection(decision.ParseRejection(text))
		return nil
	}
	return json.Unmarshal(data, (*decision.Rejection)(r))
}

func (in noteInput) answer(ctx context.Context, c call) (_ string, err error) {
	note := why.Note{
		Text: in.Decision, Because: in.Because, Constraints: in.Constraints, Links: in.Links, Files: c.paths,
		Supersedes: in.Supersedes, Commit: in.Commit, Next: in.Next, Agent: registry.BehindClient(c.client),
	}
	for _, r := range in.Rejected {
		note.Rejected = append(note.Rejected, decision.Rejection(r))
	}
	if in.Expires != "" {
		if note.Expires, err = dates.ParseFuture(in.Expires, time.Now()); err != nil {
			return "", fmt.Errorf("expires: %w", err)
		}
	}
	recorded, err := c.repo.Record(ctx, note)
	if err != nil {
		return "", err
	}
	text := "Recorded as " + recorded.Decision.ID + ".\n"
	if recorded.Exported != "" {
		text += "Commit the refreshed " + recorded.Exported + " with your change.\n"
	}
	said := strings.Join(append([]string{recorded.Where}, recorded.Advice...), " ")
	return text + fence.Wrap(fence.Decision(recorded.Decision)+unseen.Clean(said)+"\n"), nil
}
