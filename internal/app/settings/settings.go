// Package settings reads the why.* settings: git's configuration over the
// team's defaults in .why/config. No setting names a command or a path, so a
// committed file can make git-why do nothing that it would not do anyway.
package settings

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/forge"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// The values of why.trailers.
const (
	TrailersFull  = "full"
	TrailersShort = "short"
	TrailersOff   = "off"
)

// The values of why.export.
const (
	ExportDefaultBranch = "default-branch"
	ExportAlways        = "always"
	ExportCommit        = "commit"
	ExportManual        = "manual"
)

// ExportModes lists the values of why.export, the default first.
func ExportModes() []string {
	return []string{ExportDefaultBranch, ExportAlways, ExportCommit, ExportManual}
}

// TeamFile holds the team's defaults.
const TeamFile = ".why/config"

// The keys that init sets.
const (
	AgentsKey   = "why.agents"
	ExportKey   = "why.export"
	PersonalKey = "why.personal"
)

// Settings holds the value of every setting.
type Settings struct {
	// Trailers says how much of a record goes into the commit message.
	Trailers string
	// Export says when decisions.md is refreshed unasked.
	Export string
	// ExportChosen is set if somebody has set that.
	ExportChosen bool
	// Sync lets notes follow a push.
	Sync bool
	// Agent records which coding agent made a decision.
	Agent bool
	// Nudge reminds an agent that changed code and recorded nothing.
	Nudge bool
	// Prompts keeps the text of prompts in the ledger, for PromptDays days.
	Prompts    bool
	PromptDays int
	// Forge is the kind of the hosting service; see package forge.
	Forge string
	// Personal keeps everything out of the team's sight, whatever Trailers, Export and Sync were set to.
	Personal bool
	// Agents names the coding agents that init sets up. It is empty where nobody has chosen.
	Agents string
}

// Load reads the settings of the work tree at root. A value that cannot be
// read is reported, and its default serves.
func Load(root string, config gitx.Config) (Settings, []error) {
	r := reader{Config: gitx.Config{}}
	r.readTeam(filepath.Join(root, TeamFile))
	maps.Copy(r.Config, config)
	s := Settings{
		Trailers:     r.choice("why.trailers", TrailersFull, TrailersShort, TrailersOff),
		Export:       r.choice(ExportKey, ExportModes()...),
		ExportChosen: r.Get(ExportKey) != "",
		Sync:         r.flag("why.sync"),
		Agent:        r.flag("why.agent"),
		Nudge:        r.flag("why.nudge"),
		Prompts:      r.flag("why.prompts"),
		PromptDays:   r.number("why.promptdays", 30),
		Forge:        r.choice("why.forge", forge.Auto, forge.GitHub, forge.GitLab, forge.Gitea, forge.Bitbucket, forge.Off),
		Personal:     config.Bool(PersonalKey, false), // which no committed file can ask for
		Agents:       r.Get(AgentsKey),
	}
	if s.Personal {
		s.Trailers, s.Export, s.Sync = TrailersOff, ExportManual, false
	}
	return s, r.problems
}

// ForHooks returns git's configuration with the mode of export that is in effect,
// on which it depends which hooks a clone needs.
func (s Settings) ForHooks(config gitx.Config) gitx.Config {
	whole := gitx.Config{}
	maps.Copy(whole, config)
	whole[ExportKey] = []string{s.Export}
	return whole
}

type reader struct {
	gitx.Config
	problems []error
}

func (r *reader) readTeam(path string) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	data, err := disk.ReadFile(path)
	if err == nil {
		var team gitx.Config
		team, err = gitx.ParseConfig(data)
		maps.Copy(r.Config, team)
	}
	if err != nil {
		r.problems = append(r.problems, fmt.Errorf("ignored .why/config: %w", err))
	}
}

// choice returns one of options. Git's words for true mean the first, which is
// the default, and its words for false the last.
func (r *reader) choice(key string, options ...string) string {
	switch value := strings.ToLower(r.Get(key)); {
	case slices.Contains(options, value):
		return value
	case !r.Bool(key, true):
		return options[len(options)-1]
	case !slices.Contains([]string{"", "true", "yes", "on", "1"}, value):
		r.problems = append(r.problems, fmt.Errorf("ignored %s=%q: use %s", key, r.Get(key), strings.Join(options, " or ")))
	}
	return options[0]
}

func (r *reader) flag(key string) bool { return r.choice(key, "true", "false") == "true" }

func (r *reader) number(key string, unset int) int {
	if r.Get(key) == "" {
		return unset
	}
	n, err := strconv.ParseUint(r.Get(key), 10, 16)
	if err != nil {
		r.problems = append(r.problems, fmt.Errorf("ignored %s=%q: use a whole number", key, r.Get(key)))
		return unset
	}
	return int(n)
}
