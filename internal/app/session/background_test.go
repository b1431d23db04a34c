package session

import (
	"testing"
	"time"

	"github.com/gitwhy/git-why/gitx"
)

func TestOnlyTheSameJobIsDropped(t *testing.T) {
	dir := t.TempDir()
	r := &Repo{Git: &gitx.Repo{Root: dir, GitDir: dir, CommonDir: dir}}
	fetched := make(chan string, 3)
	fetch := func(remote string) {
		_ = r.TakeTurn(t.Context(), JobFetch, []string{remote}, func() error { fetched <- remote; return nil })
	}
	ended := make(chan bool)
	err := r.TakeTurn(t.Context(), JobFetch, nil, func() error {
		for _, remote := range []string{"origin", "fork"} {
			go func() { fetch(remote); ended <- true }()
			for isFree(r.nextLock(JobFetch, []string{remote})) {
				time.Sleep(time.Millisecond)
			}
		}
		fetch("origin")
		return nil
	})
	<-ended
	<-ended
	if err != nil || len(fetched) != 2 {
		t.Fatalf("%d fetches, want 2: %v", len(fetched), err)
	}
	if first, second := <-fetched, <-fetched; first == second {
		t.Errorf("only %s was fetched", first)
	}
}
