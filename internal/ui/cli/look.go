package cli

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/text/term"
)

// look is how the answer is to be shown, by the flags and by git's settings.
type look struct {
	color bool
	// width is zero when no person is reading, and lines stay whole.
	width int
	// pager is a command for the shell, or empty.
	pager string
}

func readLook(ctx context.Context, flags globalFlags, stdout *os.File) look {
	// Without git or a readable configuration the defaults serve, and the
	// command itself reports the trouble.
	git, err := gitx.Open(ctx, ".")
	if err != nil {
		git = new(gitx.Repo)
	}
	config, _ := git.Config(ctx)
	var l look
	terminal := term.IsTerminal(stdout)
	if terminal && !flags.NoPager {
		l.pager = pagerCommand(config)
	}
	pagedByGit := isTrue(os.Getenv("GIT_PAGER_IN_USE"))
	if terminal || pagedByGit {
		l.width = term.Columns(stdout)
	}
	capable := l.width > 0 && term.EnableSequences(stdout)
	if pagedByGit || l.pager != "" {
		capable = capable && config.Bool("color.pager", true)
	}
	when := colorSetting(flags, config)
	l.color = when == "always" || capable && when != "never" && !isFalse(when)
	return l
}

// colorSetting puts the flags first, then NO_COLOR, then git's configuration.
func colorSetting(flags globalFlags, config gitx.Config) string {
	switch {
	case flags.NoColor, flags.Color == "" && os.Getenv("NO_COLOR") != "":
		return "never"
	case flags.Color != "":
		return flags.Color
	}
	return strings.ToLower(cmp.Or(config.Get("color.why"), config.Get("color.ui"), "auto"))
}

// pagerCommand chooses the pager in git's order. It returns "" for none.
func pagerCommand(config gitx.Config) string {
	pager, set := os.LookupEnv("PAGER")
	if !set {
		pager = "less"
	}
	if len(config["core.pager"]) > 0 {
		pager = config.Get("core.pager")
	}
	if !config.Bool("pager.why", true) {
		return ""
	}
	if own := config.Get("pager.why"); own != "" && !isTrue(own) {
		pager = own
	}
	if chosen, set := os.LookupEnv("GIT_PAGER"); set {
		pager = chosen
	}
	if pager == "cat" {
		return ""
	}
	return strings.TrimSpace(pager)
}

func isTrue(value string) bool { return isOneOf(value, "true", "yes", "on", "1") }

func isFalse(value string) bool { return isOneOf(value, "false", "no", "off", "0") }

func isOneOf(value string, words ...string) bool {
	return slices.Contains(words, strings.ToLower(value))
}
