package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// receipt lists what Setup added to this clone, where that cannot be told from
// what was there before. It is written ahead of each change.
type receipt struct {
	// Files are those of the work tree in which git-why had no part.
	Files []string `json:"files,omitempty"`
	// WorkTrees have such files. Each is named by its git directory, from the common one.
	WorkTrees []string `json:"work_trees,omitempty"`
	// Replaced holds, by key, what the team's file said before a choice was made here.
	Replaced map[string]string `json:"replaced,omitempty"`
	// EmptyFolders were there already, and so stay when they are empty again.
	EmptyFolders []string `json:"empty_folders,omitempty"`
	// Refspecs were added to a remote, which may have another name by now.
	Refspecs []string `json:"refspecs,omitempty"`
	// NoSync is set if why.sync=false was added.
	NoSync bool `json:"no_sync,omitempty"`
}

func receiptPath(git *gitx.Repo) string { return filepath.Join(git.CommonDir, "why", "setup.json") }

func readReceipt(git *gitx.Repo) (receipt, error) {
	var r receipt
	data, err := disk.ReadFile(receiptPath(git))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return receipt{}, fmt.Errorf("cannot read %q: %w; \"git why uninstall --all\" does without it", receiptPath(git), err)
	}
	return r, nil
}

func (r *receipt) write(git *gitx.Repo) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	data = append(data, '\n')
	if current, err := disk.ReadFile(receiptPath(git)); err == nil && slices.Equal(current, data) {
		return nil
	}
	return atomicfile.Write(receiptPath(git), data, 0o666)
}

func workTreeName(git *gitx.Repo) string {
	name, _ := filepath.Rel(git.CommonDir, git.GitDir) // both are absolute
	return filepath.ToSlash(name)
}

// leaveWorkTree forgets this work tree, and those that are gone.
func (r *receipt) leaveWorkTree(git *gitx.Repo) {
	r.WorkTrees = slices.DeleteFunc(r.WorkTrees, func(name string) bool {
		_, err := os.Stat(filepath.Join(git.CommonDir, name))
		return err != nil || name == workTreeName(git)
	})
}

// foldersAbove returns the folders between top and file, innermost first, as
// paths from top.
func foldersAbove(top, file string) (folders []string) {
	path, err := filepath.Rel(top, filepath.Dir(file))
	for ; err == nil && path != "." && filepath.IsLocal(path); path = filepath.Dir(path) {
		folders = append(folders, filepath.ToSlash(path))
	}
	return folders
}

func (r *receipt) noteFolders(top, file string) {
	for _, folder := range foldersAbove(top, file) {
		if entries, err := os.ReadDir(filepath.Join(top, folder)); err == nil && len(entries) == 0 {
			r.EmptyFolders = lists.AddOnce(r.EmptyFolders, folder)
		}
	}
}

// removeFolders removes the folders that were made for a file that has gone.
func (r *receipt) removeFolders(top, file string) {
	for _, folder := range foldersAbove(top, file) {
		path := filepath.Join(top, folder)
		if info, err := os.Lstat(path); err != nil || !info.IsDir() || slices.Contains(r.EmptyFolders, folder) || disk.Remove(path) != nil {
			return
		}
	}
}

// WasRun reports whether git-why was ever set up here, and not removed since.
func WasRun(r *session.Repo) bool {
	_, err := os.Stat(receiptPath(r.Git))
	return err == nil || r.HasHookStamp()
}
