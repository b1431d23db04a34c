package agent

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

// Rewrite returns the new content of a file. Nil stands for no file.
type Rewrite func(content []byte) ([]byte, error)

// Part is what git-why keeps in one file. Remove undoes Add byte for byte.
type Part struct {
	Path, What  string
	Add, Remove Rewrite
}

// Install returns the edits that set up agents in the work tree at root. A file
// that cannot be edited safely is left out, and named in problems.
func Install(root string, agents ...Agent) (edits []Edit, problems []error) {
	return plan(Tree(root), agents, "add ", func(p Part) Rewrite { return p.Add })
}

// Remove returns the edits that undo [Install].
func Remove(root string, agents ...Agent) (edits []Edit, problems []error) {
	return plan(Tree(root), agents, "remove ", func(p Part) Rewrite { return p.Remove })
}

func plan(t Tree, agents []Agent, verb string, pick func(Part) Rewrite) (edits []Edit, problems []error) {
	parts := []Part{instructionPart()}
	for _, a := range agents {
		parts = append(parts, a.Parts(t)...)
	}
	for _, p := range parts {
		var err error
		if edits, err = extend(edits, t, p.Path, verb+p.What, pick(p)); err != nil {
			problems = append(problems, fmt.Errorf("left %q alone: %w; mend that and run this again", p.Path, err))
		}
	}
	return edits, problems
}

// extend adds one file's change to edits. Two names that are linked to the same
// file share one edit.
func extend(edits []Edit, t Tree, name, summary string, change Rewrite) ([]Edit, error) {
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
