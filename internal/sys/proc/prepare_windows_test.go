package proc

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"
	"pgregory.net/rapid"
)

// installSelf puts a copy of the test's program at path.
func installSelf(t *testing.T, path string) {
	program, err := os.ReadFile(self(t))
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		t.Fatal(err)
	}
	write(t, path, string(program))
}

func TestTextPassesThroughAShim(t *testing.T) {
	shims, node := installShims(t), t.TempDir()
	installSelf(t, filepath.Join(node, "node.exe"))
	installSelf(t, filepath.Join(shims, `node_modules\agent\agent.exe`))
	t.Setenv("PATH", shims+";"+node)
	for _, name := range []string{"npm", "pnpm", "yarn"} {
		checkReplace(t, name, []string{filepath.Join(shims, `node_modules\agent\cli.js`)}, awkward)
	}
	checkReplace(t, "npm-exe", nil, awkward)

	t.Setenv("PATH", shims)
	checkRefused(t, "npm", "task", `starts "node", which is not installed`)
}

func TestAnotherBatchFileGetsOnlySafeText(t *testing.T) {
	batch := filepath.Join(t.TempDir(), "own agent.bat")
	write(t, batch, "@cd .\r\n@\""+self(t)+"\" %*\r\n")
	checkReplace(t, batch, nil, []string{"a&b", "c | d > e", `C:\two words\`})
	checkRefused(t, batch, "one\ntwo", "is a batch file")
}

func TestALongCommandLineIsRefused(t *testing.T) {
	checkRefused(t, self(t), strings.Repeat("x", longestCommandLine), "Windows allows 32766")
}

func checkRefused(t *testing.T, program, arg, want string) {
	t.Helper()
	t.Setenv("PLAY_ECHO", "1")
	if _, err := Filter(t.Context(), nil, program, arg); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s gave %v, want %q", program, err, want)
	}
}

func TestTheCurrentFolderIsNotSearched(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "git.js", "")
	write(t, "git.cmd", "@echo mine")
	if out, err := Filter(t.Context(), nil, "git", "version"); !strings.HasPrefix(string(out), "git version") {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestSplittingUndoesQuoting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		args := append([]string{"git"}, rapid.SliceOf(rapid.StringOf(rapid.RuneFrom([]rune("aé \t\n\"\\")))).Draw(t, "args")...)
		if got := splitCommandLine(windows.ComposeCommandLine(args)); !slices.Equal(got, args) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestWaitIgnoresAYoungerProcess(t *testing.T) {
	cmd := exec.Command("git", "stripspace")
	in, _ := cmd.StdinPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = in.Close(), cmd.Wait() }()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if Wait(ctx, cmd.Process.Pid); ctx.Err() != nil {
		t.Error("it waited")
	}
}
