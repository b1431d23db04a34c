package why

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// readFiles returns both sides of the text files that c changes by hand.
func (s *session) readFiles(ctx context.Context, c change) (files []*review.File, err error) {
	changes, err := s.writtenByHand(ctx, c)
	if err != nil {
		return nil, err
	}
	ids := make([]string, 0, 2*len(changes))
	for _, ch := range changes {
		ids = append(ids, ch.Old, ch.New)
	}
	blobs, err := s.readBlobs(ids)
	for _, ch := range changes {
		current := blobs[ch.New]
		if c.head == "" && ch.New == "" {
			current, _ = pending.ReadFile(s.git.Root, ch.Path)
		}
		old, wasText := history.Lines(blobs[ch.Old])
		if lines, isText := history.Lines(current); wasText && isText {
			files = append(files, &review.File{OldPath: ch.OldPath, Path: ch.Path, Old: old, New: lines})
		}
	}
	return files, err
}

// writtenByHand leaves out of a change the files that a program writes anew.
func (s *session) writtenByHand(ctx context.Context, c change) ([]history.Change, error) {
	changes, err := s.reader.Between(ctx, c.base, c.head)
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	paths := make([]string, len(changes))
	for i, ch := range changes {
		paths[i] = ch.Path
	}
	generated, err := s.reader.Generated(ctx, paths)
	return slices.DeleteFunc(changes, func(ch history.Change) bool {
		return generated[ch.Path] || ch.Path == anchor.Export || review.IsRegenerated(ch.Path)
	}), err
}

// readBlobs passes over empty ids.
func (s *session) readBlobs(ids []string) (map[string]gitx.Object, error) {
	ids = slices.DeleteFunc(ids, func(id string) bool { return id == "" })
	objects, err := s.reader.Objects.ReadAll(ids, source.MaxSize)
	blobs := make(map[string]gitx.Object, len(objects))
	for i, object := range objects {
		blobs[ids[i]] = object
	}
	return blobs, err
}
