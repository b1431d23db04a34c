package setup

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/git/configedit"
	"github.com/gitwhy/git-why/internal/git/refspec"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

const syncKey = "why.sync"

// configEdit is a change to the repository's configuration, and its purpose.
type configEdit struct {
	configedit.Edit
	purpose string
}

func addValue(key, value, purpose string) configEdit {
	return configEdit{configedit.Edit{Key: key, Value: value, Action: configedit.Add}, purpose}
}

func setValue(key, value, purpose string) configEdit {
	return configEdit{configedit.Edit{Key: key, Value: value, Action: configedit.Set}, purpose}
}

func removeValue(key, value, purpose string) configEdit {
	return configEdit{configedit.Edit{Key: key, Value: value, Action: configedit.Remove}, purpose}
}

func hookEdits(plan hooks.Plan) (edits []configEdit) {
	for _, s := range plan.Settings {
		e := setValue(s.Key, s.Value, "run the hooks")
		if s.Value == "" {
			e = removeValue(s.Key, "", "stop running the hooks")
		}
		edits = append(edits, e)
	}
	return edits
}

// guardEdits guards the local notes. That is needed even without sync, as the
// danger comes from refspecs that are not ours.
func (inst *installer) guardEdits() (edits []configEdit) {
	for _, remote := range refspec.Remotes(inst.config) {
		for _, danger := range remote.Dangers() {
			edits = append(edits, addValue(remote.Key(), danger.Guard, "keep a fetch from overwriting local notes"))
		}
	}
	return edits
}

func (inst *installer) syncEdits(noSync bool) (edits []configEdit) {
	publishing := inst.config.Bool(syncKey, true)
	if noSync && publishing {
		return []configEdit{addValue(syncKey, "false", "publish no notes unasked")}
	}
	if noSync {
		return nil
	}
	for _, remote := range refspec.Remotes(inst.config) {
		for _, spec := range remote.Stale() {
			edits = append(edits, removeValue(remote.Key(), spec, "follow a renamed remote"))
		}
		if !remote.FetchesNotes() {
			edits = append(edits, addValue(remote.Key(), remote.Notes(), "fetch notes from "+remote.Name))
		}
	}
	if !publishing {
		inst.notice(`Notes will not follow a push, as why.sync is false. To change that: git config --replace-all why.sync true`)
	}
	return edits
}

// unsyncEdits undoes syncEdits. With all, the receipt is not needed.
func (inst *installer) unsyncEdits(all bool) (edits []configEdit) {
	for _, remote := range refspec.Remotes(inst.config) {
		for _, spec := range remote.Fetch {
			if slices.Contains(inst.receipt.Refspecs, spec) || all && (spec == remote.Notes() || slices.Contains(remote.Stale(), spec)) {
				edits = append(edits, removeValue(remote.Key(), spec, "stop fetching notes from "+remote.Name))
			}
		}
	}
	if inst.receipt.NoSync {
		edits = append(edits, removeValue(syncKey, "false", "unset why.sync"))
	}
	return edits
}

// changeConfig makes the edits as one change, and reports whether they are in effect.
func (inst *installer) changeConfig(ctx context.Context, edits []configEdit) bool {
	if len(edits) == 0 || inst.stopped {
		return !inst.stopped
	}
	path := filepath.Join(inst.repo.Git.CommonDir, "config")
	c := FileChange{Path: inst.repo.DisplayPath(path)}
	var plain []configedit.Edit
	var purposes []string
	for _, e := range edits {
		plain = append(plain, e.Edit)
		purposes = lists.AddOnce(purposes, e.purpose)
	}
	var err error
	if c.Before, err = disk.ReadFile(path); err == nil {
		c.After, err = configedit.Preview(ctx, inst.repo.Git, c.Before, plain)
	}
	inst.fail(c.Path, err)
	if err != nil || bytes.Equal(c.Before, c.After) {
		return err == nil
	}
	c.Summary = strings.Join(purposes, ", ")
	return inst.change(ctx, c, func() error {
		if err := inst.noteAdded(plain); err != nil {
			return err
		}
		return configedit.Swap(path, c.Before, c.After)
	})
}

func (inst *installer) noteAdded(edits []configedit.Edit) error {
	if inst.removing {
		return nil
	}
	for _, e := range edits {
		if e.Key == syncKey {
			inst.receipt.NoSync = true
		} else if e.Action == configedit.Add {
			inst.receipt.Refspecs = lists.AddOnce(inst.receipt.Refspecs, e.Value)
		}
	}
	return inst.receipt.write(inst.repo.Git)
}
