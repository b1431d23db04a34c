package cli

// A grammar is a pointer to a struct whose kong tags declare the arguments and
// flags of a command. Values are never split at commas. The tag "complete" tells
// the shells what to offer: path, id, pending (an id), rev, remote or command.
//
// It also has a method Run, which returns an error and takes any of
// context.Context, *why.Repo, why.Options, *output and *App.
type grammar interface {
	// Help returns paragraphs of plain text, with `backquotes` around what is typed.
	Help() string
	// Examples returns lines for a shell.
	Examples() string
}

type command struct {
	name, summary string
	grammar       grammar
}

type group struct {
	title    string
	commands []command
}

// groups lists the commands in the order of the help.
func groups() []group {
	return []group{
		{"Record", []command{
			{"note", "Record a decision", &noteCmd{}},
			{"edit", "Correct a decision", &editCmd{}},
			{"keep", "Say that a decision still holds, though its lines changed", &keepCmd{}},
			{"retire", "End a decision that no longer holds", &retireCmd{}},
			{"drop", "Discard a pending decision", &dropCmd{}},
		}},
		{"Ask", []command{
			{"explain", "Say why a line, a function or a file is there", &explainCmd{}},
			{"blame", "Show a file with its decisions in the margin", &blameCmd{}},
			{"log", "List the decisions in force", &logCmd{}},
			{"show", "Show one decision in full", &showCmd{}},
			{"search", "Find decisions and commits by their words", &searchCmd{}},
			{"review", "Say what a change decides, and what it disturbs", &reviewCmd{}},
			{"browse", "Explore decisions and files in the terminal", &browseCmd{}},
		}},
		{"Work with agents and editors", []command{
			{"brief", "Sum up the decisions for the next agent", &briefCmd{}},
			{"run", "Start an agent on a task, with the brief", &runCmd{}},
			{"timeline", "List decisions and what agents did, by time", &timelineCmd{}},
			{"mcp", "Serve the record to an agent as tools", &mcpCmd{}},
			{"lsp", "Serve the record to an editor, on hover", &lspCmd{}},
		}},
		{"Share", []command{
			{"sync", "Exchange notes with a remote", &syncCmd{}},
			{"export", "Write the decisions to a file", &exportCmd{}},
			{"import", "Bring in whyline's log, ADRs or an export", &importCmd{}},
		}},
		{"Set up", []command{
			{"init", "Set up recording in this clone, or upgrade it", &initCmd{}},
			{"uninstall", "Undo the set-up, and keep the decisions", &uninstallCmd{}},
			{"status", "Say whether recording works, and how to fix it", &statusCmd{}},
		}},
		{"About", []command{
			{"help", "Show the commands, or how to use one", &helpCmd{}},
			{"man", "Print or install the man pages", &manCmd{}},
			{"completion", "Print the completion script for a shell", &completionCmd{}},
			{"version", "Show the version", &versionCmd{}},
		}},
	}
}

func commands() []command {
	var all []command
	for _, g := range groups() {
		all = append(all, g.commands...)
	}
	return all
}

func findCommand(name string) (command, bool) {
	hidden := command{"complete", "Tell a shell what may follow", &completeCmd{}}
	for _, c := range append(commands(), hidden) {
		if c.name == name {
			return c, true
		}
	}
	return command{}, false
}

// globalFlags are accepted by every command, before or after its name.
type globalFlags struct {
	Color   string `enum:",auto,always,never" default:"" placeholder:"WHEN" help:"Colour the output: auto, always or never."`
	NoColor bool   `help:"The same as --color=never."`
	NoPager bool   `help:"Do not start a pager."`
	Help    bool   `short:"h" help:"Show how to use the command."`
}

// jsonFlag is embedded by the commands that can answer in JSON.
type jsonFlag struct {
	JSON bool `help:"Answer in JSON."`
}
