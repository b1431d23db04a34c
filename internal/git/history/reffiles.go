package history

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/refstore"
)

// refFiles reads refs from git's classic files, to save a process. It only
// reads, and leaves whatever is unusual or large to git.
type refFiles struct {
	dir string
	// values maps names to ids, or to "ref: " and another name.
	values  map[string]string
	unusual bool
}

// readRefFiles reports false if git must be asked instead.
func readRefFiles(git *gitx.Repo) (Refs, bool) {
	f := refFiles{dir: git.CommonDir, values: map[string]string{}}
	branch, onBranch := strings.CutPrefix(readRefFile(git.GitDir, "HEAD"), "ref: refs/heads/")
	if !refstore.InFiles(f.dir) || !onBranch && !isID(branch) || isLink(filepath.Join(git.GitDir, "HEAD")) {
		return Refs{}, false
	}
	// Loose refs come first, because git packs a ref before it removes its file.
	for _, prefix := range []string{"refs/notes", "refs/why", "refs/replace"} {
		f.readFolder(prefix, true)
	}
	f.readFolder("refs/heads", false)
	f.readRemoteHeads()
	f.readPacked()
	refs := newRefs()
	refs.looseDir = f.dir
	refs.Head = branch
	f.addTo(&refs)
	if onBranch {
		refs.Branch = refs.resolve(branch)
		refs.Head = refs.Tip(branch)
	}
	return refs, !f.unusual && refs.Head != ""
}

// unread stands for the id of a branch whose file is read when it is needed.
const unread = "?"

func isID(text string) bool {
	_, err := hex.DecodeString(text)
	return err == nil && (len(text) == 40 || len(text) == 64)
}

// isLink finds a symbolic ref of the kind that core.preferSymlinkRefs makes.
func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

func readRefFile(dir, name string) string {
	data, _ := disk.ReadFile(filepath.Join(dir, filepath.FromSlash(name))) // no file, no loose ref
	return strings.TrimSpace(string(data))
}

func (f *refFiles) readFolder(prefix string, values bool) {
	entries, err := os.ReadDir(filepath.Join(f.dir, filepath.FromSlash(prefix)))
	f.unusual = f.unusual || err != nil && !errors.Is(err, fs.ErrNotExist)
	for _, e := range entries {
		switch name := prefix + "/" + e.Name(); {
		case e.IsDir():
			f.readFolder(name, values)
		case strings.HasSuffix(name, ".lock") || strings.HasPrefix(e.Name(), "."):
		case e.Type()&fs.ModeSymlink != 0:
			f.unusual = true
		case values:
			f.values[name] = readRefFile(f.dir, name)
		default:
			f.values[name] = unread
		}
	}
}

func (f *refFiles) readRemoteHeads() {
	remotes, _ := os.ReadDir(filepath.Join(f.dir, "refs", "remotes")) // no folder, no remotes
	for _, remote := range remotes {
		name := "refs/remotes/" + remote.Name() + "/HEAD"
		f.unusual = f.unusual || isLink(filepath.Join(f.dir, filepath.FromSlash(name)))
		if target, ok := strings.CutPrefix(readRefFile(f.dir, name), "ref: refs/remotes/"); ok && filepath.IsLocal(target) {
			f.values[name] = "ref: refs/remotes/" + target
			if id := readRefFile(f.dir, "refs/remotes/"+target); id != "" {
				f.values["refs/remotes/"+target] = id
				f.unusual = f.unusual || !isID(id)
			}
		}
	}
}

func (f *refFiles) readPacked() {
	const maxSize = 512 << 10
	path := filepath.Join(f.dir, "packed-refs")
	if info, err := os.Stat(path); err != nil || info.Size() > maxSize {
		f.unusual = f.unusual || !errors.Is(err, fs.ErrNotExist)
		return
	}
	data, err := disk.ReadFile(path)
	f.unusual = f.unusual || err != nil
	for line := range strings.Lines(string(data)) {
		id, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if _, loose := f.values[name]; !loose && strings.HasPrefix(name, "refs/") && !strings.HasPrefix(name, "refs/tags/") {
			f.values[name] = id
		}
	}
}

// addTo takes the same refs that [ReadRefs] asks git for.
func (f *refFiles) addTo(refs *Refs) {
	for name, value := range f.values {
		switch kind, _, _ := strings.Cut(strings.TrimPrefix(name, "refs/"), "/"); kind {
		case "heads", "notes", "why", "replace":
			refs.IDs[name], f.unusual = value, f.unusual || value != unread && !isID(value)
		case "remotes":
			if target, ok := strings.CutPrefix(value, "ref: "); ok && isID(f.values[target]) {
				refs.add(f.values[target], name, target, false)
			}
		}
	}
}
