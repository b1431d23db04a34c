package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// bench runs commands until one fails, and then does nothing more.
type bench struct {
	options
	scratch string
	env     []string
	err     error
}

// step is a command to time. Before it, setup runs untimed in a shell, where $I
// counts the runs. Its output must contain want, so that no failure is timed.
type step struct {
	dir, setup  string
	args        []string
	stdin, want string
}

func command(dir, line string) step { return step{dir: dir, args: strings.Fields(line)} }

func (s step) after(setup string) step { s.setup = setup; return s }

func (s step) saying(want string) step { s.want = want; return s }

func (b *bench) sh(dir, script string) string {
	out, _, _ := b.once(step{dir: dir, args: []string{"sh", "-ec", script}}, 0)
	return out
}

func (b *bench) once(s step, run int) (out string, took time.Duration, peak int64) {
	if s.setup != "" {
		b.sh(s.dir, fmt.Sprintf("I=%d\n%s", run, s.setup))
	}
	if b.err != nil {
		return "", 0, 0
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(s.args[0], s.args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, b.env, &stdout, &stderr
	cmd.Stdin = strings.NewReader(strings.ReplaceAll(s.stdin, "$I", fmt.Sprint(time.Now().UnixNano())))
	if s.want == "" && s.args[0] != "sh" {
		cmd.Stdout = nil
	}
	start := time.Now()
	err := cmd.Run()
	if took = time.Since(start); err == nil && !strings.Contains(stdout.String(), s.want) {
		err = fmt.Errorf("the output lacks %q", s.want)
	}
	if err != nil {
		b.err = fmt.Errorf("%q: %w\n%.500s%.500s", s.args, err, &stdout, &stderr)
		return "", 0, 0
	}
	return stdout.String(), took, peakMemory(cmd.ProcessState)
}

func (b *bench) wanted(name string) bool {
	return b.err == nil && slices.ContainsFunc(strings.Split(b.only, ","), func(word string) bool { return strings.Contains(name, word) })
}

// row times work and its yardstick in turn, and prints their medians.
func (b *bench) row(name string, target float64, runs int, work step, yardstickName string, yardstick step) {
	var result sample
	for run := 0; run < runs && b.wanted(name); run++ {
		result.add(b, work, yardstick, run)
	}
	result.print(b, name, yardstickName, target)
}

type sample struct {
	work, yardstick []time.Duration
	peak            int64
}

func (s *sample) add(b *bench, work, yardstick step, run int) {
	const longOutput = 100_000
	out, took, peak := b.once(work, run)
	if len(out) > longOutput {
		forgetPeak()
	}
	_, plain, _ := b.once(yardstick, run)
	s.work, s.yardstick, s.peak = append(s.work, took), append(s.yardstick, plain), max(s.peak, peak)
}

func (s *sample) print(b *bench, name, yardstickName string, target float64) {
	if len(s.work) == 0 || b.err != nil {
		return
	}
	work, yardstick := median(s.work), median(s.yardstick)
	verdict := ""
	if target > 0 {
		verdict = fmt.Sprint(target)
	}
	if target > 0 && work/yardstick > target {
		verdict += " (missed)"
	}
	fmt.Printf("| %s | %.1f ms | %s | %.1f ms | %.2f | %s | %d MB |\n", name, work, yardstickName, yardstick, work/yardstick, verdict, s.peak/1e6)
}

func median(times []time.Duration) (milliseconds float64) {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}
