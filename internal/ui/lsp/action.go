package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/why"
)

// The kinds of action. Editors light no bulb for a source action, which would
// otherwise stand on every line.
const kindFix, kindRecord = "quickfix", "source.git-why"

// disturbed returns where an uncommitted change alters a decision. A deletion
// shows on the line that follows it.
func (doc document) disturbed(d why.FileDecision) []span {
	if d.DisturbedAt == 0 {
		return []span{}
	}
	spans := doc.text.spans(append(slices.Clone(d.Altered), d.DisturbedAt))
	if len(spans) == 0 { // the file is empty
		return []span{{}}
	}
	return spans
}

func (doc document) hints(decisions []why.FileDecision) []diagnostic {
	hints := []diagnostic{}
	for _, d := range decisions {
		for _, at := range doc.disturbed(d) {
			hints = append(hints, diagnostic{Range: at, Severity: severityHint, Source: "git-why", Code: plain(d.ID), Message: hintText(d)})
		}
	}
	return hints
}

func hintText(d why.FileDecision) string {
	text := fmt.Sprintf("This edit alters the decision “%s”.", textfile.Shorten(d.Text, longestValue))
	return plain(text + " If you mean it, keep, supersede or retire that.")
}

// actions offers the three answers to each hint in a range, and to record a decision for it.
func (s *session) actions(ctx context.Context, doc document, params documentParams) ([]codeAction, error) {
	isWanted := func(kind string) bool {
		only := params.Context.Only
		return len(only) == 0 || slices.ContainsFunc(only, func(asked string) bool { return strings.HasPrefix(kind+".", asked+".") })
	}
	if doc.isDraft() {
		return lists.Map(doc.submits(), func(c command) codeAction { return newAction(kindFix, c) }), nil
	}
	actions := []codeAction{}
	if isWanted(kindFix) && !s.checks.isClear(doc.buffer) { // editors ask at each move of the cursor
		for _, d := range s.decisionsOf(ctx, doc) {
			actions = append(actions, doc.answers(d, params.Range)...)
		}
	}
	if isWanted(kindRecord) {
		record := newCommand("Record a decision for these lines", recordCommand, recordArgs{URI: doc.uri, Range: &params.Range})
		actions = append(actions, newAction(kindRecord, record))
	}
	return actions, nil
}

func (doc document) answers(d why.FileDecision, at span) (actions []codeAction) {
	hints := lists.Filter(doc.hints([]why.FileDecision{d}), func(hint diagnostic) bool { return hint.Range.sharesLine(at) })
	if len(hints) == 0 {
		return nil
	}
	args := recordArgs{URI: doc.uri, ID: d.ID, Title: plain(textfile.Shorten(d.Text, 60))}
	for _, answer := range [][2]string{
		{keepCommand, "Keep “%s”: it still holds"},
		{supersedeCommand, "Supersede “%s” with a new decision"},
		{retireCommand, "Retire “%s”"},
	} {
		action := newAction(kindFix, newCommand(fmt.Sprintf(answer[1], args.Title), answer[0], args))
		action.Diagnostics = hints
		actions = append(actions, action)
	}
	return actions
}

func newAction(kind string, c command) codeAction {
	return codeAction{Title: c.Title, Kind: kind, Command: c}
}
