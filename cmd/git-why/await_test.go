package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// awaitJobs returns once no process works in dir or below it, so that neither a
// check nor the clean-up races with the jobs that hooks leave running.
func awaitJobs(dir string) error {
	if _, err := os.Stat("/proc/self/cwd"); os.IsNotExist(err) {
		time.Sleep(2 * time.Second) // this system does not tell
		return nil
	}
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	deadline := time.Now().Add(2 * time.Minute)
	for pause := 5 * time.Millisecond; ; pause = min(pause*3/2, 100*time.Millisecond) {
		pid := workingIn(dir)
		if pid == "" {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("process %s is still running in %s", pid, dir)
		}
		time.Sleep(pause)
	}
}

func workingIn(dir string) (pid string) {
	processes, _ := os.ReadDir("/proc")
	for _, p := range processes {
		if name := p.Name(); '0' <= name[0] && name[0] <= '9' {
			if cwd, _ := os.Readlink("/proc/" + name + "/cwd"); strings.HasPrefix(cwd+"/", dir+"/") {
				return name
			}
		}
	}
	return ""
}
