package lsp

import (
	"context"
	"maps"
	"slices"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/why"
)

// buffer is a document as the editor has it at one moment.
type buffer struct {
	uri    string
	text   text
	isOpen bool
}

func (s *session) buffer(uri string) buffer {
	s.mu.Lock()
	defer s.mu.Unlock()
	text, isOpen := s.buffers[uri]
	return buffer{uri, text, isOpen}
}

func (s *session) openURIs() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.buffers))
}

// synchronize keeps our copy of a buffer the same as the editor's.
func (s *session) synchronize(req *jsonrpc2.Request) error {
	params, err := decode[documentParams](req)
	if err != nil {
		return err
	}
	uri := params.TextDocument.URI
	defer s.checks.add(uri)
	s.mu.Lock()
	defer s.mu.Unlock()
	buffer, isOpen := s.buffers[uri]
	switch {
	case req.Method == "textDocument/didOpen":
		s.buffers[uri] = text(params.TextDocument.Text)
	case req.Method == "textDocument/didClose":
		delete(s.buffers, uri)
	case isOpen:
		for _, c := range params.ContentChanges {
			buffer = buffer.apply(c)
		}
		s.buffers[uri] = buffer
	}
	return nil
}

type folder struct{ URI string }

func urisOf(folders []folder) []string {
	return lists.Map(folders, func(f folder) string { return f.URI })
}

func (s *session) changeFolders(req *jsonrpc2.Request) error {
	params, err := decode[struct {
		Event struct{ Added, Removed []folder }
	}](req)
	removed := urisOf(params.Event.Removed)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.folders = lists.Filter(s.folders, func(uri string) bool { return !slices.Contains(removed, uri) })
	s.folders = append(s.folders, urisOf(params.Event.Added)...)
	return err
}

// repositories returns those of the workspace's folders and of the open files.
func (s *session) repositories(ctx context.Context) (repos []*why.Repo) {
	open := s.openURIs()
	s.mu.Lock()
	uris := slices.Concat(s.folders, open)
	s.mu.Unlock()
	for _, uri := range uris {
		repo, err := s.repositoryOf(ctx, uri)
		if err == nil {
			repos = append(repos, repo)
		} else {
			s.logFailure(ctx, err)
		}
	}
	return lists.UniqueBy(repos, (*why.Repo).Root)
}
