package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/textblock"
)

// commentMarkers enclose our lines in one of git's own files.
func commentMarkers() textblock.Markers {
	return textblock.Markers{Begin: "# >>> git-why", End: "# <<< git-why"}
}

// editFile returns the edit of a file in the work tree, if it changes anything.
func (inst *installer) editFile(name, summary string, rewrite agent.Rewrite) []agent.Edit {
	e := agent.Edit{Path: name, Summary: summary}
	var err error
	if e.Before, err = readRegular(inst.repo.Git.Root, name); err == nil {
		e.After, err = rewrite(e.Before)
	}
	if err != nil {
		inst.warn(fmt.Errorf("left %q alone: %w", name, err))
	}
	if err != nil || bytes.Equal(e.Before, e.After) {
		return nil
	}
	return []agent.Edit{e}
}

// readRegular returns nil where there is no file.
func readRegular(root, name string) ([]byte, error) {
	path := filepath.Join(root, name)
	if folder, err := os.Lstat(filepath.Dir(path)); err == nil && !folder.IsDir() && filepath.Dir(name) != "." {
		return nil, fmt.Errorf("%q is not a plain folder", filepath.Dir(name))
	}
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is read only if it is a regular file")
	}
	return disk.ReadFile(path)
}

// checkedOut leaves out the files that a sparse checkout hides. Creating one
// would shadow the committed file, or make "git add -A" fail.
func (inst *installer) checkedOut(ctx context.Context, edits []agent.Edit) (visible []agent.Edit) {
	if !inst.config.Bool("core.sparsecheckout", false) {
		return edits
	}
	var hidden []string
	for _, e := range edits {
		_, noFolder := os.Stat(filepath.Dir(inst.repo.InTree(e.Path)))
		tracked, err := history.IsTracked(ctx, inst.repo.Git, e.Path)
		if err != nil {
			inst.fail(e.Path, err)
			continue
		}
		if e.Before == nil && (noFolder != nil || tracked) {
			hidden = append(hidden, e.Path)
		} else {
			visible = append(visible, e)
		}
	}
	if len(hidden) > 0 {
		inst.notice(`The sparse checkout leaves out %s. To set these up, widen it with "git sparse-checkout add" and run this again.`,
			strings.Join(hidden, ", "))
	}
	return visible
}

// changeFiles edits files of the work tree, and reports whether any changed.
func (inst *installer) changeFiles(ctx context.Context, edits []agent.Edit) (changed bool) {
	for _, e := range edits {
		shown := FileChange{Path: e.Path, Summary: e.Summary, Before: e.Before, After: e.After}
		changed = inst.change(ctx, shown, func() error { return inst.applyEdit(e) }) || changed
	}
	return changed
}

func (inst *installer) applyEdit(e agent.Edit) error {
	root := inst.repo.Git.Root
	path := filepath.Join(root, e.Path)
	if current, err := disk.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if !bytes.Equal(current, e.Before) {
		return errors.New("it has changed meanwhile; run this again")
	}
	if !inst.removing {
		if err := inst.noteFile(e.Path); err != nil {
			return err
		}
	}
	if e.After != nil {
		return atomicfile.Write(path, e.After, 0o666)
	}
	defer inst.receipt.removeFolders(root, path)
	return disk.Remove(path)
}

// noteFile writes the receipt ahead of a change to a file.
func (inst *installer) noteFile(name string) error {
	git := inst.repo.Git
	if !slices.ContainsFunc(inst.shared, func(s agent.Edit) bool { return s.Path == name }) {
		inst.receipt.Files = lists.AddOnce(inst.receipt.Files, name)
		inst.receipt.WorkTrees = lists.AddOnce(inst.receipt.WorkTrees, workTreeName(git))
		inst.receipt.noteFolders(git.Root, filepath.Join(git.Root, name))
	}
	return inst.receipt.write(git)
}

// askToCommit also names the changed files that "git add" would pass over.
func (inst *installer) askToCommit(ctx context.Context, changes []FileChange) {
	inst.notice("Commit the changed files of the work tree, so that your team has them too.")
	ignored, err := history.Ignored(ctx, inst.repo.Git, lists.Map(changes, func(c FileChange) string { return c.Path }))
	inst.warn(err)
	if len(ignored) > 0 {
		inst.notice("Git ignores some of them. To share those too: git add -f %s", strings.Join(ignored, " "))
	}
}
