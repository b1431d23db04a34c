package lsp

import (
	"context"
	"fmt"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/why"
)

// showCommand is what a lens runs. It takes a document's URI and a decision's id.
const showCommand = "git-why.show"

// lenses marks the first line of each decision in force. Editors ask for them
// unprompted, so a failure goes to the log and not before the user.
func (s *session) lenses(ctx context.Context, doc document, _ position) ([]codeLens, error) {
	s.watcher.follow(ctx, doc)
	blame, err := doc.repo.Blame(ctx, why.Query{Target: doc.path, Content: []byte(doc.text), SkipCommits: true})
	if err != nil && ctx.Err() == nil {
		s.log(err.Error())
	}
	unmarked := map[string]decision.Decision{}
	for _, d := range blame.Decisions {
		unmarked[d.ID] = d
	}
	lenses := []codeLens{}
	for l := range doc.text.lines() {
		if l.number > len(blame.Lines) {
			break
		}
		for _, id := range blame.Lines[l.number-1].Decisions {
			if d := unmarked[id]; d.Status.InForce() {
				title := "why: " + plain(textfile.Shorten(phrase.Caption(d), 100))
				lenses = append(lenses, codeLens{l.span(), command{title, showCommand, []string{doc.uri, id}}})
				delete(unmarked, id)
			}
		}
	}
	return lenses, nil
}

// execute shows the decision of a lens in a message.
func (s *session) execute(ctx context.Context, req *jsonrpc2.Request) error {
	c, err := decode[command](req)
	if err != nil {
		return err
	}
	if c.Command != showCommand || len(c.Arguments) != 2 {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprintf("the only command is %q, with a URI and an id", showCommand)}
	}
	start(ctx, s, req.ID, func(ctx context.Context) (null *struct{}, err error) {
		doc, err := s.locate(ctx, c.Arguments[0])
		if err != nil {
			return nil, err
		}
		d, err := doc.repo.Show(ctx, c.Arguments[1])
		if err != nil {
			return nil, err
		}
		var p prose
		p.decision(d, nil)
		return nil, s.conn.Notify(ctx, "window/showMessage", message{messageInfo, p.markup().Value})
	})
	return nil
}
