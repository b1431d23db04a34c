package review

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// readFiles returns both sides of the text files that c changes by hand.
func readFiles(ctx context.Context, s *session.Session, c change) (files []*File, err error) {
	changes, err := writtenByHand(ctx, s, c)
	if err != nil {
		return nil, err
	}
	ids := make([]string, 0, 2*len(changes))
	for _, ch := range changes {
		ids = append(ids, ch.Old, ch.New)
	}
	blobs, err := readBlobs(s, ids)
	for _, ch := range changes {
		current := blobs[ch.New]
		if c.head == "" && ch.New == "" {
			current, _ = pending.ReadFile(s.Git.Root, ch.Path)
		}
		old, wasText := history.Lines(blobs[ch.Old])
		if lines, isText := history.Lines(current); wasText && isText {
			files = append(files, &File{OldPath: ch.OldPath, Path: ch.Path, Old: old, New: lines})
		}
	}
	return files, err
}

// writtenByHand leaves out of a change the files that a program writes anew.
func writtenByHand(ctx context.Context, s *session.Session, c change) ([]history.Change, error) {
	changes, err := s.Reader.Between(ctx, c.base, c.head)
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	paths := make([]string, len(changes))
	for i, ch := range changes {
		paths[i] = ch.Path
	}
	generated, err := s.Reader.Generated(ctx, paths)
	return slices.DeleteFunc(changes, func(ch history.Change) bool {
		return generated[ch.Path] || ch.Path == anchor.Export || IsRegenerated(ch.Path)
	}), err
}

// readBlobs passes over empty ids.
func readBlobs(s *session.Session, ids []string) (map[string]gitx.Object, error) {
	ids = slices.DeleteFunc(ids, func(id string) bool { return id == "" })
	objects, err := s.Reader.Objects.ReadAll(ids, source.MaxSize)
	blobs := make(map[string]gitx.Object, len(objects))
	for i, object := range objects {
		blobs[ids[i]] = object
	}
	return blobs, err
}
