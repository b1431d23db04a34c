package cli

import "embed"

//go:embed shell
var shellScripts embed.FS

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of bash, zsh and fish."`
}

func (*completionCmd) Help() string {
	return "The script completes commands, options, paths and the ids of decisions, after `git why` and after `git-why`. " +
		"It builds on the shell's completion for git, and asks the program each time, so it outlasts upgrades. " +
		"Put the line for your shell into its start-up file; in zsh, after `compinit`."
}

func (*completionCmd) Examples() string {
	return `eval "$(git why completion bash)"    # ~/.bashrc
eval "$(git why completion zsh)"     # ~/.zshrc
git why completion fish | source     # ~/.config/fish/config.fish`
}

func (c *completionCmd) Run(out *output) error {
	script, err := shellScripts.ReadFile("shell/git-why." + c.Shell)
	if err == nil {
		_, err = out.Write(script)
	}
	return err
}
