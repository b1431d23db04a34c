package lsp

import (
	"context"

	"github.com/gitwhy/git-why/internal/sys/lists"
)

// lenses marks the first line of each decision in force.
func (s *session) lenses(ctx context.Context, doc document, _ documentParams) ([]codeLens, error) {
	if doc.isDraft() {
		return []codeLens{{Command: doc.submits()[0]}}, nil
	}
	var lenses []codeLens
	for _, d := range s.decisionsOf(ctx, doc) {
		for _, first := range doc.text.spans(d.Lines[:min(len(d.Lines), 1)]) {
			lenses = append(lenses, codeLens{first, newCommand("why: "+title(d.Decision), showCommand, doc.uri, d.ID)})
		}
	}
	return lists.NonNil(lenses), nil
}

// documentSymbols lists the decisions of a file. Those without lines stand at its top.
func (s *session) documentSymbols(ctx context.Context, doc document, _ documentParams) ([]symbol, error) {
	symbols := []symbol{}
	for _, d := range s.decisionsOf(ctx, doc) {
		symbols = append(symbols, doc.fileItem(d).symbol(doc.uri))
	}
	return symbols, nil
}
