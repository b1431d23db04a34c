package disk

import (
	"errors"
	"io/fs"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

func TestReadingWaitsForAScanner(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("text"), 0o666))
	const shareNothing = 0
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr("file"), windows.GENERIC_READ, shareNothing, nil, windows.OPEN_EXISTING, 0, 0)
	must(t, err)
	time.AfterFunc(100*time.Millisecond, func() { _ = windows.CloseHandle(handle) })
	if data, err := ReadFile("file"); string(data) != "text" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestAFileThatStaysInUseIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("new", []byte("after"), 0o666))
	must(t, os.WriteFile("old", []byte("before"), 0o666))
	file, err := os.Open("old")
	must(t, err)
	defer file.Close()
	err = Rename("new", "old")
	if data, _ := ReadFile("old"); !errors.Is(err, fs.ErrPermission) || string(data) != "before" {
		t.Errorf("got %q, %v", data, err)
	}
}
