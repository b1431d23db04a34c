package main

import (
	"fmt"
	"path/filepath"
	"time"
)

// awaitJobs returns once no process works in dir or below it, so that neither a
// check nor the clean-up races with the jobs that hooks leave running.
func awaitJobs(dir string) error {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	deadline := time.Now().Add(2 * time.Minute)
	for pause := 5 * time.Millisecond; ; pause = min(pause*3/2, 100*time.Millisecond) {
		pid := workingIn(dir)
		if pid == 0 {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("process %d is still running in %s", pid, dir)
		}
		time.Sleep(pause)
	}
}

func workingIn(dir string) (pid int) {
	for pid, folder := range folders() {
		if relative, err := filepath.Rel(dir, folder); err == nil && filepath.IsLocal(relative) {
			return pid
		}
	}
	return 0
}
