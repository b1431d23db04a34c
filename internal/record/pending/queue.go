package pending

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// Queue holds the items of one work tree, each in a file of its own. Its
// folders exist only while they hold something, which lets a hook's shim see
// without starting a process that there is nothing to do.
type Queue struct {
	dir, spool, dropped string
	// common is the git dir that all work trees share, and spare a folder there.
	common, spare string
	linked        bool
}

// NewQueue returns the queue of a work tree.
func NewQueue(git *gitx.Repo) Queue {
	return Queue{
		dir:     pendingIn(git.GitDir),
		dropped: droppedIn(git.GitDir),
		spool:   filepath.Join(git.Root, ".why", "spool"),
		common:  git.CommonDir,
		spare:   filepath.Join(git.CommonDir, "why", "spare"),
		linked:  git.GitDir != git.CommonDir,
	}
}

func pendingIn(gitDir string) string { return filepath.Join(gitDir, "why", "pending") }

// Damage is a file of the queue that cannot be read. It is never removed.
type Damage struct {
	Path string
	Err  error
}

func (d Damage) Error() string {
	return fmt.Sprintf("cannot read the pending decision %q: %v", d.Path, d.Err)
}

// List returns the items, oldest first.
func (q Queue) List() (items []Item, damaged []Damage) { return list(q.dir, q.spool) }

func list(dirs ...string) (items []Item, damaged []Damage) {
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // no folder, no items
		for _, e := range entries {
			if !e.Type().IsRegular() || strings.HasPrefix(e.Name(), ".") {
				continue
			}
			path := filepath.Join(dir, e.Name())
			it, err := read(path)
			switch {
			case errors.Is(err, fs.ErrNotExist): // written to its note meanwhile
			case err != nil:
				damaged = append(damaged, Damage{path, err})
			default:
				items = append(slices.DeleteFunc(items, func(old Item) bool { return old.name() == it.name() }), it)
			}
		}
	}
	slices.SortFunc(items, func(a, b Item) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.name(), b.name())) })
	return items, damaged
}

func read(path string) (Item, error) {
	data, err := disk.ReadFile(path)
	if err != nil {
		return Item{}, err
	}
	it, err := decode(data)
	it.file = path
	return it, err
}

func (it Item) name() string {
	return url.QueryEscape(strings.TrimSuffix(it.Record.ID+"-"+it.Commit, "-")) + ".json"
}

// SharesFile reports whether putting other into the queue overwrites the item.
func (it Item) SharesFile(other Item) bool { return it.name() == other.name() }

// Spooled reports whether the item was read from the spool.
func (q Queue) Spooled(it Item) bool { return filepath.Dir(it.file) == q.spool }

// Put adds or replaces an item, in the spool if the git dir cannot be written.
func (q Queue) Put(it Item) error {
	data, err := it.encode()
	if err != nil {
		return err
	}
	if it.home != nil {
		return it.putAtHome(data)
	}
	if err = write(filepath.Join(q.dir, it.name()), data); err == nil {
		if q.linked {
			_ = write(filepath.Join(q.spare, it.name()), data) // the item itself is safe
		}
		return q.removeFrom(q.spool, it)
	}
	_ = disk.Remove(q.dir) // if it is empty
	if spoolErr := q.putInSpool(it, data); spoolErr != nil {
		return fmt.Errorf("cannot store the decision: %w", errors.Join(err, spoolErr))
	}
	return nil
}

func (q Queue) putInSpool(it Item, data []byte) error {
	for _, dir := range []string{filepath.Dir(q.spool), q.spool} {
		if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
			return fmt.Errorf("%q is not a folder", dir)
		}
	}
	if err := write(filepath.Join(q.spool, ".gitignore"), []byte("*\n")); err != nil {
		return err
	}
	return write(filepath.Join(q.spool, it.name()), data)
}

// write tries again if another process removes the folder for being empty.
func write(path string, data []byte) (err error) {
	for range 5 {
		if err = atomicfile.Write(path, data, 0o666); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return err
}

// Remove takes an item out of the queue.
func (q Queue) Remove(it Item) error {
	if it.home != nil && it.home.queue != "" {
		if err := q.removeFrom(it.home.queue, it); err != nil {
			return err
		}
	}
	return errors.Join(q.removeFrom(q.spare, it), q.removeFrom(q.dir, it), q.removeFrom(q.spool, it))
}

func (q Queue) removeFrom(dir string, it Item) error {
	path := filepath.Join(dir, it.name())
	if filepath.Dir(it.file) == dir {
		path = it.file
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := disk.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if left, _ := os.ReadDir(dir); dir == q.spool && len(left) == 1 {
		_ = disk.Remove(filepath.Join(dir, ".gitignore"))
		defer func() { _ = disk.Remove(filepath.Dir(dir)) }() // if it is empty
	}
	_ = disk.Remove(dir) // if it is empty
	return nil
}

// Drop takes an item out of the queue, and keeps its file aside.
func (q Queue) Drop(it Item) error {
	data, err := it.encode()
	if err == nil {
		err = write(filepath.Join(q.dropped, it.name()), data)
	}
	if err != nil && !q.Spooled(it) {
		return err
	}
	return q.Remove(it)
}

// Dismiss notes for all work trees that a decision without a commit is not missed.
func (q Queue) Dismiss(r decision.Record) error {
	it := Item{Record: r, Created: time.Now()}
	data, err := it.encode()
	if err != nil {
		return err
	}
	return write(filepath.Join(droppedIn(q.common), it.name()), data)
}

// Dropped reports whether a decision with this id was dropped here, or dismissed.
func (q Queue) Dropped(id string) bool {
	name := url.QueryEscape(id) + ".json"
	return exists(filepath.Join(q.dropped, name)) || exists(filepath.Join(droppedIn(q.common), name))
}

func droppedIn(gitDir string) string { return filepath.Join(gitDir, "why", "dropped") }

// Unspool moves the spool into the git dir, if that can be written now.
func (q Queue) Unspool() error {
	if _, err := os.Lstat(q.spool); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	items, _ := q.List()
	var err error
	for _, it := range items {
		if q.Spooled(it) {
			err = errors.Join(err, q.Put(it))
		}
	}
	return err
}

// ReadOnly reports whether items have had to go into the spool.
func (q Queue) ReadOnly() bool { return exists(q.spool) }
