package lsp

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/why"
)

// document is a file in a work tree, or a draft, with the text that the editor has for it.
type document struct {
	buffer
	path string
	// repo is nil for a draft.
	repo *why.Repo
	// content is the text as it would be saved, and onDisk what was saved last.
	content, onDisk []byte
	// isBinary is set if git sees no lines in the file on disk, as in UTF-16.
	isBinary bool
}

func (s *session) document(ctx context.Context, b buffer) (doc document, err error) {
	doc.buffer = b
	if doc.path, err = filePath(b.uri); err != nil {
		return doc, err
	}
	if !doc.isDraft() {
		if doc.repo, err = s.repositoryOf(ctx, b.uri); err != nil {
			return doc, err
		}
	}
	doc.onDisk, err = readFile(doc.path)
	if err != nil && !b.isOpen {
		return doc, err
	}
	doc.isBinary = !source.IsText(doc.onDisk)
	switch {
	case b.isOpen:
	case doc.isBinary:
		doc.text = text(textfile.Decode(doc.onDisk))
	default:
		doc.text = text(doc.onDisk)
	}
	doc.content = encodeLike(doc.onDisk, string(doc.text))
	return doc, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, errNoFile
	}
	return os.ReadFile(path)
}

// isSaved is blind to what editors change when they save: line ends, and a byte order mark.
func (doc document) isSaved() bool {
	normal := func(data []byte) string { return strings.TrimSuffix(textfile.Decode(data), "\n") }
	return normal(doc.content) == normal(doc.onDisk)
}

// repositoryOf takes the URI of a file or of a folder.
func (s *session) repositoryOf(ctx context.Context, uri string) (*why.Repo, error) {
	path, err := filePath(uri)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		path = filepath.Dir(path)
	}
	return why.Open(ctx, path, s.Options)
}

// isElsewhere reports whether err only says that a document is none of our business.
func isElsewhere(err error) bool {
	return errors.Is(err, errNoFile) || errors.Is(err, gitx.ErrNoRepository)
}

// logFailure is for work that the user has not asked for, whose failure need not be put before them.
func (s *session) logFailure(ctx context.Context, err error) {
	if err != nil && !isElsewhere(err) && ctx.Err() == nil {
		s.log(err.Error())
	}
}

// decisionsOf serves what editors ask unprompted, so a failure goes to the log.
func (s *session) decisionsOf(ctx context.Context, doc document) []why.FileDecision {
	if doc.isDraft() {
		return nil
	}
	done, ok := s.takeTurn(ctx, doc.repo)
	if !ok {
		return nil
	}
	defer done()
	s.watcher.follow(ctx, doc)
	decisions, err := doc.repo.InFile(ctx, doc.path, doc.content)
	s.logFailure(ctx, err)
	return decisions
}

// takeTurn lets such questions to one repository go one at a time, or else in a new
// clone each would build the index for itself. It fails only if ctx ends.
func (s *session) takeTurn(ctx context.Context, repo *why.Repo) (done func(), ok bool) {
	s.mu.Lock()
	turn := s.turns[repo.Root()]
	if turn == nil {
		turn = make(chan struct{}, 1)
		s.turns[repo.Root()] = turn
	}
	s.mu.Unlock()
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, true
	case <-ctx.Done():
		return nil, false
	}
}
