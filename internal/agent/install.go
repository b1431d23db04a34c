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
	// PersonalPath is its file in a set-up for one person, which leaves it out if that is empty.
	PersonalPath string
}

// AlsoPersonal returns p as a part that a set-up for one person keeps in the same file.
func (p Part) AlsoPersonal() Part {
	p.PersonalPath = p.Path
	return p
}

// Install returns the edits that set up agents in the work tree at root. A file
// that cannot be edited safely is left out, and named in problems.
func Install(root string, agents ...Agent) (edits []Edit, problems []error) {
	t := Tree(root)
	return adding(t, append([]Part{instructionPart()}, partsOf(t, agents)...))
}

// InstallPersonal is [Install] for one person. It has only the hooks and their
// rules, and none that the team has already.
func InstallPersonal(root string, agents ...Agent) (edits []Edit, problems []error) {
	t := Tree(root)
	isShared := func(p Part) bool {
		_, content, _ := t.read(p.Path) // what cannot be read holds nothing of ours
		without, err := p.Remove(content)
		return p.Path != p.PersonalPath && err == nil && !bytes.Equal(without, content)
	}
	return adding(t, personal(slices.DeleteFunc(partsOf(t, agents), isShared)))
}

// Remove returns the edits that undo [Install] and [InstallPersonal].
func Remove(root string, agents ...Agent) (edits []Edit, problems []error) {
	t := Tree(root)
	parts := partsOf(t, agents)
	apart := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.PersonalPath == p.Path })
	return plan(t, slices.Concat([]Part{instructionPart()}, parts, personal(apart)), "remove ", func(p Part) Rewrite { return p.Remove })
}

func partsOf(t Tree, agents []Agent) (parts []Part) {
	for _, a := range agents {
		parts = append(parts, a.Parts(t)...)
	}
	return parts
}

// personal returns the parts as a set-up for one person has them.
func personal(parts []Part) (kept []Part) {
	for _, p := range parts {
		if p.PersonalPath != "" {
			p.Path = p.PersonalPath
			kept = append(kept, p)
		}
	}
	return kept
}

func adding(t Tree, parts []Part) (edits []Edit, problems []error) {
	return plan(t, parts, "add ", func(p Part) Rewrite { return p.Add })
}

func plan(t Tree, parts []Part, verb string, pick func(Part) Rewrite) (edits []Edit, problems []error) {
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
