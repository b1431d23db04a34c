package setup

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// A choice says which agents to set up.
type choice struct {
	agents []agent.Agent
	// isMade is set if someone has named them, and isNew if that is in this call.
	isMade, isNew bool
}

// chooseAgents takes the agents that are asked for, else those that were chosen
// before, else the default ones and any that are set up already.
func (inst *installer) chooseAgents(request Request) (choice, error) {
	switch {
	case request.NoAgents:
		return choice{isMade: true}, nil
	case request.Agents != "":
		agents, err := registry.Parse(request.Agents)
		return choice{agents: agents, isMade: true, isNew: true}, err
	case inst.settings.Agents != "":
		// A later version may have chosen one that this does not know.
		agents, err := registry.Parse(inst.settings.Agents)
		inst.warn(err)
		return choice{agents: agents, isMade: true}, nil
	}
	return choice{agents: registry.Where(func(a agent.Agent) bool {
		return slices.Contains(registry.Default(), a) || a.IsSetUp(inst.tree())
	})}, nil
}

func (inst *installer) tree() agent.Tree { return agent.Tree(inst.repo.Git.Root) }

func (inst *installer) hasSignsOf(a agent.Agent) bool {
	return slices.ContainsFunc(a.Profile().Signs, inst.tree().Has)
}

// suggest returns the agents to offer, where nobody has chosen or set up any.
func (inst *installer) suggest(c choice) []string {
	if c.isMade || registry.AnySetUp(inst.tree()) {
		return []string{}
	}
	if seen := registry.Where(inst.hasSignsOf); len(seen) > 0 {
		return registry.NamesOf(seen)
	}
	return registry.NamesOf(registry.Default())
}

// noticeOthers tells of the agents that are left out, and may be missed or unwanted.
func (inst *installer) noticeOthers(c choice) {
	others := registry.Where(func(a agent.Agent) bool { return !slices.Contains(c.agents, a) })
	if kept := lists.Filter(others, func(a agent.Agent) bool { return a.IsSetUp(inst.tree()) }); c.isNew && len(kept) > 0 {
		inst.notice(`The earlier set-up for %s stays. To be rid of it, run "git why uninstall --all" and then this again.`,
			strings.Join(registry.NamesOf(kept), ", "))
	}
	if seen := lists.Filter(others, inst.hasSignsOf); !c.isMade && len(seen) > 0 {
		inst.notice("This repository shows signs of %s. To set that up too: git why init --agents %s",
			strings.Join(registry.NamesOf(seen), ", "), registry.List(slices.Concat(c.agents, seen)))
	}
}

// addAgents makes these edits too, and reports whether it has changed a file.
func (inst *installer) addAgents(ctx context.Context, c choice, edits []agent.Edit) bool {
	if len(c.agents) > 0 {
		more, problems := agent.Install(inst.repo.Git.Root, c.agents...)
		inst.warn(problems...)
		edits = append(edits, more...)
	}
	return inst.changeAgents(ctx, c.agents, edits)
}

func (inst *installer) changeAgents(ctx context.Context, agents []agent.Agent, edits []agent.Edit) (changed bool) {
	if len(edits) == 0 {
		return false
	}
	// What could be taken out now was there before us.
	inst.shared, _ = inst.agentRemovals(ctx)
	changed = inst.changeFiles(ctx, inst.checkedOut(ctx, edits))
	for _, a := range agents {
		isItsOwn := func(c FileChange) bool { return c.Made && a.Profile().Owns(c.Path) }
		if slices.ContainsFunc(inst.report.Changes, isItsOwn) {
			inst.noticeSteps(a.Profile())
		}
	}
	return changed
}

func (inst *installer) noticeSteps(p agent.Profile) {
	if inst.settings.Personal || p.TeamStep == "" {
		inst.notice("%s", p.TrustStep)
	} else {
		inst.notice("%s %s", p.TrustStep, p.TeamStep)
	}
}

func (inst *installer) agentRemovals(ctx context.Context) (edits []agent.Edit, problems []error) {
	edits, problems = agent.Remove(inst.repo.Git.Root, registry.All()...)
	return append(edits, inst.removeChoices(ctx)...), problems
}
