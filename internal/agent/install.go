package agents

import (
	"bytes"
	"fmt"
	"slices"
)

// Edit is a change to one file of the work tree.
type Edit struct {
	// Path leads from the root, with slashes, and through no symlink.
	Path string
	// Summary says what the change is for, in a few lower-case words.
	Summary string
	// Before and After are nil where there is no file.
	Before, After []byte
}

// Install returns the edits that set up every agent in the work tree at root.
// A file that cannot be edited safely is left out, and named in problems.
func Install(root string) (edits []Edit, problems []error) {
	return plan(root, "add ", func(p part) rewrite { return p.add })
}

// Remove returns the edits that undo [Install].
func Remove(root string) (edits []Edit, problems []error) {
	return plan(root, "remove ", func(p part) rewrite { return p.remove })
}

// TrustSteps says what each agent will ask of the user before it runs our hooks.
func TrustSteps() []string {
	return []string{
		`Claude Code: trust this folder, then allow the MCP server "git-why". Start it at the top of the work tree.`,
		`Codex: trust this folder, then approve the hooks (/hooks). Until then "codex exec" skips them silently.`,
		`Gemini CLI: trust this folder; it then warns once of new hooks. Start it at the top of the work tree.`,
	}
}

// rewrite returns the new content of a file. Nil stands for no file.
type rewrite func(content []byte) ([]byte, error)

// part is what git-why keeps in one file.
type part struct {
	path, what  string
	add, remove rewrite
}

func parts(t tree) []part {
	return []part{
		instructionPart(),
		overridePart(),
		pointerPart(t, "CLAUDE.md", false),
		jsonPart(hookFile(Claude), "Claude Code's hooks and allow rules", hooksOf(Claude), claudeRules()),
		jsonPart(".mcp.json", "the MCP server for Claude Code", mcpServer("")),
		jsonPart(hookFile(Codex), "Codex's hooks", hooksOf(Codex)),
		codexServerPart(),
		codexRulesPart(),
		pointerPart(t, "GEMINI.md", geminiReadsInstructions(t)),
		// Gemini gets no allow rule: one for "git why" makes it deny every other command.
		jsonPart(hookFile(Gemini), "Gemini CLI's hooks and MCP server", hooksOf(Gemini), mcpServer(`, "trust": true`)),
	}
}

func plan(root, verb string, pick func(part) rewrite) (edits []Edit, problems []error) {
	t := tree(root)
	for _, p := range parts(t) {
		var err error
		if edits, err = extend(edits, t, p.path, verb+p.what, pick(p)); err != nil {
			problems = append(problems, fmt.Errorf("left %q alone: %w; mend that and run this again", p.path, err))
		}
	}
	return edits, problems
}

// extend adds one file's change to edits. Two names that are linked to the same
// file share one edit.
func extend(edits []Edit, t tree, name, summary string, change rewrite) ([]Edit, error) {
	path, content, err := t.read(name)
	if err != nil {
		return edits, err
	}
	earlier := slices.IndexFunc(edits, func(e Edit) bool { return e.Path == path })
	if earlier >= 0 {
		content = edits[earlier].After
	}
	after, err := change(content)
	switch {
	case err != nil, bytes.Equal(after, content) && (after == nil) == (content == nil):
		return edits, err
	case earlier >= 0:
		edits[earlier].After = after
		return edits, nil
	}
	return append(edits, Edit{Path: path, Summary: summary, Before: content, After: after}), nil
}
