package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holdBriefly opens a file as most programs do, which on Windows keeps it in its place.
func holdBriefly(t *testing.T, path string) {
	file, err := os.Open(path)
	must(t, err)
	time.AfterFunc(100*time.Millisecond, func() { _ = file.Close() })
}

func TestFilesThatOthersHoldOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, held := range []string{"old", "new"} {
		must(t, os.WriteFile("old", []byte("before"), 0o666))
		must(t, os.WriteFile("new", []byte("after"), 0o666))
		holdBriefly(t, held)
		must(t, Rename("new", "old"))
		if data, err := ReadFile("old"); string(data) != "after" {
			t.Errorf("with %q open, got %q, %v", held, data, err)
		}
	}
	holdBriefly(t, "old")
	must(t, Remove("old"))
	if _, err := ReadFile("old"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("after its removal, got %v", err)
	}
}

func TestOurReaderHindersNoRemoval(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("text"), 0o666))
	file, err := Open("file")
	must(t, err)
	defer file.Close()
	must(t, os.Remove("file"))
	if data, err := io.ReadAll(file); string(data) != "text" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestAFolderIsNoFile(t *testing.T) {
	if _, err := ReadFile(t.TempDir()); err == nil || errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
}
