package lsp

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
		s.buffers[uri] = buffer.apply(params.ContentChanges...)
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

func (s *session) folderURIs() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.folders)
}

// repositories returns those of the workspace's folders, of the folders directly in them, and of the open files.
func (s *session) repositories(ctx context.Context) (repos []*why.Repo) {
	folders := s.folderURIs()
	for _, uri := range slices.Concat(folders, slices.Concat(lists.Map(folders, clonesIn)...), s.openURIs()) {
		repo, err := s.repositoryOf(ctx, uri)
		if err == nil {
			repos = append(repos, repo)
		} else {
			s.logFailure(ctx, err)
		}
	}
	return lists.UniqueBy(repos, (*why.Repo).Root)
}

func clonesIn(folderURI string) []string {
	folder, err := filePath(folderURI)
	if err != nil {
		return nil
	}
	found, _ := fs.Glob(os.DirFS(folder), "*/.git") // the pattern is well formed
	return lists.Map(found, func(name string) string { return fileURI(filepath.Join(folder, name, "..")) })
}

// asOpened leads to a path through the symlink by which the editor knows its folder,
// which would otherwise open the file a second time.
func (s *session) asOpened(path string) string {
	for _, uri := range s.folderURIs() {
		opened, _ := typedPath(uri)
		resolved, err := filePath(uri)
		below, isBelow := strings.CutPrefix(path, resolved+string(filepath.Separator))
		if err == nil && isBelow {
			return filepath.Join(opened, below)
		}
	}
	return path
}
