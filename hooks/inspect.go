package hooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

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
	for _, name := range names() {
		all = append(all, s.inspect(name))
	}
	return all
}

// site is a repository as the hooks see it.
type site struct {
	repo            *gitx.Repo
	config          gitx.Config
	active, scripts folder
	hasConfigHooks  func() bool
}

func survey(ctx context.Context, repo *gitx.Repo, config gitx.Config) site {
	return site{
		repo: repo, config: config, active: activeFolder(repo, config),
		scripts: folder(filepath.Join(repo.CommonDir, scriptFolder)),
		hasConfigHooks: sync.OnceValue(func() bool {
			var major, minor int
			out, _ := repo.Run(ctx, "version") // without an answer, hook files are the safe choice
			_, _ = fmt.Sscanf(string(out), "git version %d.%d", &major, &minor)
			return major > 2 || major == 2 && minor >= 54
		}),
	}
}

// route is a way for git to reach us.
type route int

const (
	byFile   route = iota // our shim in the hooks folder
	byConfig              // hook.*.command
	byLines               // lines that the user has added
	noRoute
)

// route returns the way that hook takes, or else should take.
func (s site) route(hook string) route {
	c := claimOn(s.repo, s.active, hook)
	if c == nil {
		if _, ours := s.active.script(s.active.slot(hook)); ours {
			return byFile
		}
	}
	switch {
	case s.config.Get(configKey(hook, "event")) == hook && s.hasConfigHooks():
		return byConfig
	case c != nil && c.met(hook), c == nil && s.calledFromOwnFolder(hook):
		return byLines
	case (c != nil || prefersConfig(s.repo, s.active, hook)) && s.hasConfigHooks():
		return byConfig
	case c != nil:
		return noRoute
	}
	return byFile
}

func (s site) calledFromOwnFolder(hook string) bool {
	return executable(s.active.path(hook)) && callsUs(readText(s.active.path(hook)), hook)
}

func (s site) inspect(hook string) Hook {
	h := Hook{Name: hook, State: Missing}
	switch s.route(hook) {
	case byLines:
		h.State = Installed
	case byFile:
		slot := s.active.slot(hook)
		if found, ok := s.active.script(slot); ok && executable(s.active.path(slot)) {
			return found.compare(shim{hook: hook, chained: exists(s.active.kept().path(hook))})
		}
	case byConfig:
		if found, ok := s.scripts.script(hook); ok && s.config.Get(configKey(hook, "event")) == hook {
			h = found.compare(shim{hook: hook, configured: true})
			if s.config.Get(configKey(hook, "command")) != configCommand(hook) {
				h.State = Outdated
			}
			return h
		}
	case noRoute:
		h.Advice = &claimOn(s.repo, s.active, hook).Advice
	}
	if h.State == Missing && s.wasInstalled(hook) {
		h.State = Replaced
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
	if s.active != home {
		return len(home.copies(hook)) > 0
	}
	_, ours := home.script(hook)
	return !ours && exists(home.path(hook)) && slices.ContainsFunc(names(), func(other string) bool {
		return len(home.copies(other)) > 0
	})
}

func configKey(hook, name string) string { return "hook.git-why-" + hook + "." + name }

func executable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || runtime.GOOS == "windows")
}
