package setup

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// installPersonal sets up what the team cannot see: this clone's hooks and
// configuration, and those files of the agents that git does not track.
func (inst *installer) installPersonal(ctx context.Context, plan hooks.Plan, c choice) {
	edits := append(hookEdits(plan), inst.guardEdits()...)
	if !inst.settings.Personal {
		edits = append(edits, setValue(settings.PersonalKey, "true", "write no trailers, and publish nothing"))
	}
	if c.isNew {
		edits = append(edits, setValue(settings.AgentsKey, registry.List(c.agents), "keep the choice of agents"))
	}
	if !inst.changeConfig(ctx, edits) && !inst.dryRun {
		return // without the setting, the hooks would write trailers
	}
	inst.settings.Personal = true
	inst.changeHooks(ctx, plan)
	files, problems := agent.InstallPersonal(inst.repo.Git.Root, c.agents...)
	inst.warn(problems...)
	files = inst.untracked(ctx, files)
	if inst.exclude(ctx, files) || inst.dryRun {
		inst.changeAgents(ctx, c.agents, files)
	}
	if len(inst.report.Changes) > 0 {
		inst.notice(`Your decisions stay in this clone's notes, and are lost with it. To share them later: "git why uninstall", "git why init" and "git why sync".`)
	}
}

// impersonalEdits undoes what installPersonal has set.
func (inst *installer) impersonalEdits() []configEdit {
	if !inst.settings.Personal {
		return nil
	}
	const purpose = "end the personal set-up"
	return []configEdit{removeValue(settings.PersonalKey, "", purpose), removeValue(settings.AgentsKey, "", purpose)}
}

func (inst *installer) untracked(ctx context.Context, edits []agent.Edit) []agent.Edit {
	return slices.DeleteFunc(edits, func(e agent.Edit) bool {
		tracked, err := history.IsTracked(ctx, inst.repo.Git, e.Path)
		inst.fail(e.Path, err)
		if tracked {
			inst.notice("The file %s is the team's, so it does not get %s.", e.Path, strings.TrimPrefix(e.Summary, "add "))
		}
		return tracked || err != nil
	})
}

// exclude has git ignore the files that edits create, and reports whether it does.
func (inst *installer) exclude(ctx context.Context, edits []agent.Edit) bool {
	var patterns []string
	for _, e := range edits {
		if e.Before == nil {
			patterns = append(patterns, "/"+e.Path+"\n")
		}
	}
	if len(patterns) == 0 {
		return true
	}
	return inst.changeExcludes(ctx, "keep the agents' files out of commits", func(content []byte) ([]byte, error) {
		earlier := slices.Collect(strings.Lines(commentMarkers().Body(content)))
		return commentMarkers().Append(content, strings.Join(lists.Unique(append(earlier, patterns...)), ""))
	})
}

func (inst *installer) unexclude(ctx context.Context) {
	inst.changeExcludes(ctx, "stop ignoring the agents' files", commentMarkers().Remove)
}

// changeExcludes reports whether the change is in effect.
func (inst *installer) changeExcludes(ctx context.Context, summary string, rewrite agent.Rewrite) bool {
	path := filepath.Join(inst.repo.Git.CommonDir, "info", "exclude")
	c := FileChange{Path: inst.repo.DisplayPath(path), Summary: summary}
	var err error
	if c.Before, err = disk.ReadFile(path); err == nil || errors.Is(err, fs.ErrNotExist) {
		c.After, err = rewrite(c.Before)
	}
	inst.fail(c.Path, err)
	if err != nil || bytes.Equal(c.Before, c.After) {
		return err == nil
	}
	return inst.change(ctx, c, func() error {
		if c.After == nil {
			return disk.Remove(path)
		}
		return atomicfile.Write(path, c.After, 0o666)
	})
}
