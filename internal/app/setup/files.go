package setup

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

func (inst *installer) addAgents(ctx context.Context) (changed bool) {
	edits, problems := agent.Install(inst.repo.Git.Root, registry.All()...)
	inst.warn(problems...)
	// What Remove would take out was there before us.
	inst.shared, _ = agent.Remove(inst.repo.Git.Root, registry.All()...)
	changed = inst.changeFiles(ctx, inst.checkedOut(ctx, edits))
	if changed {
		for _, a := range registry.All() {
			inst.report.Notices = append(inst.report.Notices, a.Profile().TrustStep)
		}
	}
	return changed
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
	if current, err := os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if !bytes.Equal(current, e.Before) {
		return errors.New("it has changed meanwhile; run this again")
	}
	if !inst.removing && !slices.ContainsFunc(inst.shared, func(s agent.Edit) bool { return s.Path == e.Path }) {
		inst.receipt.Files = lists.AddOnce(inst.receipt.Files, e.Path)
		inst.receipt.noteFolders(root, path)
		if err := inst.receipt.write(inst.repo.Git); err != nil {
			return err
		}
	}
	if e.After != nil {
		return atomicfile.Write(path, e.After, 0o666)
	}
	defer inst.receipt.removeFolders(root, path)
	return os.Remove(path)
}
