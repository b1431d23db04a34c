package hooks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// Plan is what it takes to install or remove the hooks. Making one changes nothing.
type Plan struct {
	// Changes are independent of each other, so any may be left out.
	Changes []Change
	// Settings are for the repository's own configuration.
	Settings []Setting
}

// Change is a step of a [Plan], which concerns one hook.
type Change struct {
	Path, Summary string
	// Before and After are the file's content, or nil if it is absent or too
	// large to show.
	Before, After []byte
	// Apply makes the change.
	Apply func() error
}

// Setting gives Key the single Value, or removes it if that is empty.
type Setting struct{ Key, Value string }

// Install plans to install the hooks or to bring them up to date. They will
// run the given program, or git-why from PATH if that is missing. A hook that
// is in the way keeps running. Afterwards [Inspect] tells of any hook that
// could not be installed. There is a pre-commit hook only if config has why.export=commit.
func Install(ctx context.Context, repo *gitx.Repo, config gitx.Config, program string) Plan {
	s := survey(ctx, repo, config)
	program = filepath.ToSlash(program)
	var p Plan
	if !slices.Contains(needed(config), preCommit) {
		p.remove(s, preCommit)
	}
	for _, hook := range needed(config) {
		switch s.route(hook) {
		case byFile:
			p.add(s.active.install(shim{hook: hook, program: program}))
			p.unconfigure(s, hook)
		case byConfig:
			p.add(s.scripts.write(hook, shim{hook: hook, program: program, configured: true}))
			p.set(s, configKey(hook, "event"), hook)
			p.set(s, configKey(hook, "command"), configCommand(hook))
		}
	}
	return p
}

func (p *Plan) add(c *Change) {
	if c != nil {
		p.Changes = append(p.Changes, *c)
	}
}

func (p *Plan) set(s site, key, value string) {
	if s.config.Get(key) != value {
		p.Settings = append(p.Settings, Setting{key, value})
	}
}

// install returns nil if the shim is in place.
func (f folder) install(s shim) *Change {
	slot := f.slot(s.hook)
	if _, ours := f.script(slot); ours || !exists(f.path(slot)) {
		s.chained = f.keeps(s.hook)
		return f.write(slot, s)
	}
	s.chained = true
	content := []byte(shebang + s.block())
	return &Change{
		Path: f.path(slot), Before: readText(f.path(slot)), After: content,
		Summary: fmt.Sprintf("add the %s hook; yours keeps running, from %s", s.hook, filepath.Base(string(f.kept()))),
		Apply:   func() error { return f.displace(slot, s.hook, content) },
	}
}

// write puts the shim in a file that is absent or ours.
func (f folder) write(name string, s shim) *Change {
	path := f.path(name)
	c := &Change{Path: path, Summary: "add the " + s.hook + " hook", After: []byte(shebang + s.block())}
	if found, ok := f.script(name); ok {
		if found.block == s.block() && executable(path) {
			return nil
		}
		c.Summary, c.Before, c.After = "update the "+s.hook+" hook", found.with(found.block), found.with(s.block())
	}
	c.Apply = func() error {
		if exists(path) && (c.Before == nil || !bytes.Equal(readText(path), c.Before)) {
			return errors.New("it has changed meanwhile; run this again")
		}
		return writeScript(path, c.After)
	}
	return c
}

func writeScript(path string, content []byte) error {
	if err := atomicfile.Write(path, content, 0o777); err != nil || executable(path) {
		return err
	}
	return os.Chmod(path, 0o755)
}

// displace moves the hook in slot to the kept folder and writes ours there.
func (f folder) displace(slot, hook string, content []byte) error {
	if _, ours := f.script(slot); ours {
		return nil // another installation got here first
	}
	// What an earlier installation left belongs to the hook that overwrote it.
	if err := f.release(hook); err != nil {
		return err
	}
	path, kept := f.path(slot), f.kept().path(hook)
	aliases := f.aliases(slot)
	if err := os.MkdirAll(string(f.kept()), 0o777); err != nil {
		return err
	}
	if err := disk.Rename(path, kept); err != nil {
		return err
	}
	if err := writeScript(path, content); err != nil {
		return errors.Join(err, disk.Rename(kept, path))
	}
	for _, name := range aliases {
		// Without this link the alias runs all the same, under the hook's name.
		_ = disk.Remove(f.kept().path(name))
		_ = os.Symlink(hook, f.kept().path(name))
	}
	return nil
}

// aliases returns the other hooks that are links to the one in slot.
func (f folder) aliases(slot string) []string {
	return slices.DeleteFunc(f.list(), func(name string) bool {
		target, err := os.Readlink(f.path(name))
		if !filepath.IsAbs(target) {
			target = f.path(target)
		}
		return err != nil || target != f.path(slot) || slices.Contains(names(), name)
	})
}
