package hooks

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/gitx"
)

// State says whether git calls git-why from a hook.
type State string

// The states of a hook. An outdated one still runs.
const (
	Installed State = "installed"
	Outdated  State = "outdated"
	Missing   State = "missing"
	// Replaced means that we were installed, and git now runs something else.
	Replaced State = "replaced"
)

// Hook is the state of one of the hooks that git-why needs.
type Hook struct {
	Name  string
	State State
	// Program is the path of git-why that the hook tries before PATH. It is
	// empty if the hook is not one that we wrote.
	Program string
	// Advice is set if the hook is not in place and [Install] cannot help.
	Advice *Advice
}

// Inspect returns the state of each hook. It only reads files, unless hooks in
// git's configuration are in use or would be needed: then it asks git's version.
func Inspect(ctx context.Context, repo *gitx.Repo, config gitx.Config) []Hook {
	s := survey(ctx, repo, config)
	var all []Hook
	for _, name := range needed(config) {
		all = append(all, s.inspect(name))
	}
	return all
}

func (s site) inspect(hook string) Hook {
	h := Hook{Name: hook, State: Missing}
	switch s.route(hook) {
	case byLines:
		h.State = Installed
	case byFile:
		slot := s.active.slot(hook)
		if found, ok := s.active.script(slot); ok && executable(s.active.path(slot)) {
			h = found.compare(shim{hook: hook, chained: s.active.keeps(hook)})
		}
	case byConfig:
		h = s.inspectConfigured(hook)
	case noRoute:
		h.Advice = &claimOn(s.repo, s.active, hook).Advice
	}
	if h.State == Missing && s.wasInstalled(hook) {
		h.State = Replaced
	}
	return h
}

func (s site) inspectConfigured(hook string) Hook {
	found, ok := s.scripts.script(hook)
	if !ok || !s.configured(hook) {
		return Hook{Name: hook, State: Missing}
	}
	if key := configKey(hook, "enabled"); !s.config.Bool(key, true) {
		return Hook{Name: hook, State: Missing, Advice: &Advice{Owner: key + " is false", How: "git config " + key + " true"}}
	}
	h := found.compare(shim{hook: hook, configured: true})
	if s.config.Get(configKey(hook, "command")) != configCommand(hook) {
		h.State = Outdated
	}
	return h
}

func (s script) compare(current shim) Hook {
	current.program = s.program
	h := Hook{Name: current.hook, State: Installed, Program: s.program}
	if s.block != current.block() {
		h.State = Outdated
	}
	return h
}

// wasInstalled reports whether something else now stands where we stood.
func (s site) wasInstalled(hook string) bool {
	home := defaultFolder(s.repo)
	if s.active != home || hook == preCommit {
		return len(home.copies(hook)) > 0
	}
	_, ours := home.script(hook)
	return !ours && exists(home.path(hook)) && slices.ContainsFunc(names(), func(other string) bool {
		return len(home.copies(other)) > 0
	})
}
