package history

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/disk"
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
	// Broken lists the refs of our notes that point at no commit. IDs lacks them.
	Broken []string

	remoteHeads map[string]string // by remote: the name of its default branch
	aliases     map[string]string // by branch that is a symbolic ref: the branch that it stands for
	looseDir    string
}

// ReadRefs reads the refs, as a rule without starting git.
func ReadRefs(ctx context.Context, git *gitx.Repo) (refs Refs, err error) {
	refs, ok := readRefFiles(git)
	if !ok {
		if refs, err = askRefs(ctx, git); err != nil {
			return Refs{}, err
		}
	}
	if shallow, err := disk.ReadFile(filepath.Join(git.CommonDir, "shallow")); err == nil {
		refs.Shallow = strings.Fields(string(shallow))
	}
	err = refs.dropBroken(ctx, git)
	return refs, err
}

func newRefs() Refs {
	return Refs{IDs: map[string]string{}, remoteHeads: map[string]string{}, aliases: map[string]string{}}
}

func askRefs(ctx context.Context, git *gitx.Repo) (Refs, error) {
	out, err := git.Run(ctx, "for-each-ref", "--format=%(objectname) %(refname) %(symref) %(HEAD)",
		"refs/heads", "refs/notes", "refs/why", "refs/replace", "refs/remotes/*/HEAD")
	if err != nil {
		return Refs{}, err
	}
	refs := newRefs()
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

func (r *Refs) add(id, name, target string, isHead bool) {
	r.IDs[name] = id
	if isHead {
		r.Head, r.Branch = id, strings.TrimPrefix(name, "refs/heads/")
	}
	if branch, ok := strings.CutPrefix(name, "refs/heads/"); ok && strings.HasPrefix(target, "refs/heads/") {
		r.aliases[branch] = strings.TrimPrefix(target, "refs/heads/")
	}
	if remote, ok := strings.CutPrefix(strings.TrimSuffix(name, "/HEAD"), "refs/remotes/"); ok && target != "" {
		r.remoteHeads[remote] = strings.TrimPrefix(target, strings.TrimSuffix(name, "HEAD"))
	}
}

// readHead serves a HEAD that is detached or unborn.
func (r *Refs) readHead(ctx context.Context, git *gitx.Repo) error {
	var err error
	r.Head, err = ReadRef(ctx, git, "HEAD")
	if r.Head != "" || err != nil {
		return err
	}
	out, err := git.Run(ctx, "symbolic-ref", "HEAD")
	r.Branch = strings.TrimPrefix(strings.TrimSpace(string(out)), "refs/heads/")
	return err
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

// Shape lists what changes the meaning of a commit's id: the cut-off of a shallow
// clone, and replacements.
func (r Refs) Shape() []string {
	shape := slices.Clone(r.Shallow)
	for _, ref := range r.Under("refs/replace/") {
		shape = append(shape, ref, r.IDs[ref])
	}
	return shape
}
