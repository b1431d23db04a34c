package pending

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

func inWorkTree(root, path string) *compare.File {
	blob, _ := history.ReadFile(root, path) // no file, no lines
	return compare.NewFile(path, blob)
}

// A stashedFile is a file in a stash, and in the commit on which that was made.
type stashedFile struct{ file, base *compare.File }

// added returns just the lines that were put aside. The stash has the committed ones too.
func (s stashedFile) added() *compare.File {
	numbers := source.NewDelta(s.base.Lines, s.file.Lines).Added()
	return &compare.File{Path: s.file.Path, Lines: lists.Map(numbers, func(n int) string { return s.file.Lines[n-1] })}
}

// stashed returns a file as it is in the latest stashes.
func stashed(ctx context.Context, reader *anchor.Reader, path string) ([]stashedFile, error) {
	const mostStashes = 10
	stashes, err := reader.Stashes(ctx)
	if err != nil {
		return nil, err
	}
	var versions []stashedFile
	for _, stash := range stashes[:min(len(stashes), mostStashes)] {
		base, baseErr := reader.Files.At(stash+"^", path)
		tracked, trackedErr := reader.Files.At(stash, path)
		untracked, untrackedErr := reader.Files.At(stash+"^3", path)
		if err := errors.Join(baseErr, trackedErr, untrackedErr); err != nil {
			return nil, err
		}
		versions = append(versions, stashedFile{tracked, base}, stashedFile{untracked, base})
	}
	return versions, nil
}

// setAside returns a test for the lines that stand unedited in the current
// version of the file, or wait in a stash.
func (c Claim) setAside(ctx context.Context, reader *anchor.Reader, current *compare.File) (func(transfer.Line) bool, error) {
	versions, err := stashed(ctx, reader, c.Path)
	return keysIn(append(lists.Map(versions, stashedFile.added), current)...), err
}

// Standing returns the file as the claim has it, and those of its lines that an
// edit to the work tree would disturb: none that is edited already, or in a stash.
func (c Claim) Standing(ctx context.Context, reader *anchor.Reader) (*compare.File, []int, error) {
	versions, err := stashed(ctx, reader, c.Path)
	if err != nil || c.Lapsed {
		return nil, nil, err
	}
	isStashed := keysIn(lists.Map(versions, stashedFile.added)...)
	var lines []int
	for _, line := range c.source("").Lines {
		if !line.Edited && !isStashed(line) {
			lines = append(lines, line.Number)
		}
	}
	return c.snapshot(), lines, nil
}

// laterWork returns the versions of a file that go on from the commit: that of the
// work tree, and that of a stash made with "--keep-index" to test it.
func (m *matcher) laterWork(path string) ([]*compare.File, error) {
	versions := []*compare.File{inWorkTree(m.Reader.Git.Root, path)}
	committed, resultErr := m.Result(path)
	staged, stagedErr := m.Reader.Files.At("refs/stash^2", path)
	if err := errors.Join(resultErr, stagedErr); err != nil || staged.ID != committed.ID {
		return versions, err
	}
	rest, err := m.Reader.Files.At("refs/stash", path)
	return append(versions, rest), err
}

// keysIn returns a test for the lines that stand, word for word, in any of files.
func keysIn(files ...*compare.File) func(transfer.Line) bool {
	keys := map[uint64]bool{}
	for _, file := range files {
		for _, text := range file.Lines {
			keys[source.Key(text)] = true
		}
	}
	return func(line transfer.Line) bool { return keys[source.Key(line.Text())] }
}

// standsIn reports whether a work tree has all the lines that tell, and most of
// them unedited, as when the changes were taken along to a new branch.
func (c Claim) standsIn(root string) bool {
	s := transfer.Source{Lines: telling(c.source("").Lines)}
	landed := c.into(inWorkTree(root, c.Path))
	return len(landed.Missing(s)) == 0 && 2*countIntact(s, landed) > len(s.Lines)
}

// alive reports whether any claimed line may still be committed.
func (c Claim) alive(ctx context.Context, reader *anchor.Reader) (bool, error) {
	current := inWorkTree(reader.Git.Root, c.Path)
	versions, err := stashed(ctx, reader, c.Path)
	if err != nil {
		return false, err
	}
	head, err := reader.Files.At("HEAD", c.Path)
	if err != nil {
		return false, err
	}
	if len(c.Lines) == 0 {
		return len(without(c.Removed, removedPrints(source.NewDelta(head.Lines, current.Lines)))) < len(c.Removed), nil
	}
	s := transfer.Source{Lines: telling(c.source("").Lines)}
	isNewIn := func(file *compare.File) bool {
		delta := source.NewDelta(head.Lines, file.Lines)
		added := c.into(file).Where(func(l transfer.Landing) bool { return delta.Diff().Added[l.To.Number-1] })
		return len(added.Missing(s)) < len(s.Lines)
	}
	isStashed := func(s stashedFile) bool { return isNewIn(s.file) }
	return 2*c.Unedited(current.Lines) > len(c.Lines) || isNewIn(current) || slices.ContainsFunc(versions, isStashed), nil
}

// lapse returns the item with those claims marked whose lines were thrown away.
func (it Item) lapse(ctx context.Context, reader *anchor.Reader) (Item, error) {
	it.Claims = slices.Clone(it.Claims)
	for i, c := range it.Claims {
		alive, err := c.alive(ctx, reader)
		if err != nil {
			return it, err
		}
		it.Claims[i].Lapsed = !c.Older && !alive
	}
	return it, nil
}

// Adrift reports whether all the lines that the item waits for are gone.
func (it Item) Adrift(ctx context.Context, reader *anchor.Reader) (bool, error) {
	for _, c := range it.Claims {
		if alive, err := c.alive(ctx, reader); err != nil || alive {
			return false, err
		}
	}
	return len(it.Claims) > 0, nil
}
