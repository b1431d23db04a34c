//go:build e2e && linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// These variables name the folders that the outer process has prepared for the
// one inside the namespaces.
const (
	scratchVariable = "GIT_WHY_E2E_SCRATCH"
	agentsVariable  = "GIT_WHY_E2E_AGENTS"
)

// programs are those that .ci/install-agents brings.
var programs = []string{"claude", "codex", "gemini", "copilot", "opencode", "opencode2"}

func TestMain(m *testing.M) {
	if os.Getenv(scratchVariable) == "" {
		exitOn(runIsolated())
		return
	}
	exitOn(raiseLoopback())
	exitOn(mountFolders())
	m.Run()
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// runIsolated prepares the programs, and runs the tests again without a network.
func runIsolated() error {
	// Codex treats /tmp as writable, and keeps none of its helpers there.
	scratch, err := os.MkdirTemp("/var/tmp", "git-why-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	installed, err := output("../../.ci/install-agents")
	if err = errors.Join(err, gatherPrograms(scratch)); err != nil {
		return err
	}
	// Without its log, which lies in /tmp, "go test" also caches no result.
	args := slices.DeleteFunc(os.Args[1:], func(arg string) bool { return strings.HasPrefix(arg, "-test.testlogfile") })
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = []string{scratchVariable + "=" + scratch, agentsVariable + "=" + installed}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	return cmd.Run()
}

// gatherPrograms fills the folder that comes first on the agents' PATH.
func gatherPrograms(scratch string) error {
	bin, installed := filepath.Join(scratch, "bin"), filepath.Join(scratch, "agents", "bin")
	_, err := output("go", "build", "-o", filepath.Join(bin, "git-why"), "../../cmd/git-why")
	for _, name := range programs {
		err = errors.Join(err, os.Symlink(filepath.Join(installed, name), filepath.Join(bin, name)))
	}
	for _, name := range []string{"git", "node"} {
		path, lookErr := exec.LookPath(name)
		err = errors.Join(err, lookErr, os.Symlink(path, filepath.Join(bin, name)))
	}
	return err
}

func output(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// mountFolders brings in the agents, and hides /tmp: they keep sockets there,
// by which they would find other copies of themselves.
func mountFolders() error {
	agents := filepath.Join(os.Getenv(scratchVariable), "agents")
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	return errors.Join(
		os.Mkdir(agents, 0o700),
		unix.Mount(os.Getenv(agentsVariable), agents, "", unix.MS_BIND, ""),
		unix.Mount("tmpfs", "/tmp", "tmpfs", 0, ""),
	)
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
