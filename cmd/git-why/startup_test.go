package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

// BenchmarkStartUp times the whole process in a small repository. It builds the
// program, because the test binary links more and starts slower.
func BenchmarkStartUp(b *testing.B) {
	program := filepath.Join(b.TempDir(), "git-why.exe")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	config := filepath.Join(b.TempDir(), "config")
	if err := os.WriteFile(config, []byte(gittest.Config), 0o600); err != nil {
		b.Fatal(err)
	}
	b.Setenv("GIT_CONFIG_GLOBAL", config)
	repo := gittest.New(b)
	repo.Write("a.txt", "text\n")
	repo.Commit("Start\n\nWhy: Keep it plain")
	for _, args := range []string{"version", "hook unknown", "status", "brief", "explain a.txt:1"} {
		b.Run(args, func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command(program, strings.Fields(args)...)
				cmd.Dir = repo.Dir
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
			}
		})
	}
}
