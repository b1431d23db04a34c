package agenttest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/git/gittest"
)

// Files maps paths to their content, which is "-> TARGET" for a symlink.
type Files map[string]string

// Must ends the test at an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write puts the files into a new work tree.
func (f Files) Write(t *testing.T) (root string) {
	root = filepath.Join(t.TempDir(), "work")
	Must(t, os.Mkdir(root, 0o700))
	for name, content := range f {
		path := filepath.Join(root, name)
		Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			gittest.Symlink(t, target, path)
		} else {
			Must(t, os.WriteFile(path, []byte(content), 0o600))
		}
	}
	return root
}

// Snapshot includes what lies beside the work tree.
func Snapshot(t *testing.T, root string) Files {
	all := Files{}
	Must(t, filepath.WalkDir(filepath.Dir(root), func(path string, _ fs.DirEntry, err error) error {
		name, _ := filepath.Rel(root, path)
		name = filepath.ToSlash(name)
		if target, linkErr := os.Readlink(path); linkErr == nil {
			all[name] = "-> " + filepath.ToSlash(target)
		} else if content, readErr := os.ReadFile(path); readErr == nil {
			all[name] = string(content)
		}
		return err
	}))
	return all
}

// Apply makes the edits of [agent.Install] or [agent.Remove], and returns their problems.
func Apply(t *testing.T, root string, plan func(string, ...agent.Agent) ([]agent.Edit, []error), agents ...agent.Agent) error {
	edits, problems := plan(root, agents...)
	for _, edit := range edits {
		path := filepath.Join(root, edit.Path)
		if edit.After == nil {
			Must(t, os.Remove(path))
			continue
		}
		Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		Must(t, os.WriteFile(path, edit.After, 0o600))
	}
	return errors.Join(problems...)
}

// RoundTrip installs, and checks that doing so again changes nothing and that
// removing restores everything. It returns the installed state.
func RoundTrip(t *testing.T, before Files, agents ...agent.Agent) (installed Files, problems error) {
	t.Helper()
	root := before.Write(t)
	problems = Apply(t, root, agent.Install, agents...)
	installed = Snapshot(t, root)
	if again, _ := agent.Install(root, agents...); len(again) > 0 {
		t.Errorf("a second Install changes %s", again[0].Path)
	}
	_ = Apply(t, root, agent.Remove, agents...) // the same problems
	if diff := cmp.Diff(before, Snapshot(t, root)); diff != "" {
		t.Errorf("Remove did not restore (-want +got):\n%s", diff)
	}
	return installed, problems
}
