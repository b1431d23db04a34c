package history

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// Refs is the state of the refs at one moment.
type Refs struct {
	// Head is empty on an unborn branch, and Branch when HEAD is detached.
	Head, Branch string
	// IDs maps the full names of notes, replacements and the remotes' HEADs to
	// their objects. It also has the names of branches; see [Refs.Tip].
	IDs map[string]string
	// Shallow lists the commits at which a shallow clone is cut off.
	Shallow []string

	remoteHeads map[string]string // by remote: the name of its default branch
	looseDir    string
}

// ReadRefs reads the refs, as a rule without starting git.
func ReadRefs(ctx context.Context, git *gitx.Repo) (refs Refs, err error) {
	refs, ok := readRefFiles(git)
	if !ok {
		refs, err = askRefs(ctx, git)
	}
	if shallow, err := os.ReadFile(filepath.Join(git.CommonDir, "shallow")); err == nil {
		refs.Shallow = strings.Fields(string(shallow))
	}
	return refs, err
}

func askRefs(ctx context.Context, git *gitx.Repo) (Refs, error) {
	out, err := git.Run(ctx, "for-each-ref", "--format=%(objectname) %(refname) %(symref) %(HEAD)",
		"refs/heads", "refs/notes", "refs/why", "refs/replace", "refs/remotes/*/HEAD")
	if err != nil {
		return Refs{}, err
	}
	refs := Refs{IDs: map[string]string{}, remoteHeads: map[string]string{}}
	for line := range strings.Lines(string(out)) {
		if words := strings.SplitN(line, " ", 4); len(words) == 4 {
			refs.add(words[0], words[1], words[2], words[3][0] == '*')
		}
	}
	if refs.Head == "" {
		err = refs.readHead(ctx, git)
	}
	return refs, err
}

// Tip returns the commit of a branch, or "" if there is none of that name.
func (r Refs) Tip(branch string) string {
	id := r.IDs["refs/heads/"+branch]
	if id == unread {
		id = readRefFile(r.looseDir, "refs/heads/"+branch)
	}
	if !isID(id) {
		return ""
	}
	return id
}

func (r *Refs) add(id, name, target string, isHead bool) {
	r.IDs[name] = id
	if isHead {
		r.Head, r.Branch = id, strings.TrimPrefix(name, "refs/heads/")
	}
	if remote, ok := strings.CutPrefix(strings.TrimSuffix(name, "/HEAD"), "refs/remotes/"); ok && target != "" {
		r.remoteHeads[remote] = strings.TrimPrefix(target, strings.TrimSuffix(name, "HEAD"))
	}
}

// readHead serves a HEAD that is detached or unborn.
func (r *Refs) readHead(ctx context.Context, git *gitx.Repo) error {
	out, err := git.Run(ctx, "rev-parse", "--quiet", "--verify", "HEAD")
	if r.Head = strings.TrimSpace(string(out)); gitx.ExitCode(err) == 1 {
		out, err = git.Run(ctx, "symbolic-ref", "HEAD")
		r.Branch = strings.TrimPrefix(strings.TrimSpace(string(out)), "refs/heads/")
	}
	return err
}

// Default returns the name and the tip of the default branch: the remote's
// HEAD, else main or master, else the only branch that there is.
func (r Refs) Default() (name, tip string) {
	if remotes := slices.Sorted(maps.Keys(r.remoteHeads)); len(remotes) > 0 {
		remote := remotes[max(0, slices.Index(remotes, "origin"))]
		name = r.remoteHeads[remote]
		return name, cmp.Or(r.Tip(name), r.IDs["refs/remotes/"+remote+"/HEAD"])
	}
	for _, name := range []string{"main", "master"} {
		if tip := r.Tip(name); tip != "" {
			return name, tip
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

// Under returns the sorted names of the refs that begin with prefix.
func (r Refs) Under(prefix string) []string {
	var names []string
	for name := range r.IDs {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// IsPartial reports whether config is that of a partial clone.
func IsPartial(config gitx.Config) bool {
	for key := range config {
		if strings.HasPrefix(key, "remote.") && strings.HasSuffix(key, ".promisor") && config.Bool(key, false) {
			return true
		}
	}
	return config.Get("extensions.partialclone") != ""
}
