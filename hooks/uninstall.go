package hooks

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// Uninstall plans to remove the hooks and to put back those whose place they
// took. Lines that others have added, to our files or to theirs, stay.
func Uninstall(ctx context.Context, repo *gitx.Repo, config gitx.Config) Plan {
	s := survey(ctx, repo, config)
	var p Plan
	for _, hook := range allNames() {
		p.remove(s, hook)
	}
	return p
}

func (p *Plan) remove(s site, hook string) {
	for _, f := range slices.Compact([]folder{defaultFolder(s.repo), s.active}) {
		if f != "" && f.inside(s.repo.CommonDir) {
			p.add(f.uninstall(hook))
		}
	}
	p.unconfigure(s, hook)
}

func (p *Plan) unconfigure(s site, hook string) {
	p.set(s, configKey(hook, "event"), "")
	p.set(s, configKey(hook, "command"), "")
	if c := s.scripts.uninstall(hook); c != nil {
		remove := c.Apply
		c.Apply = func() error {
			defer func() { _ = disk.Remove(string(s.scripts)) }() // fails until the last script has gone
			return remove()
		}
		p.add(c)
	}
}

// uninstall returns nil if nothing of ours is there.
func (f folder) uninstall(hook string) *Change {
	copies, kept, keeps := f.copies(hook), f.kept().path(hook), f.keeps(hook)
	if len(copies) == 0 && !keeps {
		return nil
	}
	c := &Change{Path: f.path(hook), Summary: "remove the " + hook + " hook"}
	c.Apply = func() error { return errors.Join(f.release(hook), f.dissolveKept()) }
	if len(copies) == 0 {
		c.Path, c.After = f.freePath(hook), readText(kept)
		c.Summary = "put back your " + hook + " hook"
		return c
	}
	name := f.heir(hook, copies)
	found, _ := f.script(name)
	c.Path, c.Before, c.After = f.path(name), found.with(found.block), f.remainder(name, found, keeps)
	if keeps {
		c.Summary += ", and put yours back"
		if c.After == nil {
			c.After = readText(kept)
		}
	}
	return c
}

// heir picks the copy of our shim whose place goes to the kept hook.
func (f folder) heir(hook string, copies []string) string {
	if slot := f.slot(hook); slices.Contains(copies, slot) {
		return slot
	}
	return copies[0]
}

// remainder returns what has to stay of a file without our block, or nil.
func (f folder) remainder(name string, s script, hasKept bool) []byte {
	switch {
	case !s.onlyOurs() && hasKept && executable(f.kept().path(s.hook)):
		// Two hooks cannot have one name, so one goes on calling the other.
		return s.with(`"${0%/*}/` + filepath.Base(f.freePath(s.hook)) + `" "$@" || exit` + "\n")
	case !s.onlyOurs():
		return s.with("")
	case !hasKept && name != s.hook && bytes.Contains(readText(f.path(s.hook)), []byte(name)):
		return []byte(shebang) // another tool's hook calls this file
	}
	return nil
}

// release takes every shim for hook out of the folder. The kept hook goes where
// the shim is now, which is where it would be had we never come.
func (f folder) release(hook string) error {
	copies, kept, keeps := f.copies(hook), f.kept().path(hook), f.keeps(hook)
	for _, name := range copies {
		if err := f.strip(name, keeps && name == f.heir(hook, copies)); err != nil {
			return err
		}
	}
	if keeps && exists(kept) {
		return disk.Rename(kept, f.freePath(hook))
	}
	return nil
}

// strip takes our block out of one file, whose place the kept hook may inherit.
func (f folder) strip(name string, inherits bool) error {
	found, _ := f.script(name)
	switch remainder := f.remainder(name, found, inherits); {
	case remainder != nil:
		return writeScript(f.path(name), remainder)
	case inherits:
		return disk.Rename(f.kept().path(found.hook), f.path(name))
	}
	return disk.Remove(f.path(name))
}

// dissolveKept removes the kept folder once its last hook has left. Files that
// the hooks wrote beside themselves follow them.
func (f folder) dissolveKept() error {
	kept := f.kept()
	left := kept.list()
	if !exists(string(kept)) || slices.ContainsFunc(left, func(name string) bool { return slices.Contains(allNames(), name) && f.keeps(name) }) {
		return nil
	}
	var err error
	for _, name := range left {
		if _, notLink := os.Readlink(kept.path(name)); notLink == nil || isCopy(kept.path(name), f.path(name)) {
			err = errors.Join(err, os.RemoveAll(kept.path(name)))
		} else {
			err = errors.Join(err, disk.Rename(kept.path(name), f.freePath(name)))
		}
	}
	return errors.Join(err, disk.Remove(string(kept)))
}

// freePath returns the path for name, or for a name like it if that is taken.
func (f folder) freePath(name string) string {
	path := f.path(name)
	for n := 1; exists(path); n++ {
		path = f.path(name + keptSuffix)
		if n > 1 {
			path += "-" + strconv.Itoa(n)
		}
	}
	return path
}
