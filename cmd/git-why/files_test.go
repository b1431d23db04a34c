package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestFilesGoThroughDisk keeps out the calls that fail on Windows while a file is in use.
func TestFilesGoThroughDisk(t *testing.T) {
	call := regexp.MustCompile(`\bos\.(Open|ReadFile|Remove|Rename)\(`)
	for _, p := range product(t) {
		if within(p.name, []string{"internal/sys/disk", "internal/sys/proc", "internal/ui"}) {
			continue
		}
		files, _ := filepath.Glob(filepath.Join("..", "..", p.name, "*.go")) // the pattern is well-formed
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if found := call.Find(source); found != nil && !strings.HasSuffix(file, "_test.go") {
				t.Errorf("%s calls %s): use internal/sys/disk", file, found)
			}
		}
	}
}
