//go:build e2e && linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// scratchVariable names the folder that the outer process has prepared for the
// one inside the namespace.
const scratchVariable = "GIT_WHY_E2E_SCRATCH"

func TestMain(m *testing.M) {
	if os.Getenv(scratchVariable) == "" {
		exitOn(runIsolated())
		return
	}
	exitOn(raiseLoopback())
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
	if err := gatherPrograms(filepath.Join(scratch, "bin")); err != nil {
		return err
	}
	cmd := exec.Command(os.Args[0], os.Args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = []string{scratchVariable + "=" + scratch}, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	return cmd.Run()
}

// gatherPrograms fills the folder that comes first on the agents' PATH.
func gatherPrograms(bin string) error {
	if _, err := output("go", "build", "-o", filepath.Join(bin, "git-why"), "../../cmd/git-why"); err != nil {
		return err
	}
	installed, err := output("../../.ci/install-agents")
	for _, name := range []string{"claude", "codex", "gemini"} {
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
