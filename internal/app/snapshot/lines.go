package snapshot

import (
	"context"
	"os"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/index"
)

// Lines says where the lines of decisions are in this snapshot.
func (s *Snapshot) Lines() *locate.View {
	if s.view == nil {
		s.view = s.Index.Lines.View(!s.committed)
	}
	return s.view
}

// Follow makes sure that [Snapshot.Lines] knows these decisions, unless the
// snapshot is hurried. It does nothing if it knows them already, as it usually does.
func (s *Snapshot) Follow(ctx context.Context, entries []*index.Entry) error {
	const few = 64
	ids := map[string]bool{}
	for _, e := range entries {
		for _, t := range s.Index.Tracks(e) {
			if !s.Lines().Followed(t) {
				ids[e.ID] = true
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	// Whoever asks for many will ask for more, and one pass serves them all.
	all := len(ids) > few && !s.Reader.Partial
	s.view = nil
	return s.Index.Follow(ctx, func(id string) bool { return all || ids[id] })
}

// FollowAround follows the decisions that may be at some paths. That is all of
// them, but a partial clone fetches files only for those that name one.
func (s *Snapshot) FollowAround(ctx context.Context, paths []string) error {
	if s.Lines().Complete() {
		return nil
	}
	if !s.Reader.Partial {
		s.view = nil
		return s.Index.Follow(ctx, func(string) bool { return true })
	}
	refs := s.Index.Above(paths...)
	for _, path := range paths {
		refs = append(refs, s.Index.Naming(path)...)
	}
	return s.Follow(ctx, s.Entries(refs))
}

// revision is empty for the work tree.
func (s *Snapshot) revision() string {
	if s.committed {
		return s.Refs.Head
	}
	return ""
}

// File reads a file. A folder has no lines.
func (s *Snapshot) File(path string) (*compare.File, error) {
	if s.committed {
		return s.Index.Files.At(s.Refs.Head, path)
	}
	return s.Index.Files.File(path, history.InWorkTree)
}

// Exists reports whether there is such a file or folder.
func (s *Snapshot) Exists(path string) bool {
	if s.committed {
		return s.Lines().Exists(path) || s.Lines().Exists(path+"/")
	}
	_, err := os.Lstat(s.InTree(path))
	return err == nil
}
