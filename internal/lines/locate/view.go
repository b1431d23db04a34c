package locate

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// latest is the order of what comes after every commit.
const latest = math.MaxUint64

// A View answers for the head, or for the work tree on top of it, as far as the
// locator has advanced.
type View struct {
	*Locator
	// workTree is unset for the head itself.
	workTree bool
	// current is set if the locator has crossed every commit.
	current bool
	// patch and uncommitted are nil until some file is seen to differ from the head.
	patch       *compare.Patch
	uncommitted *crossing
	places      map[string][]Place
	marks       map[TrackKey]map[recordedLine]Mark
}

// View returns a view of the head or of the work tree. It is valid until the
// locator advances.
func (l *Locator) View(workTree bool) *View {
	return &View{
		Locator: l, workTree: workTree, current: l.isAtHead() && !l.has(keyCommit),
		places: map[string][]Place{}, marks: map[TrackKey]map[recordedLine]Mark{},
	}
}

// InVersion returns the places in any version of a file that the head's history has had.
func (l *Locator) InVersion(path, blob string) []Place {
	return occupied(l.placesIn(path, blob, latest))
}

// In returns the places in a file.
func (v *View) In(ctx context.Context, path string) ([]Place, error) {
	if places, known := v.places[path]; known {
		return places, nil
	}
	if !v.current {
		return v.InVersion(path, v.blob(path)), nil
	}
	change, changed, err := v.change(ctx, path)
	if err != nil {
		return nil, err
	}
	if !changed {
		v.places[path] = v.InVersion(path, v.blob(path))
		return v.places[path], nil
	}
	places := occupied(v.uncommitted.places(version{path, change.New}))
	if change.New == "" {
		places = addUnknown(places, v.InVersion(path, ""))
	} else {
		places = addUnknown(v.InVersion(path, v.hash(path)), places)
	}
	v.places[path] = places
	return places, nil
}

// At returns the places in a file or under a folder, and those of the folders above.
func (v *View) At(ctx context.Context, path string) (places []Place, err error) {
	for _, folder := range append(foldersAbove(path), path+"/") {
		places = append(places, v.InVersion(folder, "")...)
	}
	files, err := v.under(ctx, path)
	if err != nil {
		return nil, err
	}
	for _, file := range append(files, path) {
		more, err := v.In(ctx, file)
		if err != nil {
			return nil, err
		}
		places = append(places, more...)
	}
	return places, nil
}

// under lists the files under a folder that may have places.
func (v *View) under(ctx context.Context, folder string) ([]string, error) {
	paths := slices.DeleteFunc(v.filesUnder(folder+"/"), func(path string) bool { return !v.isMarked(path) })
	if !v.workTree || !v.current {
		return paths, nil
	}
	if info, err := os.Lstat(filepath.Join(v.git.Git.Root, folder)); err != nil || !info.IsDir() {
		return paths, nil //nolint:nilerr // what cannot be seen is no folder
	}
	if err := v.readWorkTree(ctx); err != nil {
		return nil, err
	}
	for found := range v.uncommitted.found {
		if strings.HasPrefix(found.path, folder+"/") {
			paths = append(paths, found.path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// Uncommitted compares a file of the work tree with what it is in the head, under
// whichever name. It is nil if there is no difference.
func (v *View) Uncommitted(ctx context.Context, path string) (*compare.Comparison, error) {
	if _, changed, err := v.change(ctx, path); err != nil || !changed {
		return nil, err
	}
	return v.patch.Before(path)
}

// Current reports whether the view has caught up with the head.
func (v *View) Current() bool { return v.current }

// Patch returns all that the work tree has changed.
func (v *View) Patch(ctx context.Context) (*compare.Patch, error) {
	err := v.readWorkTree(ctx)
	return v.patch, err
}

// change returns what the work tree has done to path. It starts no process as
// long as every file that is asked about is as the head has it.
func (v *View) change(ctx context.Context, path string) (history.Change, bool, error) {
	if !v.workTree || strings.HasSuffix(path, "/") || v.patch == nil && v.current && v.hash(path) == v.blob(path) {
		return history.Change{}, false, nil
	}
	if err := v.readWorkTree(ctx); err != nil {
		return history.Change{}, false, err
	}
	change, changed := v.patch.Change(path)
	return change, changed, nil
}

// hash returns the abbreviated id that a file of the work tree would get, or "" if there is none.
func (v *View) hash(path string) string {
	blob, exists := v.git.Files.WorkTree(path)
	if !exists {
		return ""
	}
	return short(history.HashBlob(blob.Data, v.head))
}

// readWorkTree takes the places over the uncommitted changes, as if they were a commit.
func (v *View) readWorkTree(ctx context.Context) error {
	if v.patch != nil {
		return nil
	}
	patch, err := v.git.Files.Uncommitted(ctx, v.head)
	if err != nil {
		return err
	}
	x := v.newCrossing(history.Stored{}, latest)
	if err := x.carryAll(patch, func(TrackKey) bool { return true }); err != nil {
		return err
	}
	v.patch, v.uncommitted = patch, x
	return nil
}

// Exists reports whether there is such a file, or such a folder if path ends with a slash.
func (v *View) Exists(path string) bool {
	if strings.HasSuffix(path, "/") {
		return v.has(keyFile + path)
	}
	if v.patch != nil {
		if change, changed := v.patch.Change(path); changed {
			return change.New != ""
		}
	}
	return v.blob(path) != ""
}
