package setup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/git/configedit"
)

// The team's choices are kept in a committed file, so that nobody is asked again.

// chooseExport puts the mode that is asked for into effect for the rest of the set-up.
func (inst *installer) chooseExport(request Request) error {
	personal := request.Personal || inst.settings.Personal
	own := inst.config.Get(settings.ExportKey)
	switch {
	case personal && request.Export != "":
		return errors.New("a personal set-up refreshes no export: leave the mode out")
	case personal:
		inst.settings.Export = settings.ExportManual
	case request.Export == "":
		inst.report.ExportOpen = !inst.settings.ExportChosen && !WasRun(inst.repo) && !inst.teamHasBegun()
	case !slices.Contains(settings.ExportModes(), request.Export):
		return fmt.Errorf("no mode of export %q: use %s", request.Export, strings.Join(settings.ExportModes(), ", "))
	case own != "" && own != request.Export:
		inst.notice("Your own git configuration says why.export=%s, which wins here. To follow the team, unset it and run this again.", own)
	default:
		inst.settings.Export = request.Export
	}
	return nil
}

// teamHasBegun reports whether someone has set git-why up in this repository before.
func (inst *installer) teamHasBegun() bool {
	attributes, _ := readRegular(inst.repo.Git.Root, attributesFile) // addAttributes tells of a failure
	return setsMergeOfExport(attributes)
}

// keepChoices returns the edit that writes down what was chosen in this call.
func (inst *installer) keepChoices(ctx context.Context, c choice, export string) []agent.Edit {
	var edits []configedit.Edit
	var names []string
	if c.isNew {
		edits = append(edits, setOrRemove(settings.AgentsKey, registry.List(c.agents)))
		names = append(names, "agents")
	}
	if export != "" {
		edits = append(edits, setOrRemove(settings.ExportKey, export))
		names = append(names, "export")
	}
	file := inst.editTeamFile(ctx, "keep the choice of "+strings.Join(names, " and "), edits)
	if len(file) > 0 {
		inst.noteReplaced(file[0].Before, edits)
	}
	return file
}

// noteReplaced remembers the values that the team had before this clone first changed them.
func (inst *installer) noteReplaced(before []byte, edits []configedit.Edit) {
	team, _ := gitx.ParseConfig(before) // git has just read it
	for _, e := range edits {
		if _, noted := inst.receipt.Replaced[e.Key]; noted {
			continue
		}
		if inst.receipt.Replaced == nil {
			inst.receipt.Replaced = map[string]string{}
		}
		inst.receipt.Replaced[e.Key] = team.Get(e.Key)
	}
}

func (inst *installer) restoreChoices(ctx context.Context) []agent.Edit {
	var edits []configedit.Edit
	for _, key := range slices.Sorted(maps.Keys(inst.receipt.Replaced)) {
		edits = append(edits, setOrRemove(key, inst.receipt.Replaced[key]))
	}
	return inst.editTeamFile(ctx, "undo the choices made in this clone", edits)
}

func (inst *installer) removeChoices(ctx context.Context) []agent.Edit {
	if !inst.tree().Has(settings.TeamFile) {
		return nil
	}
	return inst.editTeamFile(ctx, "remove the team's choices", []configedit.Edit{setOrRemove(settings.AgentsKey, ""), setOrRemove(settings.ExportKey, "")})
}

func setOrRemove(key, value string) configedit.Edit {
	if value == "" {
		return configedit.Edit{Key: key, Action: configedit.Remove}
	}
	return configedit.Edit{Key: key, Value: value, Action: configedit.Set}
}

// editTeamFile removes a file that is left empty.
func (inst *installer) editTeamFile(ctx context.Context, summary string, edits []configedit.Edit) []agent.Edit {
	if len(edits) == 0 {
		return nil
	}
	return inst.editFile(settings.TeamFile, summary, func(content []byte) ([]byte, error) {
		edited, err := configedit.Preview(ctx, inst.repo.Git, content, edits)
		if len(edited) == 0 {
			return nil, err
		}
		return edited, err
	})
}
