package copilot

import (
	"cmp"

	"github.com/gitwhy/git-why/internal/agent"
)

type toolInput struct {
	Command string `json:"command"`
	Patch   string `json:"input"`

	// These are the CLI's.
	Path  string `json:"path"`
	Range [2]int `json:"view_range"`

	// These are VS Code's.
	File         string `json:"filePath"`
	First        int    `json:"startLine"`
	Last         int    `json:"endLine"`
	Replacements []struct {
		File string `json:"filePath"`
	} `json:"replacements"`
}

func readTool(e *agent.Event, tool string, arguments agent.Arguments[toolInput], succeeded bool) {
	in := arguments.Named
	file := cmp.Or(in.Path, in.File)
	switch tool {
	case "Bash", "bash", "run_in_terminal":
		e.ReadShell(in.Command, ".")
	case "PowerShell", "powershell":
		e.ReadPowerShell(in.Command, ".")
	case "Read", "view", "read_file":
		if succeeded {
			e.AddRead(file, agent.Lines{First: cmp.Or(in.Range[0], in.First), Last: cmp.Or(in.Range[1], in.Last)})
		}
	case "Write", "Edit", "create", "edit", "apply_patch", "create_file", "replace_string_in_file", "multi_replace_string_in_file",
		"insert_edit_into_file", "edit_notebook_file":
		e.AddEdited(succeeded, file)
		e.AddEdited(succeeded, agent.PatchedFiles(cmp.Or(in.Patch, arguments.Text))...)
		for _, r := range in.Replacements {
			e.AddEdited(succeeded, r.File)
		}
	}
	e.IgnoreIfEmpty()
}
