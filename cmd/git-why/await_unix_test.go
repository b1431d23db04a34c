//go:build unix

package main

import (
	"iter"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// folders yields each process with its current folder.
func folders() iter.Seq2[int, string] {
	if _, err := os.Stat("/proc/self/cwd"); err != nil {
		return maps.All(askLsof())
	}
	all := map[int]string{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			all[pid], _ = os.Readlink("/proc/" + entry.Name() + "/cwd")
		}
	}
	return maps.All(all)
}

// askLsof serves where there is no /proc.
func askLsof() map[int]string {
	all, pid := map[int]string{}, 0
	out, _ := exec.Command("lsof", "-w", "-n", "-a", "-u", strconv.Itoa(os.Getuid()), "-d", "cwd", "-F", "pn").Output()
	for line := range strings.Lines(string(out)) {
		switch value := strings.TrimSuffix(line[1:], "\n"); line[0] {
		case 'p':
			pid, _ = strconv.Atoi(value)
		case 'n':
			all[pid] = value
		}
	}
	return all
}

func TestLsofFindsOurFolder(t *testing.T) {
	if _, err := exec.LookPath("lsof"); err != nil {
		t.Skip("needs lsof")
	}
	here, _ := os.Getwd()
	want, _ := filepath.EvalSymlinks(here)
	if got := askLsof()[os.Getpid()]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
