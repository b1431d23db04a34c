package proc

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// installShims copies the shims in testdata to a folder with an awkward name.
func installShims(t *testing.T) string {
	folder := filepath.Join(t.TempDir(), "R&D (100%)")
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	return folder
}

func write(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o777); err != nil {
		t.Fatal(err)
	}
}

func checkShim(t *testing.T, folder, name, want string) {
	t.Helper()
	s, ok := readShim(filepath.Join(folder, name))
	got := strings.Join(append(append(s.env, s.program), s.args...), " | ")
	if got = strings.ReplaceAll(got, folder+string(filepath.Separator), "~"); !ok || got != want {
		t.Errorf("%s starts %q, want %q", name, got, want)
	}
}

func TestShimsOfPackageManagers(t *testing.T) {
	t.Setenv("NODE_PATH", "")
	folder := installShims(t)
	for name, want := range map[string]string{
		"npm.cmd":        `node | ~node_modules\agent\cli.js`,
		"npm-3.cmd":      `node | ~node_modules\agent\cli.js`,
		"npm-9.cmd":      `node | ~node_modules\agent\cli.js`,
		"npm-exe.cmd":    `~node_modules\agent\agent.exe`,
		"npm-flags.cmd":  `NODE_ENV=production | node | --no-warnings=DEP0040 | ~node_modules\agent\flags.js`,
		"pnpm.cmd":       `NODE_PATH=C:\store\node_modules | node | ~node_modules\agent\cli.js`,
		"pnpm-exe.cmd":   `~node_modules\agent\agent.exe`,
		"yarn.cmd":       `~yarn-local.cmd`,
		"yarn-local.cmd": `node | ~node_modules\agent\cli.js`,
	} {
		checkShim(t, folder, name, want)
	}

	t.Setenv("NODE_PATH", `C:\mine`)
	write(t, filepath.Join(folder, "node.exe"), "")
	checkShim(t, folder, "npm.cmd", `~node.exe | ~node_modules\agent\cli.js`)
	checkShim(t, folder, "pnpm.cmd", `NODE_PATH=C:\store\node_modules;C:\mine | ~node.exe | ~node_modules\agent\cli.js`)
}

func TestABatchFileThatDoesMoreIsNoShim(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.CMD")
	write(t, path, "@agent.exe %*")
	checkShim(t, filepath.Dir(path), "agent.CMD", "agent.exe")
	for _, text := range []string{
		"", "agent.exe %1", "agent.exe %1 %*", "agent.exe %* >log", "log.exe & agent.exe %*", "call other.cmd %*",
		"cd /d C:\\work\nagent.exe %*", "agent.exe %*\ndel lock", "one.exe %*\ntwo.exe %*", "set /p key=Key?\nagent.exe %*",
		"setlocal EnableDelayedExpansion\nagent.exe !key! %*", "if %OS%==Windows_NT (\nagent.exe %*\n)", "exit /b\nagent.exe %*",
	} {
		write(t, path, text)
		if s, ok := readShim(path); ok {
			t.Errorf("%q was taken to start %+v", text, s)
		}
	}
}
