package hooks

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/gitwhy/git-why/gitx"
)

// site is a repository as the hooks see it.
type site struct {
	repo            *gitx.Repo
	config          gitx.Config
	active, scripts folder
	hasConfigHooks  func() bool
}

func survey(ctx context.Context, repo *gitx.Repo, config gitx.Config) site {
	return site{
		repo: repo, config: config, active: activeFolder(ctx, repo, config),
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
	case s.configured(hook) && s.hasConfigHooks():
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

func (s site) configured(hook string) bool { return s.config.Get(configKey(hook, "event")) == hook }

func (s site) calledFromOwnFolder(hook string) bool {
	return executable(s.active.path(hook)) && callsUs(readText(s.active.path(hook)), hook)
}

func configKey(hook, name string) string { return "hook.git-why-" + hook + "." + name }
