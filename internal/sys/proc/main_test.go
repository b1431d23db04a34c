package proc

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// TestMain also plays the programs that the tests start.
func TestMain(m *testing.M) {
	if os.Getenv("PLAY_ECHO") != "" {
		fmt.Printf("%q", os.Args[1:])
		os.Exit(7)
	}
	switch append(os.Args, "")[1] {
	case "orphan":
		_ = exec.Command(os.Args[0], "pre-push", strconv.Itoa(os.Getpid())).Start()
	case "pre-push":
		await(os.Args[2:])
		pid, dryRun, found := Push()
		tell("seen", fmt.Sprintln(dryRun, found, Detach(os.Args[0], ".", []string{"EXTRA=set"}, "publish", strconv.Itoa(pid))))
	case "publish":
		await(os.Args[2:])
		branch, _ := exec.Command("git", "-C", "remote", "branch", "--list", "main").Output()
		tell("published", fmt.Sprintln(os.Getenv("EXTRA"), cmp.Or(os.Getenv("GIT_INDEX_FILE"), "none"), strings.TrimSpace(string(branch))))
	case "replace":
		_ = os.Setenv("PLAY_ECHO", "1")
		fmt.Print(Replace(os.Args[2], os.Args[3:]))
	default:
		os.Exit(gittest.Main(m))
	}
}

func await(pids []string) {
	for _, text := range pids {
		pid, _ := strconv.Atoi(text)
		Wait(context.Background(), pid)
	}
}

func tell(file, text string) { _ = atomicfile.Write(file, []byte(text), 0o666) }

func self(t *testing.T) string {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}
