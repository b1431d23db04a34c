package history

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Tip returns the commit of a branch, or "" if there is none of that name.
func (r Refs) Tip(branch string) string {
	id := r.value(r.resolve(branch))
	if !isID(id) {
		return ""
	}
	return id
}

// resolve returns the branch that a symbolic ref stands for, or else branch itself.
func (r Refs) resolve(branch string) string {
	const deepest = 5 // as in git
	for range deepest {
		target, isAlias := strings.CutPrefix(r.value(branch), "ref: refs/heads/")
		if !isAlias {
			break
		}
		branch = target
	}
	return cmp.Or(r.aliases[branch], branch)
}

// value returns an id, or "ref: " and the name of another ref.
func (r Refs) value(branch string) string {
	if r.IDs["refs/heads/"+branch] == unread {
		return readRefFile(r.looseDir, "refs/heads/"+branch)
	}
	return r.IDs["refs/heads/"+branch]
}

// Default returns the name and the tip of the default branch: the remote's
// HEAD, else main or master, else the only branch that there is. A symbolic
// ref gives way to the branch that it stands for, as it does in Branch.
func (r Refs) Default() (name, tip string) {
	if remotes := slices.Sorted(maps.Keys(r.remoteHeads)); len(remotes) > 0 {
		remote := remotes[max(0, slices.Index(remotes, "origin"))]
		name = r.resolve(r.remoteHeads[remote])
		return name, cmp.Or(r.Tip(name), r.IDs["refs/remotes/"+remote+"/HEAD"])
	}
	for _, name := range []string{"main", "master"} {
		if tip := r.Tip(name); tip != "" {
			return r.resolve(name), tip
		}
	}
	if len(r.Under("refs/heads/")) <= 1 {
		return r.Branch, r.Head
	}
	return "", ""
}

// OnDefault reports whether HEAD is on the default branch.
func (r Refs) OnDefault() bool {
	name, _ := r.Default()
	return r.Branch != "" && r.Branch == name
}
