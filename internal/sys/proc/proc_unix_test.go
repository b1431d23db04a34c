//go:build unix

package proc

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestPSAgreesWithTheKernel(t *testing.T) {
	if Find("ps") == "" {
		t.Skip("needs ps")
	}
	cmd := exec.Command("sh", "-c", "echo; read line", "two words")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = in.Close(), cmd.Wait() }()
	_, _ = out.Read(make([]byte, 1)) // it has begun
	p, ok := askPS(cmd.Process.Pid)
	if !ok || p.ended || p.parent != os.Getpid() || !slices.Equal(p.args, strings.Fields(strings.Join(cmd.Args, " "))) {
		t.Errorf("got %+v, %v", p, ok)
	}
}

func TestWaitEndsWithAZombie(t *testing.T) {
	cmd := exec.Command("true")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	Wait(t.Context(), cmd.Process.Pid)
	if p, _ := lookUp(cmd.Process.Pid); !p.ended || cmd.Wait() != nil {
		t.Error("Wait returned before the process ended")
	}
}
